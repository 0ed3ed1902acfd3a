// The algebra and the solver against plain integer arithmetic, on seeded random formulas.
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <functional>
#include <random>

#include "core/sym/parse.h"
#include "core/sym/print.h"
#include "core/sym/solver.h"

namespace sw {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Point = std::array<int64_t, 2>;

int64_t roundDown(int64_t a, int64_t b) {
  return static_cast<int64_t>(std::floor(static_cast<double>(a) / static_cast<double>(b)));
}

// One formula twice over: as a dimension, and as a function that shares none of its arithmetic.
struct Formula {
  Dim dim;
  std::function<int64_t(Point)> at;
};

class Symbolic : public ::testing::Test {
 protected:
  int64_t pick(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % static_cast<uint64_t>(high - low + 1));
  }

  Formula randomFormula(int depth, bool uses_both) {
    const int64_t number = pick(1, 4);
    if (depth == 0) {
      const int64_t leaf = pick(0, uses_both ? 3 : 2);
      if (leaf == 0) return {number, [=](Point) { return number; }};
      return leaf == 3 ? Formula{W, [](Point p) { return p[1]; }} : Formula{H, [](Point p) { return p[0]; }};
    }
    const Formula a = randomFormula(depth - 1, uses_both);
    const Formula b = randomFormula(static_cast<int>(pick(0, depth - 1)), uses_both);
    switch (pick(0, 8)) {
      case 0:
        return {a.dim + b.dim, [=](Point p) { return a.at(p) + b.at(p); }};
      case 1:
        return {a.dim - b.dim, [=](Point p) { return a.at(p) - b.at(p); }};
      case 2:
        return {a.dim * b.dim, [=](Point p) { return a.at(p) * b.at(p); }};
      case 3:
        return {a.dim * number, [=](Point p) { return a.at(p) * number; }};
      case 4:
        return {minOf(a.dim, b.dim), [=](Point p) { return std::min(a.at(p), b.at(p)); }};
      case 5:
        return {maxOf(a.dim, b.dim), [=](Point p) { return std::max(a.at(p), b.at(p)); }};
      default:
        return {floorDiv(a.dim, number + 1), [=](Point p) { return roundDown(a.at(p), number + 1); }};
    }
  }

  std::pair<Condition, std::function<bool(Point)>> randomCondition(bool uses_both) {
    const Formula a = randomFormula(static_cast<int>(pick(0, 2)), uses_both);
    const Formula b = randomFormula(static_cast<int>(pick(0, 2)), uses_both);
    const int64_t modulus = pick(2, 4);
    switch (pick(0, 3)) {
      case 0:
        return {a.dim == b.dim, [=](Point p) { return a.at(p) == b.at(p); }};
      case 1:
        return {divisible(a.dim, modulus), [=](Point p) { return a.at(p) % modulus == 0; }};
      default:
        return {a.dim >= b.dim, [=](Point p) { return a.at(p) >= b.at(p); }};
    }
  }

  static Dim valueAt(Dim dim, Point point) {
    return substitute(dim, [&](const Atom& symbol) { return Dim(point[symbol.symbol]); });
  }

  static bool allHold(const std::vector<Constraint>& constraints, Point point) {
    return std::ranges::all_of(constraints, [&](const Constraint& constraint) {
      return std::ranges::any_of(constraint.clause, [&](const Condition& part) {
        return Condition{part.kind, valueAt(part.value, point), valueAt(part.divisor, point)}.evaluate() == Truth::kYes;
      });
    });
  }

  std::vector<std::string> requirements(std::initializer_list<Clause> clauses) {
    Solver solver(algebra);
    for (const Clause& clause : clauses) {
      if (solver.assume(clause, 0) == Verdict::kRefuted) return {"refuted"};
    }
    std::vector<std::string> texts;
    for (const Constraint& constraint : solver.constraints())
      texts.push_back(printConstraint(constraint, Notation::kPeople));
    return texts;
  }

  std::expected<TypedShape, std::string> parse(std::string_view text) {
    return parseShape(text, [&](std::string_view name) { return name == "H" ? H : W; });
  }

  Algebra algebra;
  Dim H = algebra.newSymbol("H", SymbolRole::kNamed);
  Dim W = algebra.newSymbol("W", SymbolRole::kNamed);
  std::mt19937_64 random{20221005};
};

TEST_F(Symbolic, FormulasKeepTheirValuesAndBoundsAndReadBack) {
  const Solver solver(algebra);
  for (int round = 0; round < 400; ++round) {
    const Formula formula = randomFormula(3, true);
    const std::string text = printDim(formula.dim, Notation::kPython);
    const Interval bounds = solver.bounds(formula.dim);
    // The offset keeps a constant formula a legal extent.
    const auto reread = parse("1000000 + (" + text + ")");
    ASSERT_TRUE(reread) << text;
    for (int trial = 0; trial < 8; ++trial) {
      const Point point{pick(1, 40), pick(1, 40)};
      const int64_t expected = formula.at(point);
      ASSERT_EQ(valueAt(formula.dim, point).constant(), expected) << text;
      ASSERT_EQ(valueAt(*reread->extents.front(), point).constant(), expected + 1000000) << text;
      ASSERT_TRUE(bounds.low <= expected && expected <= bounds.high) << text;
    }
  }
}

