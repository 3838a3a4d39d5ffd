#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include "base/failure.h"
#include "base/line_reader.h"
#include "cli/common.h"
#include "cli/console.h"
#include "cli/json_output.h"
#include "cli/key_check.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/puzzle_json.h"
#include "options/option_table.h"

namespace decant::cli {
namespace {

// How far to look for the end of a line that is too long, in pieces of kLongestPuzzleLine.
constexpr int kMostPiecesOfLongLine = 16;
// A batch may run for ever, so the warnings that it remembers are bounded.
constexpr size_t kMostWarnings = 100;

// A line may lower a limit that a flag sets, but not raise it. 0 means that none was set.
template <class Limit>
void KeepWithin(Limit flag, Limit& line) {
  if (flag > 0) line = std::min(line, flag);
}

class Batch {
 public:
  explicit Batch(const Arguments& arguments)
      : defaults_(ReadDefaults(arguments, {Ask::kSolve, Ask::kVerify})),
        unused_flags_(defaults_.given) {
    // A line may still ask for a job that the strategy does not do.
    const std::string& strategy = defaults_.common.strategy;
    const std::string name = Lower(Trim(strategy.substr(0, strategy.find(':'))));
    if (std::ranges::count(ListStrategies(), name, &StrategyInfo::name) == 0)
      throw BadInput(
          fmt::format("strategy: {} is not one; see decant strategies", Quote(strategy)));
  }

  int Run(std::istream& input) {
    // A file that cannot be read is no bad line: it ends the batch.
    input.rdbuf()->sgetc();
    LineReader reader(input, kLongestPuzzleLine);
    std::string line;
    for (bool more = true; more && FindEndOfLine(reader); ThrowIfStopped()) {
      current_ = {};
      try {
        more = reader.Next(line);
        line_number_ = reader.number();
        if (more) AnswerLine(line);
      } catch (const Failure& failure) {
        if (!failure.IsBadInput()) throw;
        Outcome outcome;
        failure.Describe(outcome);
        line_number_ = reader.number();
        Finish(outcome, ToJson(outcome));
      }
      Flush();
      StartClock(std::nullopt);
    }
    if (!has_begun_ && has_title_) throw BadInput("the input has no line of JSON");
    for (const auto& [spec, interface] : unused_flags_) {
      if (has_begun_) Warn(spec->Spelled(interface) + " had no effect, since no line takes it");
    }
    return exit_code_;
  }

 private:
  // What the line that is being answered says about its result.
  struct Line {
    std::string id;  // As JSON.
    Json key;
    bool wants_stats = false;
    std::vector<std::string> warnings;
  };

  // A line that was too long has been reported. The next line is read only if it comes soon.
  bool FindEndOfLine(LineReader& reader) const {
    std::string piece;
    for (int pieces = 1; reader.is_mid_line(); ++pieces) {
      if (pieces == kMostPiecesOfLongLine) {
        Tell(fmt::format("decant: line {} seems endless, so the rest of the input was not read",
                         line_number_));
        return false;
      }
      reader.NextPiece(piece);
    }
    return true;
  }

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
    if (const Json* id = FindKey(object, "id")) current_.id = Dump(*id);
    if (const Json* key = FindKey(object, "key")) current_.key = *key;
    Query query = ReadLine(object, defaults_);
    std::erase_if(unused_flags_,
                  [&](const GivenOption& flag) { return flag.spec->asks.Has(query.ask); });
    CheckForEffect(query);
    current_.warnings = std::move(query.warnings);
    current_.wants_stats = query.Has("stats");
    Options& limits = query.common;
    KeepWithin(defaults_.common.time_limit, limits.time_limit);
    KeepWithin(defaults_.common.memory_limit, limits.memory_limit);
    KeepWithin(defaults_.common.threads, limits.threads);
    if (limits.time_limit > 0) StartClock(limits.time_limit);
    Answer(query);
  }

  void Answer(const Query& query) {
    const Puzzle& puzzle = query.puzzle;
    if (query.ask == Ask::kSolve) {
      SolveResult result = Solve(puzzle, query.WithCommon(query.solve));
      NameAnAssumedGoal(puzzle, result);
      const bool has_no_plan = query.solve.summary && result.status == Status::kSolved;
      Finish(result, ToJson(result), has_no_plan ? std::vector<LongField>() : PlanOf(result));
    } else if (query.ask == Ask::kAll) {
      ListResult result = List(puzzle, query.WithCommon(query.list));
      NameAnAssumedGoal(puzzle, result);
      Finish(result, ToJson(result));
    } else if (query.ask == Ask::kCount) {
      CountResult result = Count(puzzle, query.WithCommon(query.count));
      NameAnAssumedGoal(puzzle, result);
      Finish(result, ToJson(result), LengthsOf(result));
    } else if (query.ask == Ask::kExplore) {
      const bool amounts = query.Has("amounts");
      const bool totals = query.Has("totals");
      const TableResult result = amounts || totals ? Tabulate(puzzle, query.common)
                                                   : TableResult{Explore(puzzle, query.common), {}};
      Finish(result, ToJson(result), TablesOf(result, amounts, totals));
    } else if (query.ask == Ask::kVerify) {
      if (!query.Has("answer")) throw BadInput("answer: none was given");
      std::istringstream answer(query.answer);
      const VerifyResult result = Verify(puzzle, answer, query.WithCommon(query.verify));
      Finish(result, ToJson(result));
    } else {
      AnswerSurvey(query.WithCommon(query.survey));
    }
  }

