#include <algorithm>
#include <sstream>

#include "base/failure.h"
#include "base/line_reader.h"
#include "base/names.h"
#include "cli/common.h"
#include "cli/console.h"
#include "cli/json_output.h"
#include "decant/strategy.h"
#include "fmt/format.h"
#include "io/puzzle_json.h"
#include "io/result_json.h"

namespace decant::cli {
namespace {

class Batch {
 public:
  explicit Batch(const Arguments& arguments)
      : arguments_(arguments), options_(ReadOptions(arguments)) {
    // A line may still ask for a job that the strategy does not do.
    const auto is_named = [&](const StrategyInfo& strategy) {
      return strategy.name == Lower(options_.strategy);
    };
    if (std::ranges::none_of(ListStrategies(), is_named))
      throw BadInput(
          fmt::format("strategy: {} is not one; see decant strategies", Quote(options_.strategy)));
  }

  int Run(std::istream& input) {
    // A file that cannot be read is no bad line: it ends the batch.
    input.rdbuf()->sgetc();
    LineReader reader(input, kLongestPuzzleLine);
    for (bool more = true; more; ThrowIfStopped()) {
      answer_ = Json::object();
      try {
        std::string line;
        more = reader.Next(line);
        line_number_ = reader.number();
        StartClock(arguments_.Seconds("--time-limit"));
        if (more) AnswerLine(line);
      } catch (const Failure& failure) {
        Outcome outcome;
        failure.Describe(outcome);
        if (outcome.reason != "input") throw;
        line_number_ = reader.number();
        Finish(outcome, ToJson(outcome));
      }
      Flush();
      StartClock(std::nullopt);
    }
    if (!has_begun_ && has_title_) throw BadInput("the input has no line of JSON");
    return exit_code_;
  }

 private:
  void AnswerLine(const std::string& line) {
    if (Trim(line).empty()) return;
    if (!has_begun_ && !has_title_ && IsTitle(line)) {
      has_title_ = true;
      return Tell(
          fmt::format("decant: line {}: skipped as a title: {}", line_number_, Quote(line)));
    }
    if (Trim(line).starts_with('#')) return;
    has_begun_ = true;
    const Json object = ParseJson(line);
    for (const auto& [key, value] : object.items()) {
      if (Lower(key) == "id") answer_["id"] = value;
    }
    const Request request = RequestFromJson(object);
    if (Lower(Trim(request.ask)) == "verify") return AnswerVerify(request);
    if (request.answer) throw BadInput(R"(an "answer" needs "ask":"verify")");
    constexpr auto kAsks =
        std::to_array<std::string_view>({"solve", "all", "count", "explore", "verify"});
    switch (static_cast<Job>(ParseChoice(Trim(request.ask), kAsks, "ask"))) {
      case Job::kSolve:
        return AnswerSolve(request);
      case Job::kAll:
        return AnswerAll(request);
      case Job::kCount:
        return AnswerCount(request);
      case Job::kExplore:
        const ExploreResult result = Explore(request.puzzle, options_);
        return Finish(result, ToJson(result), LayersOf(result));
    }
  }

  void AnswerSolve(const Request& request) {
    const bool is_summary = request.summary || arguments_.Has("--summary");
    const SolveResult result =
        Solve(request.puzzle,
              Extend<SolveOptions>(options_, [&](auto& solve) { solve.summary = is_summary; }));
    Finish(result, ToJson(result), is_summary ? std::vector<LongField>() : PlanOf(result));
  }

  void AnswerAll(const Request& request) {
    const ListResult result =
        List(request.puzzle, Extend<ListOptions>(options_, [&](ListOptions& list) {
               list.optimal = request.optimal;
               list.limit = request.limit;
             }));
    Finish(result, ToJson(result));
  }

  void AnswerCount(const Request& request) {
    const CountResult result =
        Count(request.puzzle, Extend<CountOptions>(options_, [&](CountOptions& count) {
                count.optimal = request.optimal;
                count.by_length = request.by_length;
              }));
    Finish(result, ToJson(result), LengthsOf(result));
  }

  void AnswerVerify(const Request& request) {
    if (!request.answer) throw BadInput("answer: none was given");
    std::istringstream answer(*request.answer);
    const VerifyResult result =
        Verify(request.puzzle, answer, Extend<VerifyOptions>(options_, [&](VerifyOptions& verify) {
                 verify.expect = request.expect;
                 verify.format = request.answer_format;
                 verify.allow_idle = request.allow_idle;
                 verify.score = request.score;
                 verify.strict = request.strict;
               }));
    Finish(result, ToJson(result));
  }

  void Finish(Outcome outcome, Json fields, const std::vector<LongField>& long_fields = {}) {
    for (auto& [key, value] : fields.items()) answer_[key] = std::move(value);
    if (outcome.status == Status::kError) answer_["line"] = line_number_;
    AddStats(arguments_, outcome, answer_);
    PrintJson(answer_, long_fields, outcome);
    const int code = ExitCodeOf(outcome);
    if (code == kAnswered || code == kNoSolution) return;
    Tell(fmt::format("decant: line {}: {}", line_number_, outcome.message));
    // decant's own fault outranks a bad line, and that outranks a limit.
    if (code == kOwnFault || exit_code_ == kAnswered || exit_code_ == kStopped) exit_code_ = code;
  }

  const Arguments& arguments_;
  const Options options_;
  Json answer_;
  int64_t line_number_ = 0;
  bool has_title_ = false;
  bool has_begun_ = false;
  int exit_code_ = kAnswered;
};

int RunBatchCommand(const Arguments& arguments) {
  if (arguments.words.size() > 1) throw BadInput("batch takes one file");
  return Batch(arguments).Run(*OpenInput(arguments.words.empty() ? "-" : arguments.words[0]));
}

}  // namespace

Command BatchCommand() {
  return {"batch",
          "answer a line of JSON for each puzzle, as it arrives",
          "a file of JSON Lines; default: standard input",
          WithLimitFlags({{"--summary", "", "leave out the plans"},
                          {"--strategy", "NAME", "for every line; limits apply to each line alone"},
                          {"--stats", "", "add the strategy, states, time and memory"}}),
          R"(  echo '{"id":1,"capacities":[8,5,3],"ask":"count"}' | decant batch)",
          RunBatchCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