TEST_F(Symbolic, ConstraintsHoldExactlyWhereTheClausesDo) {
  int satisfiable = 0;
  for (int round = 0; round < 300; ++round) {
    const bool uses_both = round % 2 == 0;
    Solver solver(algebra);
    std::vector<std::function<bool(Point)>> tests;
    std::string story;
    bool refuted = false;
    for (int count = 0; count < 3 && !refuted; ++count) {
      const auto [first, first_holds] = randomCondition(uses_both);
      const auto [second, second_holds] = randomCondition(uses_both);
      const bool has_choice = pick(0, 4) == 0;
      const Clause clause = has_choice ? either(first, second) : Clause(first);
      tests.emplace_back([=](Point p) { return first_holds(p) || (has_choice && second_holds(p)); });
      story += printClause(clause, Notation::kPython) + "; ";
      refuted = solver.assume(clause, 0) == Verdict::kRefuted;
    }
    const std::vector<Constraint> constraints = solver.constraints();
    const Formula watched = randomFormula(2, uses_both);
    const Dim simplified = solver.simplify(watched.dim);
    bool any = false;
    for (int64_t index = 0; index < 100; ++index) {
      const Point point = uses_both ? Point{index / 10 + 1, index % 10 + 1} : Point{index + 1, 1};
      const bool runs = std::ranges::all_of(tests, [&](const auto& test) { return test(point); });
      ASSERT_EQ(!refuted && allHold(constraints, point), runs) << story << " at " << point[0] << ", " << point[1];
      ASSERT_TRUE(!runs || valueAt(simplified, point).is(watched.at(point))) << story << printDim(watched.dim);
      any |= runs;
    }
    satisfiable += any ? 1 : 0;
  }
  EXPECT_GT(satisfiable, 60);
}

TEST_F(Symbolic, PrintsForPeopleAndForPrograms) {
  const Dim area = quotient(H + 1, 2) * quotient(W + 1, 2);
  EXPECT_EQ(printDim(area), "(H+1)·(W+1)/4");
  EXPECT_EQ(printDim(area, Notation::kPython), "(H + 1) * (W + 1) // 4");
  EXPECT_EQ(printDim(floorDiv(floorDiv(H - 3, 2) + 1, 2)), "⌊(H-1)/4⌋");
  EXPECT_EQ(printDim(0 - floorDiv(H, 2), Notation::kPython), "-(H // 2)");
  EXPECT_EQ(printShape(Dims{H + 2, quotient(W + 1, 2), 8}), "(H+2)×(W+1)/2×8");
}

TEST_F(Symbolic, MergesRequirements) {
  EXPECT_THAT(requirements({divisible(H, 4), divisible(H, 6), H >= 20, H >= 13}), ElementsAre("H = 12k", "H ≥ 24"));
  EXPECT_THAT(requirements({H * W * 64 == W * 64}), ElementsAre("H = 1"));
  EXPECT_THAT(requirements({H >= W, W >= H}), ElementsAre("W = H"));
  EXPECT_THAT(requirements({either(H == 1, H == 5), either(H == 1, H == 7)}), ElementsAre("H = 1"));
  EXPECT_THAT(requirements({H >= 3, W >= 3, (H - 2) * (W - 2) >= 1}), ElementsAre("H ≥ 3", "W ≥ 3"));
  EXPECT_THAT(requirements({floorDiv(H, 8) == 2}), ElementsAre("H ≥ 16", "H ≤ 23"));
}

TEST_F(Symbolic, FindsContradictions) {
  EXPECT_THAT(requirements({H > W, W > H}), ElementsAre("refuted"));
  EXPECT_THAT(requirements({H * W == 12, H * W == 18}), ElementsAre("refuted"));
  EXPECT_THAT(requirements({H == W, divisible(H, 2), divisible(W + 1, 2)}), ElementsAre("refuted"));
  EXPECT_THAT(requirements({powerOfTwo(H), divisible(H, 3)}), ElementsAre("refuted"));
}

TEST_F(Symbolic, OverflowIsAFailureAndNeverAWrongNumber) {
  const Dim large = int64_t{1} << 40;
  EXPECT_TRUE((large * large).is(Dim::overflow()));
  EXPECT_TRUE((large * large - large * large).is(Dim::overflow()));
  EXPECT_TRUE((H * large * large).is(Dim::tooComplex()));
  EXPECT_EQ((Dim(INT64_MAX) >= -5).evaluate(), Truth::kYes);
}

TEST_F(Symbolic, ReadsShapesAsTyped) {
  EXPECT_EQ(parse("1x?x224")->extents.size(), 3);
  EXPECT_FALSE(parse("*")->ranked);
  EXPECT_TRUE(parse("H × 2*(W+1)")->extents[1]->is(W * 2 + 2));
  EXPECT_THAT(parse("H, 0").error(), HasSubstr("at least 1"));
  EXPECT_THAT(parse("H W").error(), HasSubstr("expected a comma"));
  EXPECT_THAT(parse("H / 0").error(), HasSubstr("divides by zero"));
  EXPECT_THAT(parse("_H").error(), HasSubstr("reserved"));
  EXPECT_THAT(parse(std::string(5000, '(')).error(), HasSubstr("too deeply"));
}

}  // namespace
}  // namespace sw
