// A problem as data. The terminal, the text view and the canvas all render this record.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/base/text.h"

namespace sw {

using OpId = Id<struct OpTag>;

enum class Severity : uint8_t { kError, kWarning, kNote };

struct Note {
  enum class Kind : uint8_t { kRule, kFrom, kNote };
  Kind kind = Kind::kNote;
  std::string message;
  std::optional<uint32_t> offset;
};

struct SymbolValue {
  std::string symbol;
  int64_t value = 0;
};

// Edits to the text, or other values for symbols.
struct Fix {
  std::string message;
  std::vector<TextEdit> edits;
  std::vector<SymbolValue> sizes;
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string code;
  std::string message;
  Span span;
  std::string label;  // A few words to put under the span.
  OpId op;
  int operand = -1;  // The port at fault, if one is.
  std::vector<Note> notes;
  std::vector<Fix> fixes;
};

}  // namespace sw
