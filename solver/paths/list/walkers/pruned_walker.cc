#include "paths/list/walkers/pruned_walker.h"

#include <utility>

namespace decant {
namespace {

// A step of the walk costs about as much as this many steps of measuring.
constexpr uint64_t kMeasuringPerStep = 8;
constexpr uint64_t kLeastPatience = 32;

}  // namespace

PrunedWalker::PrunedWalker(const Graph& graph, Budget& budget)
    : graph_(graph),
      meter_(budget),
      distance_(graph.to_goal, &budget),
      path_(graph.max_moves + 1, &budget),
      frames_(graph.max_moves + 1, &budget),
      queue_(&budget),
      patience_(kLeastPatience + graph.successors.vertices.size() / kMeasuringPerStep) {}

void PrunedWalker::Walk(Path prefix, const Lengths& lengths, PathSink& sink) {
  WalkUntil<false>(prefix, lengths.most, 0, [&](Path path, size_t& unchanged, uint64_t) {
    if (MovesOf(path) >= lengths.least) {
      sink.Add(path, unchanged);
      unchanged = path.size();
    }
    return true;
  });
}

void PrunedWalker::Sum(const Graph& graph, Path prefix, Tally& tally) {
  WalkUntil<true>(prefix, graph.max_moves, 0, [&](Path, size_t, uint64_t sum) {
    tally.AddSolution(sum);
    return true;
  });
}

void PrunedWalker::Remeasure(size_t path_size) {
  for (int32_t& distance : distance_) distance = distance == kOnPath ? kOnPath : kFar;
  for (const Vertex goal : graph_.goals) distance_[goal] = 0;
  queue_.assign(graph_.goals.begin(), graph_.goals.end());
  patience_ = kLeastPatience + (Spread() + graph_.size() / 4) / kMeasuringPerStep;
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
  // Along a corridor every step back can lower every distance. Starting afresh is cheaper.
  std::ranges::copy(graph_.to_goal, distance_.begin());
  for (size_t earlier = 0; earlier < position; ++earlier) {
    frames_[earlier].distance = std::exchange(distance_[path_[earlier]], kOnPath);
  }
  blocked_ = 0;
  patience_ = kLeastPatience + graph_.successors.vertices.size() / kMeasuringPerStep;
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
        [&] { return std::make_unique<PrunedWalker>(job.graph, job.budget); });
}

}  // namespace decant
