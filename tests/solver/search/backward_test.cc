// The seeded tests take fresh seeds on each repeat, so --gtest_repeat=N makes a long run of them.
#include <algorithm>
#include <numeric>

#include "base/failure.h"
#include "base/random.h"
#include "base/text.h"
#include "decant/decant.h"
#include "gtest/gtest.h"
#include "rules/traits.h"
#include "search/incumbent.h"
#include "search/potentials/backward_puzzle.h"
#include "search/potentials/engine.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

// Puzzles whose goals lie far from the start, under any rules. Many have a reservoir.
Puzzle RandomFarPuzzle(uint64_t seed, int64_t most_jugs, int64_t most_room) {
  Random random(seed);
  Puzzle puzzle;
  const int64_t jugs = random.Between(3, most_jugs);
  for (int64_t jug = 0; jug < jugs; ++jug)
    puzzle.capacities.push_back(random.Between(2, 2 + 2 * most_room / (jugs * (jugs - 1))));
  if (random.OneIn(3)) {
    puzzle.capacities[random.Between(0, jugs - 1)] = 0;
    *std::ranges::min_element(puzzle.capacities) =
        std::reduce(puzzle.capacities.begin(), puzzle.capacities.end()) - random.Between(0, 3) / 3;
  } else {
    puzzle.moves = {true, !random.OneIn(8), !random.OneIn(8)};
  }
  if (random.OneIn(4)) {
    puzzle.start = puzzle.capacities;
    for (int64_t& amount : *puzzle.start) amount = random.Between(0, amount);
  }
  AddRules(puzzle, 1, random);
  if (puzzle.prices && puzzle.prices->entries.empty() && random.OneIn(3))
    puzzle.prices->fill = random.Between(kMaxPrice / 2, kMaxPrice);
  if (Random aside(~seed); aside.OneIn(4)) AddPriceList(puzzle, aside);
  if (!random.OneIn(4)) puzzle.forbid.clear();
  if (puzzle.max_moves) *puzzle.max_moves += random.Between(0, 8);

  const oracle::Oracle rules(puzzle);
  State state = rules.start();
  const auto partly_full = [&](const State& held) {
    return std::inner_product(held.begin(), held.end(), puzzle.capacities.begin(), 0, std::plus(),
                              [](int64_t amount, int64_t size) { return amount % size != 0; });
  };
  for (int step = 0; step < 60; ++step) {
    const auto moves = rules.Moves(state);
    for (int tries = 0; tries < 4 && !moves.empty(); ++tries) {
      const State& next = moves[random.Between(0, std::ssize(moves) - 1)].first;
      if (tries == 0 || partly_full(next) > partly_full(state)) state = next;
    }
  }
  const std::string pair = "any:" + FormatState(State(state.end() - 2, state.end()));
  const bool has_blanks = random.OneIn(2);
  for (int64_t& amount : state) amount = has_blanks && random.OneIn(3) ? kAnyAmount : amount;
  if (!random.OneIn(8)) puzzle.goal = random.OneIn(6) ? pair : FormatState(state);
  return puzzle;
}

Puzzle RandomSmallPuzzle(uint64_t seed) {
  return seed % 3 == 0 ? RandomPuzzle(seed) : RandomFarPuzzle(seed, 4, 24);
}

bool IsQuickForPotentials(const Model& model) {
  return UnlessPotentialsApply(model).empty() && std::ranges::max(model.capacities) < 1000;
}

struct Answer {
  Finding finding;
  int64_t lower_bound = 0;
  double steps = 0;
};

Answer Ask(Finding (*solve)(const SolveJob&), const Model& model, std::optional<double> within,
           int threads = 1, int64_t width = 0) {
  Budget budget(Using<Options>("auto", threads));
  Incumbent incumbent(model, within, budget);
  const SolveJob job{.model = model, .budget = budget, .incumbent = incumbent, .width = width};
  Finding finding = solve(job);
  return {std::move(finding), incumbent.lower_bound(), budget.steps_spent()};
}

