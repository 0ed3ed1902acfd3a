#include "core/infer/profiles.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/limits.h"
#include "core/ir/literal.h"
#include "core/ops/type_support.h"

namespace sw {
namespace {

constexpr Features kUnsupported = ~Features{0};

// Nothing where an error has left a type in doubt.
std::optional<Signature> signatureOf(const Graph& graph, const Inference& inference, OpId op) {
  bool known = true;
  const auto scalar = [&](ValueId value) {
    const Fact fact = value ? inference.facts[value] : Fact{};
    known &= !fact.element_in_doubt && (fact.element || fact.kind == TypeKind::kShape);
    return fact.element ? graph.elements[fact.element].scalar : Scalar::kOther;
  };
  const auto uses = graph.operandsOf(op);
  Signature signature;
  if (!uses.empty()) signature.in = scalar(uses[0].value);
  if (uses.size() > 1) signature.second = scalar(uses[1].value);
  if (!graph.ops[op].results.empty()) signature.out = scalar(graph.ops[op].results[0]);
  return known ? std::optional(signature) : std::nullopt;
}

// Beyond its element types: a rounding mode, or a run-time value where TOSA 1.0 wants a constant.
Features settingsNeed(const Graph& graph, const Inference& inference, OpId op, const OpInfo& info,
                      std::string& reason) {
  Features features = 0;
  const auto uses = graph.operandsOf(op);
  for (size_t i = 1; i < uses.size() && info.family != Family::kShape; ++i) {
    const Parameter* parameter = info.operandAt(i);
    if (parameter == nullptr || !uses[i].value) continue;
    const Fact& fact = inference.facts[uses[i].value];
    const bool wants_constant = parameter->kind == ParameterKind::kZeroPoint ||
                                parameter->kind == ParameterKind::kSetting || parameter->name == "table";
    const bool at_run_time =
        fact.kind == TypeKind::kShape ? !graph.values[uses[i].value].op : wants_constant && fact.literal == nullptr;
    if (!at_run_time) continue;
    features |= *findExtension("dynamic");
    reason = cat(" with a `", parameter->name, "` that is not a constant");
  }
  const Attribute* rounding = info.family == Family::kConversion ? graph.findAttribute(op, "rounding_mode") : nullptr;
  if (rounding != nullptr && wordOf(*rounding) != "SINGLE_ROUND") {
    features |= *findExtension(wordOf(*rounding) == "DOUBLE_ROUND" ? "doubleround" : "inexactround");
    append(reason, reason.empty() ? " with " : " and ", wordOf(*rounding));
  }
  return features;
}

std::string describeMissing(Features missing) {
  std::vector<std::string> parts;
  for (const std::string& name : profilesIn(missing)) parts.push_back(cat("the profile ", name));
  for (const std::string& name : extensionsIn(missing)) parts.push_back(cat("the extension ", name));
  return listInWords(parts);
}

}  // namespace

Needs needsOf(const Graph& graph, const Program& program, const Inference& inference) {
  Needs needs;
  std::unordered_map<uint32_t, uint32_t> by_signature;
  bool any = false;
  for (const OpId op : graph.ops.ids()) {
    const OpInfo* info = program.infoOf(graph, op);
    const FunctionId function = graph.functionOf(op);
    if (info == nullptr || graph.ops[op].broken || (function && program.selected[function] == 0)) continue;
    const auto signature = signatureOf(graph, inference, op);
    if (!signature) continue;
    any = true;
    const int release = program.releases[op];
    const auto column = [](Scalar scalar, int shift) { return static_cast<uint32_t>(scalar) << shift; };
    const uint32_t key = graph.ops[op].name.index << 16 | column(signature->in, 11) | column(signature->second, 6) |
                         column(signature->out, 1) | (release >= kFirstStrictRelease ? 1 : 0);
    const auto [entry, is_new] = by_signature.try_emplace(key);
    if (is_new) entry->second = featuresFor(*info, *signature, release).value_or(kUnsupported);
    const bool supported = entry->second != kUnsupported;
    std::string reason;
    const Features features = (supported ? entry->second : 0) |
                              (release >= kFirstStrictRelease ? settingsNeed(graph, inference, op, *info, reason) : 0);
    needs.features |= features;
    if (!supported && is_new) {
      std::string name = cat(graph.nameOf(op), " (", describe(*info, *signature), ")");
      if (std::ranges::find(needs.unsupported, name) == needs.unsupported.end())
        needs.unsupported.push_back(std::move(name));
    }

    const Features offered = program.targetOf(graph, op).features;
    const Features missing = features & ~offered;
    if (offered == 0 || (supported && missing == 0) || needs.violations.size() > kMaxDiagnostics) continue;
    const std::string types = describe(*info, *signature);
    Diagnostic diagnostic{.span = graph.ops[op].name_span, .op = op};
    diagnostic.code =
        supported ? (profilesIn(missing).empty() ? "target.extension" : "target.profile") : "target.types";
    diagnostic.message = supported ? cat(info->name, types.empty() ? "" : " of ", types, reason, " needs ",
                                         describeMissing(missing), ", which the target lacks")
                                   : cat("no profile or extension has ", info->name, " of ", types);
    needs.violations.push_back({.diagnostic = std::move(diagnostic), .function = function});
  }
  // Either profile would do.
  if (any && profilesIn(needs.features).empty()) needs.features |= *findProfile("pro_int");
  return needs;
}

}  // namespace sw
