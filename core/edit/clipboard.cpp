// Copying, pasting and duplicating, all by way of MLIR text.
#include <algorithm>

#include "core/edit/edits.h"
#include "core/edit/parameters.h"
#include "core/edit/pruning.h"
#include "core/edit/signature.h"
#include "core/edit/structure.h"
#include "core/read/reader.h"

namespace sw {
namespace {

// A location may name an alias, which the text that it is pasted into does not have.
Span spanWithoutLocation(const Graph& graph, OpId op) {
  const Span span = graph.ops[op].span;
  const std::string_view text = graph.textOf(span);
  const size_t location = text.ends_with(')') ? text.find(" loc(", text.rfind('\n') + 1) : std::string_view::npos;
  const bool trails =
      location != std::string_view::npos && bracketedAt(text, static_cast<uint32_t>(location) + 4).end == text.size();
  return {span.begin, trails ? span.begin + static_cast<uint32_t>(location) : span.end};
}

// The value of that name and type that the end of the region can use.
bool canUse(const Graph& graph, RegionId region, std::string_view name, const Type* type) {
  return std::ranges::any_of(graph.values.begin(), graph.values.end(), [&](const Value& value) {
    if (graph.textOf(value.name) != name.substr(0, name.find('#')) || !encloses(graph, value.region, region))
      return false;
    const bool earlier =
        !value.op || value.region == region || value.op < ancestorIn(graph, graph.regions[region].owner, value.region);
    const Type* own = graph.typeOf(value.type);
    return earlier && (type == nullptr || (own != nullptr && own->text == type->text));
  });
}

std::string dimensionNamesOf(const Function& function, size_t input) {
  return std::string(input < function.arguments.size() ? function.arguments[input].shape : "");
}

// Brings the operators of another text into a function, under names that are free there.
class Graft {
 public:
  Graft(const Graph& target, RegionId region, const Graph& source, FunctionId function)
      : target_(target),
        region_(region),
        source_(source),
        function_(source.functions[function]),
        namer_(target, target.regions[region].function),
        names_(source.values.size()) {}

  Outcome run(std::vector<NewInput> inputs) {
    for (NewInput& input : inputs) input.value.name = namer_.claim(input.value.name);
    for (size_t index = 0; index < function_.inputs.size(); ++index) {
      const ValueId input = function_.inputs[index];
      const std::string name = source_.nameOf(input);
      const Type* type = source_.typeOf(input);
      if (!function_.op && canUse(target_, region_, name, type)) continue;
      if (type == nullptr) return refusal(cat("The pasted text uses ", name, " and does not give its type."));
      if (type->kind == TypeKind::kShape)
        return refusal(cat("The pasted text lacks the operator that gives ", name, "."));
      names_[input] = namer_.claim(name.substr(0, name.find('#')));
      inputs.push_back({{names_[input], std::string(type->text)}, dimensionNamesOf(function_, index)});
    }
    std::vector<std::string> lines;
    for (const OpId op : source_.childrenOf(function_.body)) {
      if (!isTerminator(source_, op)) lines.push_back(renamed(op));
    }
    TextEdits edits = addInputs(target_, target_.regions[region_].function, inputs);
    if (!lines.empty()) edits.push_back(insertLines(target_, region_, {}, join(lines, "\n")));
    return edits;
  }

 private:
  void define(ValueId value, TextEdits& edits) {
    const Value& info = source_.values[value];
    if (info.name.empty()) return;
    names_[value] = info.member > 0 ? names_[{value.index - 1}] : namer_.claim(source_.textOf(info.name));
    edits.push_back({info.name, names_[value]});
  }