TEST(BackwardSearch, AgreesWithTheOracle) {
  static uint64_t seed = 0;
  int solved = 0;
  int with_a_reservoir = 0;
  for (const uint64_t end = seed + 600; seed < end; ++seed) {
    const Puzzle puzzle = RandomSmallPuzzle(seed);
    const Model model = MakeModel(puzzle);
    if (!IsQuickForPotentials(model)) continue;
    SCOPED_TRACE(Describe(puzzle));
    const oracle::Oracle rules(puzzle);
    const auto best = rules.Best();
    solved += best && best->second > 2 ? 1 : 0;
    with_a_reservoir += FindReservoir(model) != kOutside ? 1 : 0;
    for (const auto solve : {SolveByPotentials, SolveByBeam}) {
      for (const std::optional<double> within : {std::optional<double>(), {1.25}, {kAnyFactor}}) {
        const Answer answer = Ask(solve, model, within);
        ASSERT_EQ(answer.finding.solved, best.has_value());
        if (!best) continue;
        const oracle::Solution states = StatesOf(model.start, answer.finding.moves);
        ASSERT_TRUE(rules.IsSolution(states));
        const oracle::CostAndLength effort = rules.Measure(states);
        ASSERT_LE(answer.lower_bound, best->first);
        ASSERT_TRUE(within || answer.finding.optimal);
        ASSERT_TRUE(!answer.finding.optimal || effort == *best);
        ASSERT_TRUE(within == kAnyFactor || 4 * effort.first <= 5 * answer.lower_bound);
      }
    }
  }
  EXPECT_GT(solved, 80);
  EXPECT_GT(with_a_reservoir, 30);
}

void ExpectSameGraph(const Graph& found, const Graph& expected) {
  ASSERT_EQ(found.amounts, expected.amounts);
  ASSERT_EQ(found.successors.offsets, expected.successors.offsets);
  ASSERT_EQ(found.successors.vertices, expected.successors.vertices);
  ASSERT_EQ(found.goals, expected.goals);
  ASSERT_EQ(found.max_moves, expected.max_moves);
}

// Every path of an acyclic graph, in move order, unless there are more than a few thousand.
std::vector<oracle::Solution> PathsOf(const Graph& graph) {
  std::vector<oracle::Solution> paths;
  std::vector<std::pair<Vertex, oracle::Solution>> open;
  if (graph.size() > 0) open.emplace_back(kStart, oracle::Solution());
  while (!open.empty() && paths.size() < 3000) {
    auto [vertex, path] = std::move(open.back());
    open.pop_back();
    path.emplace_back(graph.AmountsOf(vertex).begin(), graph.AmountsOf(vertex).end());
    if (graph.IsGoal(vertex)) paths.push_back(path);
    const auto next = graph.successors[vertex];
    for (size_t place = next.size(); place-- > 0;) open.emplace_back(next[place], path);
  }
  return paths;
}

TEST(BackwardSearch, BuildsTheGraphsThatForwardSearchesDo) {
  static uint64_t seed = 0;
  int graphs = 0;
  for (const uint64_t end = seed + 900; seed < end && !HasFailure(); ++seed) {
    const Puzzle puzzle = RandomSmallPuzzle(seed);
    Model model = MakeModel(puzzle);
    if (!IsQuickForPotentials(model)) continue;
    SCOPED_TRACE(Describe(puzzle));
    Budget budget(Using<Options>("auto"));
    const Graph optimal = BuildGraphByPotentials(Jobs(model, budget).ForGraph(/*optimal=*/true));
    ASSERT_EQ(PathsOf(optimal),
              PathsOf(BuildGraphByAStar(Jobs(model, budget).ForGraph(/*optimal=*/true))));
    graphs += optimal.size() > 4 ? 1 : 0;
    model.max_moves = std::max<int64_t>(0, optimal.max_moves + static_cast<int>(seed % 4) - 1);
    Jobs bounded(model, budget);
    ExpectSameGraph(BuildGraphByPotentials(bounded.ForGraph()),
                    BuildWholeGraph(bounded.ForGraph()));
  }
  EXPECT_GT(graphs, 100);
}

