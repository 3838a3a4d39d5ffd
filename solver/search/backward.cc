#include "search/backward.h"

#include <numeric>

#include "base/failure.h"
#include "graph/arcs.h"
#include "rules/traits.h"
#include "search/backward_solver.h"

namespace decant {
namespace {

// What the searches of one puzzle share.
struct BackwardSetting {
  BackwardSetting(const Model& model, bool by_moves, int reservoir, StepLimit& steps,
                  Budget& budget)
      : puzzle(model, by_moves, reservoir), tuner(puzzle.model(), steps, budget) {}

  BackwardPuzzle puzzle;
  PotentialsTuner tuner;
};

// Walks forward from the start, over the states that have labels. A vertex is a label, and
// is_arc(label, depth, effort, next) says whether a move of that effort leads from one to the next.
template <class IsArc>
Graph GraphOfBackwardLabels(const GraphJob& job, const BackwardPuzzle& puzzle,
                            const BackwardSearch& search, int64_t max_moves, const IsArc& is_arc) {
  constexpr Vertex kNoVertex = UINT32_MAX;
  const BackwardLabels& labels = search.labels();
  const Space<absl::uint128> space(job.puzzle.model);
  const auto for_each_label = [&](absl::uint128 key, const auto& visit) {
    labels.ForEachOfState(search.moves().LabelOf(puzzle.FromOriginal(space.Unpack(key))), visit);
  };
  struct Visit {
    absl::uint128 key;
    uint32_t label;
    int32_t depth;
  };
  Vector<Visit> visits(&job.budget);
  Vector<Vertex> vertex_of(labels.size(), kNoVertex, &job.budget);
  ArcLists lists(job.budget);
  for_each_label(space.start(), [&](uint32_t label) {
    if (visits.empty()) visits.push_back({space.start(), label, 0});
    if (labels[label].effort() < labels[visits[0].label].effort()) visits[0].label = label;
  });
  lists.last_incoming.push_back(kNoArc);
  if (!visits.empty()) vertex_of[visits[0].label] = kStart;
  Meter meter(job.budget);
  for (Vertex vertex = 0; vertex < visits.size(); ++vertex, meter.Expanded()) {
    const Visit visit = visits[vertex];
    if (space.IsGoal(visit.key)) {
      lists.goals.push_back(vertex);
      continue;
    }
    CheckNumbering(visits.size(), lists.arcs.size());
    job.steps.Spend(job.puzzle.model.MostMovesFromAState());
    space.ForEachMove(visit.key, [&](absl::uint128 next, const Move& move) {
      const Effort effort = puzzle.FromOriginal(job.puzzle.model.pricing.EffortOf(move));
      for_each_label(next, [&](uint32_t label) {
        if (!is_arc(labels[visit.label], visit.depth, effort, labels[label])) return;
        if (vertex_of[label] == kNoVertex) {
          vertex_of[label] = static_cast<Vertex>(visits.size());
          visits.push_back({next, label, visit.depth + 1});
          lists.last_incoming.push_back(kNoArc);
        }
        uint32_t& last = lists.last_incoming[vertex_of[label]];
        MakeRoom(lists.arcs, 1, job.budget);
        lists.arcs.push_back({vertex, vertex_of[label], last});
        last = static_cast<uint32_t>(lists.arcs.size() - 1);
      });
    });
  }
  const auto amounts_of = [&](Vertex vertex) {
    return job.puzzle.Restore(space.Unpack(visits[vertex].key));
  };
  Graph graph = Compact(job.puzzle.original_jugs, max_moves, lists, amounts_of, job.budget);
  graph.states_searched = std::max<uint64_t>(labels.size(), 1);
  return graph;
}

// Gives a label to every state of every wanted plan.
void LabelEveryState(BackwardSearch& search, PotentialsTuner& tuner, const WantedPlans& wanted,
                     StepLimit& steps) {
  TuningShare tuning(tuner, steps);
  for (search.Begin(wanted); !search.HasEnded(); search.Advance(wanted))
    tuning.Offer(search.moves(), search.labels());
}

}  // namespace

std::string_view UnlessPotentialsApply(const Model& model) {
  if (model.may_overflow) return "takes no inf jug whose water has no bound";
  const int reservoir = FindReservoir(model);
  const int64_t room = std::reduce(model.capacities.begin(), model.capacities.end()) -
                       (reservoir == kOutside ? 0 : model.capacities[reservoir]);
  return room > kMostRoomForPotentials ? "takes only jugs that hold at most 65536 together" : "";
}

Finding SolveByPotentials(const SolveJob& job) {
  BackwardSetting setting(job.model, CostFollowsMoves(job.model), FindReservoir(job.model),
                          job.steps, job.budget);
  return BackwardSolver(setting.puzzle, setting.tuner, *job.incumbent, job.steps, job.budget)
      .Solve();
}

Finding SolveByBeam(const SolveJob& job) {
  BackwardSetting setting(job.model, CostFollowsMoves(job.model), FindReservoir(job.model),
                          job.steps, job.budget);
  return BackwardSolver(setting.puzzle, setting.tuner, *job.incumbent, job.steps, job.budget)
      .SolveByBeam(job.width);
}

Graph BuildOptimalGraphByPotentials(const GraphJob& job) {
  const Model& model = job.puzzle.model;
  BackwardSetting setting(model, CostFollowsMoves(model), FindReservoir(model), job.steps,
                          job.budget);
  const BackwardPuzzle& puzzle = setting.puzzle;
  Incumbent incumbent(model, std::nullopt, job.budget);
  const Finding finding =
      BackwardSolver(puzzle, setting.tuner, incumbent, job.steps, job.budget).Solve();
  if (!finding.solved) {
    Graph empty(job.budget);
    empty.states_searched = finding.states;
    empty.cut_by_bound = finding.cut_by_bound;
    return empty;
  }
  const Effort best = puzzle.FromOriginal(incumbent.effort());
  BackwardSearch search(puzzle, setting.tuner.potentials(), Steps::kSingleMoves, job.steps,
                        job.budget);
  LabelEveryState(search, setting.tuner,
                  {puzzle.by_moves(), best.cost, best + puzzle.FromOriginal(Effort{0, 1})},
                  job.steps);
  Graph graph = GraphOfBackwardLabels(
      job, puzzle, search, model.max_moves,
      [](const BackwardLabel& label, int32_t /*depth*/, Effort effort, const BackwardLabel& next) {
        return next.effort() + effort == label.effort();
      });
  if (graph.size() == 0 || graph.to_goal[kStart] != best.moves)
    throw OwnFault("the graph lacks a solution that a search found");
  graph.max_moves = graph.to_goal[kStart];
  return graph;
}

Graph BuildBoundedGraphByPotentials(const GraphJob& job, int64_t max_moves) {
  const Model& model = job.puzzle.model;
  BackwardSetting setting(model, /*by_moves=*/true, FindReservoir(model), job.steps, job.budget);
  BackwardSearch search(setting.puzzle, setting.tuner.potentials(), Steps::kSingleMoves, job.steps,
                        job.budget);
  LabelEveryState(search, setting.tuner, {.by_moves = true, .limit = max_moves}, job.steps);
  Graph graph = GraphOfBackwardLabels(
      job, setting.puzzle, search, max_moves,
      [&](const BackwardLabel& /*label*/, int32_t depth, Effort /*effort*/,
          const BackwardLabel& next) { return int64_t{depth} + 1 + next.moves <= max_moves; });
  graph.cut_by_bound = true;
  return graph;
}

Potentials FindPotentials(const Model& model, int64_t bound, StepLimit& steps, Budget& budget) {
  BackwardSetting setting(model, /*by_moves=*/model.pricing.IsMoves(), kOutside, steps, budget);
  Incumbent incumbent(model, std::nullopt, budget);
  BackwardSolver(setting.puzzle, setting.tuner, incumbent, steps, budget).ProveAtLeast(bound);
  return std::move(setting.tuner).TakePotentials();
}

}  // namespace decant
