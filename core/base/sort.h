// Sorting numbers. `std::sort` is quicker on long lists, but each use of it adds a kilobyte to the compressed module.
#pragma once

#include <algorithm>
#include <concepts>
#include <vector>

namespace sw {

template <std::integral T>
void sortNumbers(std::vector<T>& numbers) {
  if (std::ranges::is_sorted(numbers)) return;
  std::ranges::make_heap(numbers);
  std::ranges::sort_heap(numbers);
}

}  // namespace sw
