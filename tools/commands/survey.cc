#include "decant/survey.h"

#include <mutex>

#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {
namespace {

std::string SpellSurveyedJugs(const std::vector<int64_t>& capacities) {
  std::vector<std::string> words;
  for (const int64_t capacity : capacities)
    words.push_back(capacity == kInfinite ? "inf" : std::to_string(capacity));
  return fmt::format("{}", fmt::join(words, ","));
}

// Rows and progress come from different threads.
class SurveyPrinter {
 public:
  SurveyPrinter(const Arguments& arguments, const std::vector<Range>& capacities)
      : is_json_(arguments.json()), is_csv_(arguments.Has("--csv")) {
    if (is_csv_ && is_json_) throw BadInput("give --csv or --json, not both");
    std::vector<int64_t> largest;
    for (const Range& range : capacities) largest.push_back(range.most);
    width_ = std::max<size_t>(10, SpellSurveyedJugs(largest).size());
  }

  void PrintRow(const SurveyRow& row) {
    const std::lock_guard lock(mutex_);
    if (is_json_) return Print(Dump(ToJson(row)) + "\n");
    if (!std::exchange(has_header_, true)) PrintHeader(row.puzzle.capacities.size());
    const std::string jugs = SpellSurveyedJugs(row.puzzle.capacities);
    const std::string& goal = *row.puzzle.goal;
    Print(is_csv_ ? fmt::format("{},\"{}\",{},{}\n", jugs, goal, row.cost, row.length)
                  : fmt::format("{:<{}}  {:<{}}  {:>6}  {:>6}\n", jugs, width_, goal, width_,
                                row.cost, row.length));
  }

  void Count(const SurveyRow& row) {
    const std::lock_guard lock(mutex_);
    ++choices_;
    latest_ = row.puzzle.capacities;
  }

  // Also lets out the rows that wait in the buffer, since a slow survey would take long to fill it.
  void ShowHowFar(const Stats& stats) {
    const std::lock_guard lock(mutex_);
    EndProgress();
    Flush();
    if (!CanShowProgress()) return;
    if (choices_ == 0 || stats.seconds < 1) return ShowProgress(stats);
    ShowProgressLine(fmt::format("{:.0f} s, {} surveyed, up to {}", stats.seconds,
                                 Plural(choices_, "choice"), SpellSurveyedJugs(latest_)));
  }

 private:
  void PrintHeader(size_t jugs) const {
    for (size_t jug = 0; is_csv_ && jug < jugs; ++jug)
      Print(fmt::format("{},", JugName(static_cast<int>(jug))));
    Print(is_csv_ ? "goal,cost,length\n"
                  : fmt::format("{:<{}}  {:<{}}    cost  length\n", "capacities", width_, "goal",
                                width_));
  }

  const bool is_json_;
  const bool is_csv_;
  size_t width_ = 0;
  std::mutex mutex_;
  bool has_header_ = false;
  uint64_t choices_ = 0;
  std::vector<int64_t> latest_;
};

int RunSurveyCommand(const Arguments& arguments) {
  Request request = ReadRequest(arguments, Ask::kSurvey);
  SurveyPrinter printer(arguments, request.capacity_of_each_jug);
  request.progress = [&](const Stats& stats) { printer.ShowHowFar(stats); };
  const Response response =
      Respond(request, {.on_row = [&](const SurveyRow& row) { printer.PrintRow(row); },
                        .on_surveyed = [&](const SurveyRow& row) { printer.Count(row); }});
  const auto& outcome = std::get<Outcome>(response);
  EndProgress();
  // The JSON of a finished survey is a suite, so it has no line but the rows.
  return outcome.status == Status::kExplored
             ? Report(arguments, outcome)
             : Conclude(arguments, outcome, JsonOf(request, response));
}

}  // namespace

Command SurveyCommand() {
  return {"survey",
          "find the hardest goal for each choice of capacities",
          "a number or a range for each jug, such as 3,1-20",
          FlagsOf(Ask::kSurvey, {{"--csv", "", "print the rows as CSV"}}),
          "  decant survey 3,1-10 --moves all\n"
          "  decant survey 1-10,1-10,1-10 --goal state --top 5\n"
          "  decant survey 5-9,5-9 --moves all --top 3 --json | decant batch",
          RunSurveyCommand};
}

}  // namespace decant::cli
