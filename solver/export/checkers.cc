// Models for model checkers: the same guarded commands, in three syntaxes. Each asserts that the
// goal is never met, so that a shortest counterexample is an optimal plan.
#include <algorithm>
#include <bit>
#include <numeric>

#include "base/failure.h"
#include "base/text.h"
#include "export/formats.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {
namespace {

struct Syntax {
  std::string_view name, both, either, negation, equals, truth, falsehood;
  std::string_view choice;  // Of a condition and two values.
  // Whether the language's integers are unbounded. TLC's are not, but it reports an overflow.
  bool is_unbounded = false;
};

constexpr Syntax kPromela{"promela", " && ", " || ", "!", "==", "true", "false", "({} -> {} : {})"};
constexpr Syntax kTla{"tla", " /\\ ", " \\/ ", "~", "=", "TRUE", "FALSE", "(IF {} THEN {} ELSE {})",
                      true};
constexpr Syntax kMurphi{"murphi", " & ", " | ", "!", "=", "true", "false", "({} ? {} : {})"};

// `verify` passes over a counter of this name in a trace.
constexpr std::string_view kClock = "elapsed";

// One in its command, and the rest in a file's text while that grows.
constexpr double kCopiesOfAGuard = 4;

struct Variable {
  std::string name;
  int64_t first;
  int64_t most;
};

// The assignments can be made in order, or all at once.
struct GuardedCommand {
  std::string label;  // As `verify` reads it.
  std::string guard;
  std::vector<std::pair<std::string, std::string>> assignments;
};

// The most that the jugs can hold together. A vessel has room for all the water.
int64_t MostWater(const Model& model) {
  return model.vessels != 0 ? model.capacities[std::countr_zero(model.vessels)]
                            : std::reduce(model.capacities.begin(), model.capacities.end());
}

class Machine {
 public:
  Machine(const Model& model, const Syntax& syntax, Budget& budget)
      : model_(model), syntax_(syntax), budget_(budget) {
    if (!model.pricing.IsMoves())
      throw Unsupported(
          fmt::format("{} cannot say the cost {}: a model checker finds the fewest moves; pddl can",
                      syntax.name, model.pricing.ListFor(model.moves).Name()));
    if (!syntax.is_unbounded) RequireBoundedVessels(model, syntax.name, INT32_MAX);
    if (model.max_moves != kUnbounded && model.max_moves > INT32_MAX)
      throw Unsupported(fmt::format("{} cannot say max-moves of 2^31 or more", syntax.name));
    for (int jug = 0; jug < model.jugs(); ++jug) {
      names_.emplace_back(1, VariableOf(jug));
      variables_.push_back({names_[jug], model.start[jug], model.capacities[jug]});
    }
    if (model.max_moves != kUnbounded)
      variables_.push_back({std::string(kClock), 0, model.max_moves});
  }

  const std::vector<Variable>& variables() const { return variables_; }
  std::string AtStart() const { return Matches(model_.start, names_); }
  std::string AtGoal() const {
    std::vector<std::string> parts;
    for (const Goal::Kind& kind : model_.goal.alternatives()) {
      budget_.Check();
      parts.push_back(std::visit([&](const auto& goal) { return Meets(goal); }, kind));
    }
    if (parts.size() == 1) return parts[0];
    return fmt::format("({})", fmt::join(parts, fmt::format("){}(", syntax_.either)));
  }

  // A pour is two commands: one that empties its source, and one that fills its target. No
  // value along the way is negative or above a capacity, so none can overflow a checker's integers.
  std::vector<GuardedCommand> Commands() const {
    std::vector<GuardedCommand> commands;
    // Every guard repeats the forbidden states, so together they can be very long.
    double bytes = 0;
    const auto add = [&](const GuardedCommand& command) {
      bytes += static_cast<double>(commands.emplace_back(Finish(command)).guard.size());
      budget_.Check();
      budget_.Require(bytes * kCopiesOfAGuard);
    };
    model_.moves.ForEach([&](Flow flow) {
      const std::string from = flow.from == kOutside ? "" : names_[flow.from];
      const std::string to = flow.to == kOutside ? "" : names_[flow.to];
      const std::string size =
          flow.to == kOutside ? "" : std::to_string(model_.capacities[flow.to]);
      if (from.empty()) return add({"fill " + to, to + " < " + size, {{to, size}}});
      if (to.empty()) return add({"empty " + from, from + " > 0", {{from, "0"}}});
      const std::string label = fmt::format("pour {} {}", from, to);
      const std::string both = fmt::format("{} + {}", from, to);
      GuardedCommand drain{label, from + " > 0", {{to, both}, {from, "0"}}};
      if ((model_.vessels & Only(flow.to)) != 0) return add(drain);
      const std::string room = fmt::format("{} - {}", size, to);
      drain.guard += fmt::format("{}{} <= {}", syntax_.both, from, room);
      add(drain);
      add({label,
           fmt::format("{} < {}{}{} > {}", to, size, syntax_.both, from, room),
           {{from, fmt::format("{} - ({})", from, room)}, {to, size}}});
    });
    return commands;
  }

