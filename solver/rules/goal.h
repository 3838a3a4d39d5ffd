// What a goal is. Each kind answers the same few questions, which are all that the searches, the
// proofs and the heuristics ask. A kind that lacks one does not compile.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/text.h"
#include "rules/moves.h"

namespace decant {

using Capacities = std::span<const int64_t>;

// An amount for each jug, or kAnyAmount.
using Pattern = std::vector<int64_t>;

template <class Amounts>
bool Matches(const Pattern& pattern, const Amounts& held) {
  for (size_t jug = 0; jug < pattern.size(); ++jug) {
    if (pattern[jug] != held[jug] && pattern[jug] != kAnyAmount) return false;
  }
  return true;
}

// These jugs hold this much together.
struct Sum {
  template <class Amounts>
  int64_t Excess(const Amounts& held) const {
    int64_t excess = -amount;
    ForEachJug(jugs, [&](int jug) { excess += held[jug]; });
    return excess;
  }

  JugSet jugs = 0;
  int64_t amount = 0;
};

// At least one of the sums holds.
using Clause = std::vector<Sum>;

struct WaterRange {
  int64_t least = 0;
  int64_t most = kUnbounded;
};

// The least that must happen between a state and one alternative of the goal. It is all 0 at a
// goal. A move lowers must_gain and must_lose by at most 1, must_change by at most the jugs that it
// changes, and each measure of water by at most its amount.
struct Gap {
  int64_t must_gain = 0;  // These three count jugs.
  int64_t must_lose = 0;
  int64_t must_change = 0;
  int64_t surplus = 0;  // These three measure water: to leave jugs, to enter jugs, and in all.
  int64_t deficit = 0;
  int64_t lacking = 0;
  bool pours_help = true;
};

// Some of a puzzle's jugs in a new order, measured in a larger unit. The rest always hold 0.
struct Selection {
  // Nothing if no state can match.
  std::optional<Pattern> Of(const Pattern& pattern) const;

  Capacities capacities;
  std::span<const int> jugs;
  int64_t unit = 1;
};

class Goal;

// No goal, or a split that leaves a remainder.
struct NoGoal {
  bool IsMet(const auto& /*held*/, int /*jugs*/) const { return false; }
  std::string Name() const { return "never"; }
  Goal Select(const Selection& selection) const;
  std::optional<std::string> WhyTooLarge(Capacities /*capacities*/) const { return std::nullopt; }
  std::vector<Clause> Clauses(int /*jugs*/) const { return {{}}; }
  std::vector<Pattern> Cover(Capacities /*capacities*/) const { return {}; }
  WaterRange Water(Capacities /*capacities*/) const { return {}; }
  Gap GapFrom(Capacities /*capacities*/, const Levels& /*held*/) const { return {}; }
  bool TreatsAlike(int /*one*/, int /*other*/) const { return true; }

  std::string why = "the puzzle has no goal";
};

// "4,4,0" and "_,_,3".
struct PatternGoal {
  bool IsMet(const auto& held, int /*jugs*/) const { return Matches(pattern, held); }
  std::string Name() const { return FormatState(pattern); }
  Goal Select(const Selection& selection) const;
  std::optional<std::string> WhyTooLarge(Capacities capacities) const;
  std::vector<Clause> Clauses(int jugs) const;
  std::vector<Pattern> Cover(Capacities capacities) const;
  WaterRange Water(Capacities capacities) const;
  Gap GapFrom(Capacities capacities, const Levels& held) const;
  bool TreatsAlike(int one, int other) const { return pattern[one] == pattern[other]; }

  Pattern pattern;
};

// "any:4", "any:4,1" and "split:2": different jugs hold these amounts at once.
struct AmountsGoal {
  struct Need {
    int64_t HeldBy(const auto& held, int all_jugs) const {
      int64_t holders = 0;
      for (int jug = 0; jug < all_jugs; ++jug) holders += held[jug] == amount;
      return holders;
    }

    int64_t amount;
    int64_t jugs;
  };

  bool IsMet(const auto& held, int jugs) const {
    for (const Need& need : needs) {
      if (need.HeldBy(held, jugs) < need.jugs) return false;
    }
    return true;
  }
  std::string Name() const;
  Goal Select(const Selection& selection) const;
  std::optional<std::string> WhyTooLarge(Capacities capacities) const;
  std::vector<Clause> Clauses(int jugs) const;
  std::vector<Pattern> Cover(Capacities capacities) const;
  WaterRange Water(Capacities capacities) const;
  Gap GapFrom(Capacities capacities, const Levels& held) const;
  bool TreatsAlike(int /*one*/, int /*other*/) const { return true; }

  std::vector<Need> needs;  // Largest amount first, and each amount once.
};

// "total:4".
struct TotalGoal {
  bool IsMet(const auto& held, int jugs) const {
    return Sum{AllOf(jugs), amount}.Excess(held) == 0;
  }
  std::string Name() const { return "total:" + std::to_string(amount); }
  Goal Select(const Selection& selection) const;
  std::optional<std::string> WhyTooLarge(Capacities capacities) const;
  std::vector<Clause> Clauses(int jugs) const { return {{{AllOf(jugs), amount}}}; }
  std::vector<Pattern> Cover(Capacities capacities) const {
    return {Pattern(capacities.size(), kAnyAmount)};
  }
  WaterRange Water(Capacities /*capacities*/) const { return {amount, amount}; }
  Gap GapFrom(Capacities capacities, const Levels& held) const;
  bool TreatsAlike(int /*one*/, int /*other*/) const { return true; }

  int64_t amount;
};

// One or more alternatives. A state that meets any of them is a goal.
class Goal {
 public:
  using Kind = std::variant<NoGoal, PatternGoal, AmountsGoal, TotalGoal>;

  explicit Goal(Kind kind = NoGoal()) : alternatives_{std::move(kind)} {}
  // Leaves out those that are NoGoal, unless all are.
  explicit Goal(const std::vector<Goal>& alternatives);

  // Never empty.
  const std::vector<Kind>& alternatives() const { return alternatives_; }

  // Null if it is of another kind, or has several alternatives.
  template <class OneKind>
  const OneKind* As() const {
    return alternatives_.size() == 1 ? std::get_if<OneKind>(alternatives_.data()) : nullptr;
  }

  bool IsMet(const auto& held, int jugs) const {
    for (const Kind& kind : alternatives_) {
      if (std::visit([&](const auto& goal) { return goal.IsMet(held, jugs); }, kind)) return true;
    }
    return false;
  }

  // The same for every spelling. Shard results store it, so it must not change.
  std::string Name() const;

  Goal Select(const Selection& selection) const;

  // Why the jugs cannot hold it, if so.
  std::optional<std::string> WhyTooLarge(Capacities capacities) const;

  // Every goal state satisfies all of these. And they name every amount that matters: two states
  // that agree on which of the sums hold are both goals, or neither.
  std::vector<Clause> Clauses(int jugs) const;

  // Patterns that fit the jugs. Every goal state matches one.
  std::vector<Pattern> Cover(Capacities capacities) const;

  // What a goal state holds in all. The goal must not be too large.
  WaterRange Water(Capacities capacities) const;

  // Whether swapping these jugs' amounts keeps a goal state one.
  bool TreatsAlike(int one, int other) const;

 private:
  std::vector<Kind> alternatives_;
};

// `water` is what a split divides. A pattern's length is not checked. Throws BadInput.
Goal ParseGoal(const std::string& text, int64_t water);

}  // namespace decant
