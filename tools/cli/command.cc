#include "cli/command.h"

#include <algorithm>
#include <array>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "base/failure.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "options/option_value.h"
#include "options/suggestion.h"

namespace decant::cli {
namespace {

constexpr std::array kCommands = {
    AllCommand,        SolveCommand, CountCommand,  ExploreCommand, SurveyCommand,   CompareCommand,
    StrategiesCommand, MergeCommand, VerifyCommand, BatchCommand,   ProblemsCommand, AnswerCommand,
    GenerateCommand,   JudgeCommand, GradeCommand,  CheckerCommand, DrawCommand,     ExportCommand};

std::string Overview() {
  std::string text =
      "decant solves water-jug puzzles.\n\nUsage: decant COMMAND [ARGUMENTS]\n\nCommands:\n";
  for (const auto make : kCommands) {
    const Command command = make();
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  }
  return text +
         "\nA state is the amount in each jug, as in 8,0,0. A move pours one jug into another "
         "until\n"
         "the first is empty or the second is full; with --moves all it may also fill or empty a\n"
         "jug. A plan is a list of moves from the start to the goal, and a solution is a plan "
         "that\n"
         "repeats no state. An optimal plan has the least cost, which by default counts moves.\n"
         "\nExamples:\n"
         "  decant all 8,5,3\n"
         "  decant solve 3,5 --moves all --goal 4\n"
         "  decant solve --help\n"
         "\nExit codes: 0 answered, 1 the answer under test is wrong, 2 bad input, 3 decant's own\n"
         "fault, 10 proved to have no solution, 20 stopped by a limit or a signal.\n";
}

Command FindCommand(const std::string& name) {
  std::vector<std::string> names;
  for (const auto make : kCommands) {
    Command command = make();
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  const std::string guess = Suggestion(name, names);
  throw BadInput(fmt::format("{} is not a command{}", Quote(name),
                             guess.empty() ? "; try decant all 8,5,3, or decant --help" : guess));
}

// "--output" for "-o,--output".
std::string LongName(const Flag& flag) { return flag.name.substr(flag.name.find("--")); }

std::vector<std::string> LongNames(const Command& command) {
  std::vector<std::string> names;
  for (const Flag& flag : command.flags) names.push_back(LongName(flag));
  return names;
}

// CLI11 takes as long to set up a command's flags as a small puzzle takes to solve, so it is given
// only those that are typed. The help needs them all, and a word with one dash may hold any.
bool MayBeNeeded(const Flag& flag, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [name = LongName(flag)](const std::string& word) {
    if (!word.starts_with("--")) return word.starts_with('-');
    return word.starts_with(name) || word.starts_with("--help");
  });
}

Failure UnknownFlag(const std::string& flag, const Command& command) {
  std::vector<std::string> takers;
  for (const auto make : kCommands) {
    const Command other = make();
    if (std::ranges::count(LongNames(other), flag) > 0) takers.push_back(other.name);
  }
  std::string advice = takers.empty() ? Suggestion(flag, LongNames(command))
                                      : fmt::format("; it is for {}", fmt::join(takers, ", "));
  if (!advice.ends_with('?')) advice += fmt::format("; see decant {} --help", command.name);
  return BadInput(fmt::format("{} is not an option of {}{}", Quote(flag), command.name, advice));
}

// Breaks a flag's help into lines that fit beside it in a terminal of 100 columns.
std::string Wrapped(const std::string& help) {
  constexpr size_t kWidth = 68;
  std::string text = help;
  for (size_t line = 0; text.size() - line > kWidth;) {
    const size_t space = text.rfind(' ', line + kWidth);
    if (space == std::string::npos || space < line) break;
    text[space] = '\n';
    line = space + 1;
  }
  return text;
}

// In "8,5,3 --goal 4 4 0" and "--goal 4 4 0 8 5 3" the last amounts are not more jugs.
std::string FindStrayWord(const std::vector<CLI::Option*>& order, const CLI::Option* words) {
  const auto first = std::ranges::find(order, words);
  for (auto option = first; option != order.end(); ++option) {
    if (*option != words || option == order.begin() || *(option - 1) == words) continue;
    const CLI::Option& before = **(option - 1);
    const std::string name = before.get_name();
    const bool takes_amounts = name == "--goal" || name == "--start" || name == "--forbid";
    const bool could_go_on = takes_amounts && words->count() > 1 &&
                             before.results().back().find_first_of(",/:") == std::string::npos;
    if (option != first || could_go_on) return name;
  }
  return "";
}

template <class Value>
std::optional<Value> ReadFlag(const Arguments& arguments, const std::string& flag,
                              Value (OptionValue::*read)() const) {
  const std::optional<std::string> text = arguments.Text(flag);
  if (!text) return std::nullopt;
  return (OptionValue(*text, flag, /*is_from_command_line=*/true).*read)();
}

}  // namespace

std::optional<std::string> Arguments::Text(const std::string& flag) const {
  const auto found = flags.find(flag);
  if (found == flags.end()) return std::nullopt;
  return found->second.back();
}

std::optional<int64_t> Arguments::Number(const std::string& flag, int64_t least,
                                         int64_t most) const {
  const std::optional<std::string> text = Text(flag);
  if (!text) return std::nullopt;
  return ParseNumber(*text, flag, least, most);
}

std::vector<std::string> Arguments::List(const std::string& flag) const {
  return ReadFlag(*this, flag, &OptionValue::Names).value_or(std::vector<std::string>());
}

std::optional<double> Arguments::Seconds(const std::string& flag) const {
  return ReadFlag(*this, flag, &OptionValue::Seconds);
}

Invocation ParseCommandLine(std::vector<std::string> words) {
  Invocation invocation;
  if (words.empty()) throw BadInput("no command was given\n\n" + Overview());
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help" || words[0] == "--version") {
    invocation.text = words[0] == "--version" ? "decant " DECANT_VERSION "\n" : Overview();
    return invocation;
  }
  Command command = FindCommand(words[0]);
  Arguments& arguments = invocation.arguments;
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    arguments.after_dashes.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }

  CLI::App app(command.summary, "decant " + command.name);
  command.flags.push_back({"--json", "", "print JSON"});
  // A contest system may pass flags of its own.
  app.allow_extras(command.name == "checker");
  std::vector<CLI::Option*> options;
  for (const Flag& flag : command.flags) {
    if (!MayBeNeeded(flag, words)) continue;
    CLI::Option* option = flag.value.empty() ? app.add_flag(flag.name) : app.add_option(flag.name);
    option->description(Wrapped(flag.help))
        ->group(flag.heading)
        ->type_name(flag.value)
        ->disable_flag_override(flag.value.empty());
    if (flag.repeats) option->take_all();
    options.push_back(option);
  }
  // CLI11 would split "[8,5,3]" by itself, and drop its gaps.
  for (std::string& word : words) {
    if (word.starts_with('[') && word.ends_with(']')) word += ' ';
    if (Lower(word) == "-appes") word = "--appes";
  }
  CLI::Option* positional = nullptr;
  if (!command.words.empty())
    positional = app.add_option("words", arguments.words, Wrapped(command.words))->option_text(" ");
  try {
    std::vector<std::string> reversed(words.rbegin(), words.rend() - 1);
    app.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    // Newer versions of CLI11 rewrap a footer, which would break the examples' lines.
    invocation.text = fmt::format("{}\n\nExamples:\n{}\n", Trim(app.help()), command.examples);
    return invocation;
  } catch (const CLI::Error& error) {
    for (const std::string& word : app.remaining()) {
      if (word.starts_with("--")) throw UnknownFlag(word.substr(0, word.find('=')), command);
    }
    throw BadInput(fmt::format("{}; see decant {} --help", error.what(), command.name));
  }
  for (const CLI::Option* option : options) {
    if (!option->results().empty()) arguments.flags[option->get_name()] = option->results();
  }
  arguments.unknown_flags = app.remaining();
  arguments.flag_before_stray_word = FindStrayWord(app.parse_order(), positional);
  if (command.name != "judge") {
    if (command.words.empty() && !arguments.after_dashes.empty())
      throw BadInput("this command takes no arguments");
    arguments.words.insert(arguments.words.end(), arguments.after_dashes.begin(),
                           arguments.after_dashes.end());
  }
  invocation.command = std::move(command);
  return invocation;
}

}  // namespace decant::cli
