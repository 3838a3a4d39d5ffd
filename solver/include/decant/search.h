// The four questions that decant answers about a puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decant/puzzle.h"
#include "decant/run.h"

namespace decant {

// A guess at the cost from a state to a goal. Less than 0 counts as 0.
using CostEstimate = std::function<int64_t(const State&)>;

// For `astar`, which `auto` then means, and `idastar`.
struct OwnHeuristic {
  CostEstimate estimate;
  bool admissible =
      false;  // Your word that it never guesses too high. Without it no plan is optimal.
};

// One step of a traced search. The frontier is the set of states that wait to be expanded. First
// `removed` and `state` leave it, which leaves `frontier` states, and then `added` join it.
struct Expansion {
  State state;
  State parent;           // Empty at the root.
  int64_t g = 0;          // The cost so far.
  int64_t h = 0;          // The heuristic; 0 if the strategy has none.
  uint64_t frontier = 0;  // How many others are waiting.
  std::vector<State> added{};
  std::vector<State> removed{};    // Dropped since the last step, without being expanded.
  std::optional<int64_t> limit{};  // The most that iddfs or idastar allows g + h in this iteration.
  bool restart = false;            // Whether this step begins an iteration after the first.
};

// For SolveOptions::within: any plan will do.
inline constexpr double kAnyFactor = std::numeric_limits<double>::infinity();

struct SolveOptions : Options {
  bool summary = false;  // Only the cost and length are wanted.
  OwnHeuristic own_heuristic;
  // Gets each expansion of bfs, dfs, iddfs, dijkstra, idastar or astar, which `auto` then means.
  // The search and its counters are the same as without it.
  std::function<void(const Expansion&)> trace;
  // Accepts any plan that is proved to cost at most this many times the optimum. At least 1.
  std::optional<double> within;
  // How many states `beam` keeps of each layer. 0: the width grows until the plan is good enough.
  int64_t width = 0;
};

// With kLimit, stats.upper_bound is set if a plan was found by then, and these fields describe it.
struct SolveResult : Outcome {
  bool optimal = false;  // Proved to be of least cost, then fewest moves.
  int64_t cost = 0;
  int64_t length = 0;
  State start;
  std::vector<Move> moves;
  std::optional<int64_t> lower_bound;  // With `within`: no solution costs less.
  // From Certify with kLimit: if the search had proved that there is no solution, its reason.
  std::string unsolvable{};
  // From Certify with `within`: the certificate's lower bound, if that is less than the search's.
  std::optional<int64_t> certified_bound{};
};

// Finds one plan, and replays it with independent code before returning it.
[[nodiscard]] SolveResult Solve(const Puzzle& puzzle, const SolveOptions& options = {});

// Solves, and gives `write` a proof of the answer for decant-check, a piece at a time. The proof is
// whole only if the status is kSolved or kUnsolvable. If only the proof reaches a limit, the result
// keeps what the search found, such as `optimal`. See docs/certificates.md.
[[nodiscard]] SolveResult Certify(const Puzzle& puzzle, const SolveOptions& options,
                                  const std::function<void(std::string_view)>& write);

struct ExploreResult : Outcome {
  uint64_t states = 0;
  std::vector<uint64_t> layers;  // How many states are first reached after 0, 1, 2... moves.
  State farthest{};              // A state of the last layer.
};

// Visits every reachable state, ignoring the goal.
[[nodiscard]] ExploreResult Explore(const Puzzle& puzzle, const Options& options = {});

struct TableResult : ExploreResult {
  // For each amount that some jug can hold, the least cost; by amount.
  std::vector<std::pair<int64_t, int64_t>> amounts;
  // The same for what the jugs can hold together.
  std::vector<std::pair<int64_t, int64_t>> totals{};
};

// Explores with `bfs`, and gives `visit` each state and its distance in moves, nearest first.
[[nodiscard]] TableResult Tabulate(const Puzzle& puzzle, const Options& options = {},
                                   const std::function<void(const State&, int64_t)>& visit = {});

// One of `count` disjoint parts of the solutions. `index` counts from 1.
struct Shard {
  int index = 1;
  int count = 1;
  int partition = 2;  // The only one. One shard's count may be negative.
};

enum class Order { kShortest, kAny };

struct ListOptions : Options {
  bool optimal = false;
  Order order = Order::kShortest;
  std::optional<uint64_t> limit;
  std::optional<Shard> shard;
  std::string skip;                // How many solutions to pass over, in decimal. Empty: none.
  bool longest = false;            // Only the solutions with the most moves.
  std::optional<uint64_t> sample;  // This many different solutions, drawn uniformly.
  uint64_t seed = 1;               // For the sample.
  // The solutions go to a file or a screen. So if there are over 10^10, and no limit on them or on
  // the time, it gives the first 100 and gives up.
  bool is_stored = false;
};

// Describes the solutions delivered, also where the run was cut short.
struct ListResult : Outcome {
  uint64_t count = 0;
  uint64_t digest = 0;
  bool complete = false;
};

// Gets a solution's states, valid during the call, and returns whether to go on. It is called from
// one thread at a time, which need not be the caller's.
using SolutionVisitor = std::function<bool(std::span<const State>)>;

// Visits every solution. Without a visitor it only counts and digests them, which is much faster.
// Then, with no limit on them or on the time, it gives up if there are over 10^15.
[[nodiscard]] ListResult List(const Puzzle& puzzle, const ListOptions& options = {},
                              const SolutionVisitor& visit = {});

enum class LineFormat { kText, kJson };

// The same solutions as the lines that `decant all` prints, many whole lines to a call.
[[nodiscard]] ListResult ListLines(const Puzzle& puzzle, const ListOptions& options,
                                   LineFormat format,
                                   const std::function<bool(std::string_view)>& write);

struct CountOptions : Options {
  bool optimal = false;
  bool by_length = false;
  std::optional<Shard> shard;
  bool estimate = false;
  uint64_t seed = 1;  // For an estimate, as is `samples`.
  int samples = 100;
};

// Counts are decimal strings, since they outgrow any built-in integer.
struct CountResult : Outcome {
  std::string count;
  bool exact = false;
  std::string standard_error;                              // For an estimate.
  std::vector<std::pair<int64_t, std::string>> by_length;  // Ascending; zeros left out.
  // False for an estimate that is probably far too low, whatever its error.
  bool reliable = true;
  bool has_lengths = false;  // Whether by_length was asked for.
  // With kLimit, what was known by then: about how many there are, such as "6.4e138", and the
  // length up to which by_length is exact.
  std::string estimate{};
  std::optional<int64_t> exact_up_to{};
};

// With no time limit, it gives up rather than visit over 10^15 solutions.
[[nodiscard]] CountResult Count(const Puzzle& puzzle, const CountOptions& options = {});

}  // namespace decant
