// Work on several threads, under one Budget.
#pragma once

#include <cstddef>
#include <functional>

#include "runtime/budget.h"

namespace decant {

// How many workers to use: the threads asked for, but no more than the free memory can keep busy.
// Each is allowed 16 MiB for its share of buffers and caches, and twice the `own_bytes` that it is
// known to need. With less, workers mostly wait for buffers or miss their caches.
int AffordableWorkers(const Budget& budget, size_t own_bytes = 0);

// Runs work(0) here and work(1) to work(workers - 1) on other threads, then rethrows the first
// exception. Threads may fail to start, so workers must take their tasks from a shared queue.
void RunWorkers(Budget& budget, int workers, const std::function<void(int)>& work);

// Calls work(worker, task) once for each task, taking them in ascending order.
void RunTasks(Budget& budget, int workers, size_t tasks,
              const std::function<void(int, size_t)>& work);

// For work that runs schedules, which only one thread at a time may do on a Budget. Calls
// work(part, share) for each part, side by side, and each has an equal share of the Budget. Nothing
// that is allocated from a share may outlive the call.
void RunOnShares(Budget& budget, int parts, const std::function<void(int, Budget&)>& work);

}  // namespace decant
