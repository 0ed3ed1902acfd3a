// Solves conditions that mention one symbol.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/sym/condition.h"
#include "core/sym/domain.h"

namespace sw {

// These put `x` for every symbol.
Dim valueAt(Dim dim, int64_t x);
Truth holdsAt(const Condition& condition, int64_t x);

// A shift of the symbol that changes the condition's value by a constant, or leaves a divisibility alone; 0 if there
// is none, or none that is small.
int64_t periodOf(const Condition& condition);

// Exactly the members of `domain` that meet a linear or monotonic condition. Nothing for any other.
std::optional<Domain> solveExactly(const Condition& condition, const Domain& domain);

struct Enumeration {
  Domain domain;              // The smallest that holds every solution.
  std::vector<bool> implied;  // For each condition: whether that domain leaves nothing of it to say.
  int64_t evaluations = 0;
};

// Solves several conditions together by trying sizes, as far as their periods or the domain make that conclusive.
Enumeration enumerate(std::span<const Condition> conditions, const Domain& domain);

}  // namespace sw
