#include "core/layout/occupancy.h"

#include <algorithm>
#include <cstddef>

namespace sw {
namespace {

// Visits the bands that together are the area's layers with `true`, and all their ancestors with `false`.
template <typename Visit>
void forEachBand(size_t leaves, const Occupancy::Area& area, Visit visit) {
  const size_t first = leaves + static_cast<size_t>(area.first_layer);
  const size_t last = leaves + static_cast<size_t>(area.last_layer);
  for (size_t low = first, high = last + 1; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1) visit(low++, true);
    if (high % 2 == 1) visit(--high, true);
  }
  for (size_t low = first / 2, high = last / 2; low > 0; low /= 2, high /= 2) {
    visit(low, false);
    if (high != low) visit(high, false);
  }
}

}  // namespace

Occupancy::Occupancy(int layer_count, int narrowest) : narrowest_(narrowest) {
  while (leaves_ < static_cast<size_t>(layer_count)) leaves_ *= 2;
  bands_.resize(2 * leaves_);
}

size_t Occupancy::firstEndingAfter(const Intervals& intervals, int distance) {
  return static_cast<size_t>(std::ranges::upper_bound(intervals, distance, {}, &Interval::far) - intervals.begin());
}

void Occupancy::add(Intervals& intervals, Interval added) const {
  const auto first = intervals.begin() + static_cast<ptrdiff_t>(firstEndingAfter(intervals, added.near - narrowest_));
  auto last = first;
  for (; last != intervals.end() && last->near < added.far + narrowest_; ++last) {
    added = {.near = std::min(added.near, last->near), .far = std::max(added.far, last->far)};
  }
  if (first == last) {
    intervals.insert(first, added);
  } else {
    *first = added;
    intervals.erase(first + 1, last);
  }
}

void Occupancy::take(const Area& area) {
  const Interval taken{.near = area.near, .far = area.far};
  forEachBand(leaves_, area, [&](size_t band, bool covered) {
    add(bands_[band].somewhere, taken);
    if (covered && band < leaves_) add(bands_[band].throughout, taken);
  });
}

int Occupancy::overlap(const Area& area) const {
  int shift = 0;
  forEachBand(leaves_, area, [&](size_t band, bool covered) {
    const Intervals& intervals = covered ? bands_[band].somewhere : bands_[band].throughout;
    const size_t next = firstEndingAfter(intervals, area.near + shift);
    if (next < intervals.size() && intervals[next].near < area.far + shift) shift = intervals[next].far - area.near;
  });
  return shift;
}

}  // namespace sw