  std::string renamed(OpId op) {
    TextEdits edits;
    for (const OpId inner : subtreeOf(source_, op)) {
      for (const ValueId result : source_.ops[inner].results) define(result, edits);
      for (const RegionId region : source_.regionsOf(inner)) {
        for (const ValueId argument : source_.regions[region].arguments) define(argument, edits);
      }
      for (const Use& use : source_.operandsOf(inner)) {
        if (!use.value || names_[use.value].empty()) continue;
        const Value& value = source_.values[use.value];
        const uint32_t length = value.op ? value.name.size() : use.name.size();
        edits.push_back({{use.name.begin, use.name.begin + length}, names_[use.value]});
      }
    }
    const Span span = spanWithoutLocation(source_, op);
    const uint32_t line = linesAround(source_.text, span).begin;
    for (TextEdit& edit : edits) edit.span = {edit.span.begin - line, edit.span.end - line};
    const std::string text = applyEdits(source_.textOf({line, span.end}), edits);
    return unindented(text, {span.begin - line, static_cast<uint32_t>(text.size())});
  }

  const Graph& target_;
  RegionId region_;
  const Graph& source_;
  const Function& function_;
  Namer namer_;
  IdVector<ValueId, std::string> names_;  // Empty for a value that the target has already.
};

Outcome graft(const Analysis& analysis, RegionId region, std::string_view text, std::vector<NewInput> inputs) {
  const Graph source = readGraph(text);
  if (!source.diagnostics.empty()) {
    const Diagnostic& error = source.diagnostics[0];
    return refusal(cat("The pasted text is not valid MLIR. Line ", LineIndex(text).lineOf(error.span.begin), ": ",
                       error.message, "."));
  }
  for (const FunctionId function : source.functions.ids()) {
    if (source.functions[function].body)
      return Graft(analysis.graph(), region, source, function).run(std::move(inputs));
  }
  return refusal("The pasted text holds no operators.");
}

}  // namespace

std::string copySelection(const Analysis& analysis, const Selection& selection) {
  if (selection.ops.empty()) return "";
  const Graph& graph = analysis.graph();
  const FunctionId function = graph.functionOf(selection.ops[0]);
  const IdRange<OpId> ops = graph.descendantsOf(graph.functions[function].body);
  const IdVector<OpId, uint8_t> constant = constantOperators(analysis, function);
  IdVector<OpId, uint8_t> copied(graph.ops.size(), 0);
  for (const OpId op : selection.ops) {
    for (const OpId inner : subtreeOf(graph, op)) copied[inner] = 1;
  }
  for (size_t position = ops.size(); position-- > 0;) {
    if (copied[ops[position]] == 0) continue;
    for (const Use& use : graph.operandsOf(ops[position])) {
      const OpId source = use.value ? graph.values[use.value].op : OpId{};
      if (source && constant[source] != 0) copied[source] = 1;
    }
  }
  std::string text;
  for (const OpId op : ops) {
    if (copied[op] == 0) continue;
    const OpId owner = graph.regions[graph.ops[op].parent].owner;
    if (!owner || copied[owner] == 0) append(text, unindented(graph.text, spanWithoutLocation(graph, op)), "\n");
  }
  return text;
}

Outcome paste(const Analysis& analysis, RegionId region, std::string_view text) {
  return graft(analysis, region, text, {});
}

Outcome duplicateSelection(const Analysis& analysis, FunctionId function, const Selection& selection) {
  const Graph& graph = analysis.graph();
  const Function& info = graph.functions[function];
  std::vector<NewInput> inputs;
  for (size_t index = 0; index < info.inputs.size(); ++index) {
    const ValueId input = info.inputs[index];
    if (std::ranges::count(selection.arguments, input) == 0) continue;
    inputs.push_back({{graph.nameOf(input), declaredTypeOf(analysis, input)}, dimensionNamesOf(info, index)});
  }
  if (selection.ops.empty()) {
    if (inputs.empty()) return refusal("Select an operator or an input to duplicate.");
    Namer namer(graph, function);
    for (NewInput& input : inputs) input.value.name = namer.claim(input.value.name);
    return addInputs(graph, function, inputs);
  }
  const RegionId region = graph.ops[std::ranges::min(selection.ops)].parent;
  for (const OpId op : selection.ops) {
    if (std::ranges::count(selection.ops, ancestorIn(graph, op, region)) == 0) {
      return refusal("The selected operators are in different regions. Duplicate them one region at a time.");
    }
  }
  return graft(analysis, region, copySelection(analysis, selection), std::move(inputs));
}

}  // namespace sw
