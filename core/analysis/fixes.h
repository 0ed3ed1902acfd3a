// Fixes. None is offered until inference has been run again with it applied.
#pragma once

#include <memory>
#include <vector>

#include "core/analysis/analysis.h"

namespace sw {

// `budget` is how many bytes may still be read again, and is reduced by those that are. `notes` gets what the search
// finds out on its way.
std::vector<Fix> findFixes(const Analysis& analysis, const Finding& finding, size_t& budget, std::vector<Note>& notes);

// The document with these edits, under its own options unless others are given. Null once the budget is spent.
std::unique_ptr<Analysis> tryEdits(const Analysis& analysis, const std::vector<TextEdit>& edits, size_t& budget,
                                   const Options* options = nullptr);

}  // namespace sw
