// Additive potentials: a lower bound on the cost from the start to a state.
//
// Each side of a move has a table p(amount). The sides are the jugs and the outside, which is taken
// to hold what the jugs have room for. A state's potential is the sum of its sides' entries. The
// start's is 0, and a move of m units from a side that holds x to one that holds y satisfies
//
//   p_from(x - m) + p_to(y + m)  <=  p_from(x) + p_to(y) + weight of the move,
//
// where a weight is at most the move's cost, in the units of PotentialScale. The inequality is
// required for each flow that the puzzle allows, and for all x and y that have entries and keep the
// outside within its table. An amount with no entry is one that no plan can reach.
//
// No other side changes in a move, so the move raises the potential by at most its weight. By
// induction along a plan, a state's potential is at most the weight of any way to it. The bound is
// therefore consistent for a search that goes backward, and so is the greatest of several such
// bounds. Forbidden states and a bound on moves only remove plans, so it holds with them.
//
// With jugs of 3 and 5, a tap, and a weight of 1 for each move, these tables will do:
//
//   amount      0  1  2  3  4  5  6  7  8
//   p_A         0  2  2  0
//   p_B         0  3  1  1  3  0
//   p_outside   2  3  2  1  4  1  2  3  0
//
// Pouring B into A turns 0,5 into 3,2, and 0 + 1 <= 0 + 0 + 1. The state 0,4 leaves 4 outside, so
// it is at least 0 + 3 + 4 = 7 moves from the start, which is exact. The bound is strong where many
// jugs are partly full, since each took its own moves to measure and the entries add up.
// Planners call such a bound a potential heuristic.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "model/model.h"
#include "runtime/budget.h"

namespace decant {

using Potential = int32_t;

// The entry of an amount that no plan can reach. All the sides' entries can be added in 32 bits.
inline constexpr Potential kNoEntry = 1 << 26;
// A state's potential is below this, unless one of its amounts has no entry.
inline constexpr Potential kDeadEnd = 1 << 25;

// Finding the tables takes time quadratic in the capacities, so their sum may be at most this.
inline constexpr int64_t kMostRoomForPotentials = 1 << 16;

// A potential times this must fit in 64 bits, so no unit of water may cost more.
inline constexpr int64_t kDearestUnitForPotentials = 1'000'000'000;

// Turns costs into weights, which are small whole numbers: weight * divisor <= cost * multiplier.
class PotentialScale {
 public:
  explicit PotentialScale(const Model& model);

  int64_t multiplier() const { return multiplier_; }
  int64_t divisor() const { return divisor_; }
  // Every move's cost is a multiple of this.
  int64_t cost_unit() const { return cost_unit_; }

  Potential WeightOf(Flow flow, int64_t amount) const {
    return static_cast<Potential>(weights_.RateOf(flow).CostOf(amount));
  }
  // What each further unit of water adds to the weight.
  Potential SlopeOf(Flow flow) const {
    return static_cast<Potential>(weights_.RateOf(flow).per_unit);
  }
  // The mean weight of a typical move, of the kind that weighs most. At least 1.
  Potential typical_weight() const { return typical_weight_; }

  // No way to a state of this potential costs less.
  int64_t CostAtLeast(Potential potential) const;
  // Rounded down, even below 0. No state that this cost can reach has a higher potential.
  int64_t WeightOf(int64_t cost) const {
    if (divisor_ == 1) return cost * multiplier_;
    return (cost * multiplier_ - (cost < 0 ? divisor_ - 1 : 0)) / divisor_;
  }

 private:
  int64_t multiplier_ = 64;
  int64_t divisor_ = 1;
  int64_t cost_unit_ = 0;
  Potential typical_weight_ = 1;
  Pricing weights_;
};

// Numbers the entries of all the sides' tables. Each side has a row for each amount, and before
// those a row for kAnyAmount, which holds the least of its entries.
class PotentialRows {
 public:
  // Kernels read whole vectors, so there are this many unused rows at each end.
  static constexpr int kMargin = 16;

  explicit PotentialRows(const Model& model);

  int jugs() const { return jugs_; }
  int size() const { return size_; }
  int capacity(int side) const { return capacity_[side]; }
  int start(int side) const { return start_[side]; }
  int Of(int side, int64_t amount) const { return zero_[side] + static_cast<int>(amount); }

 private:
  static_assert(kAnyAmount == -1);

  int jugs_;
  int size_ = kMargin;
  BySide<int> capacity_{};
  BySide<int> start_{};
  BySide<int> zero_{};
};

// One table for each side, laid out by PotentialRows.
using PotentialTables = Vector<Potential>;

// Throws OwnFault unless the tables satisfy all that the top of this file says. It shares no code
// with what finds them.
void CheckPotentials(const Model& model, const PotentialScale& scale, const PotentialRows& rows,
                     std::span<const Potential> tables, Budget& budget);

// Several sets of tables. Each is a lane of a vector, so that one operation reads them all.
class Potentials {
 public:
  static constexpr int kLanes = 16;
  struct alignas(64) Lanes : std::array<Potential, kLanes> {
    void Add(const Lanes& more) {
      for (int lane = 0; lane < kLanes; ++lane) (*this)[lane] += more[lane];
    }
  };

  // Every entry begins at 0.
  Potentials(const Model& model, Budget& budget);

  const PotentialScale& scale() const { return scale_; }
  const PotentialRows& rows() const { return rows_; }

  void SetLane(int lane, std::span<const Potential> tables);
  std::span<const Potential> Lane(int lane) const {
    return std::span(by_lane_).subspan(static_cast<size_t>(lane) * rows_.size(), rows_.size());
  }
  const Lanes& Row(int row) const { return by_row_[row]; }

  // The greatest potential in any lane. A jug may hold kAnyAmount, and then the bound holds for
  // every state that matches.
  Potential Of(std::span<const int64_t> held) const;

 private:
  PotentialScale scale_;
  PotentialRows rows_;
  Vector<Potential> by_lane_;
  Vector<Lanes> by_row_;
};

}  // namespace decant
