#include "cli/suite_report.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "cli/key_check.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant::cli {

namespace {

// Empty if the result fits the entry's key, or there is nothing to compare.
std::string DifferencesFromKey(const SuiteEntry& entry, Job job, const Trial& trial) {
  const Json key = entry.line.value("key", Json());
  if (!key.is_object() || !trial.IsFinished()) return "";
  Json result = ResultOf(trial, job);
  if (job == Job::kExplore) result["states"] = trial.count;
  return CheckKey(key, {result}).differences;
}

}  // namespace

Json SuiteRow(const SuiteEntry& entry, const Request& request, const Trial& trial) {
  Json row = {{"id", entry.id}};
  if (entry.line.contains("family")) row["family"] = entry.line["family"];
  row.update(RowOf(request, trial));
  return row;
}

std::string AsCsv(const Json& row) {
  std::string line;
  for (const auto column : absl::StrSplit(std::string(Trim(kCsvHeader)), ',')) {
    const Json value = row.value(std::string(column), Json(""));
    std::string cell = value.is_string() ? value.get<std::string>() : Dump(value);
    // A spreadsheet would run it as a formula.
    if (!IsNumber(value) && cell.find_first_of("=+-@\t\r") == 0) cell.insert(0, "'");
    if (cell.find_first_of(",\"\r\n") != std::string::npos)
      cell = '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
    line += cell + ',';
  }
  line.back() = '\n';
  return line;
}

std::string DescribeTrial(const Trial& trial, Job job) {
  if (trial.status == Status::kLimit) return "limit: " + trial.reason;
  if (trial.status == Status::kError) return trial.reason;
  if (trial.status == Status::kUnsolvable) return "no solution";
  if (job != Job::kSolve) return trial.count + (job == Job::kExplore ? " states" : " solutions");
  if (trial.optimal) return fmt::format("cost {}", trial.cost);
  return trial.stats.lower_bound > 0
             ? fmt::format("cost {} (bound {})", trial.cost, trial.stats.lower_bound)
             : fmt::format("cost {} (unproved)", trial.cost);
}

std::string ExplainDisagreement(const SuiteEntry& entry, Job job, const CompareResult& result) {
  if (result.agree && std::ranges::all_of(result.trials, [&](const Trial& trial) {
        return DifferencesFromKey(entry, job, trial).empty();
      }))
    return "";
  std::string text = fmt::format("decant: the answers to {} disagree{}", Quote(entry.Name()),
                                 result.agree ? " with its key" : "");
  if (entry.line.contains("key"))
    text += fmt::format("\n  {:<16} {:.200}", "key", Dump(entry.line["key"]));
  for (const Trial& trial : result.trials) {
    text += fmt::format("\n  {:<16} {}", trial.strategy, DescribeTrial(trial, job));
    if (trial.status == Status::kError) text += ": " + trial.message;
    if (job == Job::kSolve && trial.status == Status::kSolved)
      text += " in " + Plural(trial.length, "move");
    if (trial.IsFinished() && !trial.digest.empty()) text += ", digest " + trial.digest;
    if (const std::string differences = DifferencesFromKey(entry, job, trial); !differences.empty())
      text += " (" + differences + ")";
  }
  return text;
}

void Conditions::Add(const Trial& trial) {
  Row& row = rows_[trial.strategy];
  for (const std::string& search : trial.ran) {
    if (std::ranges::count(row.ran, search) == 0) row.ran.push_back(search);
  }
  row.shortcuts = std::max(row.shortcuts, trial.shortcuts);
  row.has_compound_steps |= trial.has_compound_steps;
  threads_ = std::max(threads_, trial.threads);
}

std::string Conditions::WhatRan(const std::string& strategy) const {
  const Row& row = rows_.at(strategy);
  if (row.ran.empty()) return "-";
  return fmt::format("{}{}{}", fmt::join(row.ran, " "),
                     row.shortcuts == Shortcuts::kAny ? " (any shortcuts)" : "",
                     row.has_compound_steps ? " (compound steps)" : "");
}

std::string Conditions::Notes() const {
  const auto some_row = [&](const auto& holds) {
    return std::ranges::any_of(rows_, [&](const auto& named) { return holds(named.second); });
  };
  std::string notes =
      fmt::format("decant {}, on at most {}.", DECANT_VERSION, Plural(threads_, "thread"));
  if (some_row([](const Row& row) { return row.shortcuts == Shortcuts::kCommon; }))
    notes += " The named strategies take the same shortcuts.";
  if (some_row([](const Row& row) { return row.shortcuts == Shortcuts::kNone; }))
    notes += " The strategies take no shortcuts, unless marked.";
  notes += '\n';
  if (some_row([](const Row& row) { return row.has_compound_steps; }))
    notes += "A compound step goes backward over several moves and states, and is one expansion.\n";
  return notes;
}

void SuiteSummary::Add(const std::vector<Trial>& trials) {
  const bool is_shared = std::ranges::all_of(trials, &Trial::IsFinished);
  ++puzzles_;
  shared_ += is_shared ? 1 : 0;
  for (const Trial& trial : trials) {
    auto totals = std::ranges::find(totals_, trial.strategy, &Totals::strategy);
    if (totals == totals_.end()) totals = totals_.insert(totals, {trial.strategy});
    conditions_.Add(trial);
    ++totals->tried;
    totals->unsupported += trial.reason == "unsupported" ? 1 : 0;
    if (!trial.IsFinished()) continue;
    ++totals->answered;
    totals->peak_bytes = std::max(totals->peak_bytes, trial.stats.peak_bytes);
    if (!is_shared) continue;
    ++totals->shared;
    if (trial.status == Status::kSolved && trial.count.empty())
      totals->cost = totals->cost.value_or(0) + static_cast<double>(trial.cost);
    totals->log_seconds += std::log(std::max(trial.stats.seconds, 1e-9));
    totals->log_expanded +=
        std::log(static_cast<double>(std::max<uint64_t>(trial.stats.expanded, 1)));
  }
}

std::string SuiteSummary::Table() const {
  std::string text =
      fmt::format("{:<17}{:>9}{:>9}{:>13}{:>11}{:>12}{:>12}{:>10}  ran\n", "strategy", "answered",
                  "gave up", "unsupported", "ms", "expanded", "total cost", "most MiB");
  for (const Totals& totals : totals_) {
    const auto mean = [&](double logs, double unit, int digits) {
      return totals.shared == 0
                 ? "-"
                 : fmt::format("{:.{}f}",
                               std::exp(logs / static_cast<double>(totals.shared)) * unit, digits);
    };
    text += fmt::format(
        "{:<17}{:>9}{:>9}{:>13}{:>11}{:>12}{:>12}{:>10.2f}  {}\n", totals.strategy, totals.answered,
        totals.tried - totals.answered - totals.unsupported, totals.unsupported,
        mean(totals.log_seconds, 1000, 3), mean(totals.log_expanded, 1, 0),
        totals.cost ? fmt::format("{:.0f}", *totals.cost) : "-",
        static_cast<double>(totals.peak_bytes) / (1 << 20), conditions_.WhatRan(totals.strategy));
  }
  return text + conditions_.Notes() +
         fmt::format(
             "{}; ms and expanded are geometric means, and cost is a sum, over the {} that all "
             "answered.\n",
             Plural(puzzles_, "puzzle"), shared_);
}

}  // namespace decant::cli
