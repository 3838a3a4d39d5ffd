#include "judge/shrink.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/moves.h"
#include "base/text.h"
#include "problems/solver.h"

namespace decant::judge {
namespace {

using Numbers = std::vector<int64_t>;

// The keys of a line that hold amounts of water, or one entry for each jug.
constexpr std::array kAmountKeys = {"capacities", "start", "goal", "forbid"};

// The value with `change` applied to each of its amounts in turn, whether those are JSON numbers or
// digits in a string. The K of "split:K" is no amount.
Json WithEachAmount(const Json& value, const std::function<int64_t(int64_t)>& change) {
  constexpr const char* kDigits = "0123456789";
  const std::string text = Dump(value);
  std::string changed;
  size_t end = 0;
  for (size_t begin = 0; (begin = text.find_first_of(kDigits, end)) != std::string::npos;) {
    changed += text.substr(end, begin - end);
    end = std::min(text.find_first_not_of(kDigits, begin), text.size());
    const std::string digits = text.substr(begin, end - begin);
    int64_t amount = 0;
    const bool is_amount = absl::SimpleAtoi(digits, &amount) && !changed.ends_with('.') &&
                           !Lower(Trim(changed)).ends_with("split:");
    changed += is_amount ? std::to_string(change(amount)) : digits;
  }
  return Json::parse(changed + text.substr(end), nullptr, /*allow_exceptions=*/false);
}

Numbers AmountsIn(const Json& value) {
  Numbers amounts;
  WithEachAmount(value, [&](int64_t amount) { return amounts.emplace_back(amount); });
  return amounts;
}

Json WithAmounts(const Json& value, const Numbers& amounts) {
  size_t next = 0;
  return WithEachAmount(value, [&](int64_t /*old*/) { return amounts.at(next++); });
}

// Takes a jug's entry out of a list, or out of a string such as "4,_,0".
void DropJug(Json& value, size_t jug, size_t jugs) {
  if (value.is_array() && value.size() == jugs) value.erase(jug);
  if (!value.is_string() || value.get<std::string>().find(':') != std::string::npos) return;
  std::vector<std::string> parts = absl::StrSplit(value.get<std::string>(), ',');
  if (parts.size() != jugs) return;
  parts.erase(parts.begin() + static_cast<ptrdiff_t>(jug));
  value = absl::StrJoin(parts, ",");
}

void AddWithFewerAlternatives(const Json& line, std::vector<Json>& lines) {
  if (!line.value("goal", Json()).is_string()) return;
  const std::vector<std::string> goals = absl::StrSplit(line["goal"].get<std::string>(), '|');
  for (size_t index = 0; goals.size() > 1 && index < goals.size(); ++index)
    lines.emplace_back(line)["goal"] = goals[index];
}

void AddWithFewerJugs(const Json& line, const Puzzle& puzzle, std::vector<Json>& lines) {
  const size_t jugs = puzzle.capacities.size();
  for (size_t jug = jugs; !NamesJugsInRules(puzzle) && jug-- > 0;) {
    Json fewer = line;
    for (const char* key : {"capacities", "start", "goal"}) {
      if (fewer.contains(key)) DropJug(fewer[key], jug, jugs);
    }
    if (fewer["capacities"] != line["capacities"]) lines.push_back(std::move(fewer));
  }
}

// Few exact states can be reached, so lowering a number of such a goal seldom gives a puzzle with a
// solution. These goals are instead where the plan leads: part of the way, or on smaller jugs.
void AddAlongThePlan(const Json& line, const Puzzle& puzzle, const std::vector<Move>& plan,
                     std::vector<Json>& lines) {
  const Json goal = line.value("goal", Json());
  const size_t jugs = puzzle.capacities.size();
  if (plan.empty() || AmountsIn(goal).size() != jugs ||
      AmountsIn(line["capacities"]).size() != jugs ||
      Dump(goal).find_first_of(":|") != std::string::npos)
    return;
  const auto add = [&](const Numbers& capacities, size_t moves) {
    Puzzle smaller = puzzle;
    smaller.capacities = capacities;
    for (size_t jug = 0; smaller.start && jug < jugs; ++jug)
      (*smaller.start)[jug] = std::min((*smaller.start)[jug], capacities[jug]);
    if (MakeSpace(smaller).status == Status::kError) return;
    problems::Replay replay(smaller);
    for (const Move& move : std::span(plan).first(moves)) replay.Play(move.from, move.to);
    Json& added = lines.emplace_back(line);
    added["capacities"] = WithAmounts(line["capacities"], capacities);
    added["goal"] = WithAmounts(goal, replay.state());
    if (smaller.start) added["start"] = WithAmounts(line["start"], *smaller.start);
  };
  for (const size_t moves : {plan.size() / 2, plan.size() - 1}) add(puzzle.capacities, moves);
  for (const Numbers& capacities : SmallerNumbers(puzzle.capacities)) add(capacities, plan.size());
}

void AddWithSmallerAmounts(const Json& line, std::vector<Json>& lines) {
  Json amounts = Json::object();
  for (const char* key : kAmountKeys) {
    if (line.contains(key)) amounts[key] = line[key];
  }
  for (const Numbers& smaller : SmallerNumbers(AmountsIn(amounts))) {
    if (const Json changed = WithAmounts(amounts, smaller); changed.is_object())
      lines.emplace_back(line).update(changed);
  }
}

}  // namespace

std::vector<Numbers> SmallerNumbers(const Numbers& numbers) {
  std::vector<Numbers> smaller;
  Numbers halved = numbers;
  for (int64_t& number : halved) number /= 2;
  if (halved != numbers) smaller.push_back(halved);
  for (const int64_t share : {int64_t{2}, int64_t{8}, kLargestNumber}) {
    for (size_t first = 0; first < numbers.size(); ++first) {
      const int64_t less = numbers[first] == 0 ? 0 : (numbers[first] - 1) / share + 1;
      // Two go down together where a rule such as S = N + M ties them.
      for (size_t second = 0; less > 0 && second <= first; ++second) {
        if (numbers[second] < less) continue;
        Numbers& changed = smaller.emplace_back(numbers);
        changed[first] = numbers[first] - less;
        changed[second] = numbers[second] - less;
      }
    }
  }
  // Taking one number from another keeps their gcd, and so often keeps a puzzle solvable.
  for (size_t first = 0; first < numbers.size(); ++first) {
    for (const int64_t other : numbers) {
      if (other <= 1 || other >= numbers[first]) continue;
      const int64_t times = std::max<int64_t>(1, numbers[first] / other / 2);
      smaller.emplace_back(numbers)[first] -= times * other;
    }
  }
  return smaller;
}

std::vector<problems::Input> SmallerInputs(const problems::Problem& problem,
                                           const problems::Input& input) {
  std::vector<problems::Input> smaller;
  if (input.size() == 1) {
    for (const Numbers& numbers : SmallerNumbers(input[0])) {
      if (IsAllowed(problem, numbers)) smaller.push_back({numbers});
    }
    return smaller;
  }
  for (const Numbers& numbers : input) smaller.push_back({numbers});
  for (auto left_out = std::ssize(input); left_out-- > 0;) {
    problems::Input& rest = smaller.emplace_back(input);
    rest.erase(rest.begin() + left_out);
  }
  return smaller;
}

std::vector<Json> SmallerLines(const Json& line, const Puzzle& puzzle, const SolveResult& best) {
  std::vector<Json> lines;
  AddWithFewerAlternatives(line, lines);
  AddWithFewerJugs(line, puzzle, lines);
  AddAlongThePlan(line, puzzle, best.moves, lines);
  AddWithSmallerAmounts(line, lines);
  return lines;
}

}  // namespace decant::judge
