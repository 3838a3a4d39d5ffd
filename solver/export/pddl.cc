// Prints a StripsTask as PDDL. Each amount is an object: n0, n1...
#include <algorithm>
#include <set>

#include "export/formats.h"
#include "export/strips.h"
#include "fmt/format.h"

namespace decant {
namespace {

class PddlWriter {
 public:
  PddlWriter(const Model& model, Meter& meter)
      : model_(model),
        task_(model, meter),
        has_costs_(!model.pricing.IsMoves()),
        has_goal_flag_(task_.ConjunctiveGoal() == nullptr) {
    for (const Pattern& pattern : model.forbid) {
      for (int jug = 0; jug < model.jugs(); ++jug) {
        if (IsHeld(jug, pattern[jug])) watched_.emplace(jug, pattern[jug]);
      }
    }
  }

  std::string Domain(Budget& budget) const {
    std::string text = fmt::format(
        "; {}\n(define (domain jugs)\n  (:requirements :strips :typing{})\n  (:types jug level)\n"
        "  (:constants",
        CanonicalName(model_), has_costs_ ? " :action-costs" : "");
    for (int jug = 0; jug < model_.jugs(); ++jug) text += fmt::format(" {}", VariableOf(jug));
    text += " - jug";
    for (int64_t number = 0, last = task_.LargestValue(); number <= last; ++number)
      text += fmt::format("{}n{}", number % 16 == 0 ? "\n    " : " ", number);
    text += " - level)\n  (:predicates (holds ?j - jug ?x - level)";
    if (!watched_.empty()) text += " (lacks ?j - jug ?x - level)";
    if (task_.start()[task_.total_variable()] != kAnyAmount) text += " (total ?x - level)";
    if (task_.start()[task_.clock_variable()] != kAnyAmount) text += " (elapsed ?x - level)";
    text += has_goal_flag_ ? " (at-goal))\n" : ")\n";
    if (has_costs_) text += "  (:functions (total-cost))\n";
    int64_t serial = 0;
    task_.ForEachAction([&](const StripsAction& action) {
      AppendToExport(text, Action(action, ++serial), budget);
    });
    text += ")\n";
    return text;
  }

  std::string Problem() const {
    std::string facts = Facts(task_.start());
    for (const auto& [jug, amount] : watched_) {
      if (model_.start[jug] != amount) facts += " " + Lacks(jug, amount);
    }
    if (has_goal_flag_ && MeetsGoal(model_, model_.start)) facts += " (at-goal)";
    if (has_costs_) facts += " (= (total-cost) 0)";
    return fmt::format(
        "(define (problem puzzle)\n  (:domain jugs)\n  (:init{})\n  (:goal (and{})){})\n", facts,
        has_goal_flag_ ? " (at-goal)" : Facts(*task_.ConjunctiveGoal()),
        has_costs_ ? "\n  (:metric minimize (total-cost))" : "");
  }

 private:
  bool IsHeld(int jug, int64_t amount) const {
    return amount != kAnyAmount && amount <= model_.capacities[jug];
  }

  std::string Fact(int variable, int64_t value) const {
    return variable == task_.total_variable() ? fmt::format("(total n{})", value)
           : variable == task_.clock_variable()
               ? fmt::format("(elapsed n{})", value)
               : fmt::format("(holds {} n{})", VariableOf(variable), value);
  }

  std::string Facts(const Pattern& values) const {
    std::string text;
    for (int variable = 0; variable < std::ssize(values); ++variable) {
      if (values[variable] != kAnyAmount) text += " " + Fact(variable, values[variable]);
    }
    return text;
  }

  static std::string Lacks(int jug, int64_t amount) {
    return fmt::format("(lacks {} n{})", VariableOf(jug), amount);
  }

  std::string Effects(const StripsAction& action) const {
    std::string text;
    for (int variable = 0; variable < std::ssize(action.before); ++variable) {
      const int64_t before = action.before[variable];
      const int64_t after = action.after[variable];
      if (before == after) continue;
      text += fmt::format(" (not {}) {}", Fact(variable, before), Fact(variable, after));
      if (watched_.contains({variable, before})) text += " " + Lacks(variable, before);
      if (watched_.contains({variable, after})) text += " (not " + Lacks(variable, after) + ")";
    }
    if (has_goal_flag_) text += action.reaches_goal ? " (at-goal)" : " (not (at-goal))";
    if (has_costs_)
      text += fmt::format(" (increase (total-cost) {})", model_.pricing.EffortOf(action.move).cost);
    return text;
  }

  // The name is the move, as `verify` reads it, and a number that makes it unique.
  std::string Action(const StripsAction& action, int64_t serial) const {
    const Move& move = action.move;
    std::string name(kMoveKindNames.at(static_cast<size_t>(KindOf(move.from, move.to))));
    for (const int jug : {move.from, move.to}) {
      if (jug != kOutside) name += fmt::format("-{}", VariableOf(jug));
    }
    std::string precondition = Facts(action.before);
    for (const auto& [jug, amount] : action.lacks) {
      if (IsHeld(jug, amount)) precondition += " " + Lacks(jug, amount);
    }
    return fmt::format(
        "  (:action {}-case{} :parameters ()\n    :precondition (and{})\n    :effect (and{}))\n",
        name, serial, precondition, Effects(action));
  }

  const Model& model_;
  StripsTask task_;
  bool has_costs_;
  bool has_goal_flag_;
  // The amounts that forbidden states name. STRIPS has no negative conditions, so each has a
  // `lacks` fact, which is kept true while the jug holds any other amount.
  std::set<std::pair<int, int64_t>> watched_;
};

}  // namespace

ExportedFiles WritePddl(const Model& model, Budget& budget) {
  Meter meter(budget);
  const PddlWriter writer(model, meter);
  ExportedFiles files;
  files.push_back({"domain.pddl", writer.Domain(budget)});
  files.push_back({"problem.pddl", writer.Problem()});
  return files;
}

}  // namespace decant
