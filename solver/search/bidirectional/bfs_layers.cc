#include "search/bidirectional/bfs_layers.h"

#include <algorithm>
#include <atomic>
#include <cassert>

#include "graph/arcs.h"
#include "runtime/workers.h"
#include "state/goal_states.h"

namespace decant {

template <class Key>
BfsLayers<Key>::BfsLayers(const Expander<Key>& expander, Direction direction, bool keeps_depths,
                          Budget& budget)
    : expander_(expander),
      direction_(direction),
      budget_(budget),
      meter_(budget),
      seen_(expander.space().model().StateBits(), keeps_depths, budget),
      keys_(&budget),
      parents_(&budget) {}

template <class Key>
JugSet BfsLayers<Key>::LastChanged(size_t index) const {
  return parents_[index] == kNoParent ? 0 : expander_.Changed(keys_[parents_[index]], keys_[index]);
}

template <class Key>
template <class Visit>
void BfsLayers<Key>::ForEachNeighbour(size_t index, const Visit& visit) const {
  if (direction_ == Direction::kForward) {
    expander_.template ForEach<Direction::kForward>(keys_[index], LastChanged(index), visit);
  } else {
    expander_.template ForEach<Direction::kBackward>(keys_[index], LastChanged(index), visit);
  }
}

template <class Key>
double BfsLayers<Key>::NextWork() {
  if (next_work_) return *next_work_;
  const bool is_forward = direction_ == Direction::kForward;
  if (radius_ < 0)
    return *(next_work_ = is_forward ? 1 : CountGoalCandidates(expander_.space().model()));
  // A large layer is sampled. But a state can have as many predecessors as its jugs hold, so with
  // large jugs one that a sample misses can outweigh all the rest.
  constexpr int64_t kLargestSampledJug = 1024;
  const bool is_sampled =
      is_forward || std::ranges::max(expander_.space().model().capacities) <= kLargestSampledJug;
  const size_t stride = is_sampled ? layer().size() / 256 + 1 : 1;
  double count = 0;
  for (size_t index = layer_begin_; index < keys_.size(); index += stride, meter_.Tick()) {
    count += static_cast<double>(
        is_forward
            ? expander_.template Count<Direction::kForward>(keys_[index], LastChanged(index))
            : expander_.template Count<Direction::kBackward>(keys_[index], LastChanged(index)));
  }
  return *(next_work_ = count * static_cast<double>(stride));
}

template <class Key>
void BfsLayers<Key>::BeginLayer() {
  // Room is reserved ahead, since touching fresh pages is much of a short search.
  constexpr double kMostReserved = 1 << 16;
  const auto expected = static_cast<size_t>(std::min(next_work_.value_or(0) / 2, kMostReserved));
  MakeRoom(keys_, expected, budget_);
  MakeRoom(parents_, expected, budget_);
  layer_begin_ = keys_.size();
  seen_.set_depth(static_cast<uint16_t>(++radius_));
  next_work_.reset();
}

template <class Key>
void BfsLayers<Key>::Grow(const Watcher& watch) {
  const Space<Key>& space = expander_.space();
  const size_t begin = layer_begin_;
  BeginLayer();
  watch_ = watch ? &watch : nullptr;
  if (radius_ == 0 && direction_ == Direction::kForward) Add(space.start(), kNoParent);
  if (radius_ == 0 && direction_ == Direction::kBackward) {
    ForEachGoalState(space.model(), budget_, [&](const State& goal) {
      Add(expander_.symmetry().Sorted(space.Pack(goal)), kNoParent);
    });
  }
  for (size_t index = begin; index < layer_begin_ && !is_stopped_; ++index, meter_.Expanded()) {
    ForEachNeighbour(index, [&](Key key, const Move&) { Add(key, static_cast<uint32_t>(index)); });
  }
  Flush();
  watch_ = nullptr;
}

template <class Key>
void BfsLayers<Key>::GrowBy(std::span<const Contact> contacts) {
  BeginLayer();
  for (const auto& [key, parent] : contacts) Add(key, parent);
  Flush();
}

template <class Key>
[[gnu::always_inline]] inline void BfsLayers<Key>::Add(Key key, uint32_t parent) {
  if (expander_.space().IsForbidden(key)) return;
  seen_.Prefetch({&key, 1});
  const size_t place = filled_++;
  batch_[place] = key;
  batch_parents_[place] = parent;
  if (place + 1 == kBatch) Flush();
}

template <class Key>
[[gnu::noinline]] void BfsLayers<Key>::Flush() {
  CheckNumbering(keys_.size(), 0);
  MakeRoom(keys_, filled_, budget_);
  MakeRoom(parents_, filled_, budget_);
  const std::span fresh(batch_.data(),
                        seen_.InsertAll({batch_.data(), filled_}, batch_parents_.data()));
  keys_.insert(keys_.end(), fresh.begin(), fresh.end());
  parents_.insert(parents_.end(), batch_parents_.data(), batch_parents_.data() + fresh.size());
  if (watch_ != nullptr && !is_stopped_) is_stopped_ = (*watch_)(fresh);
  meter_.Generated(filled_);
  meter_.Tick(std::exchange(filled_, 0));
}

template <class Key>
void BfsLayers<Key>::Narrow(const std::function<bool(Key)>& keeps) {
  size_t kept = layer_begin_;
  for (size_t index = layer_begin_; index < keys_.size(); ++index, meter_.Tick()) {
    if (!keeps(keys_[index])) continue;
    keys_[kept] = keys_[index];
    parents_[kept++] = parents_[index];
  }
  keys_.resize(kept);
  parents_.resize(kept);
  next_work_.reset();
}

template <class Key>
auto BfsLayers<Key>::ProbeNextLayer(std::span<const Key> targets,
                                    const std::function<bool(Key)>& accepts,
                                    bool one_is_enough) const -> Vector<Contact> {
  constexpr size_t kStatesPerTask = 2048;
  assert(radius_ >= 0);
  const KeyFilter<Key> filter(targets, budget_);
  const size_t tasks = (layer().size() + kStatesPerTask - 1) / kStatesPerTask;
  Vector<Vector<Contact>> found(tasks, &budget_);
  std::atomic<size_t> last_needed = tasks;
  RunTasks(budget_, budget_.threads(), tasks, [&](int, size_t task) {
    Meter meter(budget_);
    // Keys wait here while their words of the filter are fetched.
    std::array<Contact, kBatch> batch{};
    size_t filled = 0;
    const auto test_batch = [&](size_t size) __attribute__((noinline)) {
      for (const Contact& contact : std::span(batch).first(size)) {
        if (filter.MayContain(contact.key) && accepts(contact.key)) found[task].push_back(contact);
      }
      if (one_is_enough && !found[task].empty() && task < last_needed) last_needed = task;
      meter.Tick(size);
    };
    const size_t begin = layer_begin_ + task * kStatesPerTask;
    const size_t end = std::min(begin + kStatesPerTask, keys_.size());
    for (size_t index = begin; index < end && task < last_needed; ++index) {
      ForEachNeighbour(index, [&](Key key, const Move&) {
        filter.Prefetch(key);
        batch[filled++] = {key, static_cast<uint32_t>(index)};
        if (filled == kBatch) test_batch(std::exchange(filled, 0));
      });
    }
    test_batch(filled);
  });
  Vector<Contact> contacts(&budget_);
  for (const Vector<Contact>& some : found)
    contacts.insert(contacts.end(), some.begin(), some.end());
  if (one_is_enough && !contacts.empty()) contacts.resize(1);
  return contacts;
}

template <class Key>
void BfsLayers<Key>::AppendTrail(Key key, Vector<Key>& trail) const {
  const auto found = std::find(keys_.rbegin(), keys_.rend(), key);
  assert(found != keys_.rend());
  for (auto index = static_cast<uint32_t>(keys_.rend() - found - 1); index != kNoParent;
       index = parents_[index])
    trail.push_back(keys_[index]);
}

template class BfsLayers<uint64_t>;
template class BfsLayers<absl::uint128>;

}  // namespace decant
