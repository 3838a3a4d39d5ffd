// The states within some moves of the start, or of a goal: one half of a breadth-first search from
// both ends. The bidirectional search and the lens use two of these.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "search/bidirectional/key_set.h"
#include "state/expander.h"

namespace decant {

template <class Key>
class BfsLayers {
 public:
  // Only a search of a smaller radius can keep depths.
  static constexpr int64_t kDeepest = UINT16_MAX;

  // What it costs to generate one state, in the steps of runtime/step_limit.h.
  static constexpr double kStepsPerState = sizeof(Key) == sizeof(uint64_t) ? 2 : 4;

  // A state of the next layer, and the state of this one that leads to it.
  struct Contact {
    Key key;
    uint32_t parent;
  };
  // Sees new states a batch at a time, and returns whether to stop there.
  using Watcher = std::function<bool(std::span<const Key>)>;

  BfsLayers(const Expander<Key>& expander, Direction direction, bool keeps_depths, Budget& budget);

  // It is -1 at first. The first layer is the start, or the goal states.
  int64_t radius() const { return radius_; }
  bool IsSpent() const { return radius_ >= 0 && layer().empty(); }
  std::span<const Key> keys() const { return keys_; }
  std::span<const Key> layer() const { return keys().subspan(layer_begin_); }
  const KeySet<Key>& seen() const { return seen_; }

  // About how many states the next layer would generate.
  double NextWork();

  void Grow(const Watcher& watch = {});
  // Makes a layer of just these.
  void GrowBy(std::span<const Contact> contacts);
  // Takes states out of the newest layer, so that nothing grows from them.
  void Narrow(const std::function<bool(Key)>& keeps);

  // Searches the next layer for states among `targets` that `accepts`, on all cores and without
  // storing it. The last layer is by far the largest, and this way it never is stored. Gives the
  // same on any number of threads.
  Vector<Contact> ProbeNextLayer(std::span<const Key> targets,
                                 const std::function<bool(Key)>& accepts, bool one_is_enough) const;

  // Appends the states from this one back to the first layer.
  void AppendTrail(Key key, Vector<Key>& trail) const;

 private:
  static constexpr size_t kBatch = 256;
  static constexpr uint32_t kNoParent = UINT32_MAX;

  template <class Visit>
  void ForEachNeighbour(size_t index, const Visit& visit) const;
  JugSet LastChanged(size_t index) const;
  void BeginLayer();
  void Add(Key key, uint32_t parent);
  void Flush();

  const Expander<Key>& expander_;
  const Direction direction_;
  Budget& budget_;
  Meter meter_;
  KeySet<Key> seen_;
  Vector<Key> keys_;  // In the order found.
  Vector<uint32_t> parents_;
  size_t layer_begin_ = 0;
  int64_t radius_ = -1;
  std::optional<double> next_work_;

  std::array<Key, kBatch> batch_{};
  std::array<uint32_t, kBatch> batch_parents_{};
  size_t filled_ = 0;
  const Watcher* watch_ = nullptr;
  bool is_stopped_ = false;
};

}  // namespace decant
