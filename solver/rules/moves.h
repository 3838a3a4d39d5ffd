// What a move is, and which moves a puzzle has.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/moves.h"
#include "decant/puzzle.h"

namespace decant {

inline constexpr int kMaxJugs = 26;
inline constexpr int64_t kMaxCapacity = 1'000'000'000;
// The most water that a search can keep track of in one `inf` vessel.
inline constexpr int kMostVesselBits = 40;
inline constexpr int64_t kMostInAVessel = (int64_t{1} << kMostVesselBits) - 1;
inline constexpr int64_t kUnbounded = std::numeric_limits<int64_t>::max();

// Room for any state's amounts, on the stack.
using Levels = std::array<int64_t, kMaxJugs>;

// A bit for each jug.
using JugSet = uint32_t;

constexpr JugSet Only(int side) { return (JugSet{1} << (side + 1)) >> 1; }  // None for kOutside.
constexpr JugSet AllOf(int jugs) { return Only(jugs) - 1; }

template <class Visit>
void ForEachJug(JugSet jugs, const Visit& visit) {
  for (; jugs != 0; jugs &= jugs - 1) visit(std::countr_zero(jugs));
}

// A value for each side of a move: every jug, and kOutside, which is the tap and the drain.
template <class T>
struct BySide {
  T& operator[](int side) { return values[side + 1]; }
  const T& operator[](int side) const { return values[side + 1]; }

  std::array<T, kMaxJugs + 1> values;
};

// A move without its amount.
struct Flow {
  MoveKind kind() const { return KindOf(from, to); }
  JugSet jugs() const { return Only(from) | Only(to); }
  std::string Name() const;  // "pour:A:B", "fill:A" or "empty:A"

  int from = kOutside;
  int to = kOutside;
};

// The flows that a denial or a price is for, such as "pour:C:_".
struct MoveSelector {
  bool Selects(Flow flow) const {
    return flow.kind() == kind && from.value_or(flow.from) == flow.from &&
           to.value_or(flow.to) == flow.to;
  }
  int named_jugs() const { return (from ? 1 : 0) + (to ? 1 : 0); }

  MoveKind kind = MoveKind::kPour;
  std::optional<int> from{};  // A jug, if it names one.
  std::optional<int> to{};
};

// Throws BadInput, naming `what`.
MoveSelector ParseMoveSelector(std::string_view text, int jugs, std::string_view what,
                               bool may_omit_jugs = false);

// The rule: a move goes on until its source is empty or its target is full. The outside is never
// either. An amount of 0 means that the move is not legal.
template <class Capacities, class Amounts>
constexpr int64_t AmountOf(Flow flow, const Capacities& capacities, const Amounts& held) {
  return std::min<int64_t>(flow.from == kOutside ? kUnbounded : held[flow.from],
                           flow.to == kOutside ? kUnbounded : capacities[flow.to] - held[flow.to]);
}

// Makes the move, and returns it.
template <class Capacities, class Amounts>
constexpr Move Play(Flow flow, const Capacities& capacities, Amounts& held) {
  const Move move{flow.from, flow.to, AmountOf(flow, capacities, held)};
  Apply(move, held);
  return move;
}

// What each side can give and take in one state: the rule again, with no branch on the outside.
struct Gauges {
  template <class HeldIn>
  Gauges(const Levels& capacities, int jugs, const HeldIn& held_in) {  // NOLINT(*-member-init)
    water[kOutside] = room[kOutside] = kUnbounded;
    for (int jug = 0; jug < jugs; ++jug) {
      water[jug] = held_in(jug);
      room[jug] = capacities[jug] - water[jug];
      empty |= JugSet{water[jug] == 0} << jug;
      full |= JugSet{room[jug] == 0} << jug;
    }
  }

  int64_t AmountOf(Flow flow) const { return std::min(water[flow.from], room[flow.to]); }

  BySide<int64_t> water;
  BySide<int64_t> room;
  JugSet empty = 0;
  JugSet full = 0;
};

class MoveSet {
 public:
  MoveSet() = default;
  MoveSet(int jugs, MoveKinds kinds);

  void Deny(Flow flow);

  // Takes "pour:C:_", "fill:B" and the like. Throws BadInput.
  void Deny(std::string_view rule);

  // The same moves among some of the jugs, in a new order.
  MoveSet Among(std::span<const int> jugs) const;

  bool Allows(Flow flow) const {
    return flow.to == kOutside ? (drained_ & Only(flow.from)) != 0
                               : (targets_[flow.from] & Only(flow.to)) != 0;
  }
  bool Has(MoveKind kind) const;
  int jugs() const { return jugs_; }

  // As the puzzle states them, whatever it then denies.
  const MoveKinds& kinds() const { return kinds_; }

  // The flows of those kinds that are denied, as "pour:A:B".
  std::vector<std::string> Denied() const;

  // Calls visit(flow) in move order, except for flows out of `empty` jugs or into `full` ones.
  template <class Visit>
  void ForEach(JugSet empty, JugSet full, const Visit& visit) const {
    const auto leave = [&](int from) {
      ForEachJug(targets_[from] & ~full, [&](int to) { visit(Flow{from, to}); });
    };
    ForEachJug(AllOf(jugs_) & ~empty, leave);
    leave(kOutside);
    ForEachJug(drained_ & ~empty, [&](int from) { visit(Flow{from, kOutside}); });
  }

  template <class Visit>
  void ForEach(const Visit& visit) const {
    ForEach(0, 0, visit);
  }

 private:
  int jugs_ = 0;
  MoveKinds kinds_;
  BySide<JugSet> targets_{};
  JugSet drained_ = 0;
};

}  // namespace decant
