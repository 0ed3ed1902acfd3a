// The room that is taken on one side of the spine, by layer and by distance from the spine.
#pragma once

#include <cstddef>
#include <vector>

namespace sw {

class Occupancy {
 public:
  // The distances from `near` up to `far`, in the layers from `first_layer` to `last_layer` inclusive.
  struct Area {
    int first_layer = 0;
    int last_layer = 0;
    int near = 0;
    int far = 0;
  };

  // Gaps narrower than `narrowest` count as taken, which keeps the lists short.
  Occupancy(int layer_count, int narrowest);

  void take(const Area& area);
  // Zero if the area is free; else a distance that it must at least move outward.
  [[nodiscard]] int overlap(const Area& area) const;

 private:
  struct Interval {
    int near;
    int far;
  };
  using Intervals = std::vector<Interval>;  // Sorted and disjoint.

  // A node of a segment tree over the layers, so that a lane costs the logarithm of its length.
  struct Band {
    Intervals throughout;
    Intervals somewhere;
  };

  void add(Intervals& intervals, Interval added) const;
  static size_t firstEndingAfter(const Intervals& intervals, int distance);

  size_t leaves_ = 1;
  int narrowest_;
  std::vector<Band> bands_;
};

}  // namespace sw
