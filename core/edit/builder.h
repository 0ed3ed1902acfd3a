// Writes a new operator with all that it needs to be valid on its inputs.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/edit/signature.h"
#include "core/edit/spelling.h"

namespace sw {

// A value that the new operator is to take.
struct Source {
  Operand operand;
  bool is_shape = false;
  std::optional<Dims> dims;          // A tensor's extents, or a shape's entries.
  const Element* element = nullptr;  // What a tensor is stored as.
  std::string element_text;          // As it is spelled, which for a quantized type says more.
};

struct Built {
  std::vector<std::string> lines;
  std::vector<NewInput> inputs;
  std::string declaration;  // Goes before the function.
  std::string result;       // How to use the first result; empty if there is none.
};

// What the builders of all operators share.
struct Workbench {
  const Analysis& analysis;
  const OpInfo& info;
  Style style;
  Namer namer;
  std::string name;  // Of the result.
  Built built;

  // Each adds a line, or an input of the function, whose name starts with the result's.
  Operand constant(std::string_view role, std::string_view contents, const std::string& type);
  Operand shape(std::string_view role, std::span<const int64_t> entries);
  Source input(const std::vector<int64_t>& extents, const Element& element);
};

// Each gives the reason if the operator cannot take these sources. Result types are left for inference to fill in.
std::expected<void, std::string> buildFromRegistry(Workbench& bench, std::vector<Source> sources);
std::expected<void, std::string> buildStructured(Workbench& bench, std::vector<Source> sources);

}  // namespace sw