  // A stated goal is on the line already.
  static void NameAnAssumedGoal(const Puzzle& puzzle, Outcome& outcome) {
    if (!puzzle.goal) NameTheGoal(puzzle, outcome);
  }

  void AnswerSurvey(const SurveyOptions& options) {
    // One line of output holds every row, so they cannot be streamed.
    constexpr size_t kMostRows = 100'000;
    std::vector<std::string> rows;
    const Outcome outcome = Survey(options, [&](const SurveyRow& row) {
      if (rows.size() == kMostRows) {
        throw BadInput(fmt::format(
            R"(a survey in a batch has at most {} rows; set "top", or run decant survey)",
            kMostRows));
      }
      rows.push_back(Dump(ToJson(row)));
    });
    if (outcome.status == Status::kError) return Finish(outcome, ToJson(outcome));
    Finish(
        outcome, ToJson(outcome),
        {{"rows", "[]", rows.size(), [&](size_t row, std::string& text) { text += rows[row]; }}});
  }

  // Returns how the result differs from the line's key.
  std::string CompareWithKey(Json& result, const std::vector<LongField>& long_fields) {
    // The plan is not compared, and may be long.
    std::vector<LongField> tables;
    std::ranges::copy_if(long_fields, std::back_inserter(tables), [&](const LongField& field) {
      return field.name != "states" && field.name != "moves" && current_.key.contains(field.name);
    });
    const KeyCheck check =
        CheckKey(current_.key, tables.empty() ? result : Json::parse(Dump(result, tables)));
    if (!check.unchecked.empty()) {
      const std::string message =
          fmt::format("the key's {} cannot be checked against this kind of result",
                      Quote(fmt::format("{}", fmt::join(check.unchecked, ", "))));
      // A puzzle's key says nothing of an answer under test. Elsewhere it would seem to match.
      if (check.checked == 0 && !result.contains("verdict")) throw BadInput(message);
      current_.warnings.push_back(message);
    }
    if (check.checked > 0) result["matches_key"] = check.matches();
    return check.differences;
  }

  void Finish(Outcome outcome, Json result, const std::vector<LongField>& long_fields = {}) {
    const bool is_answer = outcome.status != Status::kLimit && outcome.status != Status::kError;
    const std::string differences =
        is_answer && !current_.key.is_null() ? CompareWithKey(result, long_fields) : "";
    if (outcome.status == Status::kError) result["line"] = line_number_;
    if (!current_.warnings.empty()) result["warnings"] = current_.warnings;
    if (current_.wants_stats && outcome.status != Status::kError)
      result["stats"] = ToJson(outcome.stats);
    PrintJson(result, long_fields, outcome, current_.id);
    for (const std::string& warning : current_.warnings) {
      if (warned_.size() < kMostWarnings && warned_.insert(warning).second)
        Warn(fmt::format("line {}: {}", line_number_, warning));
    }
    if (!differences.empty()) NoteFault(kWrongAnswer, differences);
    const int code = ExitCodeOf(outcome);
    if (code != kAnswered && code != kNoSolution) NoteFault(code, outcome.message);
  }

  void NoteFault(int code, const std::string& message) {
    constexpr std::array<int, 5> kByGravity = {kAnswered, kStopped, kWrongAnswer, kBadUsage,
                                               kOwnFault};
    Tell(fmt::format("decant: line {}: {}", line_number_, message));
    if (std::ranges::find(kByGravity, code) > std::ranges::find(kByGravity, exit_code_))
      exit_code_ = code;
  }

  const Query defaults_;
  std::vector<GivenOption> unused_flags_;
  std::set<std::string> warned_;
  Line current_;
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
          "answer puzzles that come as lines of JSON, each as it arrives",
          "a file with a JSON object on each line; default: standard input. Each flag is a default "
          "for the lines that take it, and the limits apply to each line alone",
          WithLimitFlags(WithVerifyFlags(
              WithFlags({}, {"summary", "within", "width", "score", "strategy", "stats"}))),
          R"(  echo '{"id":1,"capacities":[8,5,3],"ask":"count"}' | decant batch)",
          RunBatchCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
