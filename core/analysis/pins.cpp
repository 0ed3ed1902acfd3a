#include "core/analysis/pins.h"

#include <algorithm>

#include "core/analysis/fixes.h"
#include "core/analysis/probe.h"
#include "core/analysis/refine.h"
#include "core/analysis/rewrite.h"
#include "core/analysis/sizes.h"
#include "core/base/changes.h"

namespace sw {
namespace {

// The reshape in the function itself that first pins the symbol; none if anything else does.
OpId pinningReshape(const Analysis& analysis, FunctionId function, const Constraint& pin) {
  const Check& check = analysis.symbolic().workspaces[function]->checks[pin.origins.front()];
  const bool is_reshape = check.op && codeOf(analysis.graph(), check) == kCountCode;
  return is_reshape && analysis.graph().functionOf(check.op) == function ? check.op : OpId{};
}

struct Attempt {
  std::vector<TextEdit> edits;
  std::vector<std::string> changes;
  std::vector<OpId> changed;
  OpId obstacle;
};

// Each way to put a -1 in the obstacle's target, the first axis last so that it is tried first.
std::vector<Attempt> extend(const Analysis& analysis, const Attempt& attempt) {
  const std::string_view parameter = analysis.graph().ops[attempt.obstacle].operands.count == 2 ? "shape" : "new_shape";
  Probe probe(analysis);
  std::vector<int64_t> target;
  for (const Dim entry :
       probe.run(attempt.obstacle, analysis.program().releases[attempt.obstacle]).list(parameter).value_or(Dims())) {
    if (!entry.isConstant() || entry.is(-1)) return {};
    target.push_back(entry.constant());
  }
  std::vector<Attempt> attempts;
  for (size_t axis = target.size(); axis-- > 0;) {
    std::vector<int64_t> values = target;
    values[axis] = -1;
    const std::vector<TextEdit> edits = setIntegers(analysis, attempt.obstacle, parameter, values);
    if (edits.empty()) return {};
    Attempt& next = attempts.emplace_back(attempt);
    next.edits.insert(next.edits.end(), edits.begin(), edits.end());
    next.changed.push_back(attempt.obstacle);
    next.changes.push_back(cat(authorOf(analysis.graph(), {attempt.obstacle}), " to [", join(values, ", "), "]"));
  }
  return attempts;
}

// Both give nothing once the way is clear, and no operator if something other than a reshape blocks it.
std::optional<OpId> stillPinnedBy(const Analysis& edited, FunctionId function, std::string_view symbol) {
  for (const Constraint& pin : pinsOf(edited, function)) {
    if (pin.symbol->name == symbol) return pinningReshape(edited, function, pin);
  }
  return std::nullopt;
}

std::optional<OpId> stillFailing(const Analysis& before, const Analysis& edited, FunctionId function) {
  if (edited.errorCount() < before.errorCount()) return std::nullopt;
  for (const Diagnostic& diagnostic : edited.diagnostics()) {
    if (diagnostic.code == kCountCode && edited.graph().functionOf(diagnostic.op) == function) return diagnostic.op;
  }
  return OpId{};
}

// Whether the symbol is free with the declared types in force. If they pin it too, the attempt rewrites them.
bool freesDeclaredTypes(const Analysis& analysis, const Analysis& edited, const Finding& pin, Attempt& attempt,
                        size_t& budget) {
  const auto frees = [&] {
    const auto trial = tryEdits(analysis, attempt.edits, budget);
    return trial && trial->errorCount() <= analysis.errorCount() &&
           !stillPinnedBy(*trial, pin.function, pin.repairs.front().message);
  };
  if (analysis.options().ignoresDeclared() || frees()) return true;
  const TextEdits retyping = normalized(refineTypes(edited));
  attempt.edits = compose(normalized(attempt.edits), retyping, applyEdits(edited.text(), retyping));
  return frees();
}

std::string describe(const Attempt& attempt, std::string_view symbol) {
  constexpr size_t kMostListed = 4;
  const std::string change = attempt.changes.size() > kMostListed
                                 ? cat("put a -1 in ", attempt.changes.size(), " reshapes")
                                 : cat("reshape ", listInWords(attempt.changes));
  return symbol.empty() ? change : cat("free ", symbol, ": ", change);
}

}  // namespace

std::vector<Finding> findPinningReshapes(const Analysis& analysis) {
  std::vector<Finding> findings;
  const Graph& graph = analysis.graph();
  for (const FunctionId function : graph.functions.ids()) {
    for (const Constraint& pin : pinsOf(analysis, function)) {
      const OpId op = pinningReshape(analysis, function, pin);
      if (!op) continue;
      findings.push_back(
          {.diagnostic = {.severity = Severity::kNote,
                          .code = std::string(kPinnedCode),
                          .message = cat("the reshape ", authorOf(graph, {op}), " pins ", pin.symbol->name, " to ",
                                         pin.value.constant(), ", since its target shape is constant"),
                          .span = graph.ops[op].name_span,
                          .op = op},
           .repairs = {{.message = pin.symbol->name}},
           .function = function});
    }
  }
  return findings;
}

std::vector<OpId> furtherPins(const Analysis& analysis, OpId first) {
  const Graph& graph = analysis.graph();
  std::vector<OpId> found;
  for (const Diagnostic& diagnostic : analysis.diagnostics()) {
    if (diagnostic.op != first || diagnostic.code != kPinnedCode) continue;
    OpId op = first;
    for (const Note& note : diagnostic.notes) {
      while (op.index < graph.ops.size() && graph.ops[op].span.begin < note.offset) ++op.index;
      if (op.index < graph.ops.size() && graph.ops[op].span.begin == note.offset) found.push_back(op);
    }
  }
  return found;
}

std::vector<Fix> findFreeingFix(const Analysis& analysis, const Finding& finding, size_t& budget,
                                std::vector<Note>& notes) {
  const Graph& graph = analysis.graph();
  const bool frees_symbol = finding.diagnostic.code == kPinnedCode;
  const std::string symbol = frees_symbol ? finding.repairs.front().message : "";
  std::vector<Attempt> pending = extend(analysis, {.obstacle = finding.diagnostic.op});
  // Declared types after a reshape repeat its constant, and would hide the way on.
  Options loose = analysis.options();
  loose.ignore_declared = true;
  loose.sizes.clear();
  while (!pending.empty()) {
    Attempt attempt = std::move(pending.back());
    pending.pop_back();
    const auto edited = tryEdits(analysis, attempt.edits, budget, frees_symbol ? &loose : nullptr);
    if (!edited) break;
    const std::optional<OpId> next = frees_symbol ? stillPinnedBy(*edited, finding.function, symbol)
                                                  : stillFailing(analysis, *edited, finding.function);
    if (!next) {
      if (edited->errorCount() > analysis.errorCount()) continue;
      if (frees_symbol && !freesDeclaredTypes(analysis, *edited, finding, attempt, budget)) continue;
      for (const OpId op : std::span(attempt.changed).subspan(1)) {
        notes.push_back({Note::Kind::kNote,
                         cat("the reshape ", authorOf(graph, {op}),
                             frees_symbol ? cat(" pins ", symbol, " too") : " has a constant target too"),
                         graph.ops[op].span.begin});
      }
      return {{describe(attempt, symbol), std::move(attempt.edits)}};
    }
    // The edits are all to the first text, so the next obstacle is looked up there.
    const ValueId result =
        *next ? graph.findValue(finding.function, edited->graph().nameOf(edited->graph().ops[*next].results[0]))
              : ValueId{};
    const OpId obstacle = result ? graph.values[result].op : OpId{};
    if (!obstacle || obstacle <= attempt.obstacle || graph.nameOf(obstacle) != "tosa.reshape") continue;
    attempt.obstacle = obstacle;
    for (Attempt& further : extend(analysis, attempt)) pending.push_back(std::move(further));
  }
  return {};
}

}  // namespace sw
