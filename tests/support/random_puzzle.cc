#include "support/random_puzzle.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <string>

#include "base/random.h"
#include "base/text.h"
#include "support/oracle.h"

namespace decant::testing {
namespace {

int Width(int64_t capacity) {
  return static_cast<int>(std::bit_width(static_cast<uint64_t>(capacity)));
}

int Bits(const Puzzle& puzzle) {
  return std::transform_reduce(puzzle.capacities.begin(), puzzle.capacities.end(), 0, std::plus(),
                               Width);
}

MoveKinds RandomMoves(Random& random) {
  const int64_t kinds = random.OneIn(3) ? random.Between(1, 7) : random.OneIn(2) ? 1 : 7;
  return {(kinds & 1) != 0, (kinds & 2) != 0, (kinds & 4) != 0};
}

State RandomState(const Puzzle& puzzle, int64_t unit, Random& random) {
  State state;
  for (const int64_t capacity : puzzle.capacities)
    state.push_back(random.Between(0, capacity == kInfinite ? 9 : capacity / unit) * unit);
  return state;
}

// Mostly one that some moves lead to, since few others can be reached.
State LikelyState(const Puzzle& puzzle, int64_t unit, Random& random) {
  if (random.OneIn(8)) return RandomState(puzzle, random.OneIn(2) ? unit : 1, random);
  const oracle::Oracle rules(puzzle);
  State state = rules.start();
  for (int64_t steps = random.Between(1, 40); steps > 0; --steps) {
    const auto moves = rules.Moves(state);
    if (!moves.empty()) state = moves[random.Next() % moves.size()].first;
  }
  return state;
}

std::string WithBlanks(State state, Random& random) {
  for (int64_t& amount : state) amount = random.OneIn(3) ? kAnyAmount : amount;
  return FormatState(state);
}

std::string RandomDenial(const Puzzle& puzzle, Random& random) {
  const auto jug = [&] {
    const auto index = static_cast<int>(random.Next() % puzzle.capacities.size());
    return std::string{':', random.OneIn(5) ? '_' : JugName(index)};
  };
  const std::string first = jug();
  if (random.OneIn(2)) return "pour" + first + jug();
  return (random.OneIn(2) ? "fill" : "empty") + first;
}

std::string SomeAmountsOf(State state, Random& random) {
  std::rotate(state.begin(), state.begin() + random.Between(0, std::ssize(state) - 1), state.end());
  state.resize(random.Between(1, std::ssize(state)));
  if (random.OneIn(8)) state.push_back(state[0]);
  return FormatState(state);
}

std::string RandomGoal(const Puzzle& puzzle, int64_t unit, Random& random) {
  const State goal = LikelyState(puzzle, unit, random);
  const std::array<std::string, 8> goals = {
      "any:" + SomeAmountsOf(goal, random),
      FormatState(goal),
      FormatState(goal),
      FormatState(goal),
      WithBlanks(goal, random),
      "any:" + std::to_string(goal[random.Next() % goal.size()]),
      "total:" + std::to_string(std::reduce(goal.begin(), goal.end())),
      "split:" + std::to_string(random.Between(1, 3))};
  return goals.at(random.Next() % goals.size());
}

// Pads with empty jugs, each as large as fits, up to exactly `bits`.
void Widen(Puzzle& puzzle, int bits, Random& random) {
  State start = oracle::Oracle(puzzle).start();
  while (Bits(puzzle) < bits) {
    const int width = std::min(30, bits - Bits(puzzle));
    puzzle.capacities.push_back(std::min<int64_t>(1'000'000'000, (int64_t{1} << width) - 1));
    start.push_back(0);
  }
  for (size_t jug = start.size() - 1; jug > 0; --jug) {
    const size_t other = random.Next() % (jug + 1);
    std::swap(puzzle.capacities[jug], puzzle.capacities[other]);
    std::swap(start[jug], start[other]);
  }
  puzzle.start = start;
}

}  // namespace

// Pours are selected by their sources or by their targets but not both, so that no entries tie.
void AddPriceList(Puzzle& puzzle, Random& random) {
  const int64_t most = random.OneIn(8) ? 1'000'000 : random.OneIn(2) ? 3 : 12;
  const bool has_fixed_prices = !random.OneIn(5);
  const bool charges_water = !has_fixed_prices || !random.OneIn(3);
  const bool selects_sources = random.OneIn(2);
  const auto jug = [&] {
    return std::string{':', JugName(static_cast<int>(random.Next() % puzzle.capacities.size()))};
  };
  std::vector<MovePrice> entries;
  for (int64_t left = random.Between(1, 10); left > 0; --left) {
    const std::string one = jug();
    const std::array<std::string, 8> choices = {
        "pour",
        "fill",
        "empty",
        "fill" + one,
        "empty" + one,
        selects_sources ? "pour" + one + ":_" : "pour:_" + one,
        "pour" + one + jug(),
        "pour" + one + jug()};
    MovePrice entry{choices.at(random.Next() % choices.size())};
    if (has_fixed_prices) entry.per_move = random.Between(0, random.OneIn(2) ? most : 3);
    if (charges_water && !random.OneIn(3))
      entry.per_unit = random.Between(0, random.OneIn(2) ? most : 3);
    if (std::ranges::count(entries, entry.moves, &MovePrice::moves) == 0) entries.push_back(entry);
  }
  puzzle.cost = Cost::kMoves;
  puzzle.prices = Prices{.entries = entries};
}

void AddRules(Puzzle& puzzle, int64_t unit, Random& random) {
  while (random.OneIn(puzzle.deny.empty() ? 4 : 2))
    puzzle.deny.push_back(RandomDenial(puzzle, random));
  puzzle.goal = RandomGoal(puzzle, unit, random);
  while (random.OneIn(6)) *puzzle.goal += "|" + RandomGoal(puzzle, unit, random);
  while (random.OneIn(4)) {
    const State state = LikelyState(puzzle, unit, random);
    puzzle.forbid.push_back(random.OneIn(2) ? FormatState(state) : WithBlanks(state, random));
    if (const oracle::Oracle rules(puzzle); rules.IsForbidden(rules.start()))
      puzzle.forbid.pop_back();
  }
  if (random.OneIn(3)) puzzle.max_moves = random.Between(0, 12);
  if (random.OneIn(3)) {
    puzzle.cost = static_cast<Cost>(random.Between(1, 3));
  } else if (random.OneIn(4)) {
    puzzle.prices = Prices{random.Between(0, 3), random.Between(0, 9), random.Between(0, 3)};
  } else if (Random aside(Random(random).Next()); aside.OneIn(3)) {
    AddPriceList(puzzle, aside);
  }
}

Puzzle RandomPuzzle(uint64_t seed) {
  if (seed % 11 == 10) return RandomVesselPuzzle(seed);
  constexpr std::array<int64_t, 5> kLargest = {6, 14, 14, 6, 3};
  constexpr std::array<int64_t, 8> kJugs = {1, 2, 2, 3, 3, 3, 4, 5};
  constexpr std::array<int, 6> kBoundaries = {63, 64, 64, 65, 127, 128};
  Random random(seed);
  Puzzle puzzle{.moves = RandomMoves(random)};
  const int64_t jugs = kJugs.at(random.Next() % kJugs.size());
  const bool is_widened = jugs <= 3 && random.OneIn(6);
  const int64_t unit =
      random.OneIn(4) ? random.Between(2, jugs <= 4 && random.OneIn(2) ? 70'000'000 : 9) : 1;
  for (int64_t jug = 0; jug < jugs; ++jug) {
    const int64_t largest =
        puzzle.moves.fill && jugs > 2 ? kLargest.at(jugs - 1) / 2 + 1 : kLargest.at(jugs - 1);
    puzzle.capacities.push_back(random.OneIn(15) ? 0 : random.Between(1, largest) * unit);
  }
  if (random.OneIn(3)) puzzle.start = RandomState(puzzle, unit, random);
  if (is_widened) Widen(puzzle, kBoundaries.at(random.Next() % kBoundaries.size()), random);
  AddRules(puzzle, unit, random);
  if (is_widened) puzzle.max_moves = random.Between(1, 3);
  return puzzle;
}

Puzzle RandomVesselPuzzle(uint64_t seed) {
  Random random(seed);
  Puzzle puzzle{.moves = RandomMoves(random)};
  const int64_t unit = random.OneIn(3) ? random.Between(2, 100'000'000) : 1;
  const int64_t jugs = random.Between(1, 2);
  for (int64_t jug = 0; jug < jugs; ++jug) puzzle.capacities.push_back(random.Between(1, 9) * unit);
  for (int64_t vessels = random.Between(1, unit == 1 ? 4 - jugs : 1); vessels > 0; --vessels) {
    puzzle.capacities.insert(puzzle.capacities.begin() + random.Between(0, jugs), kInfinite);
  }
  if (!puzzle.moves.fill || random.OneIn(2)) puzzle.start = RandomState(puzzle, unit, random);
  AddRules(puzzle, unit, random);
  // The oracle needs a finite space.
  if (puzzle.moves.fill) puzzle.max_moves = random.Between(3, 14);
  return puzzle;
}

Puzzle RandomEqualPuzzle(uint64_t seed) {
  Random random(seed);
  Puzzle puzzle{.moves = RandomMoves(random)};
  const int64_t jugs = random.Between(4, puzzle.moves.fill ? 5 : 7);
  const int64_t largest = puzzle.moves.fill || jugs > 5 ? 3 : 7;
  State start;
  while (std::ssize(start) < jugs) {
    const int64_t capacity = random.Between(1, largest);
    const int64_t held = random.Between(0, capacity);
    for (int64_t alike = random.Between(1, 4); alike > 0 && std::ssize(start) < jugs; --alike) {
      const int64_t place = random.Between(0, std::ssize(start));
      puzzle.capacities.insert(puzzle.capacities.begin() + place, capacity);
      start.insert(start.begin() + place, held);
    }
  }
  puzzle.start = start;
  AddRules(puzzle, 1, random);
  if (!puzzle.prices && random.OneIn(2)) puzzle.cost = static_cast<Cost>(random.Between(1, 3));
  return puzzle;
}

Puzzle RandomPlanarPuzzle(uint64_t seed) {
  Random random(seed);
  const int64_t largest = random.OneIn(2) ? 12 : 300;
  const bool has_tap = random.OneIn(3);
  Puzzle puzzle{.capacities = {random.Between(1, largest), random.Between(1, largest)}};
  if (has_tap) puzzle.moves = random.OneIn(4) ? RandomMoves(random) : MoveKinds{true, true, true};
  if (!has_tap)
    puzzle.capacities.insert(puzzle.capacities.begin() + random.Between(0, 2),
                             random.Between(1, 2 * largest));
  if (random.OneIn(2)) puzzle.start = RandomState(puzzle, 1, random);
  AddRules(puzzle, 1, random);
  // A random walk stays near the corners, so most goals are drawn anew.
  const std::string amount = std::to_string(random.Between(1, std::ranges::min(puzzle.capacities)));
  if (!random.OneIn(3))
    puzzle.goal = has_tap && random.OneIn(2) ? "total:" + amount : "any:" + amount;
  if (puzzle.max_moves) puzzle.max_moves = random.Between(0, largest);
  return puzzle;
}

Puzzle RandomPricedPuzzle(uint64_t seed) {
  constexpr std::array kFamilies = {RandomPuzzle, RandomPuzzle, RandomVesselPuzzle,
                                    RandomEqualPuzzle, RandomPlanarPuzzle};
  Puzzle puzzle = kFamilies.at(seed % kFamilies.size())(seed);
  Random random(~seed);
  AddPriceList(puzzle, random);
  return puzzle;
}

Puzzle RandomWidePuzzle(uint64_t seed) {
  Random random(seed);
  Puzzle puzzle{.moves = RandomMoves(random)};
  const int64_t jugs = random.Between(2, 5);
  for (int64_t jug = 0; jug < jugs; ++jug) {
    const bool is_long = jug < (puzzle.moves.fill || puzzle.moves.empty ? 1 : 2);
    const int64_t largest = is_long ? (jugs == 2 ? 5000 : 900 / jugs) : jugs > 3 ? 40 / jugs : 90;
    puzzle.capacities.insert(puzzle.capacities.begin() + random.Between(0, jug),
                             random.Between(1, largest));
  }
  if (random.OneIn(2)) puzzle.start = RandomState(puzzle, 1, random);
  AddRules(puzzle, 1, random);
  puzzle.cost = Cost::kMoves;
  puzzle.prices.reset();
  return puzzle;
}

}  // namespace decant::testing
