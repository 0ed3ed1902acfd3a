// Dimensions as text.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/sym/dim.h"

namespace sw {

enum class Notation : uint8_t {
  kPeople,  // `(H+1)/2`, `2·N·S`, `⌊H/2⌋`.
  kPython,  // `(H + 1) // 2`, `2 * N * S`.
};

std::string printDim(Dim dim, Notation notation = Notation::kPeople);
// For people, with `?` for a size that the inputs do not determine.
std::string printSize(Dim dim);
// The same as one axis of a shape: a sum gets parentheses, so that it cannot be misread beside a `×`.
std::string printExtent(Dim dim);
// `N×(H+1)/2×W×8`, or `scalar`.
std::string printShape(std::span<const Dim> dims);
// `[2, N, -1]`.
std::string printList(std::span<const Dim> dims);

}  // namespace sw
