#include "solutions.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "interpreter.h"
#include "options/response.h"

namespace decant::python {

bool Solutions::Shared::Add(std::span<const State> states) {
  constexpr size_t kFullBatch = 1 << 14;
  const auto fresh = std::ranges::mismatch(states, last).in1;
  const auto kept = fresh - states.begin();
  if (last.size() != states.size()) last.resize(states.size());
  std::copy(fresh, states.end(), last.begin() + kept);

  std::unique_lock lock(mutex);
  changed.wait(lock, [&] { return batch.size() < kFullBatch || is_dropped; });
  batch.insert(batch.end(), {kept, states.end() - fresh});
  for (const State& state : states.subspan(kept))
    batch.insert(batch.end(), state.begin(), state.end());
  if (batch.size() >= kFullBatch) changed.notify_all();
  return !is_dropped;
}

Solutions::Solutions(Request request)
    : jugs_(request.puzzle.capacities.size()), process_(getpid()) {
  request.interrupt = &shared_->is_dropped;
  // The listing's thread must never wait for the GIL, since the destructor holds that and joins it.
  request.warn = [shared = shared_.get()](const std::string& warning) {
    const std::lock_guard lock(shared->mutex);
    shared->warning = warning;
  };
  shared_->thread = std::thread([shared = shared_.get(), request = std::move(request)] {
    const auto add = [&](std::span<const State> states) { return shared->Add(states); };
    auto result = std::get<ListResult>(Respond(request, {.on_solution = add}));
    const std::lock_guard lock(shared->mutex);
    shared->result = std::move(result);
    shared->is_done = true;
    shared->changed.notify_all();
  });
}

Solutions::~Solutions() {
  // After a fork the thread does not exist, and its lock may be held for ever.
  if (getpid() != process_) {
    [[maybe_unused]] const Shared* abandoned = shared_.release();
    return;
  }
  {
    const std::lock_guard lock(shared_->mutex);
    shared_->is_dropped = true;
  }
  shared_->changed.notify_all();
  shared_->thread.join();
}

pybind11::list Solutions::Take() {
  if (getpid() != process_)
    throw std::runtime_error("an iterator of solutions cannot go on in a forked process");
  std::vector<int64_t> batch;
  std::string warning;
  for (bool is_done = false; batch.empty() && !is_done; RaisePendingSignal()) {
    const GilReleased released;
    std::unique_lock lock(shared_->mutex);
    // A batch that fills slowly is taken as it is.
    shared_->changed.wait_for(lock, std::chrono::milliseconds(5),
                              [&] { return !shared_->batch.empty() || shared_->is_done; });
    batch.swap(shared_->batch);
    warning += std::exchange(shared_->warning, {});
    is_done = shared_->is_done;
    shared_->changed.notify_all();
  }
  if (!warning.empty()) WarnCaller(warning);
  pybind11::list plans;
  for (std::span<const int64_t> rest = batch; !rest.empty();) {
    last_.resize(rest[0]);
    int64_t more = rest[1];
    for (rest = rest.subspan(2); more > 0; --more, rest = rest.subspan(jugs_))
      last_.push_back(TupleOf(rest.first(jugs_)));
    pybind11::tuple plan(last_.size());
    for (size_t step = 0; step < last_.size(); ++step)
      PyTuple_SET_ITEM(plan.ptr(), step, last_[step].inc_ref().ptr());
    plans.append(plan);
  }
  return plans;
}

}  // namespace decant::python
