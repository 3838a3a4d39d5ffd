// Your own heuristic or strategy, and the comparison of strategies. docs/library.md has examples.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "decant/puzzle.h"
#include "decant/run.h"
#include "decant/search.h"

namespace decant {

struct Successor {
  State state;
  Move move;
  int64_t cost = 0;
};

// A puzzle as a graph. It leaves max_moves to the search. Copies share one puzzle.
class StateSpace {
 public:
  struct Data;
  explicit StateSpace(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  const State& start() const;
  // Whether it has an amount for each jug, and each fits. Any other is no goal, and has no moves.
  bool Holds(const State& state) const;
  bool IsGoal(const State& state) const;
  // In move order. Within Compare it counts an expansion, and at a limit throws an exception that
  // your strategy must let pass.
  std::vector<Successor> Successors(const State& state) const;

 private:
  std::shared_ptr<const Data> data_;
};

struct SpaceResult : Outcome {
  std::optional<StateSpace> space;  // Unless the puzzle is refused.
};

[[nodiscard]] SpaceResult MakeSpace(const Puzzle& puzzle);

struct HeuristicReport : Outcome {
  bool admissible = false;  // It is never above the least cost to a goal.
  bool consistent = false;  // It is 0 at goals, and no move lowers it by more than its cost.
  State state;              // Where it fails: the first if not admissible, else the second.
};

// Holds a heuristic to the exact costs from every reachable state. The message gives the figures.
[[nodiscard]] HeuristicReport CheckHeuristic(const Puzzle& puzzle, const CostEstimate& estimate,
                                             const Options& options = {});

enum class Job { kSolve, kAll, kCount, kExplore };

struct StrategyInfo {
  std::string name;
  std::string summary;
  std::vector<Job> jobs;
  bool optimal = true;
  bool for_comparison = false;   // A textbook method, which `auto` does not need.
  bool takes_heuristic = false;  // Whether Options::heuristic has an effect.
  bool takes_factor = false;     // Whether SolveOptions::within changes its search.
};

[[nodiscard]] std::vector<StrategyInfo> ListStrategies();

struct OwnStrategy {
  std::string name;
  // Returns a plan's states from the start on, or none if there is no solution.
  std::function<std::vector<State>(const StateSpace&)> solve;
  bool optimal = false;  // Whether its plans are held to the least cost.
};

// A strategy's name, such as "astar:sums:1.5" or "beam:1000", taken apart.
struct StrategyChoice {
  std::string strategy;
  std::string heuristic{};  // One of decant's or one of your own. Empty if the name gives none.
  std::optional<double> within{};
  int64_t width = 0;
};

enum class Shortcuts {
  kNone,
  kCommon,  // Those that every strategy can take: cheap proofs, the gcd and the lens.
  kAny,     // Whichever `auto` finds of use, such as merging equal jugs.
};

// One strategy's result. A plan of yours that breaks a rule is kError, with the reason "plan".
struct Trial : Outcome {
  bool IsFinished() const { return status != Status::kLimit && status != Status::kError; }

  std::string strategy;
  bool optimal = true;  // False for a plan that may not be the best.
  int64_t cost = 0;
  int64_t length = 0;
  std::string count;   // Of solutions, or of states explored.
  std::string digest;  // Of the solutions, the counts by length, or the layers.

  // The searches that really ran, each with its heuristic and factor, as in "astar:sums:1.5".
  std::vector<std::string> ran{};
  // Its name taken apart, with the options' factor if the name has none.
  StrategyChoice choice{};
  Shortcuts shortcuts = Shortcuts::kNone;
  int threads = 1;  // The most that it could use.
  // Whether its counters include backward steps under potentials. One such step can stand for
  // several moves and many states, so those counters do not compare with the others'.
  bool has_compound_steps = false;
};

// The limits apply to each strategy alone.
struct CompareOptions : Options {
  Job job = Job::kSolve;
  // By default, all that do the job. A name may go on with a heuristic ("astar:sums", or
  // "astar:own" for own_heuristic), a factor ("astar:1.5", "astar:sums:any") or a width
  // ("beam:1000").
  std::vector<std::string> strategies;
  OwnHeuristic own_heuristic;
  std::vector<OwnStrategy> own_strategies;  // Only for kSolve.
  bool optimal = false;
  bool by_length = false;
  std::function<void(const Trial&)> on_trial;
  std::optional<double> within;  // As in SolveOptions, for each strategy that names no factor.
  std::map<std::string, OwnHeuristic> named_heuristics;  // For "astar:NAME". In lower case.
};

struct CompareResult : Outcome {
  bool agree = false;  // A trial that hit a limit, or does not apply, agrees with any.
  std::vector<Trial> trials;
};

[[nodiscard]] CompareResult Compare(const Puzzle& puzzle, const CompareOptions& options = {});

}  // namespace decant
