#include "core/sym/print.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/sym/algebra.h"

namespace sw {
namespace {

// How tightly a piece of text holds together.
enum class Binding : uint8_t { kSum, kQuotient, kProduct, kAtom };

struct Printed {
  std::string text;
  Binding binding = Binding::kAtom;

  [[nodiscard]] std::string atLeast(Binding needed) const { return binding < needed ? cat("(", text, ")") : text; }
};

class Printer {
 public:
  explicit Printer(Notation notation) : python_(notation == Notation::kPython) {}

  [[nodiscard]] Printed print(Dim dim) const {
    if (!dim.isValid()) return {"?"};
    if (dim.isConstant()) return {cat(dim.constant()), dim.constant() < 0 ? Binding::kSum : Binding::kAtom};
    if (const Atom* atom = asAtom(dim)) return printAtom(*atom);
    const Polynomial& polynomial = dim.polynomial();
    // The canonical ⌊(H+1)/2⌋ - 1 reads better as ⌊(H-1)/2⌋.
    const Atom* floor = polynomial.denominator == 1 ? asAtom(dim - polynomial.constant) : nullptr;
    if (floor != nullptr && floor->kind == AtomKind::kFloor && floor->b.isConstant()) {
      const Dim dividend = floor->a + floor->b * polynomial.constant;
      if (dividend.isValid()) return printFloor(dividend, floor->b);
    }
    Printed numerator = printNumerator(dim);
    if (polynomial.denominator == 1) return numerator;
    return {cat(numerator.atLeast(Binding::kProduct), divide(), polynomial.denominator), Binding::kQuotient};
  }

 private:
  [[nodiscard]] std::string_view times() const { return python_ ? " * " : "·"; }
  [[nodiscard]] std::string_view divide() const { return python_ ? " // " : "/"; }
  [[nodiscard]] std::string_view sign(bool negative) const {
    if (python_) return negative ? " - " : " + ";
    return negative ? "-" : "+";
  }

  [[nodiscard]] Printed printProduct(int64_t multiplier, const Dims& factors) const {
    if (multiplier == 1 && factors.size() == 1) return print(factors.front());
    std::string text = multiplier == 1 ? "" : cat(multiplier);
    for (const Dim factor : factors)
      append(text, text.empty() ? "" : times(), print(factor).atLeast(Binding::kProduct));
    return {text, Binding::kProduct};
  }

  [[nodiscard]] Printed printNumerator(Dim dim) const {
    const Polynomial& polynomial = dim.polynomial();
    if (const Factors split = factorize(dim); split.factors.size() > 1 && split.multiplier > 0) {
      return printProduct(split.multiplier, split.factors);
    }
    std::vector<Term> terms;
    for (const Term& term : polynomial.terms) {
      terms.insert(std::ranges::find_if(terms, [&](const Term& other) { return rank(other) < rank(term); }), term);
    }
    const bool constant_first = terms.front().coefficient < 0 && polynomial.constant > 0;
    std::string text = constant_first ? cat(polynomial.constant) : "";
    for (const Term& term : terms) {
      Dims factors;
      for (const Atom* factor : term.monomial->factors) factors.push_back(factor->self);
      const bool negative = term.coefficient < 0;
      const Printed product = printProduct(negative ? -term.coefficient : term.coefficient, factors);
      if (!text.empty()) {
        append(text, sign(negative), product.atLeast(Binding::kQuotient));
      } else if (negative) {
        // Python would negate before it divides.
        text = cat("-", product.atLeast(Binding::kProduct));
      } else if (terms.size() == 1 && polynomial.constant == 0) {
        return product;
      } else {
        text = product.atLeast(Binding::kQuotient);
      }
    }
    if (polynomial.constant != 0 && !constant_first) {
      append(text, sign(polynomial.constant < 0), polynomial.constant < 0 ? -polynomial.constant : polynomial.constant);
    }
    return {text, Binding::kSum};
  }

  // Positive terms lead, the highest degree first.
  static size_t rank(const Term& term) { return (term.coefficient > 0 ? 1000 : 0) + term.monomial->factors.size(); }

  [[nodiscard]] Printed printFloor(Dim a, Dim b) const {
    std::string divisor = print(b).atLeast(Binding::kAtom);
    // A program evaluates conditions at illegal sizes too, and must not divide by zero there.
    if (python_ && b.isFormula() && asSymbol(b) == nullptr) divisor = cat("max(", print(b).text, ", 1)");
    const std::string text = cat(print(a).atLeast(Binding::kProduct), divide(), divisor);
    return python_ ? Printed{text, Binding::kQuotient} : Printed{cat("⌊", text, "⌋")};
  }

  // The report's grammar has no powers, so 2^x is spelled bit by bit and log2 by counting.
  [[nodiscard]] Printed printPower(const Atom& atom) const {
    const Printed argument = print(atom.a);
    const std::string x = argument.atLeast(Binding::kAtom);
    if (!python_) return {atom.kind == AtomKind::kExp2 ? cat("2^", x) : cat("⌊log2(", argument.text, ")⌋")};
    std::vector<std::string> parts;
    if (atom.kind == AtomKind::kExp2) {
      for (int bit = 1; bit < 64; bit *= 2) {
        parts.push_back(cat("(1 + ", (int64_t{1} << bit) - 1, " * (", x, " // ", bit, " % 2))"));
      }
      return {join(parts, " * "), Binding::kProduct};
    }
    for (int bit = 1; bit < 63; ++bit) parts.push_back(cat("min(", x, " // ", int64_t{1} << bit, ", 1)"));
    return {cat("(", join(parts, " + "), ")")};
  }

  [[nodiscard]] Printed printAtom(const Atom& atom) const {
    switch (atom.kind) {
      case AtomKind::kSymbol:
        return {atom.name};
      case AtomKind::kFloor:
        return printFloor(atom.a, atom.b);
      case AtomKind::kExp2:
      case AtomKind::kLog2:
        return printPower(atom);
      case AtomKind::kDisputed:
        return print(atom.a);
      default:
        return {cat(atom.kind == AtomKind::kMin ? "min(" : "max(", print(atom.a).text, python_ ? ", " : ",",
                    print(atom.b).text, ")")};
    }
  }

  bool python_;
};

}  // namespace

std::string printDim(Dim dim, Notation notation) { return Printer(notation).print(dim).text; }

std::string printSize(Dim dim) { return contentsOf(dim).internal ? "?" : printDim(dim); }

std::string printExtent(Dim dim) {
  if (!dim.isFormula() || contentsOf(dim).internal) return printSize(dim);
  return Printer(Notation::kPeople).print(dim).atLeast(Binding::kQuotient);
}

std::string printShape(std::span<const Dim> dims) {
  if (dims.empty()) return "scalar";
  std::string text;
  for (const Dim dim : dims) append(text, text.empty() ? "" : "×", printExtent(dim));
  return text;
}

std::string printList(std::span<const Dim> dims) {
  std::string text;
  for (const Dim dim : dims) append(text, text.empty() ? "" : ", ", printSize(dim));
  return cat("[", text, "]");
}

}  // namespace sw
