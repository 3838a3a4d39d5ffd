#include <algorithm>
#include <optional>
#include <sstream>

#include "absl/strings/ascii.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "cli/console.h"
#include "decant/inspect.h"
#include "fmt/format.h"
#include "judge/judge.h"
#include "judge/shrink.h"
#include "judge/template.h"
#include "options/option_table.h"

namespace decant::judge {
namespace {

using cli::SuiteEntry;

bool ExpectsList(const VerifyOptions& options) {
  return options.expect == Expect::kAll || options.expect == Expect::kAllOptimal;
}

VerifyOptions OptionsFor(const SuiteEntry& entry, const Query& defaults) {
  const Query query = ReadLine(entry.line, defaults);
  VerifyOptions options = query.WithCommon(query.verify);
  options.score = !ExpectsList(options);
  return options;
}

// The verifier's example is a right answer only where one plan was asked for.
Expected ExpectedOf(const VerifyResult& result, const VerifyOptions& options) {
  std::string text = FormatStates(result.example);
  if (result.verdict == Verdict::kIncomplete) {
    if (result.missing.size() <= 1) return {"a missing solution", text};
    text.clear();
    for (const std::vector<State>& solution : result.missing) text += FormatStates(solution) + "\n";
    return {fmt::format("the {} shortest missing solutions", result.missing.size()), text};
  }
  if (ExpectsList(options)) return {"one of the solutions", text};
  return {options.format == AnswerFormat::kCount ? "an optimal plan" : "a right answer", text};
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

  Mark Attempt(const SuiteEntry& entry, const Query& defaults) const {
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
      expected = ExpectedOf(result, OptionsFor(entry, defaults));
    }
    if (!mark.passed()) KeepEvidence(mark, command, input, expected, run);
    return mark;
  }

  // Replaces the mark by that of a smaller puzzle, of `fewest_jugs` or more, that fails alike.
  void ShrinkFailure(const SuiteEntry& entry, size_t fewest_jugs, Query defaults,
                     Mark& mark) const {
    if (mark.run.timed_out || !DependsOnPuzzleAlone()) return;
    constexpr double kSecondsForASearch = 1;
    defaults.common.time_limit = kSecondsForASearch;
    const auto solve = [&](const SuiteEntry& puzzle) {
      return Solve(puzzle.puzzle, defaults.WithCommon(SolveOptions()));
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

void CheckOptionsForVerifying(const std::vector<SuiteEntry>& suite, const Query& defaults) {
  WarnOfUnusedOptions(suite, defaults, [](const Query& query, const OptionSpec& option) {
    const Expect expect = query.verify.expect;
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
}

VerifyResult VerifyAnswer(const SuiteEntry& entry, const std::string& answer,
                          const Query& defaults) {
  std::istringstream stream(answer);
  VerifyResult result = Verify(entry.puzzle, stream, OptionsFor(entry, defaults));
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
                                 const std::string& input_template, const Query& defaults,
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
