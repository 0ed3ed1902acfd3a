#include "core/ops/type_support.h"

#include <algorithm>

#include "core/base/text.h"

namespace sw {
namespace {

Scalar columnOf(Signature signature, std::string_view column) {
  if (column == "out") return signature.out;
  return column == "in" ? signature.in : signature.second;
}

// An extension builds on a profile, unless it suits both.
Features featureNamed(std::string_view word) {
  const Features integer = *findProfile("pro_int");
  const Features floating = *findProfile("pro_fp");
  if (word == "int" || word == "fp") return word == "int" ? integer : floating;
  const Features extension = findExtension(word).value_or(0);
  if (word == "int16" || word == "int4") return extension | integer;
  return word == "bf16" || word.starts_with("fp8") || word == "fft" || word == "mxfp" ? extension | floating
                                                                                      : extension;
}

}  // namespace

std::optional<Features> featuresFor(const OpInfo& info, Signature signature, int release) {
  const auto rows = split(info.types, ';');
  if (rows.empty()) return 0;
  const auto columns = split(rows.front(), ' ');
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const auto words = split(row, ' ');
    bool matches = words.back() != "old" || release < kFirstStrictRelease;
    for (size_t i = 0; i < columns.size() && matches; ++i) {
      const auto choices = split(words[i], '|');
      matches = std::ranges::find(choices, nameOf(columnOf(signature, columns[i]))) != choices.end();
    }
    if (!matches) continue;
    Features features = 0;
    for (const std::string_view word : std::span(words).subspan(columns.size())) features |= featureNamed(word);
    return features;
  }
  return std::nullopt;
}

std::string describe(const OpInfo& info, Signature signature) {
  std::string text;
  for (const std::string_view column : split(info.types.substr(0, info.types.find(';')), ' ')) {
    const std::string_view name = nameOf(columnOf(signature, column));
    if (!text.empty()) text += column == "out" ? " → " : ", ";
    text += name.empty() ? "another type" : name;
  }
  return text;
}

}  // namespace sw
