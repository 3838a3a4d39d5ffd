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
  is_settled_ |= proof.has_value();
  // A shard keeps the proof, for `merge` to repeat.
  if (is_shard_) outcome_.status = Status::kPartial;
}

void GraphSource::Conclude(Graph whole) {
  if (whole.size() == 0)
    return Conclude(ProofBySearch(model_, whole.states_searched, whole.cut_by_bound));
  Conclude(std::nullopt);
  whole_.emplace(std::move(whole));
  is_settled_ = true;
}

bool GraphSource::IsDisprovedCheaply() {
  const std::optional<Proof> proof = options_.shortcuts ? FindCheapProof(model_) : std::nullopt;
  if (!proof) return false;
  outcome_.stats.strategy = "proof";
  Conclude(proof);
  return true;
}

GraphJob GraphSource::JobFor(const Relabeling& puzzle, int64_t max_moves, bool optimal) {
  return {puzzle,
          budget_,
          incumbent_,
          guides_,
          optimal,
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
  const auto build = [&] {
    return Build({{.strategy = Row("graph"), .budget = steps}},
                 JobFor(puzzle_, model_.max_moves, optimal_));
  };
  // With a budget it is only a short cut.
  return steps == kEndlessSteps ? build() : UnlessOutOfRoom(build);
}

Schedule GraphSource::ScheduleFor(const GraphJob& job) const {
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
  if (job.optimal || last_winner_.heuristic != Heuristic::kSums) guides_.Clear();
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
  if (fewest_moves_) return fewest_moves_;
  Model by_moves = puzzle_.model;
  by_moves.pricing = Pricing();
  Incumbent incumbent(by_moves, std::nullopt, budget_);
  incumbent.StandInFor(LeastPrice(model_));
  if (const std::optional<Effort> best = Solve(by_moves, incumbent)) fewest_moves_ = best->moves;
  return fewest_moves_;
}

bool GraphSource::IsSmall() {
  if (steps_tried_whole_ >= 0) return is_settled_;
  steps_tried_whole_ = StepsForAFirstTry();
  // A plain breadth-first search cannot tell which plans are the cheapest.
  if (!IsDisprovedCheaply() && (!optimal_ || CostFollowsMoves(puzzle_.model))) {
    if (auto graph = TryWholeSpace(steps_tried_whole_)) Conclude(std::move(*graph));
  }
  return is_settled_;
}

const Graph* GraphSource::Whole() {
  if (!IsSmall()) BuildInALargeSpace();
  return whole_ ? &*whole_ : nullptr;
}

void GraphSource::BuildInALargeSpace() {
  if (ShrinksVessels() && optimal_) {
    const std::optional<Effort> best = Solve(puzzle_.model, incumbent_);
    if (!best) return;
    ShrinkVessels(*best, puzzle_.model.pricing);
  } else if (ShrinksVessels()) {
    ShrinkVessels({model_.max_moves, model_.max_moves}, Pricing());
  }
  if (optimal_ || model_.max_moves != kUnbounded) {
    const GraphJob job = JobFor(shrunk_, model_.max_moves, optimal_);
    return Conclude(Build(ScheduleFor(job), job).value());
  }
  // A puzzle with no solution is far cheaper to solve than to build.
  if (!FewestMoves()) return;
  Graph graph = TryWholeSpace(kEndlessSteps).value();
  if (graph.size() == 0) throw OwnFault("the graph lacks a solution that a search found");
  Conclude(std::move(graph));
}

void GraphSource::InRounds(double wanted,
                           const std::function<bool(const Graph&, int32_t, bool)>& use) {
  // The optimal solutions are the first round, unless their cost is not their length.
  if (IsSmall() || (optimal_ && (wanted == kEverySolution || !CostFollowsMoves(puzzle_.model)))) {
    if (const Graph* graph = Whole()) use(*graph, 0, true);
    return;
  }
  const std::optional<int64_t> fewest = FewestMoves();
  if (!fewest) return;
  const auto try_whole = [&](double steps, int64_t least) {
    steps_tried_whole_ = steps;
    std::optional<Graph> graph = TryWholeSpace(steps);
    if (!graph) return false;
    if (graph->size() == 0) throw OwnFault("the graph lacks a solution that a search found");
    Conclude(std::move(*graph));
    use(*whole_, static_cast<int32_t>(least), true);
    return true;
  };
  // A solution as long as kFar needs a graph that is too large to build, and building it says so.
  const int64_t longest =
      optimal_ ? *fewest : std::max(*fewest, std::min<int64_t>(model_.max_moves, kFar));
  // Where the plan is very long, the states along it are already much of the whole space.
  const double along_the_plan = 4.0 * static_cast<double>(*fewest) * model_.MostMovesFromAState();
  if (steps_tried_whole_ > 0 && along_the_plan > steps_tried_whole_ && try_whole(along_the_plan, 0))
    return;
  Schedule schedule;
  int64_t scheduled_for = -1;  // The most moves.
  double steps = 0;
  double steps_before = 0;
  Vertex size_before = 0;
  for (int64_t least = *fewest, width = 1; least <= longest;) {
    const int64_t most = std::min(longest, least + width - 1);
    if (most > scheduled_for) {
      scheduled_for = ShrinksVessels() ? most + most / 4 + 2 : kUnbounded;
      if (ShrinksVessels()) ShrinkVessels({scheduled_for, scheduled_for}, Pricing());
      schedule = ScheduleFor(JobFor(shrunk_, model_.max_moves, /*optimal=*/false));
    }
    GraphJob job = JobFor(shrunk_, most, /*optimal=*/false);
    if (most <= *fewest + 1 && least == most) job.wanted = wanted;
    Graph graph = Build(schedule, job).value();
    if (graph.size() == 0) throw OwnFault("the graph lacks a solution that a search found");
    if (most == longest && job.wanted == kEverySolution) {
      Conclude(std::move(graph));
      use(*whole_, static_cast<int32_t>(least), true);
      return;
    }
    if (!use(graph, static_cast<int32_t>(least), false)) return;
    least = most + 1;
    Favour(last_winner_, schedule);
    // Rounds that each cost twice the last repeat little in all. A round's steps may hide its
    // growth behind tables that the round before it made, so the size of its graph counts too.
    if (steps_of_last_winner_ < 1.5 * steps_before && graph.size() < 1.5 * size_before) width *= 2;
    size_before = graph.size();
    steps_before = steps_of_last_winner_;
    // Once the rounds have cost enough, the whole space may be the cheaper way to the rest.
    steps += steps_before / 2;
    if (least <= longest && steps >= 2 * steps_tried_whole_ && try_whole(steps, least)) return;
  }
}

void GraphSource::Preview(const std::function<void(const Graph&, bool)>& look) {
  // Those are graphs without cycles, or chains of states, which are no harder to build than to
  // list.
  if (IsSmall() || optimal_ || ArithmeticApplies(puzzle_.model)) return;
  InRounds(kEverySolution, [&](const Graph& graph, int32_t least, bool is_whole) {
    // A graph that the memo takes may still be counted, however many solutions it has.
    if (!is_whole && graph.size() <= kMostMemoVertices) return true;
    look(graph, is_whole);
    // Cycles multiply the solutions, and they need two moves to spare.
    return least < fewest_moves_.value_or(0) + 2;
  });
}

}  // namespace decant
