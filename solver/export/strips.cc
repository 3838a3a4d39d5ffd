#include "export/strips.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/failure.h"
#include "export/formats.h"
#include "fmt/format.h"
#include "rules/traits.h"

namespace decant {
namespace {

constexpr int64_t kMostActions = 1'000'000;
constexpr size_t kMostGoalPatterns = 1000;

Failure TooManyActions() {
  return Unsupported(
      fmt::format("pddl cannot say capacities or max-moves this large: it needs an action for each "
                  "move and each choice of amounts, and the limit is {}",
                  kMostActions));
}

// Whether some state matches both.
bool Overlap(const Pattern& one, const Pattern& other) {
  for (size_t index = 0; index < std::min(one.size(), other.size()); ++index) {
    if (one[index] != other[index] && one[index] != kAnyAmount && other[index] != kAnyAmount)
      return false;
  }
  return true;
}

// Steps through all values of these variables, like an odometer. Returns false after the last.
bool NextValues(const std::vector<int>& variables, const Pattern& largest, Pattern& values) {
  for (const int variable : variables) {
    if (++values[variable] <= largest[variable]) return true;
    values[variable] = 0;
  }
  return false;
}

}  // namespace

StripsTask::StripsTask(const Model& model, Meter& meter)
    : model_(model), meter_(meter), start_(model.start), largest_(model.capacities) {
  RequireBoundedVessels(model, "pddl", kMostActions);
  const bool has_total = std::ranges::any_of(model.goal.alternatives(), [](const Goal::Kind& kind) {
    return std::holds_alternative<TotalGoal>(kind);
  });
  const bool has_clock = model.max_moves != kUnbounded;
  const int64_t most_water =
      CanGainWater(model) ? std::reduce(largest_.begin(), largest_.end()) : model.StartingWater();
  start_.push_back(has_total ? model.StartingWater() : kAnyAmount);
  largest_.push_back(has_total ? most_water : kAnyAmount);
  start_.push_back(has_clock ? 0 : kAnyAmount);
  largest_.push_back(has_clock ? model.max_moves : kAnyAmount);

  double actions = 0;
  model.moves.ForEach([&](Flow flow) {
    double choices = 1;
    for (const int variable : VariablesChangedBy(flow))
      choices *= static_cast<double>(largest_[variable]) + 1;
    actions += choices;
  });
  if (actions > kMostActions || LargestValue() > kMostActions) throw TooManyActions();

  for (const Goal::Kind& kind : model.goal.alternatives()) {
    for (Pattern& goal : std::visit([&](const auto& one) { return PatternsOf(one); }, kind))
      AddGoal(std::move(goal));
  }
}

int64_t StripsTask::LargestValue() const { return std::ranges::max(largest_); }

const Pattern* StripsTask::ConjunctiveGoal() const {
  // Some planners refuse an empty conjunction.
  return goals_.size() == 1 && std::ranges::max(goals_[0]) != kAnyAmount ? goals_.data() : nullptr;
}

std::vector<Pattern> StripsTask::PatternsOf(const NoGoal& /*goal*/) const { return {}; }

std::vector<Pattern> StripsTask::PatternsOf(const PatternGoal& goal) const {
  Pattern pattern = goal.pattern;
  pattern.resize(start_.size(), kAnyAmount);
  return {pattern};
}

std::vector<Pattern> StripsTask::PatternsOf(const AmountsGoal& goal) const {
  if (goal.WhyTooLarge(model_.capacities)) return {};
  std::set<Pattern> patterns = {Pattern(start_.size(), kAnyAmount)};
  for (const auto& [amount, jugs] : goal.needs) {
    for (int64_t placed = 0; placed < jugs; ++placed) {
      for (const Pattern& pattern : std::exchange(patterns, {})) {
        meter_.Tick(model_.jugs());
        for (int jug = 0; jug < model_.jugs(); ++jug) {
          if (pattern[jug] != kAnyAmount || amount > largest_[jug]) continue;
          Pattern longer = pattern;
          longer[jug] = amount;
          patterns.insert(std::move(longer));
        }
      }
      if (patterns.size() > kMostGoalPatterns)
        throw Unsupported(fmt::format("pddl cannot say a goal that over {} choices of jugs meet",
                                      kMostGoalPatterns));
    }
  }
  return {patterns.begin(), patterns.end()};
}

std::vector<Pattern> StripsTask::PatternsOf(const TotalGoal& goal) const {
  Pattern pattern(start_.size(), kAnyAmount);
  pattern[total_variable()] = goal.amount;
  return {pattern};
}

// Planners' heuristics do best on a goal that is one conjunction and names every jug. So this drops
// a pattern that cannot hold the water, and fills in the blanks of one that holds it all.
void StripsTask::AddGoal(Pattern goal) {
  meter_.Tick(1 + goals_.size());
  if (!std::ranges::equal(goal, largest_, std::less_equal())) return;
  if (ConservesWater(model_)) {
    int64_t rest = model_.StartingWater();
    int64_t room = 0;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      rest -= goal[jug] == kAnyAmount ? 0 : goal[jug];
      room += goal[jug] == kAnyAmount ? largest_[jug] : 0;
    }
    if (rest < 0 || rest > room) return;
    if (rest == 0) std::replace(goal.begin(), goal.begin() + model_.jugs(), kAnyAmount, int64_t{0});
  }
  if (std::ranges::count(goals_, goal) == 0) goals_.push_back(std::move(goal));
}

