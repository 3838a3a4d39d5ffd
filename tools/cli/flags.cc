#include "cli/flags.h"

#include <algorithm>
#include <array>

#include "base/failure.h"
#include "base/line_reader.h"
#include "cli/console.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/puzzle_json.h"
#include "options/option_table.h"

namespace decant::cli {
namespace {

Flag FlagFor(const OptionSpec& spec) {
  constexpr std::array kHeadings = {"Options", "The puzzle", "The search"};
  return {spec.Spelled(Interface::kFlag), std::string(spec.value), std::string(spec.help),
          spec.repeats, kHeadings.at(static_cast<size_t>(spec.group))};
}

bool IsFlagOf(const OptionSpec& spec, Ask ask) {
  return spec.interfaces.Has(Interface::kFlag) && spec.asks.Has(ask);
}

bool IsPuzzleFlag(const OptionSpec& spec) {
  return spec.interfaces.Has(Interface::kFlag) && spec.group == OptionGroup::kPuzzle;
}

Json ValueOfFlag(const OptionSpec& spec, const std::string& text) {
  return spec.value.empty() ? Json(!spec.flag.starts_with("--no-")) : Json(text);
}

// Sets the options of the rows that `is_wanted` picks, in the order of the table.
template <class IsWanted>
Request ReadFlags(const Arguments& arguments, const IsWanted& is_wanted) {
  Request request;
  for (const OptionSpec& spec : OptionTable()) {
    if (!spec.interfaces.Has(Interface::kFlag) || !is_wanted(spec)) continue;
    const std::string flag = spec.Spelled(Interface::kFlag);
    if (const std::optional<std::string> text = arguments.Text(flag))
      SetOption(spec, ValueOfFlag(spec, *text), Interface::kFlag, request);
  }
  request.interrupt = &Interrupted();
  if (CanShowProgress()) request.progress = ShowProgress;
  return request;
}

// Only the puzzle is taken from the file, so any option in it has no effect.
void CheckOptionsInFile(const Json& object, const Arguments& arguments, std::optional<Ask> ask) {
  Json line = object;
  // Otherwise a survey's line would be read as one.
  line.erase("ask");
  for (const auto& [spec, interface] : ReadLine(line).given) {
    const bool is_option = spec->set != nullptr;
    if (!is_option || arguments.Has(spec->Spelled(Interface::kFlag))) continue;
    const std::string message = fmt::format(
        "{} has no effect in a --puzzle file, which gives only the puzzle", Quote(spec->name));
    if (ask && spec->asks.Has(*ask) && spec->misleads.Has(*ask))
      throw BadInput(fmt::format("{}; add {}", message, spec->Spelled(Interface::kFlag)));
    Warn(message);
  }
}

Json ReadPuzzleFile(const std::string& path, const Arguments& arguments, std::optional<Ask> ask) {
  try {
    const std::string text = ReadAll(*OpenInput(path), kLongestPuzzleLine);
    size_t begin = 0;
    for (size_t end = 0; (end = text.find('\n', begin)) != std::string::npos; begin = end + 1) {
      const std::string_view line = std::string_view(text).substr(begin, end - begin);
      if (!Trim(line).empty() && !IsTitle(line)) break;
    }
    const Json object = ParseJson(text.substr(begin));
    RequireObject(object);
    Json lowered = Json::object();
    for (const auto& [key, value] : object.items()) lowered[Lower(Trim(key))] = value;
    CheckOptionsInFile(lowered, arguments, ask);
    return lowered;
  } catch (const Failure& failure) {
    if (failure.status() != Status::kError) throw;
    throw BadInput(fmt::format("--puzzle {}: {}", Quote(path), failure.what()));
  }
}

Json ValueOfPuzzleKey(const OptionSpec& spec, const std::vector<std::string>& texts) {
  // As a list, several goals would be taken for the amounts of one.
  if (spec.name == "goal") return fmt::to_string(fmt::join(texts, "|"));
  if (spec.repeats) return texts;
  if (spec.value == "N") return ParseNumber(texts.back(), spec.Spelled(Interface::kFlag));
  return ValueOfFlag(spec, texts.back());
}

// The flags become the keys of a JSON puzzle, so that one parser reads both.
Json PuzzleKeysOf(const Arguments& arguments, std::optional<Ask> ask) {
  const std::string words = fmt::format("{}", fmt::join(arguments.words, " "));
  if (!arguments.flag_before_stray_word.empty()) {
    throw BadInput(
        fmt::format("stray numbers after {} in {}: a flag takes one word, as in --goal 4,4,0",
                    arguments.flag_before_stray_word, Quote(words)));
  }
  const std::optional<std::string> file = arguments.Text("--puzzle");
  if (file.has_value() != arguments.words.empty()) {
    throw BadInput(file ? "give the capacities or --puzzle, not both"
                        : "capacities: none were given; try 8,5,3");
  }
  Json object = file ? ReadPuzzleFile(*file, arguments, ask) : Json{{"capacities", words}};
  for (const OptionSpec& spec : OptionTable()) {
    if (!IsPuzzleFlag(spec) || !spec.interfaces.Has(Interface::kLine)) continue;
    const std::string flag = spec.Spelled(Interface::kFlag);
    if (arguments.Has(flag))
      object[std::string(spec.name)] = ValueOfPuzzleKey(spec, arguments.flags.at(flag));
  }
  return object;
}

void WarnOfNoEffect(const Request& request) {
  for (const std::string& warning : CheckForEffect(request)) Warn(warning);
}

}  // namespace

std::vector<Flag> FlagsOf(Ask ask, std::vector<Flag> own) {
  for (const OptionGroup group : {OptionGroup::kOwn, OptionGroup::kPuzzle, OptionGroup::kSearch}) {
    for (const OptionSpec& spec : OptionTable()) {
      if (spec.group == group && IsFlagOf(spec, ask)) own.push_back(FlagFor(spec));
    }
  }
  return own;
}

std::vector<Flag> WithFlags(std::vector<Flag> own, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names)
    own.push_back(FlagFor(*FindOption(name, Ask::kSolve, Interface::kFlag)));
  return own;
}

