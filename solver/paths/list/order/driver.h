// Runs a forward walk to get every solution, in order or not, on one thread or many.
//
// A Walker gives solutions in move order, whatever their length. To give the shortest first in
// bounded memory the driver makes several passes. Where solutions are few, one pass collects a
// window of lengths and sorts it. Where they are many, a pass streams one length, on all cores.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "paths/list/listers.h"

namespace decant {

// About what a Walker allocates for each vertex of the graph.
inline constexpr size_t kWalkerBytesPerVertex = 40;

// One thread's walk. A walker that has thrown is not used again.
class Walker {
 public:
  virtual ~Walker() = default;

  // Adds, in move order within each length, the solutions that continue `prefix`, which does not
  // end at a goal. The sink may lower `lengths.most` during the walk.
  virtual void Walk(Path prefix, const Lengths& lengths, PathSink& sink) = 0;

  // Visits them for their count and digest alone.
  virtual void Sum(const Graph& graph, Path prefix, const Lengths& lengths, Tally& tally);
};

uint64_t SumOfSteps(const Graph& graph, Path path);

// Calls work(worker, task, tally) for each task. The job's tally gets what they added, even if one
// throws.
void TallyTasks(const ListJob& job, int workers, size_t tasks,
                const std::function<void(int, size_t, Tally&)>& work);

using WalkerFactory = std::function<std::unique_ptr<Walker>()>;

enum class Driving { kAllCores, kOneThread, kOneLengthAtATime };

void Drive(const ListJob& job, Driving driving, const WalkerFactory& make_walker);

}  // namespace decant
