#include <algorithm>
#include <new>
#include <string>
#include <vector>

#include "base/failure.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/output.h"
#include "formats/result_json.h"

namespace decant::cli {
namespace {

int Fail(const Failure& failure, bool as_json) {
  Outcome outcome;
  failure.Describe(outcome);
  if (outcome.status == Status::kLimit && !outcome.message.starts_with("gave up"))
    outcome.message.insert(0, "gave up: ");
  try {
    if (as_json && outcome.reason != "output") Print(Dump(ToJson(outcome)) + "\n");
    Flush();
  } catch (const std::exception&) {
    // The first failure is the one to report.
  }
  return Report({}, outcome);
}

int Run(const std::vector<std::string>& words) {
  const bool as_json = std::ranges::find(words, "--json") < std::ranges::find(words, "--");
  try {
    const Invocation invocation = ParseCommandLine(words);
    Print(invocation.text);
    if (invocation.command && !invocation.command->limits_each_case)
      StartClock(invocation.arguments.Seconds("--time-limit"));
    const int code = invocation.command ? invocation.command->run(invocation.arguments) : kAnswered;
    EndProgress();
    Flush();
    return code;
  } catch (const ReaderGone&) {
    EndProgress();
    return kBadUsage;
  } catch (const Failure& failure) {
    const int code = Fail(failure, as_json);
    // To a contest system, 2 would blame the contestant.
    return !words.empty() && words[0] == "checker" ? kOwnFault : code;
  } catch (const std::bad_alloc&) {
    return Fail({Status::kLimit, "memory", "the system had no more memory to give"}, as_json);
  } catch (const std::exception& error) {
    return Fail(OwnFault(std::string("unexpected fault: ") + error.what()), as_json);
  }
}

}  // namespace
}  // namespace decant::cli

int main(int argc, char** argv) {
  decant::cli::HandleSignals();
  const int code = decant::cli::Run({argv + 1, argv + argc});
  decant::cli::DieIfSigintCame();
  return code;
}
