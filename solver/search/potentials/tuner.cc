#include "search/potentials/tuner.h"

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "rules/traits.h"
#include "runtime/workers.h"

namespace decant {
namespace {

// Fixed, so that the tables do not depend on the number of threads.
constexpr int kClimbers = 2;

// Many short climbs, each on a fresh sample, do better than a few long ones.
constexpr int kTriesPerChoice = 4;

// A few milliseconds: long enough to repay starting a thread.
constexpr double kStepsPerClimb = 100'000;

}  // namespace

PotentialsTuner::PotentialsTuner(const Model& model, Budget& budget)
    : budget_(budget), potentials_(model, budget) {
  // Charging each jug the lowest price of drawing its water always works, since pours keep that
  // sum. Otherwise the outside's table would hold this charge, and a goal with blanks would lose
  // it.
  FixedEntries plainest;
  const auto per_unit = static_cast<Potential>(
      potentials_.scale().WeightOf(RatesOf(model, {MoveKind::kFill}).least.per_unit));
  for (int jug = 0; jug < model.jugs(); ++jug) {
    plainest.full[jug] = per_unit * potentials_.rows().capacity(jug);
    plainest.start[jug] = per_unit * potentials_.rows().start(jug);
  }
  fixed_.fill(plainest);
  for (int jug = 0; jug < model.jugs(); ++jug) AddChoices(model, jug);
  climbers_.reserve(kClimbers);
  for (int index = 0; index < kClimbers; ++index)
    climbers_.push_back({PotentialsBuilder(model, potentials_, budget), Random(index)});
  PotentialsBuilder& builder = climbers_[0].builder;
  const double forecast = builder.StepsToFinish();
  budget_.Spend(forecast);
  if (!builder.Finish(plainest)) throw OwnFault("the plainest tables of potentials were not found");
  budget_.Spend(std::max(0.0, builder.TakeSteps() - forecast));
  steps_per_try_ = builder.StepsToSketch();
  for (int lane = 0; lane < Potentials::kLanes; ++lane) potentials_.SetLane(lane, builder.tables());
}

// A full jug's entry is within one fill or empty of an empty jug's, or else within about one pour.
void PotentialsTuner::AddChoices(const Model& model, int jug) {
  const int64_t capacity = model.capacities[jug];
  const PotentialScale& scale = potentials_.scale();
  Potential dearest_pour = 0;
  model.moves.ForEach([&](Flow flow) {
    if (flow.kind() == MoveKind::kPour)
      dearest_pour = std::max(dearest_pour, scale.WeightOf(flow, capacity));
  });
  const auto weight = [&](Flow flow) {
    return model.moves.Allows(flow) ? scale.WeightOf(flow, capacity) : dearest_pour;
  };
  const Potential least = -weight({jug, kOutside});
  const Potential most = std::max(weight({kOutside, jug}), fixed_[0].full[jug]);
  if (capacity > 0 && least < most) choices_.push_back({jug, /*is_start=*/false, least, most});
  if (model.start[jug] > 0 && model.start[jug] < capacity)
    choices_.push_back(
        {jug, /*is_start=*/true, least, fixed_[0].start[jug] + 6 * scale.typical_weight()});
}

int PotentialsTuner::Tries() const { return kTriesPerChoice * static_cast<int>(choices_.size()); }

double PotentialsTuner::StepsToImprove() const {
  return kClimbers * (climbers_[0].builder.StepsToFinish() + Tries() * steps_per_try_);
}

bool PotentialsTuner::Improve(const SampledRows& sample) {
  if (sample.empty() || !HasChoices()) return false;
  sample_ = sample;
  MeasureSample();
  for (Climber& climber : climbers_) {
    // The more that a lane matters to the sample, the likelier it is to be climbed from.
    int64_t lane = climber.random.Between(0, Potentials::kLanes - 1);
    for (int rival = 0; rival < 4; ++rival) {
      const int64_t other = climber.random.Between(0, Potentials::kLanes - 1);
      if (losses_[other] > losses_[lane]) lane = other;
    }
    if (&climber == climbers_.data()) lane = std::ranges::max_element(losses_) - losses_.begin();
    climber.origin = climber.best = fixed_[lane];
    climber.gain = GainOf(potentials_.Lane(static_cast<int>(lane)));
  }
  for (int left = Tries(); left > 0;) {
    const int tries = std::min(left, 1 + static_cast<int>(kStepsPerClimb / steps_per_try_));
    const double before = budget_.steps_spent();
    budget_.Spend(static_cast<double>(kClimbers * tries * sample.size()) / 30);
    OnEachClimber([&](Climber& climber) { Climb(climber, tries); });
    steps_per_try_ = (budget_.steps_spent() - before) / (kClimbers * tries);
    left -= tries;
  }
  OnEachClimber([&](Climber& climber) {
    if (!FinishBest(climber)) climber.best = climber.origin;
  });
  bool is_changed = false;
  for (const Climber& climber : climbers_) is_changed |= Adopt(climber);
  return is_changed;
}

void PotentialsTuner::OnEachClimber(const std::function<void(Climber&)>& work) {
  const bool is_brief = steps_per_try_ * static_cast<double>(choices_.size()) < 1000;
  RunTasks(budget_, is_brief ? 1 : budget_.threads(), climbers_.size(),
           [&](int /*worker*/, size_t task) { work(climbers_[task]); });
  for (Climber& climber : climbers_) budget_.Spend(climber.builder.TakeSteps());
}

void PotentialsTuner::MeasureSample() {
  const size_t sides = potentials_.rows().jugs() + 1;
  bounds_.resize(sample_.size() / sides);
  losses_.fill(0);
  for (size_t state = 0; state < bounds_.size(); ++state) {
    Potentials::Lanes sums{};
    for (const int row : sample_.subspan(state * sides, sides)) sums.Add(potentials_.Row(row));
    const auto best = std::ranges::max_element(sums);
    bounds_[state] = std::exchange(*best, -kDeadEnd);
    // The 1 makes the first of several equal lanes count for more than its copies.
    losses_[best - sums.begin()] += 1 + Worth(bounds_[state] - std::ranges::max(sums));
  }
  budget_.Spend(static_cast<double>(sample_.size()) / 2);
}

Potential PotentialsTuner::PotentialOf(size_t state, std::span<const Potential> tables) const {
  const size_t sides = potentials_.rows().jugs() + 1;
  Potential sum = 0;
  for (const int row : sample_.subspan(state * sides, sides)) sum += tables[row];
  return sum;
}

// Raising many bounds a little rules out more states than raising a few a lot.
int64_t PotentialsTuner::Worth(Potential rise) const {
  constexpr int64_t kWhole = 1 << 20;
  const int64_t half_at = potentials_.scale().typical_weight();
  return rise > 0 ? kWhole * rise / (rise + half_at) : 0;
}

int64_t PotentialsTuner::GainOf(std::span<const Potential> tables) const {
  int64_t gain = 0;
  for (size_t state = 0; state < bounds_.size(); ++state) {
    const Potential rise = PotentialOf(state, tables) - bounds_[state];
    // A fall loses nothing, but counts slightly so that a climb can cross flat ground.
    gain += rise > 0 ? Worth(rise) : rise;
  }
  return gain;
}

FixedEntries PotentialsTuner::Neighbour(FixedEntries fixed, Random& random) const {
  const auto count = std::ssize(choices_);
  const int64_t fineness = int64_t{1} << random.Between(2, 4);
  const int64_t changes = random.OneIn(2) ? 1 : random.Between(2, std::max<int64_t>(2, count / 2));
  for (int64_t done = 0; done < changes; ++done) {
    const Choice& choice = choices_[random.Between(0, count - 1)];
    const int64_t reach = std::max<int64_t>(1, (choice.most - choice.least) / fineness);
    const int64_t step = random.Between((reach + 1) / 2, reach) * (random.OneIn(2) ? 1 : -1);
    choice.In(fixed) =
        std::clamp(static_cast<Potential>(choice.In(fixed) + step), choice.least, choice.most);
  }
  return fixed;
}

void PotentialsTuner::Climb(Climber& climber, int tries) const {
  for (int done = 0; done < tries; ++done) {
    const FixedEntries next = Neighbour(climber.best, climber.random);
    if (next == climber.best || !climber.builder.Sketch(next)) continue;
    const int64_t gain = GainOf(climber.builder.tables());
    if (gain < climber.gain) continue;
    climber.best = next;
    climber.gain = gain;
  }
}

// A sketch may pass where the whole tables fail. The choices that work form a convex set, so one
// nearer to the origin of the climb is likelier to.
bool PotentialsTuner::FinishBest(Climber& climber) const {
  for (int tries = 0; tries < 3 && climber.gain > 0 && climber.best != climber.origin; ++tries) {
    if (climber.builder.Finish(climber.best)) return true;
    for (const Choice& choice : choices_)
      choice.In(climber.best) = (choice.In(climber.best) + choice.In(climber.origin)) / 2;
  }
  return false;
}

bool PotentialsTuner::Adopt(const Climber& climber) {
  if (climber.best == climber.origin) return false;
  const auto weakest = static_cast<int>(std::ranges::min_element(losses_) - losses_.begin());
  const int64_t gain = GainOf(climber.builder.tables());
  if (gain <= losses_[weakest]) return false;
  potentials_.SetLane(weakest, climber.builder.tables());
  fixed_[weakest] = climber.best;
  MeasureSample();
  return true;
}

}  // namespace decant
