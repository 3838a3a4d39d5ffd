#include "baselines.h"

#include <algorithm>
#include <unordered_map>

#include "api/guard.h"
#include "base/failure.h"
#include "model/digest.h"
#include "search/bitmap/bitmap_search.h"
#include "state/space.h"

namespace decant::bench {
namespace {

using Amounts = Vector<int64_t>;

struct HashAmounts {
  size_t operator()(const Amounts& amounts) const { return StateHash(amounts); }
};

// Vector keys in std::unordered_map, and a recursive walk back from the goals.
class Textbook {
 public:
  Textbook(const Model& model, Budget& budget)
      : model_(model),
        meter_(budget),
        start_(model.start.begin(), model.start.end()),
        nodes_(&budget) {}

  // Returns the depth of the first goal, or -1.
  int64_t Search(bool stops_at_goal) {
    nodes_[start_];
    std::vector<Amounts> layer{start_};
    for (int64_t depth = 0; !layer.empty(); ++depth) {
      layers.push_back(layer.size());
      for (const Amounts& state : std::exchange(layer, {})) {
        if (MeetsGoal(model_, state)) {
          if (stops_at_goal) return depth;
          goals_.push_back(state);
        } else if (depth < model_.max_moves) {
          Expand(state, layer, /*keeps_predecessors=*/!stops_at_goal);
        }
      }
    }
    return -1;
  }

  Tally List() {
    constexpr size_t kDeepestRecursion = 10'000;
    Search(/*stops_at_goal=*/false);
    if (nodes_.size() > kDeepestRecursion)
      throw Unsupported("the textbook walk would recurse too deeply");
    for (const Amounts& goal : goals_) WalkBack(goal, 0);
    return tally_;
  }

  LayerSizes layers;

 private:
  void Expand(const Amounts& state, std::vector<Amounts>& layer, bool keeps_predecessors) {
    model_.moves.ForEach([&](Flow flow) {
      const int64_t amount = AmountOf(flow, model_.capacities, state);
      if (amount == 0) return;
      Amounts next = state;
      Apply({flow.from, flow.to, amount}, next);
      if (IsForbidden(model_, next)) return;
      const auto [node, is_new] = nodes_.try_emplace(next);
      if (is_new) layer.push_back(next);
      if (keeps_predecessors) node->second.push_back(state);
      meter_.Generated();
    });
    meter_.Expanded();
  }

  // NOLINTNEXTLINE(misc-no-recursion): it is the textbook way.
  void WalkBack(const Amounts& state, uint64_t sum) {
    meter_.Generated();
    if (std::ssize(track_) > model_.max_moves || std::ranges::find(track_, state) != track_.end())
      return;
    if (state == start_) return tally_.AddSolution(sum);
    meter_.Expanded();
    track_.push_back(state);
    for (const Amounts& before : nodes_.at(state))
      WalkBack(before, sum + StepHash(StateHash(before), StateHash(state)));
    track_.pop_back();
  }

  const Model& model_;
  Meter meter_;
  const Amounts start_;
  std::pmr::unordered_map<Amounts, Vector<Amounts>, HashAmounts> nodes_;
  std::vector<Amounts> goals_;
  std::vector<Amounts> track_;
  Tally tally_;
};

Trial RunTextbook(const Puzzle& puzzle, Job job, const TrialOptions& options) {
  if (job == Job::kExplore) {
    const auto explore = [](const SolveJob& whole) {
      Textbook textbook(whole.model, whole.budget);
      textbook.Search(/*stops_at_goal=*/true);
      return textbook.layers;
    };
    return RunTrial(puzzle, job, {.name = "textbook", .summary = "", .explore = {explore}},
                    options);
  }
  Trial trial;
  Guard(options, trial, [&](Budget& budget) {
    if (options.optimal || options.by_length ||
        (job == Job::kSolve && !Pricing(puzzle.cost, puzzle.prices).IsMoves())) {
      throw Unsupported("the textbook program only counts moves, and all solutions");
    }
    const Model model = MakeModel(puzzle);
    Textbook textbook(model, budget);
    const int64_t depth = job == Job::kSolve ? textbook.Search(/*stops_at_goal=*/true) : -1;
    const Tally tally = job == Job::kSolve ? Tally() : textbook.List();
    trial.status = depth >= 0 || tally.count > 0 ? Status::kSolved : Status::kUnsolvable;
    trial.cost = trial.length = std::max<int64_t>(depth, 0);
    if (job != Job::kSolve) trial.count = std::to_string(tally.count);
    if (job == Job::kAll) trial.digest = FormatDigest(tally.digest);
  });
  return trial;
}

LayerSizes ExploreWithPackedKeys(const SolveJob& job) {
  const Model& model = job.model;
  Budget& budget = job.budget;
  if (model.StateBits() > 64) throw Unsupported("std::hash takes at most 64 bits");
  const Space<uint64_t> space(model);
  std::pmr::unordered_map<uint64_t, uint64_t> parents(&budget);
  parents[space.start()] = space.start();
  Meter meter(budget);
  LayerSizes layers;
  for (std::vector<uint64_t> layer{space.start()};
       !layer.empty() && std::ssize(layers) <= model.max_moves;) {
    layers.push_back(layer.size());
    for (const uint64_t key : std::exchange(layer, {})) {
      space.ForEachMove(key, [&](uint64_t next, const Move&) {
        if (parents.try_emplace(next, key).second) layer.push_back(next);
        meter.Generated();
      });
      meter.Expanded();
    }
  }
  return layers;
}

Contender Exploring(std::string name, LayerSizes (*explore)(const SolveJob&), int threads) {
  return {std::move(name), [=](const Puzzle& puzzle, Job job, TrialOptions options) {
            options.threads = threads;
            return RunTrial(puzzle, job, {.name = "ablation", .summary = "", .explore = {explore}},
                            options);
          }};
}

}  // namespace

std::vector<Contender> HeadToHead(Job job) {
  std::vector<Contender> contenders = {{"textbook", RunTextbook}};
  for (const Strategy& strategy : Strategies()) {
    if (!strategy.Does(job)) continue;
    contenders.push_back({std::string(strategy.name), [&strategy](const Puzzle& puzzle, Job asked,
                                                                  const TrialOptions& options) {
                            return RunTrial(puzzle, asked, strategy, options);
                          }});
  }
  return contenders;
}

std::vector<Contender> Ablation() {
  const auto by_states = [](const SolveJob& job) {
    return ExploreByBitmap(job.model, job.budget, {LayerForm::kThin});
  };
  const auto by_rows = [](const SolveJob& job) {
    return ExploreByBitmap(job.model, job.budget, {LayerForm::kBySize, &SupportedKernels().back()});
  };
  return {{"textbook", RunTextbook},
          Exploring("packed-keys", ExploreWithPackedKeys, 1),
          Exploring("flat-hash", ExploreByBfs, 1),
          Exploring("bitmap", by_states, 1),
          Exploring("rows", by_rows, 1),
          Exploring("simd", ExploreByBitmap, 1),
          Exploring("threads", ExploreByBitmap, 0)};
}

}  // namespace decant::bench
