// A seed must give the same puzzles in every release, so the order of the random draws is fixed. A
// draw that repeats an earlier puzzle is replaced from a second random stream, with larger jugs.
#include "decant/generate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "api/engine.h"
#include "base/options.h"
#include "base/text.h"
#include "fmt/format.h"
#include "generate/goals.h"
#include "rules/traits.h"
#include "runtime/tables.h"

namespace decant {
namespace {

constexpr int64_t kLongestPlan = 100'000;
constexpr int64_t kMostPuzzles = 1'000'000;
// Walks take over once this much work on one puzzle, a few seconds' worth, has gone into jugs that
// proved too large for the breadth-first search. Seeds depend on both numbers.
constexpr uint64_t kMostWastedWork = 60'000'000;
// A successor counts as 1 in the small tables of IsSurelyTooFar, and as this in the search itself.
constexpr uint64_t kWorkOfASuccessor = 4;

// The same for every order of the jugs, and every cost.
uint64_t IdentityOf(const Puzzle& puzzle) {
  Model model = MakeModelWithAnyGoal(puzzle);
  model.pricing = Pricing();
  // Other puzzles come only from the excluded ones, and are never drawn in any order.
  if (model.forbid.empty() && model.moves.Denied().empty() && model.vessels == 0 &&
      model.goal.alternatives().size() == 1) {
    const auto* exact = model.goal.As<PatternGoal>();
    Pattern pattern = exact != nullptr ? exact->pattern : Pattern(model.jugs());
    std::vector<std::array<int64_t, 3>> jugs;
    for (int jug = 0; jug < model.jugs(); ++jug)
      jugs.push_back({model.capacities[jug], model.start[jug], pattern[jug]});
    std::ranges::sort(jugs);
    for (int jug = 0; jug < model.jugs(); ++jug)
      std::tie(model.capacities[jug], model.start[jug], pattern[jug]) = std::tuple_cat(jugs[jug]);
    if (exact != nullptr) model.goal = Goal(PatternGoal{pattern});
  }
  return StateHash(CanonicalName(model));
}

void CheckRange(const Range& range, std::string_view what, int64_t least, int64_t most) {
  if (range.least < least || range.least > range.most || range.most > most) {
    throw BadInput(fmt::format("{}: {} to {} is not a range within {} to {}", what, range.least,
                               range.most, least, most));
  }
}

class Generator {
 public:
  Generator(const GenerateOptions& options, Budget& budget)
      : options_(options), budget_(budget), taken_(&budget), walks_(options.walk) {
    CheckRange({options.cases, options.cases}, "cases", 1, kMostPuzzles);
    CheckRange(options.jugs, "jugs", 1, kMaxJugs);
    CheckRange(options.length, "length", 0, kLongestPlan);
    if (options.capacities)
      CheckRange(*options.capacities, "capacities", 1, WidestJug(options.jugs.most));
    if (!(options.unsolvable >= 0 && options.unsolvable <= 1))
      throw BadInput("unsolvable: it is a share, from 0 to 1");
    if (options.walk && options.goal != GoalKind::kState)
      throw BadInput("walk: it finds only goals that are a whole state");
    for (const Puzzle& puzzle : options.exclude) Take(puzzle);
  }

  void Run(const std::function<void(const Puzzle&)>& visit) {
    Random random(options_.seed);
    Random spare(~options_.seed);
    auto unsolvable_left = std::llround(options_.unsolvable * static_cast<double>(options_.cases));
    // From the first repeat on, the draws are held back until all are made. Otherwise a replacement
    // could be a puzzle that a later draw gives, and would change that case too.
    std::vector<std::pair<Shape, std::optional<Puzzle>>> waiting;
    for (int64_t left = options_.cases; left > 0; --left) {
      const bool is_unsolvable = unsolvable_left > 0 && random.Between(1, left) <= unsolvable_left;
      unsolvable_left -= is_unsolvable ? 1 : 0;
      Shape shape = DrawShape(is_unsolvable, random);
      std::optional<Puzzle> puzzle = DrawOne(shape, 0, random);
      if (!Take(*puzzle)) puzzle.reset();
      if (puzzle && waiting.empty()) {
        visit(*puzzle);
      } else {
        budget_.Require(static_cast<double>(waiting.size() * 2 * sizeof(waiting[0])));
        waiting.emplace_back(shape, std::move(puzzle));
      }
    }
    for (int64_t found = options_.cases - std::ssize(waiting); auto& [shape, puzzle] : waiting) {
      visit(puzzle ? *puzzle : Replace(shape, found, spare));
      ++found;
    }
  }

