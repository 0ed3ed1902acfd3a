#include "core/base/line_index.h"

#include <algorithm>

#include "core/base/scan.h"

namespace sw {

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0} {
  for (size_t at = findAny<'\n'>(text, 0); at < text.size(); at = findAny<'\n'>(text, at + 1)) {
    starts_.push_back(static_cast<uint32_t>(at + 1));
  }
}

uint32_t LineIndex::lineOf(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
}

Position LineIndex::positionOf(uint32_t offset) const {
  const uint32_t line = lineOf(offset);
  const uint32_t start = starts_[line - 1];
  return {line, utf16Length(text_.substr(start, offset - start)) + 1};
}

Span LineIndex::spanOf(uint32_t line) const {
  Span span{starts_[line - 1], line < starts_.size() ? starts_[line] - 1 : static_cast<uint32_t>(text_.size())};
  if (!span.empty() && text_[span.end - 1] == '\r') --span.end;
  return span;
}

}  // namespace sw
