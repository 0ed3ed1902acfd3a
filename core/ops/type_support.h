// Which profiles and extensions an operator needs for its element types.
#pragma once

#include <optional>
#include <string>

#include "core/ops/registry.h"
#include "core/ops/target.h"

namespace sw {

struct Signature {
  Scalar in = Scalar::kOther;      // Of the first operand.
  Scalar second = Scalar::kOther;  // Of the second.
  Scalar out = Scalar::kOther;
};

// All that must be present; no profile among them means that either will do. Nothing if no profile has these types.
std::optional<Features> featuresFor(const OpInfo& info, Signature signature, int release);

// "i8, i8 → i32", with just the types that decide.
std::string describe(const OpInfo& info, Signature signature);

}  // namespace sw
