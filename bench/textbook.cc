#include "textbook.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "base/digest.h"
#include "base/failure.h"
#include "base/text.h"

namespace decant::bench {
namespace {

using Layers = std::vector<uint64_t>;

// Counts a run's work, and throws at its limits.
class WorkCounter {
 public:
  WorkCounter(Stats& stats, double time_limit) : stats_(stats), time_limit_(time_limit) {}

  void Expanded() {
    if (++stats_.expanded % 1024 == 0 && time_limit_ > 0 && Seconds() > time_limit_)
      throw Failure(Status::kLimit, "time", "out of time");
  }
  void Generated() { ++stats_.generated; }
  void Stored(size_t bytes) {
    constexpr uint64_t kMostBytes = uint64_t{2} << 30;
    if ((stats_.peak_bytes += bytes) > kMostBytes)
      throw Failure(Status::kLimit, "memory", "out of memory");
  }

  double Seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

 private:
  Stats& stats_;
  const double time_limit_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

// What std::unordered_map spends on an entry beyond its key and value: a link and a bucket.
constexpr size_t kBytesAnEntry = 2 * sizeof(void*);

// Calls visit(move) for each move that shifts some water. held(jug) is the amount in a jug.
void ForEachPlainMove(const Puzzle& puzzle, const auto& held, const auto& visit) {
  const auto offer = [&](int from, int to, int64_t amount) {
    if (amount > 0) visit(Move{from, to, amount});
  };
  const int jugs = static_cast<int>(puzzle.capacities.size());
  for (int from = 0; from < jugs && puzzle.moves.pour; ++from) {
    for (int to = 0; to < jugs; ++to) {
      if (to != from) offer(from, to, std::min(held(from), puzzle.capacities[to] - held(to)));
    }
  }
  for (int jug = 0; jug < jugs && puzzle.moves.fill; ++jug)
    offer(kOutside, jug, puzzle.capacities[jug] - held(jug));
  for (int jug = 0; jug < jugs && puzzle.moves.empty; ++jug) offer(jug, kOutside, held(jug));
}

struct HashState {
  size_t operator()(const State& state) const { return StateHash(state); }
};

class Textbook {
 public:
  Textbook(const Puzzle& puzzle, const StateSpace& space, Job job, WorkCounter& work)
      : puzzle_(puzzle),
        space_(space),
        job_(job),
        max_moves_(puzzle.max_moves.value_or(INT64_MAX)),
        work_(work) {}

  // For `solve` it ends with the layer of the first goal.
  Layers Search() {
    Layers layers;
    predecessors_[space_.start()];
    for (std::vector<State> layer{space_.start()}; !layer.empty();) {
      layers.push_back(layer.size());
      for (const State& state : std::exchange(layer, {})) {
        if (job_ != Job::kExplore && space_.IsGoal(state)) {
          goals_.push_back(state);
          if (job_ == Job::kSolve) return layers;
        } else if (std::ssize(layers) <= max_moves_) {
          Expand(state, layer);
        }
      }
    }
    return layers;
  }

  bool HasFoundGoal() const { return !goals_.empty(); }

  Tally List() {
    constexpr size_t kDeepestRecursion = 10'000;
    if (predecessors_.size() > kDeepestRecursion)
      throw Unsupported("the textbook walk would recurse too deeply");
    for (const State& goal : goals_) WalkBack(goal, 0);
    return tally_;
  }

 private:
  void Expand(const State& state, std::vector<State>& layer) {
    const size_t state_bytes = sizeof(State) + state.size() * sizeof(int64_t);
    const auto held = [&](int jug) { return state[jug]; };
    ForEachPlainMove(puzzle_, held, [&](const Move& move) {
      State next = state;
      if (move.from != kOutside) next[move.from] -= move.amount;
      if (move.to != kOutside) next[move.to] += move.amount;
      const auto [entry, is_new] = predecessors_.try_emplace(next);
      if (is_new) {
        layer.push_back(next);
        work_.Stored(kBytesAnEntry + state_bytes + sizeof(std::vector<State>));
      }
      if (job_ == Job::kAll || job_ == Job::kCount) {
        entry->second.push_back(state);
        work_.Stored(state_bytes);
      }
      work_.Generated();
    });
    work_.Expanded();
  }

  // NOLINTNEXTLINE(misc-no-recursion): it is the textbook way.
  void WalkBack(const State& state, uint64_t sum) {
    work_.Generated();
    if (std::ssize(track_) > max_moves_ || std::ranges::find(track_, state) != track_.end()) return;
    if (state == space_.start()) return tally_.AddSolution(sum);
    work_.Expanded();
    track_.push_back(state);
    for (const State& before : predecessors_.at(state))
      WalkBack(before, sum + StepHash(StateHash(before), StateHash(state)));
    track_.pop_back();
  }