 private:
  GuardedCommand Finish(GuardedCommand command) const {
    std::vector<std::string> after = names_;
    for (const auto& [name, value] : command.assignments) after[name[0] - 'a'] = value;
    for (const Pattern& pattern : model_.forbid)
      command.guard +=
          fmt::format("{}{}({})", syntax_.both, syntax_.negation, Matches(pattern, after));
    if (model_.max_moves == kUnbounded) return command;
    command.guard += fmt::format("{}{} < {}", syntax_.both, kClock, model_.max_moves);
    command.assignments.emplace_back(kClock, fmt::format("{} + 1", kClock));
    return command;
  }

  std::string Equals(const std::string& value, int64_t amount) const {
    if (amount <= INT32_MAX) return fmt::format("{} {} {}", value, syntax_.equals, amount);
    if (model_.may_overflow || (model_.vessels != 0 && amount <= MostWater(model_)))
      throw Unsupported(fmt::format("{} cannot say an amount of 2^31 or more", syntax_.name));
    return std::string(syntax_.falsehood);
  }
  std::string AllOf(const std::vector<std::string>& parts) const {
    return parts.empty() ? std::string(syntax_.truth)
                         : fmt::format("{}", fmt::join(parts, syntax_.both));
  }

  std::string Matches(const Pattern& pattern, const std::vector<std::string>& values) const {
    std::vector<std::string> parts;
    for (size_t jug = 0; jug < pattern.size(); ++jug) {
      if (pattern[jug] != kAnyAmount) parts.push_back(Equals(values[jug], pattern[jug]));
    }
    return AllOf(parts);
  }

  std::string Meets(const NoGoal& /*goal*/) const { return std::string(syntax_.falsehood); }
  std::string Meets(const PatternGoal& goal) const { return Matches(goal.pattern, names_); }
  std::string Meets(const TotalGoal& goal) const {
    if (model_.vessels == 0 && MostWater(model_) > INT32_MAX)
      throw Unsupported(
          fmt::format("{} cannot say a total over jugs that hold 2^31 or more", syntax_.name));
    return Equals(fmt::format("{}", fmt::join(names_, " + ")), goal.amount);
  }
  std::string Meets(const AmountsGoal& goal) const {
    std::vector<std::string> parts;
    for (const auto& [amount, jugs] : goal.needs) {
      std::vector<std::string> holders;
      for (const std::string& name : names_)
        holders.push_back(
            jugs == 1 ? Equals(name, amount)
                      : fmt::format(fmt::runtime(syntax_.choice), Equals(name, amount), 1, 0));
      parts.push_back(jugs == 1 ? fmt::format("({})", fmt::join(holders, syntax_.either))
                                : fmt::format("{} >= {}", fmt::join(holders, " + "),
                                              std::min<int64_t>(jugs, kMaxJugs + 1)));
    }
    return AllOf(parts);
  }

  const Model& model_;
  const Syntax& syntax_;
  Budget& budget_;
  std::vector<std::string> names_;
  std::vector<Variable> variables_;
};

}  // namespace

