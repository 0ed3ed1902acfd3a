// Completion in the text view. It goes by the characters before the cursor, as that line seldom parses.
#include <algorithm>

#include "core/edit/fields.h"
#include "core/edit/parameters.h"
#include "core/edit/spelling.h"
#include "core/edit/structure.h"
#include "core/session/answers.h"
#include "core/session/pieces.h"

namespace sw {
namespace {

constexpr size_t kMaxValues = 300;

bool isWordPart(char c) { return isLetter(c) || isDigit(c) || std::string_view("_.$").contains(c); }

void writeOption(JsonWriter& json, std::string_view label, std::string_view kind, std::string_view detail,
                 std::string_view insert) {
  json.beginObject().key("label").string(label).key("kind").string(kind).key("detail").string(detail);
  json.key("insert").string(insert).endObject();
}

// The nearest ones that are in scope and start as typed.
void writeValues(JsonWriter& json, const Analysis& analysis, uint32_t line_start, std::string_view typed) {
  const Graph& graph = analysis.graph();
  size_t written = 0;
  for (uint32_t index = graph.values.size(); index-- > 0 && written < kMaxValues;) {
    const Value& value = graph.values[{index}];
    const Span scope = graph.regions[value.region].span;
    const bool defined = value.op ? graph.ops[value.op].span.end <= line_start : value.name.end <= line_start;
    if (value.name.empty() || !defined || line_start < scope.begin || line_start > scope.end) continue;
    const std::string name = graph.nameOf(ValueId{index});
    if (graph.values.size() > kMaxValues && !name.starts_with(typed)) continue;
    writeOption(json, name, "value", describeShape(analysis, {index}), name);
    ++written;
  }
}

void writeOperators(JsonWriter& json, const Style& style) {
  for (const OpInfo* info : allOperators()) {
    const std::string name = cat("tosa.", info->name);
    if (info->releases.has(style.release)) writeOption(json, name, "operator", info->summary, name);
  }
}

void writeAttributes(JsonWriter& json, const OpInfo& info, const Style& style, std::string_view before_word,
                     std::string_view statement) {
  const bool generic = statement.contains(cat("\"tosa.", info.name));
  const Element& element = *findElement("f32");
  for (const Parameter* parameter : info.parametersIn(style.release)) {
    if (parameter->isOperand()) continue;
    if (!before_word.ends_with('=')) {
      if (statement.contains(cat(parameter->name, " ="))) continue;
      const auto value = spellAttributeValue(*parameter, parameter->initial, element, style.release, generic);
      const bool has_default = value && parameter->kind != ParameterKind::kElements;
      writeOption(json, parameter->name, "attribute",
                  parameter->labels.empty() ? formOf(*parameter) : parameter->labels,
                  cat(parameter->name, " = ", has_default ? *value : ""));
    } else if (parameter->kind == ParameterKind::kEnum &&
               trim(before_word.substr(0, before_word.size() - 1)).ends_with(parameter->name)) {
      for (const std::string_view choice : split(parameter->labels, ',')) {
        const auto value = spellAttributeValue(*parameter, choice, element, style.release, generic);
        writeOption(json, choice, "attribute", parameter->name, value.value_or(""));
      }
    }
  }
}

// The last TOSA operator that is named before the end of the text.
const OpInfo* lastOperatorIn(std::string_view text, size_t& position) {
  for (position = text.size();
       position > 0 && (position = text.rfind("tosa.", position - 1)) != std::string_view::npos;) {
    const std::string_view rest = text.substr(position);
    const auto length = static_cast<size_t>(std::ranges::find_if_not(rest, isWordPart) - rest.begin());
    if (const OpInfo* info = findOperator(rest.substr(0, length))) return info;
  }
  return nullptr;
}

}  // namespace

void writeCompletions(JsonWriter& json, const Session& session, uint32_t offset) {
  constexpr size_t kLookBack = 1000;
  const std::string_view text = session.written().text();
  const uint32_t cursor = session.offsets().toBytes(offset);
  const Span line = linesAround(text, {cursor, cursor});
  Span word{cursor, cursor};
  while (word.begin > line.begin && isWordPart(text[word.begin - 1])) --word.begin;
  const bool is_value = word.begin > 0 && text[word.begin - 1] == '%';
  if (is_value) --word.begin;
  const std::string_view in_line = trim(text.substr(line.begin, word.begin - line.begin));

  const size_t start = word.begin - std::min<size_t>(word.begin, kLookBack);
  size_t named_at = 0;
  const OpInfo* info = lastOperatorIn(text.substr(start, word.begin - start), named_at);
  const size_t op_start = info != nullptr ? std::max<size_t>(start + named_at, 1) - 1 : word.begin;
  const std::string_view since_op = trim(text.substr(op_start, word.begin - op_start));
  const size_t brace = since_op.find_last_of("{}");
  const bool in_dictionary =
      brace != std::string_view::npos && since_op[brace] == '{' && info->family != Family::kControlFlow &&
      std::ranges::count(since_op.substr(brace), '<') == std::ranges::count(since_op.substr(brace), '>') &&
      std::ranges::count(since_op.substr(brace), '[') == std::ranges::count(since_op.substr(brace), ']') &&
      std::string_view("{,=").contains(since_op.back());
  const std::string_view lead = trim(in_line.ends_with('"') ? in_line.substr(0, in_line.size() - 1) : in_line);
  const bool names_operator = lead.empty() || (lead.starts_with('%') && lead.find('=') == lead.size() - 1);
  if (in_line.contains("//") || (is_value ? in_line.empty() : !in_dictionary && !names_operator))
    return void(json.null());

  json.beginObject().key("from").number(session.offsets().fromBytes(word.begin)).key("to").number(offset);
  json.key("options").beginArray();
  const Style style = styleOf(session.shown());
  if (is_value) {
    writeValues(json, session.shown(), session.mends().toShown(line.begin), text.substr(word.begin, word.size()));
  } else if (in_dictionary) {
    writeAttributes(json, *info, style, since_op, text.substr(op_start, line.end - op_start));
  } else {
    writeOperators(json, style);
  }
  json.endArray().endObject();
}

}  // namespace sw