 private:
  struct Shape {
    int64_t jugs;
    int64_t length;
    bool is_unsolvable;

    friend auto operator<=>(const Shape&, const Shape&) = default;
  };

  static int64_t WidestJug(int64_t jugs) {
    return std::min(kMaxCapacity, (int64_t{1} << std::min<int64_t>(kMaxStateBits / jugs, 30)) - 1);
  }
  static int64_t Within(const Range& range, Random& random) {
    return range.least == range.most ? range.least : random.Between(range.least, range.most);
  }

  Shape DrawShape(bool is_unsolvable, Random& random) const {
    return {Within(options_.jugs, random), Within(options_.length, random), is_unsolvable};
  }

  // A range may hold shapes that no puzzle has, such as two jugs with `any` in an odd number of
  // moves. Those are drawn again.
  std::optional<Puzzle> TryShapes(Shape& shape, int64_t widening, Random& random) {
    constexpr int kMostShapes = 1000;
    constexpr size_t kMostImpossibleShapes = 64;
    for (int tries = 0; tries < kMostShapes && impossible_shapes_.size() < kMostImpossibleShapes &&
                        !HasWastedEnough();
         ++tries) {
      if (!impossible_shapes_.contains(shape)) {
        if (std::optional<Puzzle> puzzle = TryShape(shape, widening, random)) return puzzle;
        impossible_shapes_.insert(shape);
      }
      shape = DrawShape(shape.is_unsolvable, random);
    }
    return std::nullopt;
  }

  bool CanTurnToWalks() const { return !walks_ && options_.goal == GoalKind::kState; }
  bool HasWastedEnough() const { return CanTurnToWalks() && wasted_ > kMostWastedWork; }

  // Walks take over for the rest of the set once the breadth-first search has wasted enough work on
  // one puzzle, or has failed for every shape.
  Puzzle DrawOne(Shape& shape, int64_t widening, Random& random) {
    const Shape asked = shape;
    wasted_ = 0;
    std::optional<Puzzle> puzzle = TryShapes(shape, widening, random);
    if (!puzzle && was_too_far_ && CanTurnToWalks()) {
      walks_ = true;
      impossible_shapes_.clear();
      shape = asked;
      puzzle = TryShapes(shape, widening, random);
    }
    if (puzzle) return *puzzle;
    throw BadInput(
        fmt::format("found no puzzle of {} with {}; try other jugs, capacities, moves or length, "
                    "or another kind of goal",
                    Plural(asked.jugs, "jug"),
                    asked.is_unsolvable ? "no solution"
                                        : "an optimal plan of " + Plural(asked.length, "move")));
  }

  bool Take(const Puzzle& puzzle) {
    budget_.Check();
    MakeRoom(taken_, 1, budget_);
    return taken_.insert(IdentityOf(puzzle)).second;
  }

  Puzzle Replace(Shape shape, int64_t found, Random& random) {
    constexpr int kMostRepeats = 20'000;
    for (int repeats = 0; repeats < kMostRepeats; ++repeats) {
      Puzzle puzzle = DrawOne(shape, widening_, random);
      if (Take(puzzle)) return puzzle;
      // Larger jugs keep repeats rare, so that two seeds have little in common.
      widening_ = std::min(kMaxCapacity, widening_ + 1 + widening_ / 8);
      if (repeats > 100) shape = DrawShape(shape.is_unsolvable, random);
    }
    throw BadInput(
        fmt::format("found too few distinct puzzles for {}: none was left for case {}; widen the "
                    "capacities, the jugs or the length",
                    Plural(options_.cases, "case"), found + 1));
  }

  std::vector<int64_t> DrawCapacities(const Shape& shape, bool has_tap, int64_t size,
                                      Random& random) const {
    std::vector<int64_t> capacities;
    for (int64_t jug = 0; jug < shape.jugs; ++jug) {
      // With many jugs, long plans need one that is much larger than the rest.
      const bool is_small =
          !walks_ && jug > 0 && shape.jugs > (has_tap ? 2 : 3) && shape.length > 20;
      capacities.push_back(options_.capacities
                               ? Within(*options_.capacities, random)
                               : random.Between(1, is_small ? std::min<int64_t>(size, 7) : size));
    }
    std::ranges::sort(capacities, std::greater());
    return capacities;
  }

