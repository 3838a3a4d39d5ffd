#include "schedule/graph_source.h"

#include <algorithm>

#include "base/failure.h"
#include "fmt/format.h"
#include "model/vessels.h"
#include "schedule/run_strategy.h"
#include "schedule/runner.h"
#include "schedule/strategy_table.h"

namespace decant {
namespace {

// A millisecond or two, which is what the searches for a large space cost even on a small one.
constexpr double kStepsForASmallSpace = 1 << 17;

// What any search costs before its first state.
constexpr double kStepsToBegin = 500;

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
  if (shard && shard->partition != Shard().partition)
    throw BadInput(
        fmt::format("partition: it must be {}, not {}", Shard().partition, shard->partition));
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

GraphJob GraphSource::JobFor(const Relabeling& puzzle, int64_t max_moves) {
  return {puzzle,
          budget_,
          incumbent_,
          guides_,
          optimal_,
          max_moves,
          options_.shortcuts,
          options_.heuristic,
          strategy_.traversal};
}

double GraphSource::StepsForAFirstTry() const {
  if (strategy_.graph.Exists() || options_.heuristic == Heuristic::kPotentials) return 0;
  return options_.shortcuts ? kStepsForASmallSpace : kEndlessSteps;
}

std::optional<Graph> GraphSource::TryWholeSpace(double steps) {
  if (steps == 0) return std::nullopt;
  try {
    return Build({{.strategy = Row("graph"), .budget = steps}}, JobFor(puzzle_, model_.max_moves));
  } catch (const Failure& failure) {
    // With a budget it is only a short cut.
    if (!failure.IsOutOfRoom() || steps == kEndlessSteps) throw;
    return std::nullopt;
  }
}

Schedule GraphSource::ScheduleForLargeSpace() {
  const GraphJob job = JobFor(shrunk_, model_.max_moves);
  const Method<GraphJob, Graph>& own = strategy_.graph;
  if (own.schedule != nullptr) return own.schedule(job);
  if (own.run == nullptr || !own.WhyNot(job).empty()) return ScheduleGraph(job);
  return {{&strategy_, job.heuristic == Heuristic::kAuto ? Heuristic::kReceivers : job.heuristic}};
}

bool GraphSource::ShrinksVessels() const {
  return options_.shortcuts && RoomOfGrowingVessels(puzzle_.model) != 0;
}

void GraphSource::ShrinkVessels(Effort most, const Pricing& pricing) {
  Model priced = puzzle_.model;
  priced.pricing = pricing;
  guides_.Clear();
  shrunk_.model = WithVesselsOf(puzzle_.model, RoomForPlansOf(priced, most));
}

std::optional<Graph> GraphSource::Build(const Schedule& schedule, const GraphJob& job) {
  std::optional<Graph> graph;
  const auto run = [&](const Stage& stage) {
    GraphJob staged = job;
    staged.heuristic = stage.heuristic;
    graph.emplace(stage.strategy->graph.run(staged));
    last_winner_ = stage;
    steps_of_last_winner_ = kStepsToBegin + budget_.steps_spent();
    return true;
  };
  RunSchedule(schedule, budget_, {run});
  if (optimal_ || last_winner_.heuristic != Heuristic::kSums) guides_.Clear();
  return graph;
}

std::optional<Effort> GraphSource::Solve(const Model& model, Incumbent& incumbent) {
  std::string unused;
  const Finding found = RunSearch(
      AutoStrategy(),
      {model, budget_, incumbent, /*needs_plan=*/false, options_.shortcuts, options_.heuristic},
      unused);
  Conclude(found.solved ? std::nullopt
                        : std::optional(ProofBySearch(model_, found.states, found.cut_by_bound)));
  if (!found.solved) return std::nullopt;
  const Effort best = found.EffortBy(model.pricing);
  incumbent.RaiseLowerBound(best.cost);
  return best;
}

std::optional<int64_t> GraphSource::FewestMoves() {
  Model by_moves = puzzle_.model;
  by_moves.pricing = Pricing();
  Incumbent incumbent(by_moves, std::nullopt, budget_);
  incumbent.StandInFor(LeastPrice(model_));
  const std::optional<Effort> best = Solve(by_moves, incumbent);
  return best ? std::optional(best->moves) : std::nullopt;
}

std::optional<Graph> GraphSource::Whole() {
  if (IsDisprovedCheaply()) return std::nullopt;
  // A plain breadth-first search cannot tell which plans are the cheapest.
  if (!optimal_ || CostFollowsMoves(puzzle_.model)) {
    if (auto graph = TryWholeSpace(StepsForAFirstTry())) return Conclude(std::move(*graph));
  }
  if (ShrinksVessels() && optimal_) {
    const std::optional<Effort> best = Solve(puzzle_.model, incumbent_);
    if (!best) return std::nullopt;
    ShrinkVessels(*best, puzzle_.model.pricing);
  } else if (ShrinksVessels()) {
    ShrinkVessels({model_.max_moves, model_.max_moves}, Pricing());
  }
  if (optimal_ || model_.max_moves != kUnbounded)
    return Conclude(Build(ScheduleForLargeSpace(), JobFor(shrunk_, model_.max_moves)).value());
  // A puzzle with no solution is far cheaper to solve than to build.
  if (!FewestMoves()) return std::nullopt;
  Graph graph = TryWholeSpace(kEndlessSteps).value();
  if (graph.size() == 0) throw OwnFault("the graph lacks a solution that a search found");
  return graph;
}

void GraphSource::InRounds(const std::function<void(const Graph&, int32_t)>& use) {
  const auto use_all = [&](const std::optional<Graph>& graph) {
    if (graph) use(*graph, 0);
  };
  if (optimal_) return use_all(Whole());
  if (IsDisprovedCheaply()) return;
  double tried_whole = StepsForAFirstTry();
  if (auto graph = TryWholeSpace(tried_whole)) return use_all(Conclude(std::move(*graph)));
  const std::optional<int64_t> fewest = FewestMoves();
  if (!fewest) return;
  // A solution as long as kFar needs a graph that is too large to build, and building it says so.
  const int64_t longest = std::max(*fewest, std::min<int64_t>(model_.max_moves, kFar));
  // Where the plan is very long, the states along it are already much of the whole space.
  const double along_the_plan = 4.0 * static_cast<double>(*fewest) * model_.MostMovesFromAState();
  if (tried_whole > 0 && along_the_plan > tried_whole) {
    tried_whole = along_the_plan;
    if (const auto whole = TryWholeSpace(tried_whole)) return use(*whole, 0);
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
    const Graph graph = Build(schedule, JobFor(shrunk_, most)).value();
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
    if (const auto rest = TryWholeSpace(tried_whole))
      return use(*rest, static_cast<int32_t>(least));
  }
}

}  // namespace decant
