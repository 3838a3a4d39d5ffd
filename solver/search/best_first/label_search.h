// Best-first search by cost and then by moves: Dijkstra's algorithm, A*, and A* from both ends.
//
// Without a bound on moves a state keeps only its best label. With one, a dearer label may be the
// only one short enough, so it keeps every label that no other beats on both counts.
//
// Weighted A* multiplies the heuristic by a factor. Some open label lies on an optimal plan, so the
// least priority is never more than that factor times the optimum. Greedy search orders labels by
// the heuristic alone, and stops at the first goal that it generates.
//
// From both ends, a label's priority is twice its cost, plus the bound on what is left, less the
// bound on what is behind (as in BAE*, Sadhukhan 2012). The bounds cancel where two labels meet, so
// this is Dijkstra's algorithm from both ends on other weights: it ends when the two least
// priorities sum to the best plan's.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "graph/arcs.h"
#include "heuristics/guide.h"
#include "rules/factor.h"
#include "search/effort_queue.h"
#include "search/incumbent.h"
#include "search/label_table.h"
#include "state/expander.h"
#include "state/tracer.h"

namespace decant {

// It takes 24 bytes for a state of 64 bits.
template <class Key>
struct Label {
  Key id() const { return key; }
  Effort effort() const { return {cost, moves}; }

  Key key;
  int64_t cost;
  uint32_t moves : 31;
  uint32_t is_closed : 1;  // Expanded, or beaten by another.
  uint32_t parent;
};

enum class Ends { kOne, kBoth };

template <class Key>
class LabelSearch {
 public:
  // With no guide, it is Dijkstra's algorithm. From both ends the guide is not used, but receivers
  // are.
  LabelSearch(const Expander<Key>& expander, Ends ends, const Guide* guide, Incumbent& incumbent,
              Budget& budget);

  // The states of a plan that costs at most `weight` times the optimum; none if there is no plan.
  // Only a guided search from one end takes a weight above 1.
  Vector<Key> FindPlan(Factor weight = Factor());

  // Arcs between labels, whose paths from the start to the goals are exactly the optimal plans.
  ArcLists FindEveryPlan();
  void set_tracer(Tracer* tracer) { tracer_ = tracer; }

  Key KeyOf(uint32_t label) const { return forward_.labels[label].key; }

  uint64_t labels() const { return forward_.labels.size() + backward_.labels.size(); }
  Effort best() const { return best_; }
  bool cut_by_bound() const { return cut_by_bound_; }

 private:
  static constexpr size_t kBatch = 64;

  struct Side {
    Side(const Model& model, Direction way, Budget& budget)
        : direction(way), receivers(model, way), labels(budget), queue(budget) {}

    Direction direction;
    Receivers receivers;
    LabelTable<Label<Key>> labels;
    EffortQueue queue;
    uint64_t work = 0;
  };

  Side& OtherThan(const Side& side) { return &side == &forward_ ? backward_ : forward_; }
  void Search(bool finds_ties);
  void ExpandSome(Side& side, bool only_on_best_plans);
  bool IsBackwardsTurn();
  void Expand(Side& side, uint32_t index);
  void Flush(Side& side);
  void Offer(Side& side, const Label<Key>& label);
  std::optional<Effort> Priority(Side& side, const Label<Key>& label);
  Effort ForwardPriority(Effort effort, Effort left) const;
  bool HasBestPlan(Effort least_priority, bool finds_ties) const;
  void Meet(const Side& side, uint32_t index, Effort priority);
  bool IsOnABestPlan(const Label<Key>& label) const;

  const Expander<Key>& expander_;
  const Space<Key>& space_;
  const Model& model_;
  const Ends ends_;
  const Guide* const guide_;
  Factor weight_;
  Tracer* tracer_ = nullptr;
  const int64_t largest_jug_;
  Incumbent& incumbent_;
  Budget& budget_;
  Meter meter_;
  Side forward_;
  Side backward_;
  std::array<Label<Key>, kBatch> batch_{};
  size_t filled_ = 0;
  uint64_t backward_turn_ = 0;  // The forward work that the backward side is waiting for.

  Effort best_ = kEndless;
  Effort best_priority_ = kEndless;
  uint32_t best_forward_ = kNoLabel;
  uint32_t best_backward_ = kNoLabel;
  bool cut_by_bound_ = false;
};

}  // namespace decant
