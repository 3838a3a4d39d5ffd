#include "generate/goals.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "runtime/tables.h"
#include "state/tracer.h"

namespace decant {
namespace {

// A goal other than a whole state: an amount, and for GoalKind::kJug its jug.
using Feature = std::pair<int64_t, int>;

template <class Visit>
void ForEachFeature(const Model& model, GoalKind kind, const Levels& held, const Visit& visit) {
  const auto amounts = std::span(held).first(model.jugs());
  const int64_t water = model.StartingWater();
  if (kind == GoalKind::kTotal) visit({std::reduce(amounts.begin(), amounts.end()), 0});
  if (kind == GoalKind::kSplit && water > 0 && water % 2 == 0 &&
      std::ranges::count(amounts, water / 2) >= 2)
    visit({});
  for (int jug = 0; jug < model.jugs() && (kind == GoalKind::kJug || kind == GoalKind::kAny); ++jug)
    visit({held[jug], kind == GoalKind::kJug ? jug : 0});
}

std::string SpellGoal(const Model& model, GoalKind kind, const Feature& feature) {
  if (kind == GoalKind::kSplit) return "split:2";
  if (kind != GoalKind::kJug)
    return (kind == GoalKind::kAny ? "any:" : "total:") + std::to_string(feature.first);
  Pattern pattern(model.jugs(), kAnyAmount);
  pattern[feature.second] = feature.first;
  return FormatState(pattern);
}

}  // namespace

std::optional<std::string> GoalAtDistance(const Model& model, GoalKind kind, int64_t length,
                                          Random& random, Budget& budget) {
  using Key = absl::uint128;
  constexpr size_t kMostStates = 2'000'000;  // Seeds depend on it.
  const Space<Key> space(model);
  HashSet<Key> seen(&budget);
  HashSet<Feature> met(&budget);
  Vector<Key> layer(&budget);
  std::vector<Feature> fresh;  // First met in this layer.
  const auto reach = [&](Key key) {
    MakeRoom(seen, 1, budget);
    if (!seen.insert(key).second) return;
    layer.push_back(key);
    if (kind == GoalKind::kState) return;
    MakeRoom(met, model.jugs(), budget);
    ForEachFeature(model, kind, space.Unpack(key), [&](const Feature& feature) {
      if (met.insert(feature).second) fresh.push_back(feature);
    });
  };
  reach(space.start());
  Meter meter(budget);
  for (int64_t depth = 0; depth < length; ++depth) {
    fresh.clear();
    for (const Key key : std::exchange(layer, Vector<Key>(&budget))) {
      if (seen.size() > kMostStates) return std::nullopt;
      space.ForEachMove(key, [&](Key next, const Move&) { reach(next); });
      meter.Expanded();
    }
    if (layer.empty()) return std::nullopt;
  }
  if (kind == GoalKind::kState)
    return FormatState(StateOf(space, layer[random.Next() % layer.size()]));
  if (fresh.empty()) return std::nullopt;
  return SpellGoal(model, kind, fresh[random.Next() % fresh.size()]);
}

std::string PlausibleGoal(const Model& model, GoalKind kind, int64_t unit, Random& random) {
  const auto up_to = [&](int64_t most) { return random.Between(0, most / unit) * unit; };
  const int64_t largest = std::ranges::max(model.capacities);
  const auto jug = static_cast<int>(random.Between(0, model.jugs() - 1));
  // With a tap, every multiple of the gcd that fits can be had, so some do not fit.
  const int64_t slack = model.moves.kinds().fill && random.OneIn(4) ? largest / 2 + unit : 0;
  const int64_t room = kind == GoalKind::kTotal
                           ? std::reduce(model.capacities.begin(), model.capacities.end())
                       : kind == GoalKind::kAny ? largest
                                                : model.capacities[jug];
  if (kind != GoalKind::kState) return SpellGoal(model, kind, {up_to(room + slack), jug});
  State state;
  for (const int64_t capacity : model.capacities) state.push_back(up_to(capacity));
  if (!model.moves.kinds().fill) {
    state[jug] = random.OneIn(2) ? 0 : state[jug];
    state[0] =
        std::max<int64_t>(0, model.StartingWater() - std::reduce(state.begin() + 1, state.end()));
  }
  return FormatState(state);
}

}  // namespace decant
