#include "support/oracle.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <string>

namespace decant::oracle {
namespace {

bool Fits(const std::string& pattern, const State& state) {
  size_t at = 0;
  for (const int64_t held : state) {
    if (pattern[at] != '_' && std::strtoll(&pattern[at], nullptr, 10) != held) return false;
    at = pattern.find(',', at) + 1;
  }
  return true;
}

std::string Name(size_t jug) { return {':', static_cast<char>('A' + jug)}; }

// Whether "pour:A:_" or "pour" selects a move such as "pour:A:B".
bool Selects(const std::string& rule, const std::string& move) {
  return std::ranges::equal(rule, move.substr(0, rule.size()),
                            [](char a, char b) { return a == b || a == '_'; });
}

int64_t Sum(const State& state) { return std::accumulate(state.begin(), state.end(), int64_t{0}); }

uint64_t SplitMix(uint64_t seed) {
  uint64_t z = seed + 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

}  // namespace

Oracle::Oracle(Puzzle puzzle) : puzzle_(std::move(puzzle)), start_(puzzle_.capacities.size()) {
  // No sum of water comes near kInfinite, so such a vessel never is full.
  for (size_t jug = 0; jug < start_.size(); ++jug) {
    if (puzzle_.capacities[jug] == kInfinite) puzzle_.deny.push_back("fill" + Name(jug));
  }
  if (puzzle_.start) {
    start_ = *puzzle_.start;
  } else if (!puzzle_.moves.fill) {
    const auto largest = std::max_element(puzzle_.capacities.begin(), puzzle_.capacities.end());
    start_[largest - puzzle_.capacities.begin()] = *largest;
  }
}

bool Oracle::IsGoal(const State& state) const {
  const std::string goals = puzzle_.goal.value_or("split:2") + "|";
  for (size_t at = 0; at < goals.size(); at = goals.find('|', at) + 1) {
    if (Meets(goals.substr(at, goals.find('|', at) - at), state)) return true;
  }
  return false;
}

bool Oracle::Meets(const std::string& goal, const State& state) const {
  if (goal.find(':') == std::string::npos) return Fits(goal, state);
  const int64_t number = std::stoll(goal.substr(goal.find(':') + 1));
  if (goal.starts_with("any")) {
    std::multiset<int64_t> wanted;
    for (size_t at = goal.find(':'); at != std::string::npos; at = goal.find(',', at + 1))
      wanted.insert(std::stoll(goal.substr(at + 1)));
    return std::ranges::includes(std::multiset(state.begin(), state.end()), wanted);
  }
  if (goal.starts_with("total")) return Sum(state) == number;
  return std::count_if(state.begin(), state.end(),
                       [&](int64_t held) { return held * number == Sum(start_); }) >= number;
}

bool Oracle::IsForbidden(const State& state) const {
  return std::ranges::any_of(puzzle_.forbid,
                             [&](const std::string& pattern) { return Fits(pattern, state); });
}

std::vector<std::pair<State, int64_t>> Oracle::Moves(const State& state) const {
  std::vector<std::pair<State, int64_t>> moves;
  const Prices prices = puzzle_.prices.value_or(Prices());
  const auto add = [&](const State& next, int64_t amount, Cost charged_as, int64_t price,
                       const std::string& name) {
    for (const std::string& rule : puzzle_.deny) {
      if (Selects(rule, name)) return;
    }
    for (int64_t most_named = -1; const MovePrice& entry : prices.entries) {
      const int64_t named =
          std::ranges::count_if(entry.moves, [](char c) { return c >= 'A' && c <= 'Z'; });
      if (named <= most_named || !Selects(entry.moves, name)) continue;
      most_named = named;
      price = entry.per_move + entry.per_unit * amount;
    }
    const Cost cost = puzzle_.cost;
    if (next == state || IsForbidden(next)) return;
    moves.emplace_back(next, cost == Cost::kMoves                         ? price
                             : cost == charged_as || cost == Cost::kMoved ? amount
                                                                          : 0);
  };
  const size_t jugs = state.size();
  for (size_t pair = 0; puzzle_.moves.pour && pair < jugs * jugs; ++pair) {
    const int64_t amount =
        std::min(state[pair / jugs], puzzle_.capacities[pair % jugs] - state[pair % jugs]);
    State next = state;
    next[pair / jugs] -= amount;
    next[pair % jugs] += amount;
    add(next, amount, Cost::kPoured, prices.pour, "pour" + Name(pair / jugs) + Name(pair % jugs));
  }
  for (size_t jug = 0; puzzle_.moves.fill && jug < jugs; ++jug) {
    State next = state;
    next[jug] = puzzle_.capacities[jug];
    add(next, next[jug] - state[jug], Cost::kDrawn, prices.fill, "fill" + Name(jug));
  }
  for (size_t jug = 0; puzzle_.moves.empty && jug < jugs; ++jug) {
    State next = state;
    next[jug] = 0;
    add(next, state[jug], Cost::kMoved, prices.empty, "empty" + Name(jug));
  }
  return moves;
}

std::optional<std::vector<Solution>> Oracle::AllSolutions(size_t most_paths) const {
  std::vector<Solution> solutions;
  for (std::deque<Solution> paths{{start_}}; !paths.empty(); paths.pop_front()) {
    const Solution& path = paths.front();
    if (IsGoal(path.back())) {
      solutions.push_back(path);
    } else if (std::ssize(path) <= puzzle_.max_moves.value_or(INT64_MAX)) {
      for (const auto& [next, cost] : Moves(path.back())) {
        if (std::find(path.begin(), path.end(), next) != path.end()) continue;
        if (most_paths-- == 0) return std::nullopt;
        paths.emplace_back(path).push_back(next);
      }
    }
  }
  return solutions;
}

CostAndLength Oracle::Measure(const Solution& solution) const {
  CostAndLength total;
  for (size_t step = 1; step < solution.size(); ++step) {
    for (const auto& [next, cost] : Moves(solution[step - 1])) {
      if (next == solution[step]) total = {total.first + cost, total.second + 1};
    }
  }
  return total;
}

bool Oracle::IsSolution(const Solution& states) const {
  const int64_t moves = std::ssize(states) - 1;
  return states[0] == start_ && Measure(states).second == moves &&
         moves <= puzzle_.max_moves.value_or(moves) &&
         std::set(states.begin(), states.end()).size() == states.size() &&
         std::ranges::find_if(states, [&](const State& state) { return IsGoal(state); }) ==
             states.end() - 1;
}

std::vector<Solution> Oracle::OnlyOptimal(const std::vector<Solution>& solutions) const {
  std::map<CostAndLength, std::vector<Solution>> by_effort;
  for (const Solution& solution : solutions) by_effort[Measure(solution)].push_back(solution);
  return by_effort.empty() ? solutions : by_effort.begin()->second;
}

std::optional<CostAndLength> Oracle::BestFrom(const State& from) const {
  std::optional<CostAndLength> best;
  std::map<State, int64_t> cheapest{{from, 0}};
  std::map<State, int64_t> improved = cheapest;
  for (int64_t length = 0; !improved.empty() && length <= puzzle_.max_moves.value_or(length);
       ++length) {
    for (const auto& [state, cost] : std::exchange(improved, {})) {
      if (IsGoal(state)) {
        if (!best || cost < best->first) best = {cost, length};
        continue;
      }
      for (const auto& [next, price] : Moves(state)) {
        if (!cheapest.contains(next) || cost + price < cheapest[next])
          improved[next] = cheapest[next] = cost + price;
      }
    }
  }
  return best;
}

std::optional<std::vector<std::vector<State>>> Oracle::Layers(size_t most_states) const {
  std::vector<std::vector<State>> layers{{start_}};
  std::set<State> seen{start_};
  while (std::ssize(layers) <= puzzle_.max_moves.value_or(INT64_MAX)) {
    std::vector<State> layer;
    for (const State& state : layers.back()) {
      for (const auto& [next, cost] : Moves(state)) {
        if (seen.insert(next).second) layer.push_back(next);
      }
      if (seen.size() > most_states) return std::nullopt;
    }
    if (layer.empty()) break;
    layers.push_back(layer);
  }
  return layers;
}

uint64_t Digest(const std::vector<Solution>& solutions) {
  const auto hash = [](const State& state) {
    return std::accumulate(state.begin(), state.end(), uint64_t{0},
                           [](uint64_t h, int64_t held) { return SplitMix(h + held); });
  };
  uint64_t digest = 0;
  for (const Solution& states : solutions) {
    uint64_t sum = 0;
    for (size_t step = 1; step < states.size(); ++step)
      sum += SplitMix(hash(states[step - 1]) + SplitMix(hash(states[step])));
    digest += SplitMix(sum);
  }
  return digest;
}

}  // namespace decant::oracle
