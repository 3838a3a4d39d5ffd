#include "generate/goals.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.h"
#include "runtime/tables.h"
#include "state/space.h"
#include "state/tracer.h"

namespace decant {
namespace {

constexpr size_t kMostStatesSearched = 2'000'000;  // Seeds depend on it.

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

// Breadth-first search a layer at a time, which gives up on a layer once it has seen too many
// states.
class Layers {
 public:
  using Key = absl::uint128;

  Layers(const Model& model, size_t most_seen, Budget& budget)
      : space_(model),
        most_seen_(most_seen),
        budget_(budget),
        seen_(&budget),
        layer_({space_.start()}, &budget) {
    MakeRoom(seen_, 1, budget);
    seen_.insert(space_.start());
  }

  const Space<Key>& space() const { return space_; }
  const Vector<Key>& layer() const { return layer_; }

  // Returns false if it gave up. The layer then has only some of its states.
  bool Advance() {
    Meter meter(budget_);
    for (const Key key : std::exchange(layer_, Vector<Key>(&budget_))) {
      if (seen_.size() > most_seen_) return false;
      MakeRoom(seen_, space_.model().MostMovesFromAState(), budget_);
      space_.ForEachMove(key, [&](Key next, const Move&) {
        meter.Generated();
        if (seen_.insert(next).second) layer_.push_back(next);
      });
      meter.Expanded();
    }
    return true;
  }

 private:
  const Space<Key> space_;
  const size_t most_seen_;
  Budget& budget_;
  HashSet<Key> seen_;
  Vector<Key> layer_;
};

// How many states are first reached after 0, 1, 2... moves, until about `most` have been seen.
std::vector<double> SizesOfLayers(const Puzzle& puzzle, int64_t length, size_t most,
                                  Budget& budget) {
  const Model model = MakeModel(puzzle, GoalUse::kIgnored);
  Layers layers(model, most, budget);
  std::vector<double> sizes = {1};
  for (; std::ssize(sizes) <= length && !layers.layer().empty(); budget.Check()) {
    layers.Advance();
    sizes.push_back(static_cast<double>(layers.layer().size()));
  }
  return sizes;
}

// A lower bound on the states within `length` moves. With a tap, each group of jugs can be played
// alone, so any choice of a state for each group is reached in the sum of their distances.
double CountByGroups(const Puzzle& puzzle, int64_t length, size_t groups, size_t most_in_a_group,
                     Budget& budget) {
  std::vector<double> counts = {1};  // By that sum.
  Meter meter(budget);
  for (size_t group = 0; group < groups; ++group) {
    Puzzle part{.moves = puzzle.moves};
    for (size_t jug = group; jug < puzzle.capacities.size(); jug += groups)
      part.capacities.push_back(puzzle.capacities[jug]);
    const std::vector<double> sizes = SizesOfLayers(part, length, most_in_a_group, budget);
    std::vector<double> sums(std::min<size_t>(counts.size() + sizes.size() - 1, length + 1));
    for (size_t before = 0; before < counts.size(); ++before) {
      meter.Tick(sizes.size());
      for (size_t moves = 0; moves < sizes.size() && before + moves < sums.size(); ++moves)
        sums[before + moves] += counts[before] * sizes[moves];
    }
    counts = std::move(sums);
  }
  return std::reduce(counts.begin(), counts.end());
}

}  // namespace

DrawnGoal GoalAtDistance(const Model& model, GoalKind kind, int64_t length, Random& random,
                         Budget& budget) {
  Layers layers(model, kMostStatesSearched, budget);
  const Vector<Layers::Key>& layer = layers.layer();
  HashSet<Feature> met(&budget);
  std::vector<Feature> fresh;  // First met in this layer.
  for (int64_t depth = 0; depth <= length; ++depth, budget.Check()) {
    if (depth > 0 && !layers.Advance()) return {std::nullopt, /*is_too_far=*/true};
    if (layer.empty()) return {};
    fresh.clear();
    for (size_t index = 0; kind != GoalKind::kState && index < layer.size(); ++index) {
      MakeRoom(met, model.jugs(), budget);
      ForEachFeature(model, kind, layers.space().Unpack(layer[index]), [&](const Feature& feature) {
        if (met.insert(feature).second) fresh.push_back(feature);
      });
    }
  }
  if (kind == GoalKind::kState)
    return {FormatState(layers.space().StateOf(layer[random.Next() % layer.size()]))};
  if (fresh.empty()) return {};
  return {SpellGoal(model, kind, fresh[random.Next() % fresh.size()])};
}

bool SurelyHasMoreStates(const Puzzle& puzzle, int64_t length, uint64_t count, Budget& budget) {
  double all_states = 1;
  for (const int64_t capacity : puzzle.capacities) all_states *= static_cast<double>(capacity + 1);
  if (!puzzle.moves.fill || all_states <= static_cast<double>(count)) return false;
  const size_t jugs = puzzle.capacities.size();
  // The cheapest bounds come first.
  for (const size_t most_in_a_group : {100, 1000, 20'000}) {
    for (size_t groups = (jugs + 2) / 3; groups >= 2; --groups) {
      if (CountByGroups(puzzle, length, groups, most_in_a_group, budget) >
          static_cast<double>(count))
        return true;
    }
  }
  return false;
}

bool IsSurelyTooFar(const Puzzle& puzzle, int64_t length, Budget& budget) {
  // The search looks at its limit before each expansion, so the last one may pass it.
  constexpr uint64_t kMostSuccessors = uint64_t{kMaxJugs} * (kMaxJugs + 1);
  return SurelyHasMoreStates(puzzle, length, kMostStatesSearched + kMostSuccessors, budget);
}

// The walk is steered by optimal lengths alone, and never by which optimal plan a search happens to
// find. So a seed keeps its puzzles when the searches change.
std::optional<std::string> GoalByWalk(const Model& model, int64_t length, Random& random,
                                      Budget& budget,
                                      const std::function<int64_t(const State&)>& length_to) {
  constexpr int64_t kMostStepsWithoutGain = 30;
  State state = model.start;
  std::set<State> tried = {state};
  const auto draw_next = [&]() -> std::optional<State> {
    budget.Check();
    std::vector<State> untried;
    ForEachMove(model, state, [&](const State& next, const Move&) {
      if (!tried.contains(next)) untried.push_back(next);
    });
    if (untried.empty()) return std::nullopt;
    return *tried.insert(untried[random.Next() % untried.size()]).first;
  };
  // The first steps need no search, since they cannot lead too far.
  for (int64_t step = 0; step < length; ++step) state = draw_next().value_or(state);
  int64_t reached = length_to(state);
  for (int64_t without_gain = 0; reached < length && without_gain++ < kMostStepsWithoutGain;) {
    const std::optional<State> next = draw_next();
    if (!next) break;
    const int64_t distance = length_to(*next);
    if (distance < reached || distance > length) continue;
    if (distance > reached) without_gain = 0;
    state = *next;
    reached = distance;
  }
  if (reached != length) return std::nullopt;
  return FormatState(state);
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
