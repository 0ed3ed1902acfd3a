// A shape as a person types it.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/graph.h"

namespace sw {

struct EnteredShape {
  bool ranked = true;
  std::vector<int64_t> extents;  // `kDynamic` for a name or a `?`.
  std::string names;             // The text of `shapewright.shape`; empty if no dimension is named.

  [[nodiscard]] bool isStatic() const;
  [[nodiscard]] std::string typeText(std::string_view element) const;
};

// Takes `1,28,28,1`, `N×H×W×3`, `1x?x4`, `*`, and nothing or `scalar` for rank 0.
std::expected<EnteredShape, std::string> parseEnteredShape(std::string_view text);

// The form that `parseEnteredShape` reads back.
std::string printEnteredShape(const Type* type);
// The same for a function's input, with its named dimensions.
std::string declaredShapeOf(const Graph& graph, FunctionId function, size_t input);

}  // namespace sw
