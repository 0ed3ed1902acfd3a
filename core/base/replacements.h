// `applyEdits` for very many edits, which then need no strings of their own.
#pragma once

#include <string>
#include <string_view>

#include "core/base/function_ref.h"
#include "core/base/text.h"

namespace sw {

struct Replacement {
  Span span;
  std::string_view text;
};

std::string applyReplacements(std::string_view text, size_t count, FunctionRef<Replacement(size_t)> edit_at);

}  // namespace sw
