// Typed 32-bit indices, and the flat vectors that they address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sw {

template <class Tag>
struct Id {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index = kNone;

  explicit constexpr operator bool() const { return index != kNone; }
  constexpr auto operator<=>(const Id&) const = default;
};

// Consecutive ids.
template <class IdType>
struct IdRange {
  uint32_t first = 0;
  uint32_t count = 0;

  struct Iterator {
    uint32_t index;
    IdType operator*() const { return {index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  [[nodiscard]] Iterator begin() const { return {first}; }
  [[nodiscard]] Iterator end() const { return {first + count}; }
  [[nodiscard]] size_t size() const { return count; }
  [[nodiscard]] bool empty() const { return count == 0; }
  [[nodiscard]] bool contains(IdType id) const { return id.index - first < count; }
  IdType operator[](size_t offset) const { return {first + static_cast<uint32_t>(offset)}; }
};

template <class IdType, class T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t size, const T& value = T()) : items_(size, value) {}

  IdType add(T item) {
    items_.push_back(std::move(item));
    return {size() - 1};
  }
  void reserve(size_t capacity) { items_.reserve(capacity); }

  T& operator[](IdType id) { return items_[id.index]; }
  const T& operator[](IdType id) const { return items_[id.index]; }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  [[nodiscard]] IdRange<IdType> ids() const { return {0, size()}; }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }

 private:
  std::vector<T> items_;
};

}  // namespace sw