  std::optional<Puzzle> TryShape(const Shape& shape, int64_t widening, Random& random) {
    constexpr int kSizes = 400;
    // Other kinds of goal are rare at a given distance, so each size gets more tries.
    const bool is_plain = options_.goal == GoalKind::kState && !options_.capacities &&
                          !shape.is_unsolvable &&
                          CountsMoves({.cost = options_.cost, .prices = options_.prices});
    const int tries_at_a_size = is_plain ? 1 : 25;
    const bool fails_by_gcd = shape.is_unsolvable && random.OneIn(3);
    for (int tries = 0; tries < kSizes * tries_at_a_size && !HasWastedEnough();
         ++tries, budget_.Check()) {
      // Small jugs keep the search small, so they grow only while the plans are too short.
      const int64_t stage = tries / tries_at_a_size;
      const int64_t size = std::min(
          WidestJug(shape.jugs),
          4 + stage + (shape.jugs <= 3 || walks_ ? 2 * shape.length : shape.length * stage / 16) +
              (stage < kSizes / 2 ? widening : 0));
      Puzzle puzzle{
          .moves = options_.moves.value_or(MoveKinds{true, shape.jugs < 3, shape.jugs < 3}),
          .cost = options_.cost,
          .prices = options_.prices};
      puzzle.capacities = DrawCapacities(shape, puzzle.moves.fill, size, random);
      const Model model = MakeModel(puzzle, GoalUse::kIgnored);
      if (shape.is_unsolvable) {
        // Some should fail by the gcd and some otherwise. If the wanted kind does not turn up, take
        // either.
        const bool insists = tries < 200;
        if (insists && fails_by_gcd && CommonUnit(model) == 1) continue;
        puzzle.goal = PlausibleGoal(model, options_.goal,
                                    fails_by_gcd || !insists ? 1 : CommonUnit(model), random);
        if (Best(puzzle).status == Status::kUnsolvable) return puzzle;
      } else if (walks_) {
        puzzle.goal = GoalByWalk(model, shape.length, random, budget_, [&](const State& state) {
          puzzle.goal = FormatState(state);
          return Best(puzzle).length;
        });
        if (puzzle.goal) return puzzle;
      } else {
        puzzle.goal = GoalBySearch(puzzle, model, shape.length, random);
        if (puzzle.goal && (model.pricing.IsMoves() || Best(puzzle).length == shape.length))
          return puzzle;
      }
    }
    return std::nullopt;
  }

  std::optional<std::string> GoalBySearch(const Puzzle& puzzle, const Model& model, int64_t length,
                                          Random& random) {
    const auto successors = [&] { return budget_.stats().generated; };
    const uint64_t at_first = successors();
    const bool is_surely_too_far = IsSurelyTooFar(puzzle, length, budget_);
    const uint64_t before_search = successors();
    if (!is_surely_too_far) {
      const DrawnGoal drawn = GoalAtDistance(model, options_.goal, length, random, budget_);
      if (!drawn.is_too_far) return drawn.goal;
    }
    was_too_far_ = true;
    wasted_ += before_search - at_first + kWorkOfASuccessor * (successors() - before_search);
    return std::nullopt;
  }

  SolveResult Best(const Puzzle& puzzle) {
    SolveResult result;
    RunSolve(MakeModel(puzzle), AutoStrategy(),
             Extend<SolveOptions>(options_, [](auto& solve) { solve.summary = true; }), budget_,
             result);
    return result;
  }

  const GenerateOptions& options_;
  Budget& budget_;
  HashSet<uint64_t> taken_;
  std::set<Shape> impossible_shapes_;
  int64_t widening_ = 0;
  bool walks_;
  bool was_too_far_ = false;  // For some breadth-first search so far.
  uint64_t wasted_ = 0;       // Work on such searches, for the puzzle that is being drawn.
};

}  // namespace

Outcome Generate(const GenerateOptions& options, const std::function<void(const Puzzle&)>& visit) {
  Outcome outcome;
  Guard(options, outcome, [&](Budget& budget) {
    Generator(options, budget).Run(visit);
    outcome.status = Status::kSolved;
  });
  return outcome;
}

}  // namespace decant
