// Chooses the tables of potentials, and improves them as a search goes on.
//
// The tables follow from a few fixed entries (table_builder.h): an empty jug's is 0, and each full
// jug's is a choice. No one choice is best for every state, so the bound is the greatest of 16 sets
// of tables, each in a lane of a vector. A search begins with one set. The tuner takes a sample of
// the states that the search has not been able to rule out, climbs to a choice that raises their
// bounds, and gives it a lane. It compares choices by their sketches, and finishes only the best.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "base/random.h"
#include "search/potentials/potentials.h"
#include "search/potentials/table_builder.h"

namespace decant {

// For each state in turn, its row for the outside and then for each jug.
using SampledRows = std::vector<int>;

class PotentialsTuner {
 public:
  // Finds one set of tables, and gives it every lane.
  PotentialsTuner(const Model& model, Budget& budget);

  const Potentials& potentials() const { return potentials_; }
  Potentials TakePotentials() && { return std::move(potentials_); }

  // False where the costs leave only one choice.
  bool HasChoices() const { return !choices_.empty(); }

  // About what Improve takes.
  double StepsToImprove() const;

  // Replaces up to two lanes, and returns whether it did. A search may go on with the new tables,
  // since what the old ones ruled out stays ruled out.
  bool Improve(const SampledRows& sample);

 private:
  // A fixed entry that may vary.
  struct Choice {
    Potential& In(FixedEntries& fixed) const { return (is_start ? fixed.start : fixed.full)[jug]; }

    int jug;
    bool is_start;
    Potential least;
    Potential most;
  };
  struct Climber {
    PotentialsBuilder builder;
    Random random{0};
    FixedEntries origin{};
    FixedEntries best{};
    int64_t gain = 0;
  };

  void AddChoices(const Model& model, int jug);
  int Tries() const;
  void MeasureSample();
  Potential PotentialOf(size_t state, std::span<const Potential> tables) const;
  int64_t GainOf(std::span<const Potential> tables) const;
  int64_t Worth(Potential rise) const;
  FixedEntries Neighbour(FixedEntries fixed, Random& random) const;
  void Climb(Climber& climber, int tries) const;
  bool FinishBest(Climber& climber) const;
  bool Adopt(const Climber& climber);
  void OnEachClimber(const std::function<void(Climber&)>& work);

  Budget& budget_;
  Potentials potentials_;
  std::vector<Choice> choices_;
  std::vector<Climber> climbers_;
  std::array<FixedEntries, Potentials::kLanes> fixed_{};
  double steps_per_try_ = 0;

  std::span<const int> sample_;
  std::vector<Potential> bounds_;                     // Of each sampled state.
  std::array<int64_t, Potentials::kLanes> losses_{};  // What the sample would lose with each lane.
};

}  // namespace decant
