#include "paths/list/walkers/pruned_walker.h"

#include <algorithm>
#include <utility>

#include "paths/estimate/estimate.h"

namespace decant {
namespace {

constexpr int32_t kOnPath = kFar + 1;

// Measuring is put off until the walk has wasted as much time as measuring would take. One step of
// the walk costs about as much as following eight arcs.
uint64_t StepsWorth(uint64_t arcs) { return 32 + arcs / 8; }

}  // namespace

PrunedWalker::PrunedWalker(const Graph& graph, const Tails* tails, Budget& budget)
    : graph_(graph),
      tails_(tails),
      meter_(budget),
      distance_(graph.to_goal, &budget),
      path_(graph.max_moves + 1, &budget),
      frames_(graph.max_moves + 1, &budget),
      queue_(&budget),
      free_tails_(tails, meter_),
      steps_worth_measuring_(StepsWorth(graph.successors.vertices.size())) {}

[[gnu::always_inline]] inline void PrunedWalker::Push(size_t position, Vertex vertex,
                                                      uint64_t sum) {
  const auto& offsets = graph_.successors.offsets;
  path_[position] = vertex;
  frames_[position] = {offsets[vertex], offsets[vertex + 1], distance_[vertex], sum};
  distance_[vertex] = kOnPath;
  meter_.Generated(offsets[vertex + 1] - offsets[vertex]);
  meter_.Expanded();
}

inline void PrunedWalker::Pop(size_t position) {
  if (position < blocked_) return Unblock(position);
  distance_[path_[position]] = frames_[position].distance;
}

// Calls at_goal for each solution, and at_tails for each path whose remaining moves the tails
// cover; that returns whether it found a solution. Both get the path, how many of its vertices the
// sink already has (which they update), and its sum of steps if kSums is set.
template <bool kSums, class AtGoal, class AtTails>
void PrunedWalker::Search(Path prefix, const int32_t& most, const AtGoal& at_goal,
                          const AtTails& at_tails) {
  size_t size = 0;
  for (const Vertex vertex : prefix) Push(size++, vertex, 0);
  if (kSums) frames_[size - 1].sum = SumOfSteps(graph_, prefix);
  const Vertex* const targets = graph_.successors.vertices.data();
  const int32_t* const distance = distance_.data();
  const int32_t longest_tail = tails_ == nullptr ? 0 : tails_->longest();
  size_t unchanged = 0;
  uint64_t wasted = 0;
  while (size >= prefix.size()) {
    Frame& top = frames_[size - 1];
    const int32_t left = most - static_cast<int32_t>(size);
    uint32_t arc = top.next_arc;
    while (arc < top.end_arc && distance[targets[arc]] > left) ++arc;
    if (arc == top.end_arc) {
      Pop(--size);
      unchanged = std::min(unchanged, size);
      if (wasted > steps_worth_measuring_ && size >= prefix.size()) {
        Remeasure(size);
        wasted = 0;
      }
      continue;
    }
    top.next_arc = arc + 1;
    const Vertex next = targets[arc];
    const uint64_t sum = kSums ? top.sum + graph_.Step(path_[size - 1], next) : 0;
    if (distance[next] != 0 && left > longest_tail) {
      Push(size++, next, sum);
      ++wasted;
      continue;
    }
    path_[size] = next;
    const std::span<Vertex> path = std::span(path_).first(size + 1);
    if (distance[next] == 0) {
      at_goal(path, unchanged, sum);
      wasted = 0;
    } else if (at_tails(path, unchanged, sum)) {
      wasted = 0;
    }
    unchanged = std::min(unchanged, size);
  }
  while (size > 0) Pop(--size);
}

void PrunedWalker::Walk(Path prefix, const Lengths& lengths, PathSink& sink) {
  const auto at_goal = [&](Path path, size_t& unchanged, uint64_t) {
    if (MovesOf(path) >= lengths.least) sink.Add(path, std::exchange(unchanged, path.size()));
  };
  // An Encoder can copy a tail's text whole.
  auto* const encoder =
      tails_ != nullptr && tails_->text() != nullptr ? dynamic_cast<Encoder*>(&sink) : nullptr;
  const auto at_tails = [&](std::span<Vertex> head, size_t& unchanged, uint64_t) {
    free_tails_.Find(head, lengths);
    if (encoder == nullptr) {
      return free_tails_.ForEach([&](uint32_t tail) {
        Vertex* end = head.data() + head.size();
        tails_->ForEachVertex(tail, [&](Vertex vertex) { *end++ = vertex; });
        sink.Add({head.data(), end}, std::exchange(unchanged, head.size()));
      });
    }
    chosen_tails_.clear();
    if (!free_tails_.ForEach([&](uint32_t tail) { chosen_tails_.push_back(tail); })) return false;
    encoder->AddEach(head, std::exchange(unchanged, head.size()), chosen_tails_, *tails_->text(),
                     tails_->sums());
    return true;
  };
  Search<false>(prefix, lengths.most, at_goal, at_tails);
}

void PrunedWalker::Sum(const Graph& /*graph*/, Path prefix, const Lengths& lengths, Tally& tally) {
  const auto at_goal = [&, least = lengths.least](Path path, size_t, uint64_t sum) {
    if (MovesOf(path) >= least) tally.AddSolution(sum);
  };
  const auto at_tails = [&](Path head, size_t, uint64_t sum) {
    free_tails_.Find(head, lengths);
    const uint64_t* const sums = tails_->sums();
    Tally joined;
    free_tails_.ForEach([&](uint32_t tail) { joined.AddSolution(sum + sums[tail]); });
    tally.Add(joined);
    return joined.count > 0;
  };
  Search<true>(prefix, lengths.most, at_goal, at_tails);
}

void PrunedWalker::Count(Path prefix, Lengths lengths, std::span<uint64_t> by_length) {
  const auto last = static_cast<int32_t>(by_length.size()) - 1;
  const auto at_goal = [&](Path path, size_t, uint64_t) {
    if (lengths.Has(MovesOf(path))) ++by_length[std::min(MovesOf(path), last)];
  };
  const auto at_tails = [&](Path head, size_t, uint64_t) {
    free_tails_.Find(head, lengths);
    // Each entry gets the growth of the running total.
    uint64_t total = 0;
    for (int32_t length = std::min(MovesOf(head) + 1, last); length <= last; ++length) {
      const int32_t most = length == last ? lengths.most : length;
      const uint64_t before = std::exchange(total, free_tails_.CountUpTo(most));
      by_length[length] += total - before;
    }
    return total > 0;
  };
  Search<false>(prefix, lengths.most, at_goal, at_tails);
}

void PrunedWalker::Remeasure(size_t path_size) {
  for (int32_t& distance : distance_) distance = distance == kOnPath ? kOnPath : kFar;
  for (const Vertex goal : graph_.goals) distance_[goal] = 0;
  queue_.assign(graph_.goals.begin(), graph_.goals.end());
  steps_worth_measuring_ = StepsWorth(Spread() + graph_.size() / 4);
  blocked_ = path_size;
  lowering_ = 0;
}

void PrunedWalker::Unblock(size_t position) {
  const Vertex vertex = path_[position];
  int32_t distance = kFar;
  for (const Vertex next : graph_.successors[vertex])
    distance = std::min(distance, distance_[next] + 1);
  distance_[vertex] = distance;
  queue_.assign(1, vertex);
  lowering_ += Spread();
  blocked_ = position;
  if (lowering_ <= graph_.successors.vertices.size()) return;
  // In a long chain of states, each step back can lower every distance. Going back to the graph's
  // own distances, which block nothing, is then cheaper.
  std::ranges::copy(graph_.to_goal, distance_.begin());
  for (size_t earlier = 0; earlier < position; ++earlier) {
    frames_[earlier].distance = std::exchange(distance_[path_[earlier]], kOnPath);
  }
  blocked_ = 0;
  steps_worth_measuring_ = StepsWorth(graph_.successors.vertices.size());
}

// Lowers distances backward from the queue, whose vertices are equally far. Returns the work done.
uint64_t PrunedWalker::Spread() {
  uint64_t work = 0;
  for (size_t head = 0; head < queue_.size(); ++head) {
    const int32_t distance = distance_[queue_[head]] + 1;
    const Path predecessors = graph_.predecessors[queue_[head]];
    for (const Vertex before : predecessors) {
      if (distance_[before] <= distance || distance_[before] == kOnPath) continue;
      distance_[before] = distance;
      queue_.push_back(before);
    }
    work += predecessors.size();
    meter_.Tick();
  }
  return work;
}

void ListByPrunedWalk(const ListJob& job) {
  Drive(job, Driving::kAllCores,
        [&] { return std::make_unique<PrunedWalker>(job.graph, nullptr, job.budget); });
}

void ListByJoin(const ListJob& job) {
  // Writing out a tail's text pays only if enough solutions use it, and while it stays in the
  // cache.
  constexpr double kSolutionsPerTail = 32;
  const Labels* const labels = job.output.labels();
  const double most_tails =
      labels == nullptr
          ? Tails::kMost
          : std::clamp(GuessCount(job.graph, job.graph.max_moves, job.budget) / kSolutionsPerTail,
                       2000.0, 120'000.0);
  const Tails tails(job.graph, static_cast<uint64_t>(most_tails), labels, job.budget);
  Drive(job, Driving::kAllCores,
        [&] { return std::make_unique<PrunedWalker>(job.graph, &tails, job.budget); });
}

}  // namespace decant
