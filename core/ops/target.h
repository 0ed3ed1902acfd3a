// TOSA's profiles, extensions and levels.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

// A set of profiles and extensions.
using Features = uint32_t;

std::span<const std::string_view> profileNames();
std::span<const std::string_view> extensionNames();
// Takes MLIR's spellings and the specification's: `pro_int`, `PRO-INT`, `bi`; `int16`, `EXT-INT16`.
std::optional<Features> findProfile(std::string_view name);
std::optional<Features> findExtension(std::string_view name);
std::vector<std::string> profilesIn(Features features);
std::vector<std::string> extensionsIn(Features features);

struct Level {
  std::string_view name;
  int64_t max_rank;
  int64_t max_kernel;
  int64_t max_stride;
  int64_t max_scale;
  int max_log2_size;
  int64_t max_nesting;
  int64_t max_tensor_list_size;
  int64_t max_shape_length;
};

const Level* findLevel(std::string_view name);

struct Target {
  Features features = 0;  // None: element types are not checked.
  const Level* level = nullptr;

  [[nodiscard]] bool isGiven() const { return features != 0 || level != nullptr; }
};

}  // namespace sw
