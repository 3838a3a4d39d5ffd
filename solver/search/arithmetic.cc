// Two jugs with a tap, from empty, solved without a search.
//
// Apart from the corners (each jug empty or full), the states form one corridor, which can be
// walked from either end: keep pouring the source jug into the target, refilling the one and
// emptying the other. After f fills and e empties, each followed by a pour, 2(f + e) moves are made
// and the jugs hold f * source - e * target. Solving that for f takes one modular inverse.
//
// Three jugs that only pour are the same puzzle where the first to be full can hold both others:
// it serves as tap and drain.
#include <algorithm>
#include <array>
#include <numeric>

#include "boost/integer/mod_inverse.hpp"
#include "rules/rules.h"
#include "rules/traits.h"
#include "runtime/failure.h"
#include "search/strategies.h"

namespace decant {
namespace {

struct Roles {
  int source;
  int target;
  int tap;  // A jug, or kOutside.
};

std::optional<Roles> FindRoles(const Model& model) {
  if (!model.forbid.empty() || !model.moves.Denied().empty() || !model.moves.Has(MoveKind::kPour) ||
      std::ranges::min(model.capacities) == 0) {
    return std::nullopt;
  }
  const int64_t water = model.StartingWater();
  if (model.jugs() == 2 && CanGainWater(model) && CanLoseWater(model) && water == 0) {
    return Roles{0, 1, kOutside};
  }
  if (model.jugs() != 3 || !ConservesWater(model)) return std::nullopt;
  for (int tap = 0; tap < 3; ++tap) {
    const Roles roles{(tap + 1) % 3, (tap + 2) % 3, tap};
    const int64_t others = model.capacities[roles.source] + model.capacities[roles.target];
    if (model.start[tap] == water && water >= others) return roles;
  }
  return std::nullopt;
}

// The moves to reach `held` by walking the corridor this way, or kUnbounded.
int64_t MovesAlongCorridor(const Model& model, const Roles& roles, const State& held) {
  const int64_t source = model.capacities[roles.source];
  const int64_t target = model.capacities[roles.target];
  const int64_t in_source = held[roles.source];
  const int64_t in_target = held[roles.target];
  const bool source_at_bound = in_source == 0 || in_source == source;
  if (source_at_bound && (in_target == 0 || in_target == target)) {
    return (in_source > 0 ? 1 : 0) + (in_target > 0 ? 1 : 0);
  }
  // A pour leaves the source empty or the target full. The other states come one move later.
  const int64_t after_pour = source_at_bound ? in_target : in_source + target;
  const bool is_one_later = source_at_bound ? in_source == source : in_target == 0;
  const int64_t unit = std::gcd(source, target);
  if (after_pour % unit != 0) return kUnbounded;
  const int64_t period = target / unit;
  const int64_t inverse = period == 1 ? 0 : boost::integer::mod_inverse(source / unit, period);
  int64_t fills = after_pour / unit % period * inverse % period;
  if (fills == 0) fills = period;
  const int64_t empties = (fills * source - after_pour) / target;
  return 2 * (fills + empties) + (is_one_later ? 1 : 0);
}

// A goal that holds all along an edge of the box holds at its corners, which are nearer. Otherwise
// it holds only where one jug, or the two together, has an amount that the goal names.
std::vector<State> GoalCandidates(const Model& model, const Roles& roles) {
  const int64_t source = model.capacities[roles.source];
  const int64_t target = model.capacities[roles.target];
  std::vector<int64_t> named;
  for (const Clause& clause : model.goal.Clauses(model.jugs())) {
    for (const Sum& sum : clause) named.push_back(sum.amount);
  }
  named.insert(named.end(), {0, source + target});
  std::vector<State> candidates;
  const auto add = [&](int64_t in_source, int64_t in_target) {
    if (in_source < 0 || in_source > source || in_target < 0 || in_target > target) return;
    State held = model.start;
    Apply({roles.tap, roles.source, in_source}, held);
    Apply({roles.tap, roles.target, in_target}, held);
    if (MeetsGoal(model, held)) candidates.push_back(held);
  };
  for (const int64_t amount : named) {
    for (const int64_t sum : {amount, model.StartingWater() - amount}) {
      for (const int64_t bound : {int64_t{0}, target}) {
        add(sum, bound);
        add(sum - bound, bound);
      }
      for (const int64_t bound : {int64_t{0}, source}) {
        add(bound, sum);
        add(bound, sum - bound);
      }
    }
  }
  return candidates;
}

std::vector<Move> WalkCorridor(const SolveJob& job, const Roles& roles, const State& goal,
                               int64_t length) {
  const int64_t source = job.model.capacities[roles.source];
  const int64_t target = job.model.capacities[roles.target];
  if (goal[roles.source] % source == 0 && goal[roles.target] % target == 0) {
    std::vector<Move> fills;
    for (const int jug : {roles.source, roles.target}) {
      if (goal[jug] > 0) fills.push_back({roles.tap, jug, goal[jug]});
    }
    return fills;
  }
  job.budget.Require(static_cast<double>(length) * sizeof(Move));
  std::vector<Move> moves;
  moves.reserve(length);
  Meter meter(job.budget);
  for (State held = job.model.start; std::ssize(moves) < length; meter.Tick()) {
    const int64_t poured = std::min(held[roles.source], target - held[roles.target]);
    if (poured > 0) {
      moves.push_back({roles.source, roles.target, poured});
    } else if (held[roles.source] == 0) {
      moves.push_back({roles.tap, roles.source, source});
    } else {
      moves.push_back({roles.target, roles.tap, target});
    }
    Apply(moves.back(), held);
  }
  return moves;
}

}  // namespace

bool ArithmeticApplies(const Model& model) { return FindRoles(model).has_value(); }

Finding SolveByArithmetic(const SolveJob& job) {
  // Shorter plans are written out even if unwanted, so that they are replayed.
  constexpr int64_t kAlwaysWritten = 100'000;
  const Model& model = job.model;
  const std::optional<Roles> roles = FindRoles(model);
  if (!roles) {
    throw Unsupported(
        "arithmetic takes two empty jugs with a tap, or a+b,a,b with the first full, and no "
        "forbidden states");
  }
  const Roles one_way = *roles;
  int64_t length = kUnbounded;
  Roles best_way = one_way;
  State best_goal;
  for (const State& goal : GoalCandidates(model, one_way)) {
    for (const Roles& way : {one_way, Roles{one_way.target, one_way.source, one_way.tap}}) {
      const int64_t moves = MovesAlongCorridor(model, way, goal);
      if (moves < length) std::tie(length, best_way, best_goal) = std::tie(moves, way, goal);
    }
  }
  if (length == kUnbounded || length > model.max_moves)
    return Finding::None(0, length != kUnbounded);
  if (!job.needs_plan && length > kAlwaysWritten) {
    return {.solved = true, .optimal = true, .length_only = length};
  }
  return Finding::Plan(WalkCorridor(job, best_way, best_goal, length), /*optimal=*/true);
}

}  // namespace decant
