#include <algorithm>
#include <optional>
#include <set>
#include <sstream>

#include "absl/strings/ascii.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/options.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/key_check.h"
#include "decant/inspect.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "judge/judge.h"
#include "judge/shrink.h"
#include "judge/template.h"
#include "options/option_table.h"
#include "options/response.h"

namespace decant::judge {
namespace {

using cli::SuiteEntry;

// The request to verify an answer to a line. A line that asks for every solution, or for their
// number, is answered by nothing less.
Request VerificationOf(Request request) {
  if (request.ask == Ask::kAll || request.ask == Ask::kCount) {
    if (request.optimal) request.expect = Expect::kAllOptimal;
    if (!ExpectsList(request)) request.expect = Expect::kAll;
  }
  if (request.ask == Ask::kCount) request.answer_format = AnswerFormat::kCount;
  request.score = !ExpectsList(request);
  request.ask = Ask::kVerify;
  return request;
}

// Refuses a question that no verdict answers, and one that the line's own options contradict.
void CheckQuestion(const SuiteEntry& entry) {
  const Request line = ReadLine(entry.line);
  const std::string asks =
      fmt::format("the puzzle {} asks for {}", Quote(entry.Name()), AskName(line.ask));
  if (line.ask == Ask::kExplore || line.ask == Ask::kSurvey)
    throw BadInput(asks + ", and only answers to solve, all and count can be judged");
  const Request verification = VerificationOf(line);
  if (line.expect && verification.expect != line.expect)
    throw BadInput(fmt::format("{}, so its expect must be {}", asks, NameOf(*verification.expect)));
  if (line.answer_format && verification.answer_format != line.answer_format)
    throw BadInput(asks + ", so its answer_format must be count");
}

// Verdicts rest on decant's own search, so they follow a key only if that search agrees with it.
// Throws BadInput if it does not. Returns a warning for what could not be compared, if anything.
std::string CheckKeyOfLine(const SuiteEntry& entry, const Request& defaults) {
  const Json key = entry.line.value("key", Json());
  if (key.is_null()) return "";
  Request request = ReadLine(entry.line, defaults);
  if (request.ask == Ask::kVerify) request.ask = Ask::kSolve;
  request.summary = true;
  Response response = Respond(request);
  cli::ThrowIfStopped();
  const Outcome& outcome = OutcomeOf(response);
  if (outcome.status == Status::kLimit)
    return "a key was not checked, since decant reached a limit";
  if (outcome.status == Status::kError) throw BadInput(outcome.message);
  const cli::KeyCheck check = cli::CheckKey(key, JsonOf(request, response));
  if (!check.matches()) throw BadInput(check.differences);
  if (check.unchecked.empty()) return "";
  std::string message =
      fmt::format("the key's {} cannot be checked against the result of {}",
                  Quote(fmt::to_string(fmt::join(check.unchecked, ", "))), AskName(entry.ask));
  // The key of a line for `verify` is about the line's own answer, which is not judged here.
  if (check.checked > 0 || entry.ask == Ask::kVerify) return message;
  throw BadInput(message + R"(; set "ask" to the question that it answers)");
}

// The verifier's example is a right answer only where one plan was asked for.
Expected ExpectedOf(const VerifyResult& result, const Request& verification) {
  std::string text = FormatStates(result.example);
  if (result.verdict == Verdict::kIncomplete) {
    if (result.missing.size() <= 1) return {"a missing solution", text};
    text.clear();
    for (const std::vector<State>& solution : result.missing) text += FormatStates(solution) + "\n";
    return {fmt::format("the {} shortest missing solutions", result.missing.size()), text};
  }
  if (ExpectsList(verification)) return {"one of the solutions", text};
  return {verification.answer_format == AnswerFormat::kCount ? "an optimal plan" : "a right answer",
          text};
}

// Whether two failures are likely to have one cause. A smaller puzzle may be one that the program
// was never meant to take, and a failure of another kind would then mislead.
bool FailAlike(const Mark& one, const Mark& other) {
  const auto without_digits = [](std::string text) {
    std::erase_if(text, absl::ascii_isdigit);
    return text;
  };
  return one.verdict == other.verdict &&
         (one.verdict != "crashed" ||
          (one.message == other.message &&
           without_digits(one.run.errors) == without_digits(other.run.errors)));
}

// Programs often take for granted that the jugs come in order of size, and that none is 0.
bool KeepsOrderOfJugs(const std::vector<int64_t>& before, const std::vector<int64_t>& after) {
  if (std::ranges::count(after, 0) > std::ranges::count(before, 0)) return false;
  for (size_t one = 0; before.size() == after.size() && one < before.size(); ++one) {
    for (size_t other = 0; other < before.size(); ++other) {
      const bool must_stay_larger =
          before[one] > before[other] || (before[one] == before[other] && one < other);
      if (must_stay_larger && after[one] < after[other] + (before[one] > before[other] ? 1 : 0))
        return false;
    }
  }
  return true;
}

class PuzzleJudge {
 public:
  PuzzleJudge(const std::string& input_template, const Contestant& contestant)
      : input_template_(input_template), contestant_(contestant) {}

  Mark Attempt(const SuiteEntry& entry, const Request& defaults) const {
    const std::string input = FillTemplate(input_template_, entry);
    const std::vector<std::string> command = FillCommand(contestant_.command, entry);
    const Execution run = Execute(command, input, contestant_.timeout);
    Mark mark = MarkOfRun(entry.id, run);
    Expected expected;
    if (mark.passed()) {
      const VerifyResult result = VerifyAnswer(entry, run.output, defaults);
      problems::RequireAnswer(result);
      mark.verdict = NameOf(result.verdict);
      mark.message = result.message;
      mark.score = ScoreOf(result);
      expected = ExpectedOf(result, VerificationOf(ReadLine(entry.line, defaults)));
    }
    if (!mark.passed()) KeepEvidence(mark, command, input, expected, run);
    return mark;
  }