TEST(BackwardSearch, AgreesWithOtherStrategiesOnPuzzlesOfMiddleSize) {
  static uint64_t seed = 0;
  int compared = 0;
  for (const uint64_t end = seed + 60; seed < end; ++seed) {
    const Puzzle puzzle = RandomFarPuzzle(seed, 6, 250);
    // Where pours are free, or nearly, the bound rules out too little for a quick test.
    const Model model = MakeModel(puzzle);
    if (RatesOf(model, {MoveKind::kPour}).least == Rate() || RatesOf(model).most.CostOf(1) > 100)
      continue;
    SCOPED_TRACE(Describe(puzzle));
    auto options = Using<SolveOptions>("astar");
    options.heuristic = Heuristic::kPotentials;
    const SolveResult found = Solve(puzzle, options);
    for (const std::string_view strategy : {"bidirectional", "bi-astar"}) {
      const SolveResult expected = Solve(puzzle, Using<SolveOptions>(strategy));
      if (expected.reason == "unsupported") continue;
      ++compared;
      ASSERT_EQ(found.status, expected.status) << found.message;
      ASSERT_EQ(std::tie(found.cost, found.length, found.optimal),
                std::tie(expected.cost, expected.length, expected.optimal));
    }
    const auto count_by = [&](Heuristic heuristic) {
      auto counting = Using<CountOptions>("auto");
      counting.heuristic = heuristic;
      counting.optimal = true;
      return Count(puzzle, counting).count;
    };
    ASSERT_EQ(count_by(Heuristic::kPotentials), count_by(Heuristic::kReceivers));
  }
  EXPECT_GT(compared, 20);
}

TEST(BackwardSearch, DoesTheSameOnAnyNumberOfThreads) {
  const Model model = MakeModel(Tap({939, 931, 809, 351}, "796,463,703,0"));
  const Answer alone = Ask(SolveByPotentials, model, std::nullopt);
  EXPECT_EQ(alone.finding.moves.size(), 52);
  const Answer shared = Ask(SolveByPotentials, model, std::nullopt, 3);
  EXPECT_EQ(shared.finding.moves, alone.finding.moves);
  EXPECT_EQ(shared.steps, alone.steps);
}

TEST(BackwardSearch, ProvesAPlanOnTenJugs) {
  const Model model =
      MakeModel(Tap({47, 46, 45, 44, 42, 38, 29, 20, 16, 11}, "43,33,45,33,22,4,11,0,16,8"));
  const Answer answer = Ask(SolveByPotentials, model, std::nullopt);
  EXPECT_TRUE(answer.finding.optimal);
  EXPECT_EQ(answer.finding.moves.size(), 16);
}

TEST(BackwardSearch, IsHelpedByASearchByMovesWherePoursAreFree) {
  Puzzle puzzle = Tap({176, 120, 107, 94, 81, 62}, "83,87,107,64,9,49");
  puzzle.cost = Cost::kDrawn;
  EXPECT_TRUE(Ask(SolveByPotentials, MakeModel(Bounded(puzzle, 22)), kAnyFactor).finding.solved);
  const Answer none = Ask(SolveByPotentials, MakeModel(Bounded(puzzle, 21)), std::nullopt);
  EXPECT_FALSE(none.finding.solved);
  EXPECT_TRUE(none.finding.cut_by_bound);
}

TEST(Beam, OfAFixedWidthGivesUpUnlessItsPlanIsGoodEnough) {
  const Model model = MakeModel(Tap({176, 120, 107, 94, 81, 62}, "83,87,107,64,9,49"));
  EXPECT_TRUE(Ask(SolveByBeam, model, kAnyFactor, 1, 50).finding.solved);
  try {
    static_cast<void>(Ask(SolveByBeam, model, 1.0, 1, 2));
    ADD_FAILURE() << "a beam of width 2 proved the optimum";
  } catch (const Failure& failure) {
    EXPECT_EQ(failure.status(), Status::kLimit);
  }
}

}  // namespace
}  // namespace decant::testing
