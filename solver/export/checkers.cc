// Models for model checkers: the same guarded commands, in three syntaxes. Each asserts that the
// goal is never met, so that a shortest counterexample is an optimal plan.
#include <algorithm>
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
};

constexpr Syntax kPromela{"promela", " && ", " || ", "!", "==", "true", "false", "({} -> {} : {})"};
constexpr Syntax kTla{"tla", " /\\ ", " \\/ ", "~",
                      "=",   "TRUE",  "FALSE", "(IF {} THEN {} ELSE {})"};
constexpr Syntax kMurphi{"murphi", " & ", " | ", "!", "=", "true", "false", "({} ? {} : {})"};

// `verify` passes over a counter of this name in a trace.
constexpr std::string_view kClock = "elapsed";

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

class Machine {
 public:
  Machine(const Model& model, const Syntax& syntax) : model_(model), syntax_(syntax) {
    if (!model.pricing.IsMoves())
      throw Unsupported(
          fmt::format("{} cannot say the cost {}: a model checker finds the fewest moves; pddl can",
                      syntax.name, model.pricing.Name()));
    const auto* total = model.goal.As<TotalGoal>();
    if (total != nullptr &&
        std::reduce(model.capacities.begin(), model.capacities.end()) > INT32_MAX)
      throw Unsupported(
          fmt::format("{} cannot say a total over jugs that hold 2^31 or more", syntax.name));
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
    return std::visit([&](const auto& goal) { return Meets(goal); }, model_.goal.kind());
  }

  // A pour is two commands: one that empties its source, and one that fills its target.
  std::vector<GuardedCommand> Commands() const {
    std::vector<GuardedCommand> commands;
    model_.moves.ForEach([&](Flow flow) {
      const std::string from = flow.from == kOutside ? "" : names_[flow.from];
      const std::string to = flow.to == kOutside ? "" : names_[flow.to];
      const std::string size =
          flow.to == kOutside ? "" : std::to_string(model_.capacities[flow.to]);
      if (from.empty())
        return commands.push_back(Finish({"fill " + to, to + " < " + size, {{to, size}}}));
      if (to.empty())
        return commands.push_back(Finish({"empty " + from, from + " > 0", {{from, "0"}}}));
      const std::string label = fmt::format("pour {} {}", from, to);
      const std::string both = fmt::format("{} + {}", from, to);
      commands.push_back(Finish({label,
                                 fmt::format("{} > 0{}{} <= {}", from, syntax_.both, both, size),
                                 {{to, both}, {from, "0"}}}));
      commands.push_back(
          Finish({label,
                  fmt::format("{} < {}{}{} > {}", to, size, syntax_.both, both, size),
                  {{from, both + " - " + size}, {to, size}}}));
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
    return amount > INT32_MAX ? std::string(syntax_.falsehood)
                              : fmt::format("{} {} {}", value, syntax_.equals, amount);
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
  std::vector<std::string> names_;
  std::vector<Variable> variables_;
};

}  // namespace

ExportedFiles WritePromela(const Model& model) {
  const Machine machine(model, kPromela);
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

ExportedFiles WriteTla(const Model& model) {
  const Machine machine(model, kTla);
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
  text += fmt::format("{}\nNotAtGoal == ~({})\n====\n", commands.empty() ? "  FALSE\n" : "",
                      machine.AtGoal());
  return {{"Jugs.tla", text},
          {"Jugs.cfg", "INIT Init\nNEXT Next\nINVARIANT NotAtGoal\nCHECK_DEADLOCK FALSE\n"}};
}

ExportedFiles WriteMurphi(const Model& model) {
  const Machine machine(model, kMurphi);
  std::string text = fmt::format("-- {}\nvar\n", CanonicalName(model));
  std::string start;
  for (const auto& [name, first, most] : machine.variables()) {
    text += fmt::format("  {}: 0 .. {};\n", name, most);
    start += fmt::format(" {} := {};", name, first);
  }
  text += fmt::format("\nstartstate begin{} end;\n\n", start);
  for (const auto& [label, guard, assignments] : machine.Commands()) {
    text += fmt::format("rule \"{}\" {} ==> begin", label, guard);
    for (const auto& [name, value] : assignments) text += fmt::format(" {} := {};", name, value);
    text += " end;\n";
  }
  return {
      {"jugs.m", text + fmt::format("\ninvariant \"not at a goal\" !({});\n", machine.AtGoal())}};
}

}  // namespace decant
