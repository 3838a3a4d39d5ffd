#include <map>
#include <numeric>

#include "gtest/gtest.h"
#include "model/relabeling.h"
#include "search/bitmap/dense_layers.h"
#include "state/space.h"
#include "support/cross_check.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"
#include "verify/plan_check.h"

namespace decant::testing {
namespace {

// The search keeps a layer as a bitmap only if it is large. This keeps every layer so, from the
// second on, and stops at a goal. With `reloads` each layer also goes through a list and back.
LayerSizes SweepDensely(const Model& unsorted, const Kernels& kernels, bool reloads,
                        Budget& budget) {
  const Model model = SortJugs(unsorted).model;
  LayerSizes layers = {1};
  if (model.max_moves == 0 || MeetsGoal(model, model.start)) return layers;
  const FaceIndex index(model);
  Bits seen(index.slots(), budget);
  if (IsOnAFace(model, model.start)) seen.Set(index.Rank(model.start));
  StateList list(&budget);
  Meter meter(budget);
  const bool is_at_goal = ExpandSparseLayer(
      index, {model.start.begin(), model.start.end(), &budget}, seen, list, nullptr, meter);
  DenseLayers dense(index, seen, /*keeps_trail=*/true, kernels, budget);
  dense.Load(list);
  for (uint64_t size = list.size() / model.jugs(); size > 0; size = dense.Advance()) {
    layers.push_back(size);
    if (is_at_goal || dense.goal() || std::ssize(layers) > model.max_moves) break;
    if (!reloads) continue;
    dense.Store(list);
    dense.Load(list);
  }
  // The way back from a goal must be made of legal moves.
  const Space<absl::uint128> space(model);
  Levels held = dense.goal().value_or(Levels());
  for (uint64_t number = dense.goal() && !reloads ? dense.number() : 0; number > 1; --number) {
    const absl::uint128 after = space.Pack(held);
    held = dense.Predecessor(held, number - 1);
    bool is_legal = false;
    space.ForEachMove(space.Pack(held), [&](auto next, const Move&) { is_legal |= next == after; });
    EXPECT_TRUE(is_legal) << kernels.name;
  }
  return layers;
}

TEST(Bitmap, EverySimdTargetAndLayerFormMatchesTheScalarSearch) {
  for (uint64_t seed = 0; seed < 700; ++seed) {
    Puzzle puzzle = seed < 200 ? RandomWidePuzzle(seed) : RandomPuzzle(seed);
    puzzle.cost = Cost::kMoves;
    puzzle.prices.reset();
    const Model model = MakeModel(puzzle);
    const Model without_goal = MakeModel(puzzle, GoalUse::kIgnored);
    if (!BitmapTakes(model) || BitmapBytes(model) > 1e5) continue;
    SCOPED_TRACE(Describe(puzzle));
    Budget budget(Using<Options>("bitmap", 1 + static_cast<int>(seed % 3)));
    const LayerSizes layers = ExploreByBfs({without_goal, budget});
    const Finding best = SolveByBfs(Jobs(model, budget).ForPlan());
    ASSERT_EQ(ExploreByBitmap({without_goal, budget}), layers);
    const Finding found = SolveByBitmap(Jobs(model, budget).ForPlan());
    ASSERT_EQ(found.solved, best.solved);
    if (best.solved) {
      ASSERT_EQ(CheckOwnPlan(model, found.moves, budget), best.length());
    }
    for (const Kernels& kernels : SupportedKernels()) {
      ASSERT_EQ(SweepDensely(without_goal, kernels, seed % 2 == 0, budget), layers) << kernels.name;
      ASSERT_EQ(SweepDensely(model, kernels, /*reloads=*/false, budget).size(),
                best.solved ? best.moves.size() + 1 : layers.size())
          << kernels.name;
    }
  }
}

TEST(Bitmap, SkipsMovesAlongFinishedLinesWithoutLosingAState) {
  Puzzle draining = Pouring({90, 41, 29, 23});
  draining.moves.empty = true;
  Puzzle filling = Tap({23, 29, 31, 37}, "1,2,3,0");
  filling.moves.empty = false;
  Puzzle forbidding = Pouring({150, 83, 59, 41});
  forbidding.forbid = {"_,0,20,_", "70,_,_,41"};
  for (const Puzzle& puzzle : {draining, filling, forbidding, Pouring({90, 37, 31, 29, 23}),
                               Pouring({300, 290, 280, 11}), Tap({131, 97, 43}, "1,2,0")}) {
    SCOPED_TRACE(Describe(puzzle));
    const Model model = SortJugs(MakeModel(puzzle, GoalUse::kIgnored)).model;
    ASSERT_GT(LineIndex(FaceIndex(model)).size(), 0);
    Budget budget(Using<Options>("bitmap", 2));
    const LayerSizes layers = ExploreByBfs({model, budget});
    for (const Kernels& kernels : SupportedKernels()) {
      for (const bool reloads : {false, true})
        ASSERT_EQ(SweepDensely(model, kernels, reloads, budget), layers) << kernels.name;
    }
  }
}

TEST(Bitmap, GivesTheSameResultsOnAnyNumberOfThreads) {
  Puzzle puzzle = Tap({97, 53, 37, 23}, "48,_,18,0");
  puzzle.forbid = {"_,26,_,_", "50,_,_,0"};
  const auto plan = Solve(puzzle, Using<SolveOptions>("bitmap"));
  const auto layers = Explore(puzzle, Using<Options>("bfs")).layers;
  EXPECT_EQ(plan.length, Solve(puzzle, Using<SolveOptions>("bidirectional")).length);
  for (const int threads : {2, 7}) {
    EXPECT_EQ(Solve(puzzle, Using<SolveOptions>("bitmap", threads)).moves, plan.moves);
    EXPECT_EQ(Explore(puzzle, Using<Options>("bitmap", threads)).layers, layers);
  }
}

// Threads settle a layer only where the bitmap has 100,000 words.
TEST(Bitmap, SettlesLargeLayersOnSeveralThreads) {
  const Puzzle puzzle = Bounded(Tap({211, 127, 89, 61}, "1"), 16);
  const Model model = MakeModel(puzzle, GoalUse::kIgnored);
  ASSERT_GT(BitmapBytes(model), 100'000 * sizeof(uint64_t));
  Budget budget(Using<Options>("bitmap", 3));
  EXPECT_EQ(SweepDensely(model, SupportedKernels().front(), /*reloads=*/false, budget),
            ExploreByBfs({model, budget}));
}

TEST(Bitmap, ThreadsTakeTurnsAtTheRegionsOfALargeOne) {
  int threads = 64;
  for (const Puzzle& puzzle :
       {Bounded(Pouring({700, 317, 199, 131, 83}), 14), Bounded(Tap({307, 211, 151, 97}, "1"), 17),
        Bounded(Tap({13, 11, 10, 9, 8, 7, 6, 5}, "1"), 7)}) {
    SCOPED_TRACE(Describe(puzzle));
    const Model model = MakeModel(puzzle, GoalUse::kIgnored);
    ASSERT_GT(BitmapBytes(model) * 8, kCachedSlots);
    Budget for_bfs(Using<Options>("bfs"));
    const LayerSizes layers = ExploreByBfs({model, for_bfs});
    ASSERT_GT(layers[layers.size() - 2], 20'000) << "too few for threads";
    Budget budget(Using<Options>("bitmap", threads));
    EXPECT_EQ(SweepDensely(model, SupportedKernels().front(), /*reloads=*/false, budget), layers);
    threads /= 5;
  }
}

TEST(Bitmap, ThreadsShareItsMemory) {
  const Puzzle puzzle = Pouring({400, 181, 113, 71, 47});
  const ExploreResult one = Explore(puzzle, Using<Options>("bitmap", 1));
  const ExploreResult many = Explore(puzzle, Using<Options>("bitmap", 64));
  EXPECT_EQ(one.states, 6'789'018);
  EXPECT_EQ(many.layers, one.layers);
  EXPECT_LT(many.stats.peak_bytes, one.stats.peak_bytes * 3 / 2);
}

TEST(LineIndex, NeverGivesTwoLinesOneNumber) {
  for (const Puzzle& puzzle : {Pouring({29, 31, 37, 70}), Tap({23, 29, 31}, "1")}) {
    const Model model = MakeModel(puzzle, GoalUse::kIgnored);
    const FaceIndex faces(model);
    const LineIndex index(faces);
    std::map<int64_t, std::pair<const Lines*, Levels>> owners;
    for (uint64_t slot = 0; slot < faces.slots(); ++slot) {
      Levels held{};
      faces.Unrank(faces.FaceOf(slot), slot, held);
      for (int from = 0; from < model.jugs(); ++from) {
        for (int to = kOutside; to < from; ++to) {
          const Lines* lines = index.Find(faces.FaceOf(slot), from, to);
          if (lines == nullptr) continue;
          const int64_t number =
              std::inner_product(held.begin(), held.end(), lines->stride.begin(), lines->origin);
          Levels line = held;
          if (to != kOutside) line[to] += line[from];
          line[from] = 0;
          ASSERT_LT(static_cast<uint64_t>(number), index.size());
          ASSERT_EQ(owners.try_emplace(number, lines, line).first->second, std::pair(lines, line));
        }
      }
    }
    EXPECT_EQ(owners.size(), index.size());
    EXPECT_GT(index.size(), 100);
  }
}

}  // namespace
}  // namespace decant::testing
