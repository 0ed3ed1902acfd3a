// Finishes an edit: infers with it applied, and adds the edits that bring the repeated types in step.
#pragma once

#include <cstddef>
#include <expected>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/base/changes.h"

namespace sw {

// A reader's error that keeps part of the text from being understood, unlike an undefined name or a wrong type.
bool isSyntaxError(const Diagnostic& diagnostic);
size_t syntaxErrorCount(const Graph& graph);

// The options that decide what a document means, without those that only ask "what if".
Options plainOptions(const Analysis& analysis);

struct Draft {
  TextEdits edits;  // Normalized, and all to the original text.
  // Has the operators and names of the finished text; its types may be those from before the last step.
  std::unique_ptr<Analysis> analysis;
  std::vector<Span> places;  // Of the edits' text, in that analysis.
};

enum class Retype : bool { kNo, kYes };

// Only what the edits touch, and what is computed from something whose type then changes, gets new types. Every other
// line stays as it is, even where inference could say more. Fails rather than give a text that no longer parses.
std::expected<Draft, std::string> completeEdit(const Analysis& base, FunctionId function, TextEdits edits,
                                               Retype retype);

}  // namespace sw
