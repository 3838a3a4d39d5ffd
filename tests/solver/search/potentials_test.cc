#include "search/potentials/potentials.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/failure.h"
#include "base/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "search/potentials/kernels.h"
#include "search/potentials/table_builder.h"
#include "search/potentials/tuner.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

using ::testing::ElementsAre;

std::map<State, int64_t> ExactCostsFromStart(const oracle::Oracle& rules) {
  std::map<State, int64_t> costs;
  std::set<std::pair<int64_t, State>> open = {{0, rules.start()}};
  while (!open.empty()) {
    const auto [cost, state] = open.extract(open.begin()).value();
    if (!costs.emplace(state, cost).second) continue;
    for (const auto& [next, more] : rules.Moves(state)) {
      if (!costs.contains(next)) open.emplace(cost + more, next);
    }
  }
  return costs;
}

SampledRows RowsOfStates(const PotentialRows& rows, const std::map<State, int64_t>& costs) {
  SampledRows sample;
  for (const auto& [state, cost] : costs) {
    const int64_t water = std::reduce(state.begin(), state.end());
    sample.push_back(rows.Of(kOutside, rows.capacity(kOutside) - water));
    for (int jug = 0; jug < rows.jugs(); ++jug) sample.push_back(rows.Of(jug, state[jug]));
  }
  return sample;
}

TEST(Potentials, AreThoseOfTheWorkedExample) {
  const Model model = MakeModel(Tap({3, 5}, "0,4"));
  Budget budget{Options()};
  const PotentialsTuner tuner(model, budget);
  const Potentials& potentials = tuner.potentials();
  const auto in_moves = [&](int side) {
    std::vector<int64_t> table;
    for (int amount = 0; amount <= potentials.rows().capacity(side); ++amount) {
      table.push_back(
          potentials.scale().CostAtLeast(potentials.Lane(0)[potentials.rows().Of(side, amount)]));
    }
    return table;
  };
  EXPECT_THAT(in_moves(0), ElementsAre(0, 2, 2, 0));
  EXPECT_THAT(in_moves(1), ElementsAre(0, 3, 1, 1, 3, 0));
  EXPECT_THAT(in_moves(kOutside), ElementsAre(2, 3, 2, 1, 4, 1, 2, 3, 0));
  EXPECT_EQ(potentials.scale().CostAtLeast(potentials.Of(State{0, 4})), 7);
}

TEST(Potentials, AreConsistentAndNeverExceedTheExactCost) {
  int exact_bounds = 0;
  int improvements = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const Puzzle puzzle = RandomPuzzle(seed);
    const Model model = MakeModel(puzzle);
    if (std::ranges::max(model.capacities) > 1000 || model.vessels != 0) continue;
    const oracle::Oracle rules(puzzle);
    const std::map<State, int64_t> costs = ExactCostsFromStart(rules);
    Budget budget{Options()};
    PotentialsTuner tuner(model, budget);
    const Potentials& potentials = tuner.potentials();
    for (int round = 0; round < 3; ++round)
      improvements += tuner.Improve(RowsOfStates(potentials.rows(), costs)) ? 1 : 0;
    const PotentialScale& scale = potentials.scale();
    for (const auto& [state, cost] : costs) {
      const Potential potential = potentials.Of(state);
      ASSERT_LE(scale.CostAtLeast(potential), cost) << Describe(puzzle);
      exact_bounds += cost > 0 && scale.CostAtLeast(potential) == cost ? 1 : 0;
      for (const auto& [next, more] : rules.Moves(state))
        ASSERT_LE(potentials.Of(next), potential + scale.WeightOf(more)) << Describe(puzzle);
      State pattern = state;
      pattern[seed % state.size()] = kAnyAmount;
      ASSERT_LE(potentials.Of(pattern), potential) << Describe(puzzle);
    }
  }
  EXPECT_GT(exact_bounds, 1000);
  EXPECT_GT(improvements, 50);
}

