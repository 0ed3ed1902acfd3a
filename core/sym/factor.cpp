// Division and factorisation of polynomials.
#include <algorithm>
#include <numeric>

#include "core/sym/algebra.h"

namespace sw {
namespace {

using AtomList = std::vector<const Atom*>;

bool lowerId(const Atom* a, const Atom* b) { return a->id < b->id; }

// The highest degree, then the earliest atoms: an order that multiplication preserves.
const Term& leadingTerm(const Polynomial& polynomial) {
  return *std::ranges::min_element(polynomial.terms, [](const Term& a, const Term& b) {
    const AtomList& left = a.monomial->factors;
    const AtomList& right = b.monomial->factors;
    if (left.size() != right.size()) return left.size() > right.size();
    return std::ranges::lexicographical_compare(left, right, lowerId);
  });
}

// The numerator's common divisor, with the sign of its leading term.
int64_t contentOf(const Polynomial& polynomial) {
  int64_t common = polynomial.constant;
  for (const Term& term : polynomial.terms) common = std::gcd(common, term.coefficient);
  return leadingTerm(polynomial).coefficient < 0 ? -common : common;
}

Dim primitivePart(Dim formula) { return quotient(numeratorOf(formula), contentOf(formula.polynomial())); }

Dim termOf(int64_t coefficient, const AtomList& factors) {
  Dim product = coefficient;
  for (const Atom* factor : factors) product = product * factor->self;
  return product;
}

// Long division. A primitive divisor that divides at all does so with integer coefficients.
std::optional<Dim> divideByPrimitive(Dim rest, Dim divisor) {
  constexpr int kMaxSteps = 256;
  const Term& lead = leadingTerm(divisor.polynomial());
  Dim result = 0;
  for (int step = 0; step < kMaxSteps && rest.isFormula(); ++step) {
    const Term& top = leadingTerm(rest.polynomial());
    AtomList factors = top.monomial->factors;
    for (const Atom* needed : lead.monomial->factors) {
      const auto found = std::ranges::find(factors, needed);
      if (found == factors.end()) return std::nullopt;
      factors.erase(found);
    }
    if (top.coefficient % lead.coefficient != 0) return std::nullopt;
    const Dim part = termOf(top.coefficient / lead.coefficient, factors);
    result = result + part;
    rest = rest - part * divisor;
  }
  return rest.is(0) && result.isValid() ? std::optional(result) : std::nullopt;
}

// What multiplies the highest power of `atom`.
Dim leadingCoefficient(const Polynomial& polynomial, const Atom* atom) {
  Dim coefficient = 0;
  size_t highest = 1;
  for (const Term& term : polynomial.terms) {
    AtomList others = term.monomial->factors;
    const size_t power = std::erase(others, atom);
    if (power < highest) continue;
    coefficient = (power > highest ? 0 : coefficient) + termOf(term.coefficient, others);
    highest = power;
  }
  return coefficient;
}

// Splits a primitive polynomial into a factor that has `atom` and one that lacks it.
bool splitAt(const Atom* atom, Dim& rest, Dims& factors) {
  if (const auto reduced = divideByPrimitive(rest, atom->self); reduced && reduced->isFormula()) {
    factors.push_back(atom->self);
    rest = *reduced;
    return true;
  }
  const Dim coefficient = leadingCoefficient(rest.polynomial(), atom);
  if (!coefficient.isFormula()) return false;
  const Dim without = primitivePart(coefficient);
  const auto with = divideByPrimitive(rest, without);
  if (!with || !with->isFormula()) return false;
  factors.push_back(*with);
  rest = without;
  return true;
}

}  // namespace

std::optional<Ratio> dividePolynomials(Dim a, Dim b) {
  const auto divided = divideByPrimitive(numeratorOf(a), primitivePart(b));
  if (!divided) return std::nullopt;
  const int64_t content = contentOf(b.polynomial());
  const Dim numerator = *divided * (content < 0 ? -denominatorOf(b) : denominatorOf(b));
  const Dim denominator = Dim(denominatorOf(a)) * (content < 0 ? -content : content);
  if (!numerator.isValid() || !denominator.isValid()) return std::nullopt;
  return Ratio{numerator, denominator.constant()};
}

Factors factorize(Dim formula) {
  Factors result{contentOf(formula.polynomial()), denominatorOf(formula), {}};
  Dim rest = primitivePart(formula);
  while (true) {
    const AtomList& atoms = leadingTerm(rest.polynomial()).monomial->factors;
    const auto splits = [&](const Atom* atom) { return splitAt(atom, rest, result.factors); };
    if (atoms.size() < 2 || std::ranges::none_of(atoms, splits)) break;
  }
  result.factors.push_back(rest);
  return result;
}

}  // namespace sw