  const Puzzle& puzzle_;
  const StateSpace& space_;
  const Job job_;
  const int64_t max_moves_;
  WorkCounter& work_;
  std::unordered_map<State, std::vector<State>, HashState> predecessors_;
  std::vector<State> goals_;
  std::vector<State> track_;
  Tally tally_;
};

Layers SearchPacked(const Puzzle& puzzle, const State& start, WorkCounter& work) {
  std::vector<int> shifts{0};
  uint64_t root = 0;
  for (size_t jug = 0; jug < start.size(); ++jug) {
    const auto bits = std::bit_width(static_cast<uint64_t>(puzzle.capacities[jug]));
    shifts.push_back(shifts[jug] + static_cast<int>(bits));
    if (shifts.back() >= 64) throw Unsupported("a state does not fit in one word");
    root |= static_cast<uint64_t>(start[jug]) << shifts[jug];
  }
  std::unordered_map<uint64_t, uint64_t> parents{{root, root}};
  Layers layers;
  for (std::vector<uint64_t> layer{root};
       !layer.empty() && std::ssize(layers) <= puzzle.max_moves.value_or(INT64_MAX);) {
    layers.push_back(layer.size());
    for (const uint64_t key : std::exchange(layer, {})) {
      const auto held = [&](int jug) {
        return static_cast<int64_t>((key & ((uint64_t{1} << shifts[jug + 1]) - 1)) >> shifts[jug]);
      };
      ForEachPlainMove(puzzle, held, [&](const Move& move) {
        const auto water_in = [&](int jug) {
          return jug == kOutside ? 0 : static_cast<uint64_t>(move.amount) << shifts[jug];
        };
        const uint64_t next = key - water_in(move.from) + water_in(move.to);
        if (parents.try_emplace(next, key).second) {
          layer.push_back(next);
          work.Stored(kBytesAnEntry + 2 * sizeof(key));
        }
        work.Generated();
      });
      work.Expanded();
    }
  }
  return layers;
}

// As Compare describes them.
void DescribeLayers(const Layers& layers, Trial& trial) {
  trial.status = Status::kExplored;
  trial.count = std::to_string(std::reduce(layers.begin(), layers.end()));
  trial.digest = FormatDigest(StateHash(layers));
}

// Calls search(space, work, trial), which gives the trial its answer.
Trial RunBaseline(const Puzzle& puzzle, const CompareOptions& options, const auto& search) {
  Trial trial;
  WorkCounter work(trial.stats, options.time_limit);
  try {
    if (!puzzle.deny.empty() || !puzzle.forbid.empty() ||
        std::ranges::count(puzzle.capacities, kInfinite) > 0)
      throw Unsupported("the textbook program knows only the plain rules");
    const SpaceResult made = MakeSpace(puzzle);
    if (!made.space) throw Unsupported(made.message);
    search(*made.space, work, trial);
  } catch (const Failure& failure) {
    failure.Describe(trial);
  }
  trial.stats.seconds = work.Seconds();
  return trial;
}

}  // namespace

Trial RunTextbook(const Puzzle& puzzle, const CompareOptions& options) {
  return RunBaseline(
      puzzle, options, [&](const StateSpace& space, WorkCounter& work, Trial& trial) {
        const Job job = options.job;
        const bool counts_moves =
            puzzle.cost == Cost::kMoves && puzzle.prices.value_or(Prices()) == Prices();
        if (options.optimal || options.by_length || (job == Job::kSolve && !counts_moves))
          throw Unsupported("the textbook program only counts moves, and all solutions");
        Textbook textbook(puzzle, space, job, work);
        const Layers layers = textbook.Search();
        if (job == Job::kExplore) return DescribeLayers(layers, trial);
        trial.status = textbook.HasFoundGoal() ? Status::kSolved : Status::kUnsolvable;
        if (job == Job::kSolve) {
          trial.cost = trial.length = textbook.HasFoundGoal() ? std::ssize(layers) - 1 : 0;
          return;
        }
        const Tally tally = textbook.List();
        trial.count = std::to_string(tally.count);
        if (job == Job::kAll) trial.digest = FormatDigest(tally.digest);
      });
}

Trial ExploreWithPackedKeys(const Puzzle& puzzle, const CompareOptions& options) {
  return RunBaseline(puzzle, options,
                     [&](const StateSpace& space, WorkCounter& work, Trial& trial) {
                       DescribeLayers(SearchPacked(puzzle, space.start(), work), trial);
                     });
}

}  // namespace decant::bench
