#include "model/family.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <utility>

#include "base/failure.h"
#include "fmt/format.h"

namespace decant {
namespace {

// The prices, denied moves and forbidden states, with the jugs taken in this order.
std::string SpellRulesAmong(const Model& model, const std::vector<int>& order) {
  const MoveSet moves = model.moves.Among(order);
  std::string text = model.pricing.Among(order).ListFor(moves).Name();
  for (const std::string& rule : moves.Denied()) text += " " + rule;
  std::set<Pattern> forbidden;
  for (const Pattern& pattern : model.forbid) {
    if (auto moved = Selection{model.capacities, order}.Of(pattern)) forbidden.insert(*moved);
  }
  for (const Pattern& pattern : forbidden) text += " " + FormatState(pattern);
  return text;
}

// Two members that have the same name differ only in the order of their jugs. The converse holds
// unless rules name jugs and those that are alike have more than kMostOrders orders.
std::string NameInAnyOrder(const Family::Member& member) {
  constexpr int kMostOrders = 720;
  const Model& model = member.model;
  const auto traits = [&](int jug) {
    return std::pair(member.puzzle.capacities[jug], model.start[jug]);
  };
  std::vector<int> order(model.jugs());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, traits);
  std::string name;
  for (const int jug : order) name += fmt::format("{}/{} ", traits(jug).second, traits(jug).first);
  if (!NamesJugsInRules(member.puzzle)) return name;

  const auto reorder_alike_jugs = [&] {
    for (auto first = order.begin(); first != order.end();) {
      const auto last =
          std::find_if(first, order.end(), [&](int jug) { return traits(jug) != traits(*first); });
      if (std::next_permutation(std::exchange(first, last), last)) return true;
    }
    return false;
  };
  std::string least = SpellRulesAmong(model, order);
  for (int tried = 1; tried < kMostOrders && reorder_alike_jugs(); ++tried)
    least = std::min(least, SpellRulesAmong(model, order));
  return name + least;
}

}  // namespace

Family::Family(std::vector<Range> ranges, Puzzle rules, Budget& budget)
    : ranges_(std::move(ranges)), next_(std::move(rules)), budget_(budget), seen_(&budget) {
  if (!next_.capacities.empty() || next_.goal)
    throw BadInput("rules: a survey chooses the capacities and the goal, so leave them out");
  for (const auto& [least, most] : ranges_) {
    if (least < 0 || least > most || (most == kInfinite && least != most))
      throw BadInput(fmt::format("capacities: {}-{} is not a range such as 1-10", least, most));
    next_.capacities.push_back(most);
  }
  // If the largest choice is a puzzle, then only its start can keep a smaller one from being one.
  largest_ = MakeModel(next_, GoalUse::kIgnored);
  if (largest_.may_overflow)
    throw BadInput("capacities: with inf and a tap no goal is the hardest; set a small max-moves");
  const State start = next_.start.value_or(State(ranges_.size()));
  for (size_t jug = 0; jug < ranges_.size(); ++jug) {
    next_.capacities[jug] = ranges_[jug].least = std::max(ranges_[jug].least, start[jug]);
    std::optional<size_t>& twin = twins_.emplace_back();
    for (size_t other = 0; other < jug && !NamesJugsInRules(next_); ++other) {
      const bool is_alike = ranges_[other].least == ranges_[jug].least &&
                            ranges_[other].most == ranges_[jug].most && start[other] == start[jug];
      if (is_alike) twin = other;
    }
  }
}

std::optional<Family::Member> Family::Next() {
  while (!has_ended_) {
    budget_.Check();
    Member member{next_, Model()};
    Advance();
    try {
      member.model = MakeModel(member.puzzle, GoalUse::kIgnored);
    } catch (const Failure&) {
      continue;  // Its default start is forbidden.
    }
    MakeRoom(seen_, 1, budget_);
    if (seen_.insert(std::pmr::string(NameInAnyOrder(member), &budget_)).second) return member;
  }
  return std::nullopt;
}

// Twins are kept in ascending order, so that their other orders are not even generated.
void Family::Advance() {
  std::vector<int64_t>& capacities = next_.capacities;
  size_t jug = capacities.size();
  while (jug > 0 && capacities[jug - 1] == ranges_[jug - 1].most) --jug;
  has_ended_ = jug == 0;
  if (has_ended_) return;
  for (++capacities[jug - 1]; jug < capacities.size(); ++jug)
    capacities[jug] = twins_[jug] ? capacities[*twins_[jug]] : ranges_[jug].least;
}

}  // namespace decant
