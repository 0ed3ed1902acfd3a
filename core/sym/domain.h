// The values that a symbol can still take, and what those say about a formula.
#pragma once

#include <cstdint>
#include <optional>

#include "core/base/function_ref.h"
#include "core/sym/dim.h"

namespace sw {

inline constexpr int64_t kUnbounded = INT64_MAX;

// An interval and a residue class: first, first + step, ... up to last.
struct Domain {
  int64_t first = 1;
  int64_t last = kUnbounded;
  int64_t step = 1;

  [[nodiscard]] bool empty() const { return first > last; }
  [[nodiscard]] bool isBounded() const { return last != kUnbounded; }
  [[nodiscard]] bool contains(int64_t value) const {
    return value >= first && value <= last && (value - first) % step == 0;
  }
  [[nodiscard]] int64_t at(int64_t index) const { return first + index * step; }
  [[nodiscard]] int64_t lastIndex() const { return (last - first) / step; }
  bool operator==(const Domain&) const = default;

  [[nodiscard]] Domain within(int64_t low, int64_t high) const;
  // The members x with multiplier·x ≡ remainder (mod modulus). Nothing if the step would not fit in 62 bits.
  [[nodiscard]] std::optional<Domain> congruent(int64_t multiplier, int64_t remainder, int64_t modulus) const;
};

struct Interval {
  int64_t low = -kUnbounded;
  int64_t high = kUnbounded;
};

// All values are `remainder` modulo `modulus`; a modulus of 0 means exactly that value.
struct Residue {
  int64_t modulus = 1;
  int64_t remainder = 0;
};

using DomainOf = FunctionRef<Domain(uint32_t symbol)>;

// Both are sound, and neither is always tight.
Interval boundsOf(Dim dim, DomainOf domain_of);
Residue residueOf(Dim dim, DomainOf domain_of);

}  // namespace sw
