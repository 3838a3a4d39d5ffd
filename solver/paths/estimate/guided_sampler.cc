#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "base/random.h"
#include "paths/estimate/samplers.h"

namespace decant {
namespace {

constexpr int kSweepsToSettle = 20;
// One move changes little beyond its neighbours. Sweeping after each gains less than more paths do.
constexpr int kMovesBetweenSweeps = 8;
// Part of each choice is uniform, which bounds the weight of a path that the beliefs misjudge.
constexpr double kUniformShare = 0.01;

// Each as a share of the largest. The maths library is used only to scale by powers of 2, which is
// exact.
ByLane<double> Compare(const ByLane<Magnitude>& magnitudes) {
  int most = INT32_MIN / 2;
  for (const auto& [mantissa, exponent] : magnitudes)
    most = mantissa > 0 ? std::max(most, exponent) : most;
  ByLane<double> shares{};
  for (int lane = 0; lane < kLanes; ++lane) {
    const auto [mantissa, exponent] = magnitudes[lane];
    if (mantissa > 0) shares[lane] = std::ldexp(mantissa, exponent - most);
  }
  return shares;
}

double Sum(const ByLane<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

class Population {
 public:
  Population(const Graph& graph, const Beliefs& at_start, uint64_t seed, Budget& budget)
      : graph_(graph), beliefs_(at_start, budget), random_(seed), meter_(budget) {
    weights_.fill(1.0 / kLanes);
  }

  BigCount Run(int32_t most_moves) {
    for (int32_t moves = 1; moves <= most_moves && Sum(weights_) > 0; ++moves) {
      for (int lane = 0; lane < kLanes; ++lane) {
        if (weights_[lane] > 0) Advance(lane, most_moves - moves);
      }
      if (moves % kMovesBetweenSweeps != 0) continue;
      beliefs_.DropUnreachable();
      beliefs_.Sweep();
      ResampleIfUneven();
      while (Sum(weights_) > 0x1p64) ScaleDown();
    }
    return BigCount(std::ldexp(total_, kSampleFractionBits)) << exponent_;
  }

 private:
  double Uniform() { return static_cast<double>(random_.Next() >> 11) * 0x1p-53; }

  // A move to a goal is never chosen, but counted.
  void Advance(int lane, int32_t moves_left) {
    choices_.clear();
    double favour = 0;
    for (const Link& link : beliefs_.links()[beliefs_.EndOf(lane)]) {
      if (!link.leads_out) continue;
      meter_.Generated();
      if (link.neighbour == beliefs_.links().goal()) {
        total_ += weights_[lane];
      } else if (beliefs_.IsFree(lane, link.neighbour) &&
                 graph_.to_goal[link.neighbour] <= moves_left) {
        choices_.emplace_back(link.neighbour, beliefs_.Favour(lane, link.neighbour));
        favour += choices_.back().second;
      }
    }
    meter_.Expanded();
    double place = Uniform();
    for (const auto& [next, own_favour] : choices_) {
      const double chance = (1 - kUniformShare) * own_favour / favour +
                            kUniformShare / static_cast<double>(choices_.size());
      if ((place -= chance) >= 0 && next != choices_.back().first) continue;
      weights_[lane] /= chance;
      return beliefs_.Extend(lane, next);
    }
    weights_[lane] = 0;
    beliefs_.Extend(lane, beliefs_.links().goal());
  }

  // A path's promise is its weight times the ways that it seems to have left. Once fewer than three
  // quarters of the paths carry the promise, the lanes are dealt out again in proportion to it.
  void ResampleIfUneven() {
    ByLane<double> chances = Compare(beliefs_.GuessWaysToFinish());
    for (int lane = 0; lane < kLanes; ++lane) chances[lane] *= weights_[lane];
    const double promise = Sum(chances);
    if (!(promise > 0)) return;
    const auto alive = static_cast<double>(kLanes - std::ranges::count(weights_, 0));
    double squares = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      double& chance = chances[lane];
      if (weights_[lane] > 0)
        chance = (1 - kUniformShare) * chance / promise + kUniformShare / alive;
      squares += chance * chance;
    }
    if (1 / squares >= 0.75 * kLanes) return;
    // Evenly spaced places from a random offset give each path its due, with the least spread.
    ByLane<int> parents{};
    const ByLane<double> weights = weights_;
    const double offset = Uniform();
    int last = kLanes - 1;
    while (chances[last] == 0) --last;
    double reach = chances[0];
    for (int lane = 0, parent = 0; lane < kLanes; ++lane) {
      while (parent < last && reach <= (lane + offset) / kLanes) reach += chances[++parent];
      parents[lane] = parent;
      weights_[lane] = weights[parent] / (kLanes * chances[parent]);
    }
    beliefs_.Inherit(parents);
  }

  void ScaleDown() {
    for (double& weight : weights_) weight *= 0x1p-32;
    total_ *= 0x1p-32;
    exponent_ += 32;
  }

  const Graph& graph_;
  Beliefs beliefs_;
  Random random_;
  Meter meter_;
  std::vector<std::pair<Vertex, double>> choices_;
  // The weights and the total are in units of 2^exponent_. A path that has ended weighs 0.
  ByLane<double> weights_{};
  double total_ = 0;
  Limb exponent_ = 0;
};

}  // namespace

GuidedSampler::GuidedSampler(const Graph& graph, int32_t most_moves, Budget& budget)
    : graph_(graph), most_moves_(most_moves), budget_(budget), at_start_(graph, budget) {
  if (most_moves < static_cast<int64_t>(graph.size() - graph.goals.size())) DiscountLongPaths();
  for (int sweep = 0; sweep < kSweepsToSettle; ++sweep) at_start_.Sweep();
}

// Under a discount d, a solution of at most L moves weighs at least d^L. So the discounted count,
// over d^L, is at least the true one. Where that is least, the typical path has about L moves. Each
// lane tries one discount.
void GuidedSampler::DiscountLongPaths() {
  ByLane<float> discounts{1};
  for (int lane = 1; lane < kLanes; ++lane) discounts[lane] = discounts[lane - 1] * 0.92F;
  at_start_.set_discounts(discounts);
  for (int sweep = 0; sweep < kSweepsToSettle; ++sweep) at_start_.Sweep();
  ByLane<Magnitude> bounds = at_start_.GuessWaysToFinish();
  for (int lane = 0; lane < kLanes; ++lane) {
    auto& [mantissa, exponent] = bounds[lane];
    for (int32_t move = 1; move < most_moves_; ++move) {
      int more = 0;
      mantissa = std::frexp(mantissa / discounts[lane], &more);
      exponent += more;
    }
  }
  const auto least = std::ranges::min_element(bounds, {}, [](const Magnitude& bound) {
    return std::tuple(!(bound.mantissa > 0), bound.exponent, bound.mantissa);
  });
  ByLane<int> parents{};
  parents.fill(static_cast<int>(least - bounds.begin()));
  at_start_.Inherit(parents);
}

BigCount GuidedSampler::Sample(uint64_t seed) const {
  return Population(graph_, at_start_, seed, budget_).Run(most_moves_);
}

}  // namespace decant
