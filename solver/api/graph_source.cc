#include "api/graph_source.h"

#include <algorithm>

#include "api/engine.h"
#include "api/run_strategy.h"
#include "fmt/format.h"
#include "model/vessels.h"
#include "rules/traits.h"
#include "schedule/schedules.h"
#include "search/backward.h"
#include "search/incumbent.h"

namespace decant {
namespace {

// A millisecond or two, which is what the searches for a large space cost even on a small one.
constexpr double kStepsForASmallSpace = 1 << 17;

// What any search costs before its first state.
constexpr double kStepsToBegin = 500;

constexpr std::string_view kWholeSpace = "graph";

}  // namespace

GraphSource::GraphSource(const Model& model, const Strategy& strategy, const Options& options,
                         bool optimal, const std::optional<Shard>& shard, Budget& budget,
                         Outcome& outcome)
    : model_(model),
      strategy_(strategy),
      options_(options),
      optimal_(optimal),
      is_shard_(shard.has_value()),
      budget_(budget),
      outcome_(outcome),
      puzzle_(options.shortcuts ? Reduce(model) : Unchanged(model)) {
  if (shard && (shard->index < 1 || shard->index > shard->count)) {
    throw BadInput(
        fmt::format("shard: {}/{} is not I/N with I from 1 to N", shard->index, shard->count));
  }
  if (shard && shard->partition != 2) {
    throw BadInput(fmt::format(
        "partition: only 2 is dealt, not {}. Leave the option out and run every shard again; a "
        "complete set of results of partition 1 still merges",
        shard->partition));
  }
}

void GraphSource::Conclude(const std::optional<Proof>& proof) {
  outcome_.status = Status::kSolved;
  if (proof) Disprove(*proof, outcome_);
  // A shard keeps the proof, for `merge` to repeat.
  if (is_shard_) outcome_.status = Status::kPartial;
}

std::optional<Graph> GraphSource::Conclude(Graph graph) {
  const bool is_empty = graph.size() == 0;
  Conclude(is_empty
               ? std::optional(ProofBySearch(model_, graph.states_searched, graph.cut_by_bound))
               : std::nullopt);
  return is_empty ? std::nullopt : std::optional(std::move(graph));
}

bool GraphSource::IsDisprovedCheaply() {
  const std::optional<Proof> proof = options_.shortcuts ? FindCheapProof(model_) : std::nullopt;
  if (!proof) return false;
  outcome_.stats.strategy = "proof";
  Conclude(proof);
  return true;
}

Stage GraphSource::WholeSpace(double steps) const {
  const bool is_ruled_out =
      strategy_.insists_on_the_lens || options_.heuristic == Heuristic::kPotentials;
  return {.strategy = kWholeSpace,
          .budget = is_ruled_out         ? 0
                    : options_.shortcuts ? steps
                                         : kEndlessSteps};
}

Schedule GraphSource::ScheduleForLargeSpace() const {
  const bool by_moves = !optimal_ || CostFollowsMoves(puzzle_.model);
  const Heuristic heuristic = options_.heuristic;
  const Heuristic guide = heuristic == Heuristic::kAuto ? Heuristic::kReceivers : heuristic;
  if (heuristic != Heuristic::kPotentials) {
    if (strategy_.insists_on_the_lens && by_moves) return {{"lens", guide}};
    if (!options_.shortcuts && !strategy_.insists_on_the_lens) return {{"astar", guide}};
  }
  return ScheduleGraph({.model = shrunk_.model, .budget = budget_, .heuristic = heuristic},
                       optimal_);
}

bool GraphSource::ShrinksVessels() const {
  return options_.shortcuts && RoomOfGrowingVessels(puzzle_.model) != 0;
}

void GraphSource::ShrinkVessels(Effort most, const Pricing& pricing) {
  Model priced = puzzle_.model;
  priced.pricing = pricing;
  sums_.reset();
  shrunk_.model = WithVesselsOf(puzzle_.model, RoomForPlansOf(priced, most));
}

// The lens needs a bound on moves, so a search for one plan comes first.
Graph GraphSource::BuildOptimalByLens(const GraphJob& job, const Guide& guide) {
  const Model& model = job.puzzle.model;
  const SolveJob solve{.model = model,
                       .budget = budget_,
                       .needs_plan = false,
                       .sorts_equal_jugs = options_.shortcuts};
  const Finding found = ArithmeticApplies(model) && !model.may_overflow
                            ? SolveByArithmetic(solve)
                            : SolveBidirectionally(solve);
  if (!found.solved) {
    Graph none(budget_);
    none.states_searched = found.states;
    none.cut_by_bound = found.cut_by_bound;
    return none;
  }
  Graph graph = BuildLensGraph(job, guide, found.length());
  if (graph.size() == 0) throw OwnFault("the lens lacks a solution that a search found");
  return graph;
}

Graph GraphSource::BuildBy(const Stage& stage, int64_t max_moves) {
  const GraphJob job{stage.strategy == kWholeSpace ? puzzle_ : shrunk_, strategy_.traversal,
                     budget_};
  if (stage.strategy == kWholeSpace)
    return optimal_ ? BuildShortestGraph(job) : BuildWholeGraph(job);
  if (stage.strategy == "bi-astar") return BuildCheapestGraphFromBothEnds(job);
  if (stage.heuristic == Heuristic::kPotentials) {
    return optimal_ ? BuildOptimalGraphByPotentials(job)
                    : BuildBoundedGraphByPotentials(job, max_moves);
  }
  const Guide receivers(shrunk_.model, Heuristic::kReceivers, budget_);
  if (stage.heuristic == Heuristic::kSums && !sums_)
    sums_.emplace(shrunk_.model, Heuristic::kSums, budget_);
  const Guide& guide = stage.heuristic == Heuristic::kSums ? *sums_ : receivers;
  if (stage.strategy == "lens")
    return optimal_ ? BuildOptimalByLens(job, guide) : BuildLensGraph(job, guide, max_moves);
  return optimal_ ? BuildCheapestGraph(job, guide) : BuildGuidedGraph(job, guide, max_moves);
}

std::optional<Graph> GraphSource::Build(const Schedule& schedule, int64_t max_moves) {
  std::optional<Graph> graph;
  const auto run = [&](const Stage& stage) {
    if (stage.budget == 0) return false;
    try {
      graph.emplace(BuildBy(stage, max_moves));
    } catch (const Failure& failure) {
      // A trial of the whole space is only a short cut.
      if (!failure.IsOutOfRoom() || stage.budget == kEndlessSteps) throw;
      return false;
    }
    last_winner_ = stage;
    steps_of_last_winner_ = kStepsToBegin + budget_.steps_spent();
    return true;
  };
  RunSchedule(schedule, budget_, {run});
  if (optimal_ || last_winner_.heuristic != Heuristic::kSums) sums_.reset();
  return graph;
}

std::optional<Effort> GraphSource::Solve(const Model& model) {
  budget_.ResetBounds();
  Incumbent incumbent(model, std::nullopt, budget_);
  std::string unused;
  const Finding found = RunSearch(FindStrategy("auto", Job::kSolve),
                                  {.model = model,
                                   .budget = budget_,
                                   .needs_plan = false,
                                   .sorts_equal_jugs = options_.shortcuts,
                                   .heuristic = options_.heuristic,
                                   .incumbent = &incumbent},
                                  unused);
  Conclude(found.solved ? std::nullopt
                        : std::optional(ProofBySearch(model_, found.states, found.cut_by_bound)));
  if (!found.solved) return std::nullopt;
  const Effort best = found.EffortBy(model.pricing);
  budget_.RaiseLowerBound(best.cost);
  return best;
}

std::optional<int64_t> GraphSource::FewestMoves() {
  Model by_moves = puzzle_.model;
  // Every move at the least price, so that the bounds which it reports hold for the puzzle.
  const int64_t price = LeastPrice(model_);
  by_moves.pricing = Pricing(Cost::kMoves, Prices{price, price, price});
  const std::optional<Effort> best = Solve(by_moves);
  return best ? std::optional(best->moves) : std::nullopt;
}

std::optional<Graph> GraphSource::Whole() {
  if (IsDisprovedCheaply()) return std::nullopt;
  budget_.ResetBounds();
  // A plain breadth-first search cannot tell which plans are the cheapest.
  if (!optimal_ || CostFollowsMoves(puzzle_.model)) {
    if (auto graph = Build({WholeSpace(kStepsForASmallSpace)}, model_.max_moves))
      return Conclude(std::move(*graph));
  }
  if (ShrinksVessels() && optimal_) {
    const std::optional<Effort> best = Solve(puzzle_.model);
    if (!best) return std::nullopt;
    ShrinkVessels(*best, puzzle_.model.pricing);
  } else if (ShrinksVessels()) {
    ShrinkVessels({model_.max_moves, model_.max_moves}, Pricing());
  }
  if (optimal_ || model_.max_moves != kUnbounded)
    return Conclude(Build(ScheduleForLargeSpace(), model_.max_moves).value());
  // A puzzle with no solution is far cheaper to solve than to build.
  if (!FewestMoves()) return std::nullopt;
  Graph graph = Build({{kWholeSpace}}, kUnbounded).value();
  if (graph.size() == 0) throw OwnFault("the graph lacks a solution that a search found");
  return graph;
}

void GraphSource::InRounds(const std::function<void(const Graph&, int32_t)>& use) {
  const auto use_all = [&](const std::optional<Graph>& graph) {
    if (graph) use(*graph, 0);
  };
  if (optimal_) return use_all(Whole());
  if (IsDisprovedCheaply()) return;
  double tried_whole = WholeSpace(kStepsForASmallSpace).budget;
  if (auto graph = Build({WholeSpace(tried_whole)}, model_.max_moves))
    return use_all(Conclude(std::move(*graph)));
  const std::optional<int64_t> fewest = FewestMoves();
  if (!fewest) return;
  // A solution as long as kFar needs a graph that is too large to build, and building it says so.
  const int64_t longest = std::max(*fewest, std::min<int64_t>(model_.max_moves, kFar));
  // Where the plan is very long, the states along it are already much of the whole space.
  const double along_the_plan = 4.0 * static_cast<double>(*fewest) * model_.MostMovesFromAState();
  if (tried_whole > 0 && along_the_plan > tried_whole) {
    tried_whole = along_the_plan;
    if (const auto whole = Build({WholeSpace(tried_whole)}, model_.max_moves))
      return use(*whole, 0);
  }
  Schedule schedule;
  int64_t scheduled_for = -1;  // The most moves.
  double steps = 0;
  double steps_before = 0;
  for (int64_t least = *fewest, width = 1; least <= longest;) {
    const int64_t most = std::min(longest, least + width - 1);
    if (most > scheduled_for) {
      scheduled_for = ShrinksVessels() ? most + most / 4 + 2 : kUnbounded;
      if (ShrinksVessels()) ShrinkVessels({scheduled_for, scheduled_for}, Pricing());
      schedule = ScheduleForLargeSpace();
    }
    const Graph graph = Build(schedule, most).value();
    if (graph.size() == 0) throw OwnFault("the graph lacks a solution that a search found");
    use(graph, static_cast<int32_t>(least));
    least = most + 1;
    Favour(last_winner_, schedule);
    // Rounds that each cost twice the last repeat little in all.
    if (steps_of_last_winner_ < 1.5 * steps_before) width *= 2;
    steps_before = steps_of_last_winner_;
    // Once the rounds have cost enough, the whole space may be the cheaper way to the rest.
    steps += steps_before / 2;
    if (least > longest || steps < 2 * tried_whole) continue;
    tried_whole = steps;
    const Stage whole{.strategy = kWholeSpace, .budget = tried_whole};
    if (const auto rest = Build({whole}, model_.max_moves))
      return use(*rest, static_cast<int32_t>(least));
  }
}

}  // namespace decant
