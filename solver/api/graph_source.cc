#include "api/graph_source.h"

#include <algorithm>

#include "api/auto.h"
#include "api/engine.h"
#include "api/forecasts.h"
#include "fmt/format.h"
#include "rules/traits.h"
#include "search/backward.h"
#include "state/goal_states.h"

namespace decant {
namespace {

// A millisecond or two, which is what a solve and a lens cost even on a small puzzle.
constexpr double kStepsForASmallSpace = 1 << 16;

// Measured on the coverage suite: a step of the predecessor graph costs about this many of the
// lens.
constexpr double kLensStepsPerPlainStep = 4;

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

std::optional<Graph> GraphSource::TryPlainly(double steps) {
  // With no shortcuts there is nothing else to try.
  const bool must = !options_.shortcuts && !strategy_.insists_on_the_lens;
  StepLimit patience(must ? kEndlessSteps : steps);
  try {
    return optimal_ ? BuildShortestGraph(JobWith(patience)) : BuildWholeGraph(JobWith(patience));
  } catch (const StepLimitReached&) {
    return std::nullopt;
  } catch (const Failure& failure) {
    if (must || !failure.IsOutOfMemory()) throw;
    return std::nullopt;
  }
}

Graph GraphSource::BuildThroughTheLens(int64_t max_moves) {
  if (!guide_) guide_.emplace(puzzle_.model, options_.heuristic, budget_);
  // The lens often needs no guide, so it gets as long as the tables of sums would take.
  return guide_->Lead(1, kEndlessSteps, [&](double steps) {
    StepLimit patience(steps);
    Graph graph = BuildLensGraph(JobWith(patience), *guide_, max_moves);
    steps_on_last_lens_ = patience.spent();
    return graph;
  });
}

Graph GraphSource::BuildCheapest() {
  const SolveJob job{.model = puzzle_.model, .budget = budget_, .heuristic = options_.heuristic};
  const bool can_meet = (options_.shortcuts || strategy_.insists_on_the_lens) &&
                        UnlessGoalsCanBeListed(job).empty() &&
                        ForecastBothEndsByCost(job).steps < ForecastAStar(job).steps;
  // Many goal states take longer to list than a lucky search takes to end.
  const bool meets_at_once =
      strategy_.insists_on_the_lens && CountGoalCandidates(puzzle_.model) <= kStepsForASmallSpace;
  Guide guide(puzzle_.model, options_.heuristic, budget_);
  try {
    const double bet = !can_meet ? kEndlessSteps : meets_at_once ? 0 : ForecastAStar(job).bet;
    return guide.Lead(kShareBeforeSums, bet, [&](double steps) {
      StepLimit patience(steps);
      return BuildCheapestGraph(JobWith(patience), guide);
    });
  } catch (const StepLimitReached&) {
    StepLimit endless;
    return BuildCheapestGraphFromBothEnds(JobWith(endless));
  }
}

std::optional<int64_t> GraphSource::FewestMoves() {
  Model by_moves = puzzle_.model;
  // Every move at the least price, so that the bounds which it reports hold for the puzzle.
  const int64_t price = LeastPrice(model_);
  by_moves.pricing = Pricing(Cost::kMoves, Prices{price, price, price});
  std::string unused;
  const SolveJob job{by_moves, budget_, /*needs_plan=*/false, options_.shortcuts,
                     options_.heuristic};

  const Finding found = RunMethod(FindStrategy("auto", Job::kSolve), &Strategy::solve, job, unused);
  Conclude(found.solved ? std::nullopt
                        : std::optional(ProofBySearch(model_, found.states, found.cut_by_bound)));
  if (!found.solved) return std::nullopt;
  const int64_t moves = found.effort_only ? found.effort_only->moves : std::ssize(found.moves);
  budget_.RaiseLowerBound(moves * price);
  return moves;
}

std::optional<Graph> GraphSource::Whole() {
  if (IsDisprovedCheaply()) return std::nullopt;
  if (options_.heuristic == Heuristic::kPotentials &&
      UnlessPotentialsApply(puzzle_.model).empty()) {
    StepLimit endless;
    if (optimal_) return Conclude(BuildOptimalGraphByPotentials(JobWith(endless)));
    if (model_.max_moves != kUnbounded)
      return Conclude(BuildBoundedGraphByPotentials(JobWith(endless), model_.max_moves));
  }
  if (optimal_ && !CostFollowsMoves(puzzle_.model)) return Conclude(BuildCheapest());
  if (auto graph = TryPlainly(strategy_.insists_on_the_lens ? 0 : kStepsForASmallSpace))
    return Conclude(std::move(*graph));
  if (!optimal_ && model_.max_moves != kUnbounded)
    return Conclude(BuildThroughTheLens(model_.max_moves));
  // A puzzle with no solution is far cheaper to solve than to build.
  const std::optional<int64_t> fewest = FewestMoves();
  if (!fewest) return std::nullopt;
  StepLimit endless;
  Graph graph = optimal_ ? BuildThroughTheLens(*fewest) : BuildWholeGraph(JobWith(endless));
  if (graph.size() == 0) throw OwnFault("the graph lacks a solution that a search found");
  return graph;
}

void GraphSource::InRounds(const std::function<void(const Graph&, int32_t)>& use) {
  const auto use_all = [&](const std::optional<Graph>& graph) {
    if (graph) use(*graph, 0);
  };
  if (optimal_) return use_all(Whole());
  if (IsDisprovedCheaply()) return;
  double tried_plainly = strategy_.insists_on_the_lens ? 0 : kStepsForASmallSpace;
  if (auto graph = TryPlainly(tried_plainly)) return use_all(Conclude(std::move(*graph)));
  const std::optional<int64_t> fewest = FewestMoves();
  if (!fewest) return;
  // A solution as long as kFar needs a graph that is too large to build, and building it says so.
  const int64_t longest = std::max(*fewest, std::min<int64_t>(model_.max_moves, kFar));
  double steps = 0;
  for (int64_t least = *fewest, width = 1; least <= longest;) {
    const int64_t most = std::min(longest, least + width - 1);
    const double steps_before = steps_on_last_lens_;
    const Graph graph = BuildThroughTheLens(most);
    if (graph.size() == 0) throw OwnFault("the lens lacks a solution that a search found");
    use(graph, static_cast<int32_t>(least));
    least = most + 1;
    // Rounds that each cost twice the last repeat little in all.
    if (steps_on_last_lens_ < 1.5 * steps_before) width *= 2;
    steps += steps_on_last_lens_ / kLensStepsPerPlainStep;
    if (least > longest || steps < 2 * tried_plainly) continue;
    if (const auto whole = TryPlainly(tried_plainly = steps))
      return use(*whole, static_cast<int32_t>(least));
  }
}

}  // namespace decant
