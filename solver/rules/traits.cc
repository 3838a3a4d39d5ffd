#include "rules/traits.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/failure.h"

namespace decant {
namespace {

bool CanTradePlaces(const Rules& rules, int one, int other) {
  if (rules.capacities[one] != rules.capacities[other] || rules.start[one] != rules.start[other])
    return false;
  if (std::popcount(rules.vessels & (Only(one) | Only(other))) == 1) return false;
  const auto traded = [&](int side) { return side == one ? other : side == other ? one : side; };
  bool keeps_moves = true;
  rules.moves.ForEach([&](Flow flow) {
    const Flow twin{traded(flow.from), traded(flow.to)};
    keeps_moves &=
        rules.moves.Allows(twin) && rules.pricing.RateOf(twin) == rules.pricing.RateOf(flow);
  });
  return keeps_moves && std::ranges::all_of(rules.forbid, [&](Pattern pattern) {
           std::swap(pattern[one], pattern[other]);
           return std::ranges::find(rules.forbid, pattern) != rules.forbid.end();
         });
}

}  // namespace

void ThrowVesselOverflow() {
  throw TooLarge("an inf vessel held more water than decant can represent");
}

int64_t CommonUnit(const Rules& rules) {
  int64_t unit = 0;
  for (int jug = 0; jug < rules.jugs(); ++jug) {
    unit = std::gcd(unit, std::gcd(rules.capacities[jug], rules.start[jug]));
  }
  return std::max<int64_t>(unit, 1);
}

bool CostFollowsMoves(const Rules& rules) {
  const auto [least, most] = RatesOf(rules);
  return least == most && most.per_unit == 0;
}

RateRange RatesOf(const Rules& rules, std::initializer_list<MoveKind> kinds) {
  std::optional<RateRange> range;
  rules.moves.ForEach([&](Flow flow) {
    if (std::ranges::count(kinds, flow.kind()) == 0) return;
    const Rate rate = rules.pricing.RateOf(flow);
    const auto [least, most] = range.value_or(RateRange{rate, rate});
    range = {{std::min(least.per_move, rate.per_move), std::min(least.per_unit, rate.per_unit)},
             {std::max(most.per_move, rate.per_move), std::max(most.per_unit, rate.per_unit)}};
  });
  return range.value_or(RateRange());
}

int64_t LeastPrice(const Rules& rules) {
  int64_t least = kMaxPrice;
  rules.moves.ForEach(
      [&](Flow flow) { least = std::min(least, rules.pricing.RateOf(flow).per_move); });
  return least;
}

// Trading places is an equivalence, so a jug is tried against one member of each set.
std::vector<std::vector<int>> InterchangeableJugs(const Rules& rules, bool in_goal) {
  std::vector<std::vector<int>> sets;
  for (int jug = 0; jug < rules.jugs(); ++jug) {
    const auto set = std::ranges::find_if(sets, [&](const std::vector<int>& members) {
      return CanTradePlaces(rules, members[0], jug) &&
             (!in_goal || rules.goal.TreatsAlike(members[0], jug));
    });
    (set == sets.end() ? sets.emplace_back() : *set).push_back(jug);
  }
  std::erase_if(sets, [](const std::vector<int>& members) { return members.size() == 1; });
  return sets;
}

}  // namespace decant
