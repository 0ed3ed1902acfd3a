// Which operators can be added where, and an example of each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/edit/draft.h"

namespace sw {

inline constexpr std::string_view kDefaultInputShape = "1,32,32,3";

// All of a release's operators, by family, but for those that only come with another: `yield` and `variable`.
std::vector<const OpInfo*> paletteOf(int release);

// Why the operator that a draft has added is not valid there; empty if it is.
std::string faultOfNewOperator(const Draft& draft, const OpInfo& info);

// Whether the operator can be added to a value of this one's type.
bool fits(const Analysis& analysis, const OpInfo& info, ValueId value);

// A function that uses the operator and returns its first result, as the release writes it.
std::string exampleOf(const OpInfo& info, int release);

}  // namespace sw
