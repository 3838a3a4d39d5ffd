#include "judge/gradebook.h"

#include <algorithm>
#include <cmath>

#include "fmt/format.h"
#include "judge/judge.h"
#include "judge/report.h"

namespace decant::judge {
namespace {

// These sort after every real length.
constexpr int64_t kNoLength = INT64_MAX - 1;
constexpr int64_t kEveryLength = INT64_MAX;

std::string CellOf(const Json& value) {
  std::string text = Printable(value.is_string() ? value.get<std::string>() : Dump(value));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace

void Gradebook::Add(const Json& group, std::optional<int64_t> length, const VerifyResult& result) {
  const auto [found, is_new] = index_of_group_.emplace(Dump(group), groups_.size());
  if (is_new) groups_.push_back({group});
  for (const int64_t row : {length.value_or(kNoLength), kEveryLength}) {
    Tally& tally = groups_[found->second].by_length[row];
    ++tally.replies;
    tally.accepted += result.verdict == Verdict::kAccepted ? 1 : 0;
    tally.unreadable += result.verdict == Verdict::kUnreadable ? 1 : 0;
    tally.total_score += ScoreOf(result);
  }
}

Json Gradebook::Rows() const {
  Json rows = Json::array();
  for (const Group& group : groups_) {
    for (const auto& [length, tally] : group.by_length) {
      const auto mean = [replies = static_cast<double>(tally.replies)](double total) {
        return std::round(1000 * total / replies) / 1000;
      };
      rows.push_back({{"group", group.fields},
                      {"length", length == kNoLength      ? Json("none")
                                 : length == kEveryLength ? Json("all")
                                                          : Json(length)},
                      {"replies", tally.replies},
                      {"accepted", tally.accepted},
                      {"unreadable", tally.unreadable},
                      {"accuracy", mean(static_cast<double>(tally.accepted))},
                      {"mean_score", mean(tally.total_score)}});
    }
  }
  return rows;
}

std::string Gradebook::Table() const {
  std::vector<std::string> headings;
  std::vector<size_t> widths;
  for (const Group& group : groups_) {
    for (const auto& [field, value] : group.fields.items()) {
      const size_t column = std::ranges::find(headings, field) - headings.begin();
      if (column == headings.size()) {
        headings.push_back(field);
        widths.push_back(field.size());
      }
      widths[column] = std::max(widths[column], CellOf(value).size());
    }
  }
  std::string text;
  for (size_t column = 0; column < headings.size(); ++column)
    text += fmt::format("{:<{}}  ", CellOf(headings[column]), widths[column]);
  text += "length  replies  accuracy  mean score  unreadable\n";
  for (const Json& row : Rows()) {
    for (size_t column = 0; column < headings.size(); ++column) {
      text += fmt::format("{:<{}}  ", CellOf(row["group"].value(headings[column], Json("-"))),
                          widths[column]);
    }
    text += fmt::format("{:>6}  {:>7}  {:>7.1f}%  {:>10.3f}  {:>10}\n", CellOf(row["length"]),
                        CellOf(row["replies"]), 100 * row["accuracy"].get<double>(),
                        row["mean_score"].get<double>(), CellOf(row["unreadable"]));
  }
  return text;
}

}  // namespace decant::judge
