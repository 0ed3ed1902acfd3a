#include "core/session/offsets.h"

#include <algorithm>
#include <cstring>

#include "core/base/text.h"

namespace sw {
namespace {

size_t skipAscii(std::string_view text, size_t at) {
  constexpr uint64_t kHighBits = 0x8080808080808080;
  for (uint64_t word = 0; at + sizeof(word) <= text.size(); at += sizeof(word)) {
    std::memcpy(&word, &text[at], sizeof(word));
    if ((word & kHighBits) != 0) break;
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
  return at;
}

}  // namespace

Utf16Offsets::Utf16Offsets(std::string_view text) : size_(static_cast<uint32_t>(text.size())) {
  for (size_t at = skipAscii(text, 0); at < text.size(); at = skipAscii(text, at)) {
    const size_t length = std::max<size_t>(utf8Length(text.substr(at)), 1);
    const uint32_t units = marks_.back().units + (at - marks_.back().bytes) + (length == 4 ? 2 : 1);
    at += length;
    marks_.push_back({.bytes = static_cast<uint32_t>(at), .units = units});
  }
}

uint32_t Utf16Offsets::fromBytes(uint32_t offset) const {
  const Mark& mark = *(std::ranges::upper_bound(marks_, offset, {}, &Mark::bytes) - 1);
  return mark.units + (offset - mark.bytes);
}

uint32_t Utf16Offsets::toBytes(uint32_t offset) const {
  const Mark& mark = *(std::ranges::upper_bound(marks_, offset, {}, &Mark::units) - 1);
  return mark.bytes + std::min(offset - mark.units, size_ - mark.bytes);
}

}  // namespace sw
