// From byte offsets to lines and columns.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/text.h"

namespace sw {

// Both count from 1; columns are in UTF-16 code units, as editors count them.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  [[nodiscard]] uint32_t lineCount() const { return static_cast<uint32_t>(starts_.size()); }
  [[nodiscard]] uint32_t lineOf(uint32_t offset) const;
  [[nodiscard]] Position positionOf(uint32_t offset) const;
  // Without its line ending.
  [[nodiscard]] Span spanOf(uint32_t line) const;

 private:
  std::string_view text_;
  std::vector<uint32_t> starts_;
};

}  // namespace sw
