// A hash table from borrowed text to a 32-bit number, flat and without deletion.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sw {

class TextMap {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // The number stored for `key`, `kAbsent` at first. The reference lasts until the next call.
  uint32_t& operator[](std::string_view key);
  [[nodiscard]] uint32_t find(std::string_view key) const;
  void reserve(size_t count);

 private:
  struct Slot {
    const char* data = nullptr;
    uint32_t size = 0;
    uint32_t hash = 0;  // Never 0 in a used slot.
    uint32_t value = kAbsent;
  };

  [[nodiscard]] size_t locate(std::string_view key, uint32_t hash) const;

  std::vector<Slot> slots_;
  size_t used_ = 0;
};

}  // namespace sw
