// Statements about dimensions.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/sym/dim.h"
#include "core/sym/print.h"

namespace sw {

enum class Truth : uint8_t { kNo, kYes, kUnknown };

struct Condition {
  enum class Kind : uint8_t { kZero, kNonNegative, kDivisible };
  Kind kind = Kind::kZero;
  Dim value;
  Dim divisor = 1;

  [[nodiscard]] bool is(const Condition& other) const {
    return kind == other.kind && value.is(other.value) && divisor.is(other.divisor);
  }
  // Unknown unless both parts are numbers.
  [[nodiscard]] Truth evaluate() const;
};

Condition operator==(Dim a, Dim b);
Condition operator>=(Dim a, Dim b);
inline Condition operator<=(Dim a, Dim b) { return b >= a; }
inline Condition operator>(Dim a, Dim b) { return a >= b + 1; }
inline Condition operator<(Dim a, Dim b) { return b > a; }
inline Condition divisible(Dim value, Dim divisor) { return {Condition::Kind::kDivisible, value, divisor}; }
// A positive number is a power of two exactly when it divides the largest one.
inline constexpr int64_t kLargestPowerOfTwo = int64_t{1} << 62;
inline Condition powerOfTwo(Dim value) { return divisible(kLargestPowerOfTwo, value); }

// Holds if any of its conditions does.
class Clause {
 public:
  Clause() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a condition is a clause of one.
  Clause(const Condition& only);

  void add(Condition condition) { conditions_[size_++] = condition; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] const Condition& operator[](size_t index) const { return conditions_[index]; }
  [[nodiscard]] const Condition* begin() const { return conditions_.data(); }
  [[nodiscard]] const Condition* end() const { return conditions_.data() + size_; }
  [[nodiscard]] Truth evaluate() const;
  // Ascending and without repeats.
  [[nodiscard]] std::vector<uint32_t> symbols() const;

 private:
  std::array<Condition, 3> conditions_;
  uint8_t size_ = 0;
};

Clause either(Condition a, Condition b);
Clause either(Condition a, Condition b, Condition c);

// `H = 32k + 1` for people, `H % 32 == 1` for programs.
std::string printClause(const Clause& clause, Notation notation);

}  // namespace sw
