#include "core/sym/dim.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/sym/algebra.h"
#include "core/sym/integers.h"

namespace sw {
namespace {

bool bothConstant(Dim a, Dim b) { return a.isConstant() && b.isConstant(); }
bool anyFailed(Dim a, Dim b) { return !a.isValid() || !b.isValid(); }
Dim failureOf(Dim a, Dim b) { return a.isValid() ? b : a; }
Algebra& algebraOf(Dim a, Dim b) { return *(a.isFormula() ? a : b).polynomial().algebra; }
Sum sumOf(Dim dim) { return dim.isConstant() ? Sum{.constant = dim.constant()} : Sum(dim.polynomial()); }

// Arithmetic on coefficients that remembers any overflow.
class Checked {
 public:
  int64_t times(int64_t a, int64_t b) {
    overflowed_ |= __builtin_mul_overflow(a, b, &a);
    return a;
  }
  int64_t plus(int64_t a, int64_t b) {
    overflowed_ |= __builtin_add_overflow(a, b, &a);
    return a;
  }
  Dim finish(Algebra& algebra, Sum sum) const {
    return overflowed_ ? Dim::tooComplex() : algebra.polynomial(std::move(sum));
  }

 private:
  bool overflowed_ = false;
};

// For operands of which at least one is no constant.
Dim remembered(Dim (*operation)(Dim, Dim), Dim a, Dim b) {
  return anyFailed(a, b) ? failureOf(a, b) : algebraOf(a, b).remember(operation, a, b);
}

Dim addScaled(Dim a, Dim b, int64_t sign) {
  if (b.is(0)) return a;
  Sum left = sumOf(a);
  const Sum right = sumOf(b);
  const int64_t shared = std::gcd(left.denominator, right.denominator);
  const int64_t left_scale = right.denominator / shared;
  const int64_t right_scale = sign * (left.denominator / shared);
  Checked checked;
  for (Term& term : left.terms) term.coefficient = checked.times(term.coefficient, left_scale);
  for (const Term& term : right.terms)
    left.terms.push_back({checked.times(term.coefficient, right_scale), term.monomial});
  left.constant = checked.plus(checked.times(left.constant, left_scale), checked.times(right.constant, right_scale));
  left.denominator = checked.times(left.denominator, left_scale);
  return checked.finish(algebraOf(a, b), std::move(left));
}

Dim add(Dim a, Dim b) { return addScaled(a, b, 1); }
Dim subtract(Dim a, Dim b) { return addScaled(a, b, -1); }

Dim multiply(Dim a, Dim b) {
  if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
  constexpr size_t kMaxPairs = 512;
  constexpr size_t kMaxDegree = 64;
  Algebra& algebra = algebraOf(a, b);
  const Sum left = sumOf(a);
  const Sum right = sumOf(b);
  if (left.terms.size() * right.terms.size() > kMaxPairs) return Dim::tooComplex();
  Checked checked;
  Sum product{{}, checked.times(left.constant, right.constant), checked.times(left.denominator, right.denominator)};
  for (const Term& x : left.terms) {
    product.terms.push_back({checked.times(x.coefficient, right.constant), x.monomial});
    for (const Term& y : right.terms) {
      std::vector<const Atom*> factors = x.monomial->factors;
      factors.insert(factors.end(), y.monomial->factors.begin(), y.monomial->factors.end());
      if (factors.size() > kMaxDegree) return Dim::tooComplex();
      product.terms.push_back({checked.times(x.coefficient, y.coefficient), algebra.monomial(std::move(factors))});
    }
  }
  for (const Term& y : right.terms) product.terms.push_back({checked.times(y.coefficient, left.constant), y.monomial});
  return checked.finish(algebra, std::move(product));
}

// ⌊(⌊x/a⌋ + rest) / b⌋ = ⌊(x + a·rest) / (a·b)⌋, which keeps a stack of strides one fraction deep.
std::optional<Dim> flattenFloor(Dim numerator, int64_t divisor) {
  for (const Term& term : numerator.polynomial().terms) {
    const Atom& inner = *term.monomial->factors.front();
    if (term.coefficient != 1 || term.monomial->factors.size() > 1) continue;
    if (inner.kind != AtomKind::kFloor || !inner.b.isConstant()) continue;
    const Dim flat = floorDiv(inner.a + inner.b * (numerator - inner.self), inner.b * divisor);
    // Nesting what no longer fits in one fraction would help no reader, and slow every later operator.
    return flat.isValid() ? flat : Dim::tooComplex();
  }
  return std::nullopt;
}

// The canonical floor holds only what does not divide, in lowest terms, with a constant below the divisor.
Dim floorByConstant(Dim formula, Dim by) {
  const Polynomial& dividend = formula.polynomial();
  int64_t divisor = 0;
  if (__builtin_mul_overflow(dividend.denominator, by.constant(), &divisor) || divisor > INT64_MAX / 4)
    return Dim::tooComplex();
  Sum whole{.constant = divideDown(dividend.constant, divisor)};
  Sum rest;
  int64_t common = divisor;
  for (const Term& term : dividend.terms) {
    if (term.coefficient % divisor == 0) {
      whole.terms.push_back({term.coefficient / divisor, term.monomial});
    } else {
      rest.terms.push_back(term);
      common = std::gcd(common, term.coefficient);
    }
  }
  Algebra& algebra = *dividend.algebra;
  const Dim outside = algebra.polynomial(std::move(whole));
  if (rest.terms.empty()) return outside;
  for (Term& term : rest.terms) term.coefficient /= common;
  rest.constant = modulo(dividend.constant, divisor) / common;
  const Dim inside = algebra.polynomial(std::move(rest));
  if (!inside.isValid()) return inside;
  // ⌊-x/d⌋ = -⌊(x + d - 1)/d⌋, which is how people write rounding up.
  if (std::ranges::all_of(inside.polynomial().terms, [](const Term& term) { return term.coefficient < 0; }))
    return outside - floorDiv(divisor / common - 1 - inside, divisor / common);
  if (const auto flat = flattenFloor(inside, divisor / common)) return outside + *flat;
  return outside + algebra.atom(AtomKind::kFloor, inside, divisor / common);
}

Dim divideByConstant(Dim formula, Dim by) {
  Sum sum = sumOf(formula);
  Checked checked;
  sum.denominator = checked.times(sum.denominator, by.constant());
  return checked.finish(algebraOf(formula, by), std::move(sum));
}

// Formulas in the order of their making, then constants.
bool precedes(Dim a, Dim b) { return a.isFormula() && (b.isConstant() || a.polynomial().id < b.polynomial().id); }

Dim extremeOf(AtomKind kind, Dim a, Dim b) {
  if (anyFailed(a, b)) return failureOf(a, b);
  const bool wants_max = kind == AtomKind::kMax;
  if (bothConstant(a, b)) return (a.constant() > b.constant()) == wants_max ? a : b;
  if (const Dim gap = numeratorOf(a - b); gap.isConstant()) return (gap.constant() > 0) == wants_max ? a : b;
  return precedes(a, b) ? algebraOf(a, b).atom(kind, a, b) : algebraOf(a, b).atom(kind, b, a);
}

}  // namespace

Dim operator+(Dim a, Dim b) {
  if (!bothConstant(a, b)) return a.is(0) ? b : remembered(add, a, b);
  int64_t sum = 0;
  return __builtin_add_overflow(a.constant(), b.constant(), &sum) ? Dim::overflow() : sum;
}

Dim operator-(Dim a, Dim b) {
  if (!bothConstant(a, b)) return a.is(b) && a.isValid() ? 0 : remembered(subtract, a, b);
  int64_t difference = 0;
  return __builtin_sub_overflow(a.constant(), b.constant(), &difference) ? Dim::overflow() : difference;
}

Dim operator*(Dim a, Dim b) {
  if (!bothConstant(a, b)) return remembered(multiply, a, b);
  // The checked multiplication is a library call in WebAssembly, and sizes this small cannot overflow.
  if (static_cast<uint64_t>(a.constant() | b.constant()) <= INT32_MAX) return a.constant() * b.constant();
  int64_t product = 0;
  return __builtin_mul_overflow(a.constant(), b.constant(), &product) ? Dim::overflow() : product;
}

Dim productOf(std::span<const Dim> dims) {
  Dim product = 1;
  for (const Dim dim : dims) product = product * dim;
  return product;
}

Dim floorDiv(Dim a, Dim b) {
  if (anyFailed(a, b)) return failureOf(a, b);
  if (b.is(0)) return Dim::undefined();
  if (b.is(1)) return a;
  if (b.isConstant()) {
    if (b.constant() < 0) return floorDiv(0 - a, 0 - b);
    return a.isConstant() ? divideDown(a.constant(), b.constant()) : remembered(floorByConstant, a, b);
  }
  if (const auto ratio = dividePolynomials(a, b)) return floorDiv(ratio->numerator, ratio->denominator);
  return algebraOf(a, b).atom(AtomKind::kFloor, a, b);
}

Dim quotient(Dim a, Dim b) {
  if (anyFailed(a, b)) return failureOf(a, b);
  if (b.is(0)) return Dim::undefined();
  if (b.is(1)) return a;
  if (bothConstant(a, b)) return a.constant() % b.constant() == 0 ? a.constant() / b.constant() : Dim::undefined();
  if (b.isFormula()) {
    const auto ratio = dividePolynomials(a, b);
    return ratio ? quotient(ratio->numerator, ratio->denominator) : floorDiv(a, b);
  }
  if (b.constant() < 0) return quotient(0 - a, 0 - b);
  return remembered(divideByConstant, a, b);
}

Dim minOf(Dim a, Dim b) { return extremeOf(AtomKind::kMin, a, b); }

Dim maxOf(Dim a, Dim b) { return extremeOf(AtomKind::kMax, a, b); }

Dims broadcastMembers(Dim dim) {
  Dims members;
  for (const Atom* atom = asAtom(dim); atom != nullptr && atom->kind == AtomKind::kBroadcast; atom = asAtom(dim)) {
    members.push_back(atom->b);
    dim = atom->a;
  }
  members.push_back(dim);
  std::ranges::reverse(members);
  return members;
}

Dim broadcastOf(Dim a, Dim b) {
  if (anyFailed(a, b)) return failureOf(a, b);
  if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
  if (bothConstant(a, b)) return maxOf(a, b);
  if (a.isConstant() || b.isConstant()) return a.isConstant() ? a : b;
  // A sorted chain without repeats, so that the order of the operators makes no difference.
  Dims members = broadcastMembers(a);
  for (const Dim added : broadcastMembers(b)) {
    const auto place = std::ranges::find_if(members, [&](Dim member) { return !precedes(member, added); });
    if (place == members.end() || !place->is(added)) members.insert(place, added);
  }
  Dim chain = members.front();
  for (size_t i = 1; i < members.size() && chain.isValid(); ++i) {
    chain = algebraOf(a, b).atom(AtomKind::kBroadcast, chain, members[i]);
  }
  return chain;
}

Dim exp2Of(Dim exponent) {
  if (exponent.isFormula()) return exponent.polynomial().algebra->atom(AtomKind::kExp2, exponent);
  if (!exponent.isValid()) return exponent;
  if (exponent.constant() < 0) return Dim::undefined();
  return exponent.constant() < 63 ? int64_t{1} << exponent.constant() : Dim::overflow();
}

Dim log2Floor(Dim value) {
  if (const Atom* atom = asAtom(value); atom != nullptr && atom->kind == AtomKind::kExp2) return atom->a;
  if (value.isFormula()) return value.polynomial().algebra->atom(AtomKind::kLog2, value);
  if (!value.isValid()) return value;
  return value.constant() < 1 ? Dim::undefined() : std::bit_width(static_cast<uint64_t>(value.constant())) - 1;
}

}  // namespace sw
