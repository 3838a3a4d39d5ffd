#include "cli/suite_report.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "fmt/format.h"
#include "io/result_json.h"

namespace decant::cli {

Json SuiteRow(const SuiteEntry& entry, const Trial& trial) {
  Json row = {{"id", entry.id}};
  if (entry.line.contains("family")) row["family"] = entry.line["family"];
  row.update(ToJson(trial));
  return row;
}

std::string AsCsv(const Json& row) {
  std::string line;
  for (const auto column : absl::StrSplit(std::string(Trim(kCsvHeader)), ',')) {
    const Json value = row.value(std::string(column), Json(""));
    std::string cell = value.is_string() ? value.get<std::string>() : Dump(value);
    // A spreadsheet would run it as a formula.
    if (!value.is_number() && cell.find_first_of("=+-@\t\r") == 0) cell.insert(0, "'");
    if (cell.find_first_of(",\"\r\n") != std::string::npos)
      cell = '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
    line += cell + ',';
  }
  line.back() = '\n';
  return line;
}

bool MatchesKey(const SuiteEntry& entry, const Trial& trial) {
  const Json key = entry.line.value("key", Json());
  if (!key.is_object() || !trial.IsFinished()) return true;
  const Json row = ToJson(trial);
  return std::ranges::all_of(
      std::array{"status", "cost", "length", "count", "digest"}, [&](const char* field) {
        return !key.contains(field) || !row.contains(field) || key[field] == row[field] ||
               (!trial.optimal && row[field].is_number());
      });
}

void SuiteSummary::Add(const std::vector<Trial>& trials) {
  const bool is_shared = std::ranges::all_of(trials, &Trial::IsFinished);
  ++puzzles_;
  shared_ += is_shared ? 1 : 0;
  for (const Trial& trial : trials) {
    auto totals = std::ranges::find(totals_, trial.strategy, &Totals::strategy);
    if (totals == totals_.end()) totals = totals_.insert(totals, {trial.strategy});
    ++totals->tried;
    totals->unsupported += trial.reason == "unsupported" ? 1 : 0;
    if (!trial.IsFinished()) continue;
    ++totals->answered;
    totals->peak_bytes = std::max(totals->peak_bytes, trial.stats.peak_bytes);
    if (!is_shared) continue;
    ++totals->shared;
    totals->log_seconds += std::log(std::max(trial.stats.seconds, 1e-9));
    totals->log_expanded +=
        std::log(static_cast<double>(std::max<uint64_t>(trial.stats.expanded, 1)));
  }
}

std::string SuiteSummary::Table() const {
  std::string text =
      fmt::format("{:<17}{:>9}{:>9}{:>13}{:>11}{:>12}{:>10}\n", "strategy", "answered", "gave up",
                  "unsupported", "ms", "expanded", "most MiB");
  for (const Totals& totals : totals_) {
    const auto mean = [&](double logs, double unit, int digits) {
      return totals.shared == 0
                 ? "-"
                 : fmt::format("{:.{}f}",
                               std::exp(logs / static_cast<double>(totals.shared)) * unit, digits);
    };
    text += fmt::format("{:<17}{:>9}{:>9}{:>13}{:>11}{:>12}{:>10.2f}\n", totals.strategy,
                        totals.answered, totals.tried - totals.answered - totals.unsupported,
                        totals.unsupported, mean(totals.log_seconds, 1000, 3),
                        mean(totals.log_expanded, 1, 0),
                        static_cast<double>(totals.peak_bytes) / (1 << 20));
  }
  return text +
         fmt::format("{}; ms and expanded are geometric means over the {} that all answered.\n",
                     Plural(puzzles_, "puzzle"), shared_);
}

}  // namespace decant::cli
