// How much input the core takes. Each limit is far above real use, and has a refusal that names it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

inline constexpr size_t kMaxTextBytes = size_t{1} << 30;
inline constexpr uint32_t kMaxOperations = 4'000'000;
inline constexpr uint32_t kMaxValues = 8'000'000;
// Regions within regions, and calls within calls, together. TOSA's loosest level allows 256.
inline constexpr int kMaxNesting = 300;
// TOSA's loosest level allows 32.
inline constexpr size_t kMaxRank = 64;
// Entries of a shape value or of a constant that a rule evaluates.
inline constexpr size_t kMaxListLength = 4096;
// Operators visited through `func.call`, summed over all call sites.
inline constexpr uint32_t kMaxCallExpansion = 1'000'000;
inline constexpr size_t kMaxDiagnostics = 1000;

}  // namespace sw
