// The reason for a dimension.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/analysis.h"

namespace sw {

enum class StepKind : uint8_t { kInput, kConstant, kCopied, kComputed, kDeclared, kUnknown };

std::string_view nameOf(StepKind kind);

struct Step {
  ValueId value;
  int axis = 0;  // For a `!tosa.shape` value, the entry.
  StepKind kind = StepKind::kInput;
  std::string size;    // `(H+1)/2 = 112`.
  std::string reason;  // The operator's formula with its numbers.
  std::vector<AxisRef> sources;
};

// How one operator gives one of its dimensions.
Step explainStep(const Analysis& analysis, ValueId value, int axis);

// Every step that the dimension depends on, from the inputs to it. Empty if the value has no such axis.
std::vector<Step> explain(const Analysis& analysis, ValueId value, int axis);

}  // namespace sw
