#include <sstream>

#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "judge/judge.h"
#include "judge/template.h"
#include "problems/catalog/catalog.h"

namespace decant::judge {
namespace {

// What the line itself says outweighs the flags.
VerifyOptions OptionsFor(const cli::SuiteEntry& entry, VerifyOptions options) {
  const Request& request = entry.request;
  if (entry.line.contains("expect")) options.expect = request.expect;
  if (entry.line.contains("answer_format")) options.format = request.answer_format;
  options.allow_idle |= request.allow_idle;
  options.strict |= request.strict;
  options.score = options.expect == Expect::kAny || options.expect == Expect::kOptimal;
  return options;
}

}  // namespace

std::vector<Mark> JudgeOnPuzzles(const std::vector<cli::SuiteEntry>& suite,
                                 const std::string& input_template, const VerifyOptions& options,
                                 const Contestant& contestant) {
  // A bad template is refused before anything runs.
  for (const cli::SuiteEntry& entry : suite) FillTemplate(input_template, entry);
  std::vector<Mark> marks;
  for (const cli::SuiteEntry& entry : suite) {
    const std::string input = FillTemplate(input_template, entry);
    const std::vector<std::string> command = FillCommand(contestant.command, entry);
    const Execution run = Execute(command, input, contestant.timeout);
    Mark& mark = marks.emplace_back(MarkOfRun(entry.id, run));
    VerifyResult result;
    if (mark.passed()) {
      std::istringstream answer(run.output);
      result = Verify(entry.request.puzzle, answer, OptionsFor(entry, options));
      // The puzzle has been checked, so only the output can be at fault.
      const bool is_unreadable =
          result.reason == "input" && result.message.find("UTF-16") != std::string::npos;
      if (!is_unreadable) problems::RequireAnswer(result);
      mark.verdict = decant::NameOf(result.verdict);
      mark.message = result.message;
      mark.score = result.score ? result.score->value : mark.passed() ? 1 : 0;
    }
    if (mark.passed()) continue;
    KeepEvidence(mark, command, input, FormatStates(result.example), run);
    if (!contestant.keeps_going) break;
  }
  return marks;
}

}  // namespace decant::judge
