// Writes inferred types back into the text.
#pragma once

#include <vector>

#include "core/analysis/analysis.h"

namespace sw {

// Edits that change types and nothing else: at definitions, at uses and in signatures. A type that another dialect's
// operator depends on stays as it is. With `Options::ignore_declared`, this brings every type in step with the inputs,
// element types included, and the text need not have had its repeated types in step before.
std::vector<TextEdit> refineTypes(const Analysis& analysis);

// The text with those edits.
std::string refinedText(const Analysis& analysis);

// Edits that give one value this type wherever the text spells it.
std::vector<TextEdit> retypeValue(const Analysis& analysis, ValueId value, std::string_view type);

}  // namespace sw