std::vector<Flag> WithTimeAndMemoryFlags(std::vector<Flag> own) {
  return WithFlags(std::move(own), {"time_limit", "memory_limit"});
}

std::vector<Flag> WithLimitFlags(std::vector<Flag> own) {
  return WithFlags(WithTimeAndMemoryFlags(std::move(own)), {"threads", "heuristic", "shortcuts"});
}

std::vector<Flag> WithPuzzleFlags(std::vector<Flag> own) {
  for (const OptionSpec& spec : OptionTable()) {
    if (IsPuzzleFlag(spec)) own.push_back(FlagFor(spec));
  }
  return own;
}

std::vector<Flag> WithVerifyFlags(std::vector<Flag> own) {
  return WithFlags(std::move(own), {"expect", "answer_format", "final", "strict", "allow_idle"});
}

Request ReadDefaults(const Arguments& arguments, std::initializer_list<Ask> asks) {
  Request request = ReadFlags(arguments, [&](const OptionSpec& spec) {
    return std::ranges::any_of(asks, [&](Ask ask) { return spec.asks.Has(ask); });
  });
  request.ask = *asks.begin();
  return request;
}

Request ReadRequestWithoutPuzzle(const Arguments& arguments, Ask ask) {
  Request request = ReadDefaults(arguments, {ask});
  WarnOfNoEffect(request);
  return request;
}

Request ReadRequest(const Arguments& arguments, Ask ask) {
  if (ask == Ask::kGenerate) return ReadRequestWithoutPuzzle(arguments, ask);
  Request request = ReadDefaults(arguments, {ask});
  const Json keys = PuzzleKeysOf(arguments, ask);
  if (ask == Ask::kSurvey)
    request.capacity_of_each_jug =
        OptionValue(keys["capacities"], "capacities", /*is_from_command_line=*/true).Spans();
  SetPuzzle(keys, request);
  WarnOfNoEffect(request);
  return request;
}

Puzzle ReadPuzzle(const Arguments& arguments) {
  return PuzzleFromJson(PuzzleKeysOf(arguments, std::nullopt));
}

Options ReadOptions(const Arguments& arguments) {
  return ReadFlags(arguments,
                   [](const OptionSpec& spec) { return spec.group == OptionGroup::kSearch; });
}

const problems::Problem& ReadProblem(const Arguments& arguments, size_t most_words) {
  if (arguments.words.empty()) throw BadInput("problem: none was given; see decant problems");
  if (arguments.words.size() > most_words)
    throw BadInput(Quote(arguments.words[most_words]) + " was not expected; see --help");
  return problems::FindProblem(arguments.words[0]);
}

problems::Solver ReadSolver(const Arguments& arguments) {
  return {ReadOptions(arguments), ThrowIfStopped};
}

}  // namespace decant::cli
