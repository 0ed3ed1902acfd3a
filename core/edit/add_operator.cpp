// Puts a new operator in its place.
#include <algorithm>

#include "core/analysis/rewrite.h"
#include "core/edit/builder.h"
#include "core/edit/constants.h"
#include "core/edit/parameters.h"
#include "core/edit/structure.h"

namespace sw {
namespace {

std::expected<Source, std::string> sourceOf(const Analysis& analysis, ValueId value) {
  const Graph& graph = analysis.graph();
  const Type* type = graph.typeOf(value);
  if (graph.values[value].name.empty()) return refusal("The text gives this result no name.");
  Source source{.operand = {graph.nameOf(value), declaredTypeOf(analysis, value)}};
  if (type != nullptr && type->kind == TypeKind::kShape) {
    source.is_shape = true;
    source.dims = analysis.entriesOf(value).value_or(Dims(type->length, Dim::undefined()));
    return source;
  }
  if (type == nullptr || !type->isTensor()) return refusal(cat(source.operand.name, " is not a tensor."));
  source.dims = analysis.shapeOf(value);
  source.element = &plainElements()[static_cast<size_t>(graph.elements[type->element].scalar)];
  source.element_text = graph.elements[type->element].text;
  if (source.element->scalar == Scalar::kOther)
    return refusal(cat("TOSA has no element type ", source.element_text, "."));
  return source;
}

std::expected<Built, std::string> build(const Analysis& analysis, FunctionId function, const OpInfo& info,
                                        std::span<const ValueId> inputs) {
  Workbench bench{
      .analysis = analysis, .info = info, .style = styleOf(analysis), .namer = {analysis.graph(), function}};
  const bool is_draft = info.releases.oldest() == kDraftRelease && bench.style.release == kNewestRelease;
  if (is_draft) bench.style = {.release = kDraftRelease};
  if (!info.releases.has(bench.style.release)) {
    return refusal(
        cat(info.name, " is in ", describe(info.releases), ", and this document is LLVM ", bench.style.release, "."));
  }
  if (info.name == "yield" || info.name == "variable")
    return refusal(cat(info.name, " comes with the operator that needs it."));
  std::vector<Source> sources;
  for (const ValueId input : inputs) {
    auto source = sourceOf(analysis, input);
    if (!source) return refusal(std::move(source.error()));
    sources.push_back(std::move(*source));
  }
  std::string stem = cat("%", info.name);
  std::ranges::replace(stem, '.', '_');
  bench.built.result = bench.name = bench.namer.claim(stem);
  const bool structured = info.family == Family::kControlFlow || info.family == Family::kVariable ||
                          info.name == "const" || info.name == "const_shape";
  const auto done =
      structured ? buildStructured(bench, std::move(sources)) : buildFromRegistry(bench, std::move(sources));
  if (!done) return refusal(done.error());
  return std::move(bench.built);
}

// Everything but the operator's own lines.
TextEdits surroundings(const Graph& graph, FunctionId function, const Built& built) {
  TextEdits edits = addInputs(graph, function, built.inputs);
  const OpId first = graph.functions[function].op ? graph.functions[function].op
                                                  : graph.regions[graph.functions[function].body].first_op;
  if (!built.declaration.empty()) edits.push_back(insertLinesBefore(graph, first, built.declaration));
  return edits;
}

}  // namespace

Operand Workbench::constant(std::string_view role, std::string_view contents, const std::string& type) {
  Operand operand{namer.claim(cat(name, "_", role)), type};
  built.lines.push_back(spellConstant(style, operand.name, contents, type));
  return operand;
}

Operand Workbench::shape(std::string_view role, std::span<const int64_t> entries) {
  Operand operand{namer.claim(cat(name, "_", role)), cat("!tosa.shape<", entries.size(), ">")};
  built.lines.push_back(spellConstShape(operand.name, entries, style.release, style.generic));
  return operand;
}

Source Workbench::input(const std::vector<int64_t>& extents, const Element& element) {
  const Operand operand{namer.claim("%input"), tensorType(extents, element.text)};
  built.inputs.push_back({.value = operand});
  return {.operand = operand,
          .dims = Dims(extents.begin(), extents.end()),
          .element = &element,
          .element_text = std::string(element.text)};
}

Outcome addOperator(const Analysis& analysis, RegionId region, const OpInfo& info, std::span<const ValueId> inputs) {
  const Graph& graph = analysis.graph();
  for (const ValueId input : inputs) {
    if (encloses(graph, region, graph.values[input].region)) region = graph.values[input].region;
  }
  OpId last_definition;
  for (const ValueId input : inputs) {
    const Value& value = graph.values[input];
    const bool outside = value.region != region;
    const bool visible =
        encloses(graph, value.region, region) &&
        !(outside && value.op && value.op >= ancestorIn(graph, graph.regions[region].owner, value.region));
    if (!visible) return refusal(cat(graph.nameOf(input), " cannot be used in that region."));
    if (!outside && value.op && (!last_definition || value.op > last_definition)) last_definition = value.op;
  }
  const FunctionId function = graph.regions[region].function;
  const auto built = build(analysis, function, info, inputs);
  if (!built) return refusal(built.error());
  TextEdits edits = surroundings(graph, function, *built);
  edits.push_back(insertLines(graph, region, last_definition, join(built->lines, "\n")));
  return edits;
}

Outcome insertOperator(const Analysis& analysis, const OpInfo& info, UseRef edge) {
  const Graph& graph = analysis.graph();
  const std::span<const Use> operands = graph.operandsOf(edge.op);
  if (edge.operand >= operands.size()) return refusal("This value is used inside a region. Open it to insert there.");
  const Use& use = operands[edge.operand];
  if (!use.value) return refusal("Nothing is connected there.");
  const FunctionId function = graph.functionOf(edge.op);
  const auto built = build(analysis, function, info, {&use.value, 1});
  if (!built) return refusal(built.error());
  const bool takes_shape = graph.typeOf(use.value)->kind == TypeKind::kShape;
  if (built->result.empty() || (info.family == Family::kShape) != takes_shape) {
    return refusal(cat(info.name, " gives no ", takes_shape ? "shape" : "tensor", " to carry on with."));
  }
  TextEdits edits = surroundings(graph, function, *built);
  edits.push_back(insertLinesBefore(graph, edge.op, join(built->lines, "\n")));
  edits.push_back({use.name, built->result});
  return edits;
}

}  // namespace sw