std::vector<int> StripsTask::VariablesChangedBy(Flow flow) const {
  std::vector<int> variables;
  ForEachJug(flow.jugs(), [&](int jug) { variables.push_back(jug); });
  if (flow.kind() != MoveKind::kPour && start_[total_variable()] != kAnyAmount)
    variables.push_back(total_variable());
  if (start_[clock_variable()] != kAnyAmount) variables.push_back(clock_variable());
  return variables;
}

bool StripsTask::MakeMove(Flow flow, StripsAction& action) const {
  Pattern& after = action.after = action.before;
  action.move = Play(flow, model_.capacities, after);
  if (int64_t& total = after[total_variable()]; total != kAnyAmount) {
    total += flow.from == kOutside ? action.move.amount : -action.move.amount;
    if (total < 0) return false;
  }
  if (int64_t& clock = after[clock_variable()]; clock != kAnyAmount) ++clock;
  // A vessel's range covers all the water that there can be, so amounts that would fill it up
  // cannot occur together.
  if ((model_.vessels & Only(flow.to)) != 0 && after[flow.from] > 0) return false;
  return action.move.amount > 0 && std::ranges::equal(after, largest_, std::less_equal());
}

// The action, and a copy for each goal that it can complete, which requires the rest of that goal.
std::vector<StripsAction> StripsTask::WithGoalVariants(const StripsAction& action) const {
  meter_.Tick(goals_.size());
  std::vector<StripsAction> variants;
  for (const Pattern& goal : goals_) {
    // A move that leaves a goal's variables alone cannot be the one that completes it.
    if (ConjunctiveGoal() != nullptr || !Overlap(goal, action.after) ||
        Overlap(goal, action.before))
      continue;
    StripsAction& variant = variants.emplace_back(action);
    variant.reaches_goal = true;
    for (size_t variable = 0; variable < goal.size(); ++variable) {
      if (action.after[variable] == kAnyAmount)
        variant.before[variable] = variant.after[variable] = goal[variable];
    }
  }
  variants.push_back(action);
  return variants;
}

// Splits the action into cases, one jug at a time, until each is known either to avoid all
// forbidden states or to enter one. The first kind are kept.
std::vector<StripsAction> StripsTask::AvoidingForbidden(const StripsAction& action) const {
  const auto may_enter = [&](const StripsAction& part, const Pattern& forbidden) {
    meter_.Tick(1 + part.lacks.size());
    return Overlap(forbidden, part.after) &&
           std::ranges::none_of(
               part.lacks, [&](const auto& lack) { return forbidden[lack.first] == lack.second; });
  };
  std::vector<StripsAction> cases = {action};
  for (int jug = 0; jug < model_.jugs() && !model_.forbid.empty(); ++jug) {
    if (action.after[jug] != kAnyAmount) continue;
    for (StripsAction& whole : std::exchange(cases, {})) {
      meter_.Tick(model_.forbid.size());
      std::set<int64_t> amounts;
      for (const Pattern& forbidden : model_.forbid) {
        if (forbidden[jug] != kAnyAmount && may_enter(whole, forbidden))
          amounts.insert(forbidden[jug]);
      }
      StripsAction otherwise = whole;
      for (const int64_t amount : amounts) {
        otherwise.lacks.emplace_back(jug, amount);
        whole.before[jug] = whole.after[jug] = amount;
        if (amount <= largest_[jug]) cases.push_back(whole);
      }
      cases.push_back(std::move(otherwise));
      if (std::ssize(cases) > kMostActions / 10) throw TooManyActions();
    }
  }
  std::erase_if(cases, [&](const StripsAction& part) {
    return std::ranges::any_of(
        model_.forbid, [&](const Pattern& forbidden) { return may_enter(part, forbidden); });
  });
  return cases;
}

void StripsTask::ForEachAction(const std::function<void(const StripsAction&)>& visit) const {
  int64_t actions = 0;
  model_.moves.ForEach([&](Flow flow) {
    const std::vector<int> variables = VariablesChangedBy(flow);
    StripsAction action{{}, Pattern(start_.size(), kAnyAmount), {}};
    for (const int variable : variables) action.before[variable] = 0;
    do {
      meter_.Tick();
      if (!MakeMove(flow, action)) continue;
      for (const StripsAction& variant : WithGoalVariants(action)) {
        for (const StripsAction& safe : AvoidingForbidden(variant)) {
          if (++actions > kMostActions) throw TooManyActions();
          meter_.Tick(1 + safe.lacks.size());
          visit(safe);
        }
      }
    } while (NextValues(variables, largest_, action.before));
  });
}

}  // namespace decant
