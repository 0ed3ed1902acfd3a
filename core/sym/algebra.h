// The canonical form of a formula: a polynomial over one denominator, whose variables are symbols and the few
// operations that do not distribute. Everything is interned, so equal forms are the same word.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/base/function_ref.h"
#include "core/base/text_map.h"
#include "core/sym/dim.h"

namespace sw {

class Algebra;

// In order of precedence: when two symbols turn out equal, the later role keeps its name.
enum class SymbolRole : uint8_t {
  kLost,      // Stands in for a size after an error. Nothing is checked against it.
  kInternal,  // A size that the inputs do not determine.
  kUnnamed,   // A `?` of an input.
  kNamed,
  kFreed,  // Named in a what-if.
};

enum class AtomKind : uint8_t {
  kSymbol,
  kFloor,
  kMin,
  kMax,
  kBroadcast,
  kExp2,
  kLog2,
  kDisputed,  // Inferred as `a` but declared as `b`. A later check fails only if it fails for both.
};

// What a formula contains, at any depth.
struct Contents {
  uint32_t weight = 0;
  uint8_t depth = 0;
  bool lost = false;
  bool internal = false;
  bool disputed = false;

  void include(const Contents& other);
};

struct Atom {
  AtomKind kind = AtomKind::kSymbol;
  Dim a;
  Dim b;
  uint32_t id = 0;
  Contents contents;
  Dim self;
  std::string name;
  SymbolRole role = SymbolRole::kInternal;
  uint32_t symbol = 0;  // Its place in `Algebra::symbols`.
};

struct Monomial {
  std::vector<const Atom*> factors;  // By id, repeated for a power.
  uint32_t id = 0;
};

struct Term {
  int64_t coefficient = 0;
  const Monomial* monomial = nullptr;
};

// (terms + constant) / denominator. The division is exact wherever the graph runs.
struct Sum {
  std::vector<Term> terms;
  int64_t constant = 0;
  int64_t denominator = 1;
};

struct Polynomial : Sum {
  Algebra* algebra = nullptr;
  uint32_t id = 0;
  Contents contents;
  std::vector<uint32_t> symbols;  // Ascending.
};

class Algebra {
 public:
  Algebra() = default;
  Algebra(const Algebra&) = delete;
  Algebra& operator=(const Algebra&) = delete;
  Algebra(Algebra&&) = delete;
  Algebra& operator=(Algebra&&) = delete;
  ~Algebra() = default;

  // A new symbol, whatever its name.
  Dim newSymbol(std::string name, SymbolRole role);
  [[nodiscard]] const std::vector<const Atom*>& symbols() const { return symbols_; }

  // These intern what they are given and simplify nothing but like terms and common divisors.
  Dim atom(AtomKind kind, Dim a, Dim b = 0);
  const Monomial* monomial(std::vector<const Atom*> factors);
  Dim polynomial(Sum sum);

  // `operation(a, b)`, which must depend on nothing else. Models repeat a few formulas in layer after layer.
  Dim remember(Dim (*operation)(Dim, Dim), Dim a, Dim b);

 private:
  struct Memo {
    Dim (*operation)(Dim, Dim) = nullptr;
    Dim a;
    Dim b;
    Dim result;
  };

  // The number stored for the key just built; `fresh` if the key is new.
  uint32_t intern(uint32_t fresh);
  void addToKey(int64_t word);
  Dim finishAtom(Atom& atom);

  std::deque<Atom> atoms_;
  std::deque<Monomial> monomials_;
  std::deque<Polynomial> polynomials_;
  std::vector<const Atom*> symbols_;
  std::string key_;
  std::deque<std::string> keys_;
  TextMap index_;
  std::vector<Memo> memos_;
};

Contents contentsOf(Dim dim);
// Whether an earlier error has put the size in doubt.
inline bool isTainted(Dim dim) {
  return dim.isFormula() && (dim.polynomial().contents.lost || dim.polynomial().contents.disputed);
}
// The atom that `dim` consists of, or null.
const Atom* asAtom(Dim dim);
const Atom* asSymbol(Dim dim);
Dim numeratorOf(Dim dim);
inline int64_t denominatorOf(Dim dim) { return dim.isFormula() ? dim.polynomial().denominator : 1; }

// Replaces each atom of the polynomial itself.
Dim mapAtoms(Dim dim, FunctionRef<Dim(const Atom&)> replace);
// The operation of a compound atom, applied to other arguments.
Dim reapply(const Atom& atom, Dim a, Dim b);
// Replaces symbols at any depth.
Dim substitute(Dim dim, FunctionRef<Dim(const Atom&)> replace);
// Settles every dispute for the declared size or for the inferred one.
Dim takeSide(Dim dim, bool declared);

struct Ratio {
  Dim numerator;
  int64_t denominator = 1;
};
// `a / b` where `b` is a factor of `a` as polynomials go.
std::optional<Ratio> dividePolynomials(Dim a, Dim b);

struct Factors {
  int64_t multiplier = 1;
  int64_t denominator = 1;
  Dims factors;
};
// Pulls out common factors, and splits products such as (H+1)(W+1). Not every factorisation is found.
Factors factorize(Dim formula);

}  // namespace sw
