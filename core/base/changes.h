// Arithmetic on lists of text edits.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"

namespace sw {

using TextEdits = std::vector<TextEdit>;

void appendEdits(TextEdits& edits, TextEdits more);

// Sorted and disjoint. Insertions at one place keep their order; an edit that overlaps an earlier one is dropped.
TextEdits normalized(TextEdits edits);

// Where an offset ends up after normalized edits. It stays before text that is inserted at it.
uint32_t mapOffset(std::span<const TextEdit> edits, uint32_t offset);

// One list with the effect of two normalized lists in turn, which together gave `result`.
TextEdits compose(const TextEdits& first, const TextEdits& second, std::string_view result);

// The part of `before` that lies between what the two texts share at their start and at their end.
Span differingPart(std::string_view before, std::string_view after);

// Widened to whole lines, without the last line feed.
Span linesAround(std::string_view text, Span span);

// The edit that removes a part of the text, with its line if that holds nothing else.
TextEdit removal(std::string_view text, Span span);

// The white space that starts the line of `offset`.
std::string_view indentationAt(std::string_view text, uint32_t offset);

// A part of the text, with its first line's indentation taken off the later ones.
std::string unindented(std::string_view text, Span span);

std::string_view lineEndingOf(std::string_view text);

}  // namespace sw