// The tables are the greatest that there are, so no entry that was found can be raised.
TEST(Potentials, FailTheirCheckIfAnyEntryIsRaised) {
  Puzzle puzzle = Tap({13, 9, 7}, "1,2,0");
  puzzle.deny = {"pour:A:C", "empty:B"};
  for (const Cost cost : {Cost::kMoves, Cost::kMoved}) {
    puzzle.cost = cost;
    const Model model = MakeModel(puzzle);
    Budget budget{Options()};
    const Potentials potentials(model, budget);
    const PotentialRows& rows = potentials.rows();
    PotentialsBuilder builder(model, potentials, budget);
    ASSERT_TRUE(builder.Finish({.full = {8, -8, 4}}));
    for (int side = kOutside; side < model.jugs(); ++side) {
      const int last = rows.capacity(side) - (side == kOutside ? 0 : 1);
      for (int amount = kAnyAmount; amount <= last; ++amount) {
        for (const bool is_removed : {false, true}) {
          std::vector<Potential> tables(builder.tables().begin(), builder.tables().end());
          Potential& entry = tables[rows.Of(side, amount)];
          entry = is_removed ? kNoEntry : entry + 1;
          EXPECT_THROW(CheckPotentials(model, potentials.scale(), rows, tables, budget), Failure)
              << side << " " << amount;
        }
      }
    }
  }
}

TEST(Potentials, AreRefusedWhereEntriesWouldKeepFalling) {
  const Model model = MakeModel(Tap({3, 5}, "0,4"));
  Budget budget{Options()};
  const Potentials potentials(model, budget);
  const Potential move = potentials.scale().typical_weight();
  EXPECT_FALSE(PotentialsBuilder(model, potentials, budget).Finish({.full = {-move, move}}));
}

TEST(PotentialKernels, ScanAsPlainCodeDoes) {
  const Model model = MakeModel(Tap({70, 50}, "0,4"));
  Budget budget{Options()};
  Potentials potentials(model, budget);
  Random random(1);
  for (int lane = 0; lane < Potentials::kLanes; ++lane) {
    std::vector<Potential> tables(potentials.rows().size());
    for (Potential& entry : tables)
      entry = random.OneIn(200) ? kNoEntry : static_cast<Potential>(random.Between(0, 100));
    potentials.SetLane(lane, tables);
  }
  size_t hits_in_all = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const auto draw = [&](int least, int most) {
      return static_cast<int>(random.Between(least, most));
    };
    StateRun run{{},          draw(20, 60),   draw(100, 140), draw(-1, 0),
                 draw(1, 50), draw(130, 220), draw(-1, 1)};
    for (Potential& rest : run.rest) rest = draw(-30, 30);
    std::vector<std::array<int, 3>> expected;
    for (int index = 0; index < run.count; ++index) {
      std::array<int64_t, Potentials::kLanes> sums{};
      for (int lane = 0; lane < Potentials::kLanes; ++lane) {
        sums[lane] = run.rest[lane] + potentials.Row(run.row + index)[lane] +
                     potentials.Row(run.other_row + run.other_step * index)[lane];
      }
      if (std::ranges::max(sums) > run.most - run.slope * index) continue;
      expected.push_back({index, static_cast<int>(std::ranges::max(sums)),
                          static_cast<int>(std::reduce(sums.begin(), sums.end()))});
    }
    hits_in_all += expected.size();
    for (const PotentialKernels& kernels : SupportedPotentialKernels()) {
      std::vector<RunHit> hits(run.count);
      hits.resize(kernels.scan(potentials, run, hits.data()));
      std::vector<std::array<int, 3>> found;
      found.reserve(hits.size());
      for (const RunHit& hit : hits) found.push_back({hit.index, hit.potential, hit.sum});
      ASSERT_EQ(found, expected) << kernels.name;
    }
  }
  EXPECT_GT(hits_in_all, 1000);
}

TEST(PotentialKernels, LowerAsPlainCodeDoes) {
  Random random(2);
  for (int count = 0; count < 40; ++count) {
    std::vector<Potential> before(128);
    for (Potential& entry : before) entry = static_cast<Potential>(random.Between(-99, 99));
    std::vector<Potential> expected = before;
    for (int index = 0; index < count; ++index)
      expected[3 + index] = std::min(before[3 + index], before[64 + index] + 20 - index);
    for (const PotentialKernels& kernels : SupportedPotentialKernels()) {
      std::vector<Potential> entries = before;
      kernels.lower(&entries[3], &entries[64], count, 20, -1);
      EXPECT_EQ(entries, expected) << kernels.name;
      std::vector<Potential> last = before;
      EXPECT_EQ(kernels.settle(entries.data(), last.data(), 64), expected != before);
      EXPECT_EQ(last, expected) << kernels.name;
    }
  }
}

}  // namespace
}  // namespace decant::testing
