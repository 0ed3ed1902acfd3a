// A what-if, written back into the text.
#pragma once

#include <string>

#include "core/analysis/analysis.h"

namespace sw {

// The refined text, with the attributes that repeat a shape brought in step too. Where a new input's shape cannot be
// written, since something else depends on the old one, adds a diagnostic that says so.
std::string whatIfText(Analysis& analysis);

}  // namespace sw
