// A dimension: an integer, or an interned formula over symbols.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sw {

struct Polynomial;

// One word. Constants are held inline, so arithmetic on static shapes allocates nothing; the most negative quarter of
// the range holds a polynomial's address or one of the failures. A failure spreads through arithmetic, as NaN does.
class Dim {
 public:
  constexpr Dim() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): rules mix integers and dimensions.
  constexpr Dim(int64_t value) : raw_(value < kLowestConstant ? kOverflow : value) {}

  static Dim of(const Polynomial* polynomial) {
    return fromRaw(INT64_MIN + static_cast<int64_t>(reinterpret_cast<uintptr_t>(polynomial)));
  }
  // A number beyond 64 bits.
  static constexpr Dim overflow() { return fromRaw(kOverflow); }
  // A formula past the size cap.
  static constexpr Dim tooComplex() { return fromRaw(kTooComplex); }
  // A division by zero, or one that had to be exact and is not.
  static constexpr Dim undefined() { return fromRaw(kUndefined); }

  [[nodiscard]] constexpr bool isConstant() const { return raw_ >= kLowestConstant; }
  [[nodiscard]] constexpr bool isValid() const { return raw_ > kUndefined; }
  [[nodiscard]] constexpr bool isFormula() const { return isValid() && !isConstant(); }
  [[nodiscard]] constexpr int64_t constant() const { return raw_; }
  [[nodiscard]] const Polynomial& polynomial() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the tagged word is the point of this class.
    return *reinterpret_cast<const Polynomial*>(static_cast<uintptr_t>(raw_ - INT64_MIN));
  }
  // Whether the two are written alike. `==` makes a condition instead.
  [[nodiscard]] constexpr bool is(Dim other) const { return raw_ == other.raw_; }
  [[nodiscard]] constexpr int64_t bits() const { return raw_; }

 private:
  static constexpr int64_t kOverflow = INT64_MIN;
  static constexpr int64_t kTooComplex = INT64_MIN + 1;
  static constexpr int64_t kUndefined = INT64_MIN + 2;
  static constexpr int64_t kLowestConstant = INT64_MIN / 2;

  static constexpr Dim fromRaw(int64_t raw) {
    Dim dim;
    dim.raw_ = raw;
    return dim;
  }

  int64_t raw_ = 0;
};

using Dims = std::vector<Dim>;

Dim operator+(Dim a, Dim b);
Dim operator-(Dim a, Dim b);
Dim operator*(Dim a, Dim b);
Dim productOf(std::span<const Dim> dims);
// Rounds down.
Dim floorDiv(Dim a, Dim b);
// Meaningful only where `b` divides `a`, which the caller must require.
Dim quotient(Dim a, Dim b);
Dim minOf(Dim a, Dim b);
Dim maxOf(Dim a, Dim b);
// The larger of two extents that are equal unless one of them is 1, which the caller must require.
Dim broadcastOf(Dim a, Dim b);
// The extents that were broadcast to give `dim`; itself if none were.
Dims broadcastMembers(Dim dim);
Dim exp2Of(Dim exponent);
Dim log2Floor(Dim value);

}  // namespace sw