  // Replaces the mark by that of a smaller puzzle, of `fewest_jugs` or more, that fails alike.
  void ShrinkFailure(const SuiteEntry& entry, size_t fewest_jugs, Request defaults,
                     Mark& mark) const {
    if (mark.run.timed_out || !DependsOnPuzzleAlone()) return;
    constexpr double kSecondsForASearch = 1;
    defaults.time_limit = kSecondsForASearch;
    const auto solve = [&](const SuiteEntry& puzzle) {
      return Solve(puzzle.puzzle, Extend<SolveOptions>(defaults, [](auto&) {}));
    };
    const Mark original = mark;
    SuiteEntry failing = entry;
    SolveResult best = solve(entry);
    const auto still_fails = [&](const Json& line) {
      cli::ThrowIfStopped();
      try {
        SuiteEntry smaller = cli::MakeSuiteEntry(line, entry.id);
        const std::vector<int64_t>& capacities = smaller.puzzle.capacities;
        if (capacities.size() < fewest_jugs ||
            !KeepsOrderOfJugs(failing.puzzle.capacities, capacities))
          return false;
        // No solution, and a start that is a goal, are special cases with faults of their own.
        SolveResult its_best = solve(smaller);
        if (its_best.status != best.status || its_best.reason != best.reason ||
            (its_best.length == 0) != (best.length == 0))
          return false;
        Mark its_mark = Attempt(smaller, defaults);
        if (!FailAlike(original, its_mark)) return false;
        mark = std::move(its_mark);
        failing = std::move(smaller);
        best = std::move(its_best);
        return true;
      } catch (const Failure& failure) {
        // A line that is no puzzle, or is too hard to judge quickly, is of no use here.
        if (!failure.IsBadInput() && failure.status() != Status::kLimit) throw;
        return false;
      }
    };
    Shrink(
        entry.line, [&](const Json& line) { return SmallerLines(line, failing.puzzle, best); },
        still_fails);
    if (failing.line == entry.line) return;
    mark.original_input = original.input;
    mark.original_message = original.message;
  }

 private:
  // A program that gets the id may look its answer up, and one that gets the prompt is likely to
  // call a language model, which is costly and does not repeat itself.
  bool DependsOnPuzzleAlone() const {
    return std::ranges::none_of(std::array{"{id}", "{prompt}"}, [&](const char* field) {
      return input_template_.find(field) != std::string::npos ||
             std::ranges::count(contestant_.command, field) > 0;
    });
  }

  const std::string& input_template_;
  const Contestant& contestant_;
};

}  // namespace

void CheckOptionsForVerifying(const std::vector<SuiteEntry>& suite, const Request& defaults) {
  std::ranges::for_each(suite, CheckQuestion);
  WarnOfUnusedOptions(suite, defaults, [](const Request& request, const OptionSpec& option) {
    const std::optional<Expect> expect = VerificationOf(request).expect;
    const bool expects_optimal = expect == Expect::kOptimal || expect == Expect::kAllOptimal;
    // Without its effect, a costly plan would be accepted.
    if (!expects_optimal && (option.name == "optimal" || option.name == "within")) {
      throw BadInput(fmt::format(
          "{} on a puzzle's line has no effect on the verdict; to require an optimal answer, set "
          "expect to optimal or all-optimal",
          Quote(option.name)));
    }
    return option.name == "optimal" || (option.asks.Has(Ask::kVerify) && option.name != "answer");
  });
  std::set<std::string> warnings;
  for (const SuiteEntry& entry : suite) {
    const std::string puzzle = "the puzzle " + Quote(entry.Name());
    try {
      const std::string warning = CheckKeyOfLine(entry, defaults);
      if (!warning.empty() && warnings.insert(warning).second)
        cli::Warn(fmt::format("{}; first for {}", warning, puzzle));
    } catch (const Failure& failure) {
      if (!failure.IsBadInput()) throw;
      throw BadInput(fmt::format("{}: {}", puzzle, failure.what()));
    }
  }
}

VerifyResult VerifyAnswer(const SuiteEntry& entry, const std::string& answer,
                          const Request& defaults) {
  std::istringstream stream(answer);
  auto result = std::get<VerifyResult>(
      Respond(VerificationOf(ReadLine(entry.line, defaults)), {.answer = &stream}));
  if (result.reason == "input" && result.message.find("UTF-16") != std::string::npos) {
    result.status = Status::kSolved;
    result.reason.clear();
  }
  return result;
}

double ScoreOf(const VerifyResult& result) {
  return result.score ? result.score->value : result.verdict == Verdict::kAccepted ? 1 : 0;
}

std::vector<Mark> JudgeOnPuzzles(const std::vector<SuiteEntry>& suite,
                                 const std::string& input_template, const Request& defaults,
                                 const Contestant& contestant) {
  CheckOptionsForVerifying(suite, defaults);
  size_t fewest_jugs = SIZE_MAX;
  for (const SuiteEntry& entry : suite) {
    problems::RequireAnswer(Inspect(entry.puzzle));
    FillTemplate(input_template, entry);  // A bad template is refused before anything runs.
    fewest_jugs = std::min(fewest_jugs, entry.puzzle.capacities.size());
  }
  const PuzzleJudge judge(input_template, contestant);
  std::vector<Mark> marks;
  for (const SuiteEntry& entry : suite) {
    if (marks.emplace_back(judge.Attempt(entry, defaults)).passed() || contestant.keeps_going)
      continue;
    judge.ShrinkFailure(entry, fewest_jugs, defaults, marks.back());
    break;
  }
  return marks;
}

}  // namespace decant::judge
