// Removes the constants that an edit leaves without a user.
#pragma once

#include <cstdint>

#include "core/analysis/analysis.h"
#include "core/base/changes.h"

namespace sw {

// Marks the operators of a function that compute from constants alone, as the picture folds them.
IdVector<OpId, uint8_t> constantOperators(const Analysis& analysis, FunctionId function);

class Pruner {
 public:
  Pruner(const Analysis& analysis, FunctionId function);

  [[nodiscard]] bool isConstant(ValueId value) const;
  [[nodiscard]] bool isRemoved(OpId op) const { return op && removed_[op] != 0; }
  void addUse(ValueId value) { --dropped_[value]; }
  void dropUse(ValueId value);
  // With its regions and its own uses.
  void remove(OpId op);
  // Takes out the removed operators, and the constants whose last use has gone.
  TextEdits removals();

 private:
  const Graph& graph_;
  IdRange<OpId> ops_;
  IdVector<OpId, uint8_t> constant_;
  IdVector<OpId, uint8_t> removed_;
  IdVector<ValueId, int32_t> dropped_;
};

// An operator's text with the comment that ends its line.
Span spanWithComment(const Graph& graph, OpId op);

}  // namespace sw
