// What every call takes and returns. Calls report faults in their result: they never print or exit,
// and throw only what a callback of yours throws. Separate calls may run at the same time.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace decant {

// The work of one search that `auto` ran.
struct StageStats {
  std::string strategy;  // With its heuristic if it has one, as in "astar:sums".
  uint64_t expanded = 0;
  uint64_t generated = 0;
  double seconds = 0;
  uint64_t steps = 0;  // The work by which searches take turns. One is about 20 ns.
};

// docs/strategies.md defines each counter.
struct Stats {
  std::string strategy;
  uint64_t expanded = 0;
  uint64_t generated = 0;
  uint64_t peak_bytes = 0;
  double seconds = 0;
  // Threads that the system would not start. The others did their work.
  int threads_refused = 0;
  // What the search has proved so far: no solution costs less.
  int64_t lower_bound = 0;
  // The cost of the best plan that Solve has found so far.
  std::optional<int64_t> upper_bound{};
  // In the order in which they began. It is filled in when the run ends.
  std::vector<StageStats> stages{};
  // About how much of a long list has been given, from 0 to 1, if that is known.
  std::optional<double> share_done{};
};

// The lower bound that guides a search. See docs/strategies.md.
enum class Heuristic { kAuto, kReceivers, kSums, kPotentials };

struct Options {
  std::string strategy = "auto";
  int threads = 0;            // 0: the cores that the process may use.
  double time_limit = 0;      // In seconds. 0: none.
  uint64_t memory_limit = 0;  // In bytes. 0: a safe share of what the process may use.
  // Whether to try cheap proofs, divide out the gcd and list through the lens, and whether `auto`
  // may merge equal jugs.
  bool shortcuts = true;
  // Set it from any thread or signal handler to stop with the reason "interrupted".
  const std::atomic<bool>* interrupt = nullptr;
  // Called a few times a second in a long run, from one thread at a time.
  std::function<void(const Stats&)> progress;
  Heuristic heuristic = Heuristic::kAuto;
  // Gets a message as soon as a list or a count is seen to have over a billion solutions.
  std::function<void(const std::string&)> warn{};
};

enum class Status {
  kSolved,
  kExplored,
  kPartial,     // One shard's part of the answer.
  kUnsolvable,  // Proved to have no solution.
  kLimit,       // Gave up. The reason is "time", "memory", "size" or "interrupted".
  kError,       // The reason is "input", "unsupported" or "internal".
};

struct Outcome {
  Status status = Status::kError;
  std::string reason;   // A fixed word, for kUnsolvable, kLimit and kError.
  std::string message;  // For people; its wording may change.
  Stats stats;
};

}  // namespace decant
