#include "core/edit/element_types.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/edit/spelling.h"

namespace sw {

std::vector<const Element*> acceptedElements(const OpInfo& info, const Parameter& data) {
  if (const Element* named = findElement(info.name == "apply_scale" ? "i32" : data.element)) return {named};
  std::vector<const Element*> accepted;
  // Whichever column comes first has the data's type. Exporters cast from types that no profile has.
  if (info.types.starts_with(';') || info.name == "cast") return accepted;
  const std::vector<std::string_view> rows = split(info.types, ';');
  for (size_t row = 1; row < rows.size(); ++row) {
    for (const std::string_view name : split(rows[row].substr(0, rows[row].find(' ')), '|')) {
      const Element* element = findElement(name);
      if (element != nullptr && std::ranges::count(accepted, element) == 0) accepted.push_back(element);
    }
  }
  return accepted;
}

const Element* resultElementOf(const OpInfo& info, const Element& input) {
  const bool narrow_integer = input.isInteger() && input.bits < 32;
  const bool narrow_float = input.isFloat() && input.bits <= 8;
  switch (info.element) {
    case ElementRule::kBoolean:
      return findElement("i1");
    case ElementRule::kIndex:
      return findElement("i32");
    case ElementRule::kMatmul:
      if (input.scalar == Scalar::kBF16) return findElement("f32");
      [[fallthrough]];
    case ElementRule::kConvolution:
      if (narrow_float) return findElement("f16");
      return narrow_integer ? findElement(input.scalar == Scalar::kI16 ? "i48" : "i32") : nullptr;
    case ElementRule::kMul:
      return narrow_integer ? findElement("i32") : nullptr;
    case ElementRule::kTable:
      return findElement(input.scalar == Scalar::kI16 ? "i32" : "i8");
    case ElementRule::kDeclared:
      if (info.name == "cast")
        return findElement(input.scalar == Scalar::kF32 ? "f16" : input.scalar == Scalar::kI1 ? "i8" : "f32");
      if (info.name == "rescale") return findElement("i8");
      if (info.name == "cast_to_block_scaled") return findElement("f8E4M3FN");
      return info.name.ends_with("block_scaled") && narrow_float ? findElement("f32") : nullptr;
    default:
      return nullptr;
  }
}

std::string_view accumulatorOf(const Element& input, std::string_view op_name) {
  if (input.isFloat()) return input.bits <= 8 ? "f16" : "f32";
  return input.scalar == Scalar::kI16 && op_name.contains("conv") ? "i48" : "i32";
}

}  // namespace sw
