#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "absl/strings/ascii.h"
#include "base/failure.h"
#include "base/line_reader.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/key_check.h"
#include "cli/output.h"
#include "cli/suite.h"
#include "files/whole_file.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/puzzle_json.h"
#include "formats/strategy_name.h"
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

// Such a name stays in its folder, is matched by *.proof, and is never taken for a flag.
bool IsPlainFileName(const std::string& name) {
  constexpr size_t kLongestName = 100;
  return !name.empty() && name.size() <= kLongestName && absl::ascii_isalnum(name[0]) &&
         std::ranges::all_of(name, [](char c) {
           return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '.';
         });
}

class Batch {
 public:
  explicit Batch(const Arguments& arguments)
      : input_path_(arguments.words.empty() ? "-" : arguments.words[0]),
        defaults_(ReadDefaults(arguments, {Ask::kSolve, Ask::kVerify})),
        unused_flags_(defaults_.given) {
    // A line may still ask for a job that the strategy does not do.
    const std::string& strategy = defaults_.strategy;
    const std::string name = ParseStrategy(strategy).strategy;
    if (std::ranges::count(ListStrategies(), name, &StrategyInfo::name) == 0)
      throw BadInput(
          fmt::format("strategy: {} is not one; see decant strategies", Quote(strategy)));
    if (const auto folder = arguments.Text("--certificates")) certificates_.emplace(*folder);
  }

  int Run() {
    const auto input = OpenInput(input_path_);
    // A file that cannot be read is no bad line: it ends the batch.
    static_cast<void>(input->rdbuf()->sgetc());
    LineReader reader(*input, kLongestPuzzleLine);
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
        Finish(outcome, {ToJson(outcome)});
      }
      Flush();
      StartClock(std::nullopt);
    }
    if (!has_begun_ && has_title_) throw BadInput("the input has no line of JSON");
    for (const auto& [spec, interface] : unused_flags_) {
      if (has_begun_) Warn(spec->Spelled(interface) + " had no effect, since no line takes it");
    }
    if (has_begun_ && certificates_ && certificate_names_.empty())
      Warn("--certificates had no effect, since no line asks for solve");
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
    Request request = ReadLine(object, defaults_);
    std::erase_if(unused_flags_,
                  [&](const GivenOption& flag) { return flag.spec->asks.Has(request.ask); });
    current_.warnings = CheckForEffect(request);
    current_.wants_stats = request.stats;
    KeepWithin(defaults_.time_limit, request.time_limit);
    KeepWithin(defaults_.memory_limit, request.memory_limit);
    KeepWithin(defaults_.threads, request.threads);
    if (certificates_ && request.ask == Ask::kSolve) {
      request.certificate = certificates_->PathOf(NameCertificate(FindKey(object, "id")));
      request.puzzle_file = input_path_;
    }
    if (request.time_limit > 0) StartClock(request.time_limit);
    request.warn = [&](const std::string& warning) {
      Warn(fmt::format("line {}: {}", line_number_, warning));
    };
    Answer(request);
  }

  // The id names the file if it safely can. Otherwise the line's number does, after an underscore,
  // with which no plain name begins. Some file systems ignore letter case, so this does too.
  std::string NameCertificate(const Json* id) {
    std::string name = id == nullptr ? "" : NameOfId(*id);
    const bool is_plain = IsPlainFileName(name);
    if (!is_plain || certificate_names_.contains(Lower(name))) {
      name = fmt::format("_line-{}", line_number_);
      if (id != nullptr) {
        current_.warnings.push_back(
            fmt::format("the certificate is {}.proof, since the id {}", name,
                        is_plain ? "was used before" : "cannot name a file"));
      }
    }
    certificate_names_.insert(Lower(name));
    return name + ".proof";
  }

  void Answer(const Request& request) {
    // One line of output holds every row of a survey, so they cannot be streamed.
    constexpr size_t kMostRows = 100'000;
    std::vector<std::string> rows;
    const auto keep_row = [&](const SurveyRow& row) {
      if (rows.size() == kMostRows) {
        throw BadInput(fmt::format(
            R"(a survey in a batch has at most {} rows; set "top", or run decant survey)",
            kMostRows));
      }
      rows.push_back(Dump(ToJson(row)));
    };
    Response response = Respond(request, {.on_row = keep_row});
    Outcome& outcome = OutcomeOf(response);
    // A stated goal is on the line already.
    if (!request.puzzle.goal) NameTheGoal(request.puzzle, outcome);
    ResponseJson json = JsonOf(request, response);
    if (request.ask == Ask::kSurvey && outcome.status != Status::kError) {
      json.long_fields.push_back(
          {"rows", "[]", rows.size(), [&](size_t row, std::string& text) { text += rows[row]; }});
    }
    Finish(outcome, std::move(json));
  }

  // Returns how the result differs from the line's key.
  std::string CompareWithKey(ResponseJson& json) {
    const KeyCheck check = CheckKey(current_.key, json);
    if (!check.unchecked.empty()) {
      const std::string message =
          fmt::format("the key's {} cannot be checked against this kind of result",
                      Quote(fmt::format("{}", fmt::join(check.unchecked, ", "))));
      // A puzzle's key says nothing of an answer under test. Elsewhere it would seem to match.
      if (check.checked == 0 && !json.fields.contains("verdict")) throw BadInput(message);
      current_.warnings.push_back(message);
    }
    if (check.checked > 0) json.fields["matches_key"] = check.matches();
    return check.differences;
  }

  void Finish(Outcome& outcome, ResponseJson json) {
    const bool is_answer = outcome.status != Status::kLimit && outcome.status != Status::kError;
    const std::string differences =
        is_answer && !current_.key.is_null() ? CompareWithKey(json) : "";
    if (outcome.status == Status::kError) json.fields["line"] = line_number_;
    if (!current_.warnings.empty()) json.fields["warnings"] = current_.warnings;
    if (current_.wants_stats && outcome.status != Status::kError)
      json.fields["stats"] = ToJson(outcome.stats);
    PrintJson(json, outcome, current_.id);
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

  const std::string input_path_;
  const Request defaults_;
  std::vector<GivenOption> unused_flags_;
  std::set<std::string> warned_;
  std::optional<files::LockedFolder> certificates_;
  std::set<std::string> certificate_names_;  // In lower case.
  Line current_;
  int64_t line_number_ = 0;
  bool has_title_ = false;
  bool has_begun_ = false;
  int exit_code_ = kAnswered;
};

int RunBatchCommand(const Arguments& arguments) {
  if (arguments.words.size() > 1) throw BadInput("batch takes one file");
  return Batch(arguments).Run();
}

}  // namespace

Command BatchCommand() {
  return {"batch",
          "answer puzzles that come as lines of JSON, each as it arrives",
          "a file with a JSON object on each line; default: standard input. Each flag is a default "
          "for the lines that take it, and the limits apply to each line alone",
          WithLimitFlags(WithVerifyFlags(
              WithFlags({{"--certificates", "FOLDER",
                          "write ID.proof for each line that asks for solve, for decant-check"}},
                        {"summary", "within", "width", "score", "strategy", "stats"}))),
          R"(  echo '{"id":1,"capacities":[8,5,3],"ask":"count"}' | decant batch)",
          RunBatchCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
