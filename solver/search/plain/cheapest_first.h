// The open and closed lists of a uniform-cost search that needs no plans. The caller takes a label
// and offers its neighbors, so the search can run in either direction and prune as it likes.
//
// Labels come out by cost and then by moves. Under max_moves a state comes out again whenever a
// dearer path reaches it in fewer moves. Where all moves cost the same, this is breadth-first.
#pragma once

#include <algorithm>
#include <optional>

#include "rules/traits.h"
#include "runtime/tables.h"
#include "state/space.h"

namespace decant {

template <class Key>
class CheapestFirst {
 public:
  struct Label {
    Key key = 0;
    Effort effort{};
    bool is_first = true;  // Whether no cheaper label of this state came out.
  };

  CheapestFirst(const Model& model, Budget& budget)
      : budget_(budget),
        max_moves_(model.max_moves),
        is_uniform_(CostFollowsMoves(model)),
        seen_bits_(&budget),
        seen_(&budget),
        layer_(&budget),
        next_layer_(&budget),
        records_(&budget),
        heap_(&budget) {
    if (is_uniform_ && model.StateBits() <= kMostBitsForBitmap)
      seen_bits_.resize(size_t{1} << model.StateBits());
  }

  // Ignores a label that passes max_moves, or is no better than one offered before.
  void Offer(Key key, Effort effort) {
    if (effort.moves > max_moves_) return;
    if (!is_uniform_) return OfferToHeap(key, effort);
    if (!MarkSeen(key)) return;
    MakeRoom(next_layer_, 1, budget_);
    next_layer_.push_back(key);
    next_effort_ = effort;
  }

  std::optional<Label> Take() {
    if (!is_uniform_) return TakeFromHeap();
    if (taken_ == layer_.size()) {
      if (next_layer_.empty()) return std::nullopt;
      layer_.swap(next_layer_);
      next_layer_.clear();
      effort_ = next_effort_;
      taken_ = 0;
    }
    return Label{layer_[taken_++], effort_};
  }

 private:
  // A survey makes many small searches, and a bitmap of this size is quick to clear.
  static constexpr int kMostBitsForBitmap = 20;

  struct Record {
    Effort best_offered = kEndless;
    int64_t fewest_moves_taken = kUnbounded;
  };
  using Entry = std::pair<Effort, Key>;

  bool MarkSeen(Key key) {
    if (seen_bits_.empty()) {
      MakeRoom(seen_, 1, budget_);
      return seen_.insert(key).second;
    }
    auto bit = seen_bits_[static_cast<size_t>(key)];
    if (bit) return false;
    bit = true;
    return true;
  }

  // The moves that count when labels are compared.
  int64_t BoundedMoves(Effort effort) const { return max_moves_ == kUnbounded ? 0 : effort.moves; }

  void OfferToHeap(Key key, Effort effort) {
    MakeRoom(records_, 1, budget_);
    Record& record = records_[key];
    const Effort best = record.best_offered;
    if (best <= effort && BoundedMoves(best) <= BoundedMoves(effort)) return;
    if (record.fewest_moves_taken <= BoundedMoves(effort)) return;
    record.best_offered = std::min(best, effort);
    MakeRoom(heap_, 1, budget_);
    heap_.emplace_back(effort, key);
    std::push_heap(heap_.begin(), heap_.end(), IsLater);
  }

  std::optional<Label> TakeFromHeap() {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), IsLater);
      const auto [effort, key] = heap_.back();
      heap_.pop_back();
      int64_t& fewest = records_.find(key)->second.fewest_moves_taken;
      if (fewest <= BoundedMoves(effort)) continue;
      return Label{key, effort, std::exchange(fewest, BoundedMoves(effort)) == kUnbounded};
    }
    return std::nullopt;
  }

  static bool IsLater(const Entry& one, const Entry& other) {
    return one.first != other.first ? one.first > other.first : one.second > other.second;
  }

  Budget& budget_;
  const int64_t max_moves_;
  const bool is_uniform_;

  Vector<bool> seen_bits_;
  HashSet<Key> seen_;
  Vector<Key> layer_;
  Vector<Key> next_layer_;
  size_t taken_ = 0;
  Effort effort_;
  Effort next_effort_;

  HashMap<Key, Record> records_;
  Vector<Entry> heap_;
};

}  // namespace decant
