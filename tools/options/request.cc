#include "options/request.h"

#include <algorithm>
#include <array>

#include "base/failure.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/puzzle_json.h"
#include "options/option_table.h"
#include "options/suggestion.h"

namespace decant {
namespace {

constexpr auto kAskNames = std::to_array<std::string_view>(
    {"solve", "all", "count", "explore", "verify", "survey", "compare", "draw", "generate"});

Ask AskOfLine(const Json& line) {
  const Json* ask = FindKey(line, "ask");
  if (ask == nullptr || ask->is_null()) return Ask::kSolve;
  const auto choices = std::span(kAskNames).first(static_cast<size_t>(Ask::kSurvey) + 1);
  return static_cast<Ask>(ParseChoice(StringOf(*ask, "ask"), choices, "ask"));
}

Failure UnknownOption(const std::string& name, Interface interface) {
  std::vector<std::string> names;
  for (const OptionSpec& row : OptionTable()) {
    if (row.interfaces.Has(interface)) names.emplace_back(row.name);
  }
  const OptionSpec* flag = FindOption(name, Ask::kSolve, Interface::kFlag);
  return BadInput(fmt::format(
      "the {} {} is unknown{}", interface == Interface::kLine ? "key" : "keyword", Quote(name),
      flag != nullptr ? "; there is only the flag " + flag->Spelled(Interface::kFlag)
                      : Suggestion(name, names)));
}

void SetOptions(const Json& object, Interface interface, Request& request) {
  request.given.reserve(request.given.size() + object.size());
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    const OptionSpec* spec = FindOption(Lower(Trim(name)), request.ask, interface);
    if (spec == nullptr) throw UnknownOption(name, interface);
    if (!value.is_null()) SetOption(*spec, value, interface, request);
  }
}

// "on verify; it is for all or count"
std::string WhyNotForAsk(const OptionSpec& spec, Ask ask) {
  std::vector<std::string_view> takers;
  for (size_t other = 0; other < kAskNames.size(); ++other) {
    if (spec.asks.Has(static_cast<Ask>(other))) takers.push_back(kAskNames.at(other));
  }
  const bool means_expect = spec.name == "optimal" && ask == Ask::kVerify;
  return fmt::format("on {}; it is for {}{}", AskName(ask), fmt::join(takers, ", "),
                     means_expect ? ". To require an optimal plan, set expect to optimal" : "");
}

// A survey's puzzles all have the moves of its largest.
std::vector<std::string> IdlePricesIn(const Request& request) {
  if (request.ask != Ask::kSurvey) return IdlePricesOf(request.puzzle);
  Puzzle largest = request.puzzle;
  for (const Range& range : request.capacity_of_each_jug) largest.capacities.push_back(range.most);
  return IdlePricesOf(largest);
}

}  // namespace

std::string_view AskName(Ask ask) { return kAskNames.at(static_cast<size_t>(ask)); }

Request ReadLine(const Json& line, Request defaults) {
  RequireObject(line);
  defaults.ask = AskOfLine(line);
  SetOptions(line, Interface::kLine, defaults);
  SetPuzzle(line, defaults);
  return defaults;
}

Request ReadKeywords(Ask ask, const Json& keywords) {
  RequireObject(keywords);
  Request request;
  request.ask = ask;
  SetOptions(keywords, Interface::kKeyword, request);
  for (const auto& [spec, interface] : request.given) {
    if (spec->group == OptionGroup::kPuzzle && ask != Ask::kSurvey)
      throw BadInput(fmt::format("{} is a part of the puzzle, and not an option", spec->name));
  }
  if (ask == Ask::kSurvey) SetPuzzle(keywords, request);
  return request;
}

void SetOption(const OptionSpec& spec, const Json& value, Interface interface, Request& request) {
  if (spec.set != nullptr) {
    const std::string name = spec.Spelled(interface);
    const OptionValue typed(value, name, interface == Interface::kFlag);
    spec.set(typed, request);
    // A line of a batch outweighs the batch's flag.
    std::erase_if(request.given, [&](const GivenOption& option) { return option.spec == &spec; });
    const bool is_on_by_default = spec.flag.starts_with("--no-");
    if (spec.value.empty() && typed.Switch() == is_on_by_default) return;
  }
  request.given.push_back({&spec, interface});
}

void SetPuzzle(const Json& object, Request& request) {
  if (request.ask == Ask::kSurvey) {
    Json rules = Json::object();
    for (const auto& [name, value] : object.items()) {
      const std::string key = Lower(Trim(name));
      if (key != "capacities" && key != "goal") rules[key] = value;
    }
    request.puzzle = PuzzleFromJson(rules);
  } else {
    request.puzzle = PuzzleFromJson(object);
  }
  if (request.puzzle.capacities.empty() && request.capacity_of_each_jug.empty())
    throw BadInput("capacities: none were given");
}

std::vector<std::string> CheckForEffect(const Request& request) {
  std::vector<std::string> warnings;
  for (const auto& [spec, interface] : request.given) {
    const bool is_taken = spec->asks.Has(request.ask);
    // A command has only its own flags, and a flag of `batch` is for the lines that take it.
    if (is_taken ? spec->why_no_effect == nullptr : interface == Interface::kFlag) continue;
    const std::string why =
        is_taken ? spec->why_no_effect(request, interface) : WhyNotForAsk(*spec, request.ask);
    if (why.empty()) continue;
    const std::string name =
        interface == Interface::kFlag ? spec->Spelled(interface) : Quote(spec->name);
    std::string message = fmt::format("{} has no effect {}", name, why);
    if (spec->misleads.Has(request.ask)) throw BadInput(message);
    warnings.push_back(std::move(message));
  }
  if (const std::vector<std::string> idle = IdlePricesIn(request); !idle.empty()) {
    warnings.push_back(fmt::format("cost: {} has no effect, since it prices no move of this puzzle",
                                   Quote(fmt::to_string(fmt::join(idle, ",")))));
  }
  return warnings;
}

}  // namespace decant
