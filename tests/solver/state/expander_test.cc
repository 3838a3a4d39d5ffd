#include "state/expander.h"

#include <random>
#include <set>

#include "gtest/gtest.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

using Keys = std::vector<uint64_t>;

// Mostly a few jugs; at times so many that their flows take several words.
Model RandomRules(uint64_t seed) {
  std::mt19937_64 random(seed);
  Puzzle puzzle = Tap({}, "1");
  const uint64_t kinds = random() % 10 + 1;
  if (kinds < 8) puzzle.moves = {(kinds & 1) != 0, (kinds & 2) != 0, (kinds & 4) != 0};
  const uint64_t jugs = 1 + random() % (seed % 8 == 0 ? kMaxJugs : 6);
  State start;
  for (uint64_t jug = 0; jug < jugs; ++jug) {
    puzzle.capacities.push_back(static_cast<int64_t>(random() % (jugs > 6 ? 4 : 8)));
    start.push_back(static_cast<int64_t>(random() % (puzzle.capacities.back() + 1)));
  }
  puzzle.start = start;
  Model model = MakeModel(puzzle);
  for (int patterns = 0; seed % 3 == 0 && patterns < 3; ++patterns) {
    Pattern pattern(jugs, kAnyAmount);
    for (const uint64_t jug : {random() % jugs, random() % jugs})
      pattern[jug] = static_cast<int64_t>(random() % (model.capacities[jug] + 1));
    if (!Matches(pattern, model.start)) model.forbid.push_back(pattern);
  }
  return model;
}

class Walker {
 public:
  explicit Walker(const Model& model) : space_(model), expander_(space_) {}

  const Space<uint64_t>& space() const { return space_; }

  Keys Next(Direction direction, uint64_t key, JugSet changed) const {
    Keys keys;
    const auto keep = [&](uint64_t other, const Move&) {
      if (!space_.IsForbidden(other)) keys.push_back(other);
    };
    direction == Direction::kForward ? expander_.ForEach<Direction::kForward>(key, changed, keep)
                                     : expander_.ForEach<Direction::kBackward>(key, changed, keep);
    return keys;
  }

  // The states that a breadth-first search finds in its first expansions, in order.
  Keys Search(Direction direction, bool skips, size_t expansions) const {
    Keys found = {space_.start()};
    std::vector<JugSet> changed = {0};
    std::set<uint64_t> seen = {space_.start()};
    for (size_t index = 0; index < std::min(found.size(), expansions); ++index) {
      for (const uint64_t next : Next(direction, found[index], changed[index])) {
        if (!seen.insert(next).second) continue;
        found.push_back(next);
        changed.push_back(skips ? space_.ChangedJugs(found[index], next) : 0);
      }
    }
    return found;
  }

 private:
  Space<uint64_t> space_;
  Expander<uint64_t> expander_;
};

TEST(Expander, GivesThePlainMovesInBothDirections) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Model model = RandomRules(seed);
    const Walker walker(model);
    const auto leads_to = [&](uint64_t key) {
      std::multiset<uint64_t> keys;
      walker.space().ForEachMove(key, [&](uint64_t next, const Move&) { keys.insert(next); });
      return keys;
    };
    Keys keys = walker.Search(Direction::kForward, /*skips=*/false, 8);
    for (const uint64_t key : {keys.front(), keys[keys.size() / 2], keys.back()}) {
      const Keys after = walker.Next(Direction::kForward, key, 0);
      ASSERT_EQ(std::multiset(after.begin(), after.end()), leads_to(key)) << seed;
      for (const uint64_t before : walker.Next(Direction::kBackward, key, 0))
        ASSERT_TRUE(leads_to(before).contains(key)) << seed;
      if (!IsOnAFace(model, walker.space().Unpack(key))) continue;
      for (const uint64_t next : after)
        ASSERT_EQ(std::ranges::count(walker.Next(Direction::kBackward, next, 0), key), 1) << seed;
    }
  }
}

TEST(Expander, SkippingRepeatsFindsTheSameStatesInTheSameOrder) {
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const Model model = RandomRules(seed);
    const Walker walker(model);
    const size_t expansions = model.jugs() > 6 ? 200 : 1000;
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      ASSERT_EQ(walker.Search(direction, /*skips=*/true, expansions),
                walker.Search(direction, /*skips=*/false, expansions))
          << seed;
    }
  }
}

}  // namespace
}  // namespace decant::testing
