// The heuristic on sums: a breadth-first search backward over facts of the form "the jugs in S hold
// K together", from those that a clause of the goal names.
//
// Suppose that (S, K) holds after a move. If the move did not cross the border of S, it held
// before. If it did, then it ended with some jug i empty or full, and before it, with c the
// capacity of i:
// - i is in S and was emptied to elsewhere:   (S - i, K) held;
// - i is in S and was filled from elsewhere:  (S - i, K - c) held;
// - i is not in S and was emptied into S:     (S + i, K) held;
// - i is not in S and was filled from S:      (S + i, K + c) held.
// So if a state has a fact of depth d, any state one move earlier has one of depth at most d + 1.
// The least depth among a state's facts is therefore consistent, and it is 0 at a goal.
//
// Where moves have prices, each of those steps weighs as much as the cheapest move that can make
// it, and a fact's depth is its least total weight.
//
// With jugs of 3 and 5 and a tap, ({B}, 4) comes from ({A, B}, 7), which comes from ({A}, 2), which
// comes from ({A, B}, 2), and so on back to ({}, 0), which every state has.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/model.h"
#include "runtime/bits.h"
#include "runtime/budget.h"

namespace decant {

class Sums {
 public:
  // A lookup takes time for each set of jugs.
  static constexpr int kMostJugs = 12;

  // A fact takes about 1.4 bytes, or 2.4 past a depth of 255.
  static constexpr double kBytesPerFact = 2.5;

  // How many facts one clause's table has.
  static double CountFacts(const Model& model);

  // A move adds its fixed price in `weights` to the depth, so those must be small. By default the
  // search stops once it has reached the start.
  Sums(const Model& model, const Clause& clause, const Pricing& weights, Budget& budget,
       std::optional<int64_t> last_depth = std::nullopt);

  // The bound, or `floor` if that is higher, which saves time. kUnbounded at a dead end.
  int64_t AtLeast(const Levels& held, int64_t floor) const;

  // kUnbounded for a fact that the search has not reached.
  int64_t DepthOf(const Sum& fact) const;

  // No bound but a dead end's is higher.
  int64_t deepest() const { return depth_ + 1; }

 private:
  // Part of a row leads to part of another.
  struct Shift {
    JugSet to_row;
    int32_t weight;
    uint64_t from;
    uint64_t to;
    uint64_t count;
  };
  // One set's facts, a bit for each amount that it can hold.
  struct Row {
    uint64_t SlotOf(int64_t amount) const { return begin + (amount - least); }

    int64_t least = 0;
    int64_t most = 0;
    uint64_t begin = 0;
    std::vector<Shift> shifts{};
  };
  struct Fact {
    JugSet row;
    uint64_t slot;
  };

  static std::vector<Row> LayOutRows(const Model& model);
  static std::vector<Row> PayForRows(const Model& model, Budget& budget);
  void AddShifts(JugSet set, const Pricing& weights);
  uint64_t slots() const { return rows_.back().SlotOf(rows_.back().most) + 1; }

  void Search(const Clause& clause, const Pricing& weights);
  bool IsDeepEnough() const;
  void BeginLayer();
  void Record(std::span<const Fact> facts);
  void Follow(const Vector<Fact>& layer, int64_t weight, Vector<Fact>& next);
  void AdvanceDenseLayers(Vector<Fact>& layer);
  int64_t DepthOf(uint64_t slot) const;

  const Model& model_;
  Budget& budget_;
  const std::optional<int64_t> last_depth_;
  std::vector<Row> rows_;
  Bits seen_;
  std::vector<Bits> digits_;  // Of each fact's depth: a byte in each, the lowest first.
  int64_t depth_ = -1;
  bool is_complete_ = false;
};

}  // namespace decant
