// Notes that take work: where an error's numbers came from, and which releases would accept the operator.
#pragma once

#include <vector>

#include "core/analysis/analysis.h"

namespace sw {

// Whether the finding's numbers follow from this symbol of the symbolic inference, or may.
bool mentions(const Analysis& analysis, const Finding& finding, uint32_t symbol);

void addCauses(const Analysis& analysis, const Finding& finding, std::vector<Note>& notes);

}  // namespace sw
