#include "verify/player.h"

#include <algorithm>
#include <numeric>

#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {

void Player::Restart() {
  state_ = model_->start;
  last_move_ = {};
  length_ = cost_ = last_cost_ = 0;
}

std::optional<std::string> Player::Play(int from, int to) {
  const bool is_fill = from == kOutside;
  const bool is_empty = to == kOutside;
  const MoveKinds& kinds = model_->moves.kinds();
  if (!(is_fill ? kinds.fill : is_empty ? kinds.empty : kinds.pour)) {
    return fmt::format("this puzzle has no {} move", is_fill    ? "fill"
                                                     : is_empty ? "empty"
                                                                : "pour");
  }
  if (from == to) return "a jug cannot be poured into itself";
  if (is_fill && IsVessel(to))
    return fmt::format("{} is never full, so it cannot be filled", JugName(to));
  if (!model_->moves.Allows({from, to})) {
    return is_fill || is_empty
               ? fmt::format("{} may not be {}", JugName(is_fill ? to : from),
                             is_fill ? "filled" : "emptied")
               : fmt::format("{} may not be poured into {}", JugName(from), JugName(to));
  }
  const int64_t water = is_fill ? kUnbounded : state_[from];
  const int64_t room = is_empty || IsVessel(to) ? kUnbounded : model_->capacities[to] - state_[to];
  if (water == 0 && !allows_idle_)
    return fmt::format("{} is empty, so nothing moves", JugName(from));
  if (room == 0 && !allows_idle_) return fmt::format("{} is full, so nothing moves", JugName(to));
  if (length_ == model_->max_moves) return "the plan may have at most " + Plural(length_, "move");

  const int64_t amount = std::min(water, room);
  // A vessel can pass its water on again and again, so only this bounds the sums.
  if (!is_empty && state_[to] > kLargestNumber)
    throw Unsupported("the plan shifts more water than decant can represent");
  const auto [per_move, per_unit] = model_->pricing.RateOf({from, to});
  const int64_t affordable = kLargestNumber - cost_ - per_move;
  if (affordable < 0 || (per_unit > 0 && amount > affordable / per_unit))
    throw TooLarge("the plan costs more than decant can represent");
  if (!is_fill) state_[from] -= amount;
  if (!is_empty) state_[to] += amount;
  last_move_ = {from, to, amount};
  ++length_;
  last_cost_ = per_move + per_unit * amount;
  cost_ += last_cost_;
  for (const Pattern& pattern : model_->forbid) {
    if (Fits(pattern)) return fmt::format("{} is a forbidden state", FormatState(state_));
  }
  return std::nullopt;
}

std::optional<std::string> Player::PlayTo(std::span<const int64_t> next) {
  int from = kOutside;
  int to = kOutside;
  for (int jug = 0; jug < model_->jugs(); ++jug) {
    if (next[jug] < 0 || (!IsVessel(jug) && next[jug] > model_->capacities[jug])) {
      return fmt::format("{} cannot hold {}", JugName(jug), next[jug]);
    }
    if (next[jug] == state_[jug]) continue;
    int& side = next[jug] < state_[jug] ? from : to;
    if (side != kOutside)
      return fmt::format("no one move leads from {} to {}", FormatState(state_),
                         fmt::join(next, ","));
    side = jug;
  }
  if (from == to && allows_idle_) return PlayIdle();
  if (from == to) return fmt::format("the state stays {}, so nothing moves", FormatState(state_));
  if (auto broken = Play(from, to)) return broken;
  if (std::ranges::equal(state_, next)) return std::nullopt;
  return fmt::format("a move goes on until a jug is empty or full: \"{}\" gives {}, not {}",
                     FormatMove(last_move_), FormatState(state_), fmt::join(next, ","));
}

std::optional<std::string> Player::PlayThrough(std::span<const State> states) {
  if (states.empty() || states[0] != model_->start) return "the plan does not begin at the start";
  for (size_t step = 1; step < states.size(); ++step) {
    const auto broken = states[step].size() == state_.size() ? PlayTo(states[step])
                                                             : "it needs an amount for each jug";
    if (broken) return fmt::format("step {}: {}", step, *broken);
  }
  if (!IsAtGoal()) return "the plan does not end at a goal";
  return std::nullopt;
}

// A repeated state does not say which move was idle, so it is the cheapest that could be.
std::optional<std::string> Player::PlayIdle() {
  std::optional<Player> best;
  for (int from = kOutside; from < model_->jugs(); ++from) {
    for (int to = kOutside; to < model_->jugs(); ++to) {
      Player trial = *this;
      if (from != to && !trial.Play(from, to) && trial.last_move_.amount == 0 &&
          (!best || trial.cost_ < best->cost_))
        best = trial;
    }
  }
  if (!best)
    return fmt::format("no move that is allowed leaves the state at {}", FormatState(state_));
  *this = *best;
  return std::nullopt;
}

bool Player::Fits(const Pattern& pattern) const {
  return std::ranges::equal(pattern, state_, [](int64_t wanted, int64_t held) {
    return wanted == kAnyAmount || wanted == held;
  });
}

bool Player::Meets(const AmountsGoal& goal) const {
  return std::ranges::all_of(goal.needs, [&](const AmountsGoal::Need& need) {
    return std::ranges::count(state_, need.amount) >= need.jugs;
  });
}

bool Player::Meets(const TotalGoal& goal) const {
  return std::reduce(state_.begin(), state_.end()) == goal.amount;
}

bool Player::IsAtGoal() const {
  return std::ranges::any_of(model_->goal.alternatives(), [&](const auto& alternative) {
    return std::visit([&](const auto& goal) { return Meets(goal); }, alternative);
  });
}

}  // namespace decant