ExportedFiles WritePromela(const Model& model, Budget& budget) {
  const Machine machine(model, kPromela, budget);
  std::string text = fmt::format("/* {} */\n", CanonicalName(model));
  for (const auto& [name, first, most] : machine.variables())
    text += fmt::format("{} {} = {};\n",
                        most <= UINT8_MAX   ? "byte"
                        : most <= INT16_MAX ? "short"
                                            : "int",
                        name, first);
  text += fmt::format(
      "\n/* spin -t prints the plan between these tags, which decant verify looks for. */\n"
      "inline begin_answer() {{ if :: {} -> printf(\"<answer>\\n\") :: else -> skip fi "
      "}}\n\nactive proctype jugs() {{\nend:\n  do\n",
      machine.AtStart());
  text += fmt::format(
      "  :: d_step {{ {} -> begin_answer(); printf(\"</answer>\\n\"); assert(false) }}\n",
      machine.AtGoal());
  for (const auto& [label, guard, assignments] : machine.Commands()) {
    text += fmt::format("  :: d_step {{ {} -> begin_answer(); printf(\"{}\\n\")", guard, label);
    for (const auto& [name, value] : assignments) text += fmt::format("; {} = {}", name, value);
    text += " }\n";
  }
  return {{"jugs.pml", text + "  od\n}\n"}};
}

ExportedFiles WriteTla(const Model& model, Budget& budget) {
  const Machine machine(model, kTla, budget);
  std::vector<std::string> names;
  std::vector<std::string> start;
  for (const auto& [name, first, most] : machine.variables()) {
    names.push_back(name);
    start.push_back(fmt::format("{} = {}", name, first));
  }
  std::string text = fmt::format(
      "---- MODULE Jugs ----\n\\* {}\nEXTENDS Integers\nVARIABLES {}\n\nInit == {}\n\nNext ==\n",
      CanonicalName(model), fmt::join(names, ", "), fmt::join(start, kTla.both));
  const std::vector<GuardedCommand> commands = machine.Commands();
  for (const auto& [label, guard, assignments] : commands) {
    text += "  \\/ " + guard;
    for (const std::string& name : names) {
      const auto assigned = std::ranges::find_if(
          assignments, [&](const auto& assignment) { return assignment.first == name; });
      text += fmt::format(" /\\ {}' = {}", name,
                          assigned == assignments.end() ? name : assigned->second);
    }
    text += fmt::format("  \\* {}\n", label);
  }
  // TLC refuses a next-state relation that is the constant FALSE.
  if (commands.empty()) text += fmt::format("  UNCHANGED <<{}>>\n", fmt::join(names, ", "));
  text += fmt::format("\nNotAtGoal == ~({})\n====\n", machine.AtGoal());
  return {{"Jugs.tla", text},
          {"Jugs.cfg", "INIT Init\nNEXT Next\nINVARIANT NotAtGoal\nCHECK_DEADLOCK FALSE\n"}};
}

ExportedFiles WriteMurphi(const Model& model, Budget& budget) {
  const Machine machine(model, kMurphi, budget);
  std::string text = fmt::format(
      "-- {}\n\n-- Rumur computes in the narrowest integers that hold every declared range.\n"
      "type\n  water: 0 .. {};\nvar\n",
      CanonicalName(model), MostWater(model));
  // Rumur reports a state that no rule changes as a deadlock, and stops. Going back to the start
  // changes every other state, and is in no shortest trace. A start with no move gets a switch.
  bool is_stuck = true;
  ForEachMove(model, model.start,
              [&](const State&, const Move&) { is_stuck = model.max_moves == 0; });
  std::vector<Variable> variables = machine.variables();
  if (is_stuck) variables.push_back({"idle", 0, 1});
  std::string start;
  for (const auto& [name, first, most] : variables) {
    text += fmt::format("  {}: 0 .. {};\n", name, most);
    start += fmt::format(" {} := {};", name, first);
  }
  text += fmt::format("\nstartstate begin{} end;\n\n", start);
  for (const auto& [label, guard, assignments] : machine.Commands()) {
    text += fmt::format("rule \"{}\" {} ==> begin", label, guard);
    for (const auto& [name, value] : assignments) text += fmt::format(" {} := {};", name, value);
    text += " end;\n";
  }
  text += fmt::format(
      "\n-- A dead end of the puzzle is not a deadlock.\nrule \"start again\" true ==> begin{} "
      "end;\n",
      is_stuck ? " idle := 1 - idle;" : start);
  return {
      {"jugs.m", text + fmt::format("\ninvariant \"not at a goal\" !({});\n", machine.AtGoal())}};
}

}  // namespace decant
