#include "search/potentials/engine.h"

#include <numeric>
#include <optional>
#include <utility>

#include "base/failure.h"
#include "rules/traits.h"
#include "search/potentials/backward_solver.h"

namespace decant {
namespace {

// Refuses a puzzle that potentials do not take, and pays for its targets, of which each alternative
// of the goal has up to a few hundred.
const Model& CheckedForPotentials(const Model& model, Budget& budget) {
  constexpr double kStepsPerTarget = 10;
  constexpr double kBytesPerTarget = 300;
  double targets = 0;
  for (const Goal::Kind& kind : model.goal.alternatives()) {
    const auto more = static_cast<double>(Goal(kind).Cover(model.capacities).size());
    budget.Spend(kStepsPerTarget * more);
    budget.Require(kBytesPerTarget * (targets += more));
  }
  if (const std::string_view why = UnlessPotentialsApply(model); !why.empty())
    throw Unsupported("the heuristic potentials " + std::string(why));
  return model;
}

// A puzzle, its tables, and the solver that uses them.
struct BackwardEngine {
  BackwardEngine(const Model& model, bool by_moves, int reservoir, Incumbent& incumbent,
                 Budget& budget)
      : puzzle(CheckedForPotentials(model, budget), by_moves, reservoir),
        tuner(puzzle.model(), budget),
        solver(std::in_place, puzzle, tuner, incumbent, budget) {}

  BackwardPuzzle puzzle;
  PotentialsTuner tuner;
  std::optional<BackwardSolver> solver;
};

// Where moves are cheap or free, the bound on cost says little about how far off the start is, and
// a beam may wander. So while there is no plan, a search by moves gets half of the time.
Finding RunEngine(BackwardEngine& engine, const Model& model, Incumbent& incumbent,
                  Budget& budget) {
  constexpr double kStepsBeforeHelp = 500'000;
  const double began = budget.steps_spent() + kStepsBeforeHelp + engine.tuner.StepsToImprove();
  std::optional<BackwardEngine> by_moves;
  double steps_by_moves = 0;
  while (!engine.solver->IsFinished()) {
    const double before = budget.steps_spent();
    if (incumbent.effort() != kEndless) by_moves.reset();
    if (engine.puzzle.by_moves() || incumbent.effort() != kEndless ||
        2 * steps_by_moves >= before - began) {
      engine.solver->Advance(incumbent.within());
      continue;
    }
    if (!by_moves)
      by_moves.emplace(model, /*by_moves=*/true, FindReservoir(model), incumbent, budget);
    by_moves->solver->Advance(kAnyFactor);
    if (by_moves->solver->IsFinished() && incumbent.effort() == kEndless)
      return by_moves->solver->Conclude();
    steps_by_moves += budget.steps_spent() - before;
  }
  return engine.solver->Conclude();
}

Graph BuildOptimalGraph(const GraphJob& job) {
  const Model& model = job.model();
  Incumbent& incumbent = job.incumbent;
  BackwardEngine engine(model, CostFollowsMoves(model), FindReservoir(model), incumbent,
                        job.budget);
  const Finding finding = RunEngine(engine, model, incumbent, job.budget);
  if (!finding.solved) return Graph::None(finding.states, finding.cut_by_bound, job.budget);
  engine.solver.reset();
  const Effort best = engine.puzzle.FromOriginal(incumbent.effort());
  Graph graph = BuildGraphFromBackwardLabels(job, engine.puzzle, engine.tuner, best);
  if (graph.size() == 0 || graph.to_goal[kStart] != best.moves)
    throw OwnFault("the graph lacks a solution that a search found");
  return graph;
}

}  // namespace

std::string_view UnlessPotentialsApply(const Model& model) {
  if (model.may_overflow) return "takes no inf jug whose water has no bound";
  if (RatesOf(model).most.per_unit > kDearestUnitForPotentials)
    return "takes no price above 1000000000 for the unit that divides all the jugs";
  const int reservoir = FindReservoir(model);
  const int64_t room = std::reduce(model.capacities.begin(), model.capacities.end()) -
                       (reservoir == kOutside ? 0 : model.capacities[reservoir]);
  return room > kMostRoomForPotentials ? "takes only jugs that hold at most 65536 together" : "";
}

Finding SolveByPotentials(const SolveJob& job) {
  BackwardEngine engine(job.model, CostFollowsMoves(job.model), FindReservoir(job.model),
                        job.incumbent, job.budget);
  return RunEngine(engine, job.model, job.incumbent, job.budget);
}

Finding SolveByBeam(const SolveJob& job) {
  BackwardEngine engine(job.model, CostFollowsMoves(job.model), FindReservoir(job.model),
                        job.incumbent, job.budget);
  while (!engine.solver->IsFinished()) engine.solver->AdvanceBeamAlone(job.width);
  return engine.solver->Conclude();
}

Graph BuildGraphByPotentials(const GraphJob& job) {
  if (job.optimal) return BuildOptimalGraph(job);
  const Model& model = CheckedForPotentials(job.model(), job.budget);
  return BuildBoundedGraph(job, BackwardPuzzle(model, /*by_moves=*/true, FindReservoir(model)));
}

Potentials FindPotentials(const Model& model, int64_t bound, Budget& budget) {
  Incumbent incumbent(model, std::nullopt, budget);
  BackwardEngine engine(model, model.pricing.IsMoves(), kOutside, incumbent, budget);
  while (!engine.solver->IsFinished() && engine.solver->least_cost() < bound)
    engine.solver->Advance(std::nullopt);
  return std::move(engine.tuner).TakePotentials();
}

}  // namespace decant
