// Byte search sixteen at a time. Weights and long lines make this the reader's inner loop.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace sw {

// The first offset from `at` on that holds one of `Wanted`, or the text's size.
template <char... Wanted>
size_t findAny(std::string_view text, size_t at) {
  using Bytes = char __attribute__((vector_size(16)));
  using Halves = uint64_t __attribute__((vector_size(16)));
  for (; at + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
    Bytes block;
    std::memcpy(&block, &text[at], sizeof(block));
    const auto hits = std::bit_cast<Halves>(((block == Wanted) | ...));
    if (hits[0] != 0) return at + static_cast<size_t>(std::countr_zero(hits[0]) / 8);
    if (hits[1] != 0) return at + 8 + static_cast<size_t>(std::countr_zero(hits[1]) / 8);
  }
  while (at < text.size() && ((text[at] != Wanted) && ...)) ++at;
  return at < text.size() ? at : text.size();
}

}  // namespace sw
