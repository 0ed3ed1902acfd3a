#include "core/sym/domain.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/sym/algebra.h"
#include "core/sym/integers.h"

namespace sw {
namespace {

constexpr Domain kEmpty{1, 0, 1};
// Finite bounds stay within this, so that two of them can be added.
constexpr int64_t kLargestBound = INT64_MAX / 2;

int64_t multiplyModulo(int64_t a, int64_t b, int64_t modulus) {
  return static_cast<int64_t>(static_cast<__int128>(modulo(a, modulus)) * modulo(b, modulus) % modulus);
}

// For coprime arguments.
int64_t inverseModulo(int64_t value, int64_t modulus) {
  int64_t remainder = modulus;
  int64_t next_remainder = modulo(value, modulus);
  int64_t factor = 0;
  int64_t next_factor = 1;
  while (next_remainder != 0) {
    const int64_t times = remainder / next_remainder;
    remainder = std::exchange(next_remainder, remainder - times * next_remainder);
    factor = std::exchange(next_factor, factor - times * next_factor);
  }
  return modulo(factor, modulus);
}

bool isInfinite(int64_t bound) { return bound == kUnbounded || bound == -kUnbounded; }

// Widens what is too large to keep: a huge lower bound shrinks, a huge upper bound is given up.
Interval fitted(int64_t low, int64_t high) {
  return {low < -kLargestBound ? -kUnbounded : std::min(low, kLargestBound),
          high > kLargestBound ? kUnbounded : std::max(high, -kLargestBound)};
}

int64_t saturatingProduct(int64_t a, int64_t b) {
  int64_t product = 0;
  if (a == 0 || b == 0) return 0;
  if (!isInfinite(a) && !isInfinite(b) && !__builtin_mul_overflow(a, b, &product)) return product;
  return (a < 0) == (b < 0) ? kUnbounded : -kUnbounded;
}

Interval times(Interval a, Interval b) {
  const auto [low, high] = std::minmax({saturatingProduct(a.low, b.low), saturatingProduct(a.low, b.high),
                                        saturatingProduct(a.high, b.low), saturatingProduct(a.high, b.high)});
  return fitted(low, high);
}

Interval plus(Interval a, Interval b) {
  return fitted(isInfinite(a.low) || isInfinite(b.low) ? -kUnbounded : a.low + b.low,
                isInfinite(a.high) || isInfinite(b.high) ? kUnbounded : a.high + b.high);
}

Interval boundsOfAtom(const Atom& atom, DomainOf domain_of) {
  if (atom.kind == AtomKind::kSymbol) {
    const Domain domain = domain_of(atom.symbol);
    return fitted(domain.first, domain.last);
  }
  const Interval a = boundsOf(atom.a, domain_of);
  const Interval b = boundsOf(atom.b, domain_of);
  switch (atom.kind) {
    case AtomKind::kFloor:
      if (!atom.b.isConstant()) return a.low >= 0 && b.low >= 1 ? Interval{0, a.high} : Interval{};
      return {isInfinite(a.low) ? a.low : divideDown(a.low, atom.b.constant()),
              isInfinite(a.high) ? a.high : divideDown(a.high, atom.b.constant())};
    case AtomKind::kMin:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case AtomKind::kMax:
    case AtomKind::kBroadcast:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case AtomKind::kExp2:
      return {int64_t{1} << std::clamp<int64_t>(a.low, 0, 61), kUnbounded};
    case AtomKind::kLog2:
      return {log2Floor(std::max<int64_t>(a.low, 1)).constant(), 62};
    default:
      return {std::min(a.low, b.low), std::max(a.high, b.high)};
  }
}

// Bounds term by term miss that (H-2)(W-2), multiplied out, is positive for H, W ≥ 3. Measured from each atom's own
// lowest value, it has no negative coefficient.
std::optional<int64_t> lowestByShifting(Dim numerator, DomainOf domain_of) {
  const Dim shifted = mapAtoms(numerator, [&](const Atom& atom) {
    const int64_t low = boundsOfAtom(atom, domain_of).low;
    return isInfinite(low) ? Dim::undefined() : atom.self + low;
  });
  if (!shifted.isFormula()) return std::nullopt;
  const Polynomial& polynomial = shifted.polynomial();
  const bool grows = std::ranges::all_of(polynomial.terms, [](const Term& term) { return term.coefficient > 0; });
  return grows ? std::optional(polynomial.constant) : std::nullopt;
}

Residue reduced(Dim modulus, Dim remainder) {
  if (!modulus.isValid() || !remainder.isValid()) return {};
  return {modulus.constant(), modulus.is(0) ? remainder.constant() : modulo(remainder.constant(), modulus.constant())};
}

Dim gcdOf(Dim a, Dim b) { return a.isValid() && b.isValid() ? std::gcd(a.constant(), b.constant()) : Dim::overflow(); }

Residue times(Residue a, Residue b) {
  const Dim cross = gcdOf(Dim(a.modulus) * b.remainder, Dim(b.modulus) * a.remainder);
  return reduced(gcdOf(Dim(a.modulus) * b.modulus, cross), Dim(a.remainder) * b.remainder);
}

}  // namespace

Domain Domain::within(int64_t low, int64_t high) const {
  high = std::min(high, last);
  if (high < first) return kEmpty;
  const Dim start = low <= first ? Dim(first) : Dim(divideUp(low - first, step)) * step + first;
  if (!start.isValid() || start.constant() > high) return kEmpty;
  return {start.constant(), high == kUnbounded ? high : high - (high - first) % step, step};
}

std::optional<Domain> Domain::congruent(int64_t multiplier, int64_t remainder, int64_t modulus) const {
  // With x = first + step·i, this is a congruence in i.
  const int64_t slope = multiplyModulo(multiplier, step, modulus);
  const int64_t wanted = modulo(modulo(remainder, modulus) - multiplyModulo(multiplier, first, modulus), modulus);
  const int64_t shared = std::gcd(slope, modulus);
  if (wanted % shared != 0) return kEmpty;
  const int64_t period = modulus / shared;
  const Dim new_step = Dim(step) * period;
  const Dim start = Dim(multiplyModulo(wanted / shared, inverseModulo(slope / shared, period), period)) * step + first;
  if (!new_step.isValid() || !start.isValid() || new_step.constant() > kLargestBound / 2) return std::nullopt;
  return Domain{start.constant(), kUnbounded, new_step.constant()}.within(first, last);
}

Interval boundsOf(Dim dim, DomainOf domain_of) {
  if (!dim.isFormula()) return dim.isValid() ? fitted(dim.constant(), dim.constant()) : Interval{};
  const Polynomial& polynomial = dim.polynomial();
  Interval total{polynomial.constant, polynomial.constant};
  bool nonlinear = false;
  for (const Term& term : polynomial.terms) {
    Interval product{term.coefficient, term.coefficient};
    for (const Atom* factor : term.monomial->factors) product = times(product, boundsOfAtom(*factor, domain_of));
    total = plus(total, product);
    nonlinear |= term.monomial->factors.size() > 1;
  }
  // Shifting looks into every atom again, which for nested atoms would double the work at each level.
  constexpr int kDeepestShifted = 3;
  if (nonlinear && isInfinite(total.low) && polynomial.contents.depth <= kDeepestShifted) {
    total.low = lowestByShifting(numeratorOf(dim), domain_of).value_or(total.low);
  }
  return {isInfinite(total.low) ? total.low : divideUp(total.low, polynomial.denominator),
          isInfinite(total.high) ? total.high : divideDown(total.high, polynomial.denominator)};
}

Residue residueOf(Dim dim, DomainOf domain_of) {
  if (!dim.isFormula()) return reduced(0, dim);
  const Polynomial& polynomial = dim.polynomial();
  if (polynomial.denominator != 1) return {};
  Residue total{0, polynomial.constant};
  for (const Term& term : polynomial.terms) {
    Residue product{0, term.coefficient};
    for (const Atom* factor : term.monomial->factors) {
      const Domain domain = factor->kind == AtomKind::kSymbol ? domain_of(factor->symbol) : Domain{};
      product = times(product, {domain.step, domain.first % domain.step});
    }
    total = reduced(std::gcd(total.modulus, product.modulus), Dim(total.remainder) + product.remainder);
  }
  return total;
}

}  // namespace sw
