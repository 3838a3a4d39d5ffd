#include <algorithm>
#include <vector>

#include "base/random.h"
#include "paths/estimate/samplers.h"

namespace decant {
namespace {

class BlindPopulation {
 public:
  BlindPopulation(const BlindSampler& sampler, uint64_t seed)
      : graph_(sampler.graph),
        population_(sampler.population),
        most_probed_(sampler.most_probed),
        random_(seed),
        budget_(sampler.budget),
        meter_(budget_),
        probed_(graph_.size(), 0, &budget_) {}

  // At each move it counts the extensions that reach a goal, and keeps a few of the others.
  BigCount Run(int32_t most_moves) {
    BigCount weight = BigCount(1) << kSampleFractionBits;
    if (graph_.IsGoal(kStart)) return weight;
    BigCount estimate;
    std::vector<Partial> partials;
    partials.push_back({kStart, Vector<uint64_t>(graph_.size() / 64 + 1, 0, &budget_)});
    for (int32_t left = most_moves - 1; !partials.empty(); --left) {
      extensions_.clear();
      Limb finished = 0;
      for (size_t index = 0; index < partials.size(); ++index, meter_.Expanded()) {
        for (const Vertex next : graph_.successors[partials[index].end]) {
          meter_.Generated();
          if (partials[index].Has(next) || graph_.to_goal[next] > left) continue;
          if (graph_.IsGoal(next)) {
            ++finished;
          } else {
            extensions_.push_back({index, next});
          }
        }
      }
      estimate += weight * finished;
      if (extensions_.size() > population_) weight = weight * extensions_.size() / population_;
      partials = Select(partials);
    }
    return estimate;
  }

 private:
  struct Partial {
    Vertex end;
    Vector<uint64_t> used;
    bool Has(Vertex vertex) const { return ((used[vertex / 64] >> (vertex % 64)) & 1) != 0; }
  };

  struct Extension {
    size_t partial;
    Vertex next;
  };

  // Takes evenly spaced extensions from a random offset, which gives each the same chance.
  std::vector<Partial> Select(std::vector<Partial>& partials) {
    std::vector<Partial> chosen;
    const size_t total = extensions_.size();
    const size_t wanted = std::min(total, population_);
    const size_t offset = total == 0 ? 0 : random_.Next() % total;
    const auto pick = [&](size_t nth) { return extensions_[(nth * total + offset) / wanted]; };
    for (size_t nth = 0; nth < wanted; ++nth) {
      const auto [index, next] = pick(nth);
      if (!MayFinish(partials[index], next)) continue;
      Vector<uint64_t>& used = partials[index].used;
      const bool is_last_use = nth + 1 == wanted || pick(nth + 1).partial != index;
      chosen.push_back({next, is_last_use ? std::move(used) : Vector<uint64_t>(used, &budget_)});
      chosen.back().used[next / 64] |= uint64_t{1} << (next % 64);
    }
    return chosen;
  }

  // A path that can no longer reach a goal adds nothing, and would take a place in the population.
  bool MayFinish(const Partial& partial, Vertex from) {
    probed_[from] = ++probe_;
    stack_.assign(1, from);
    for (size_t probed = 0; !stack_.empty(); ++probed, meter_.Tick()) {
      const Vertex vertex = stack_.back();
      stack_.pop_back();
      if (graph_.to_goal[vertex] == 1 || probed == most_probed_) return true;
      const size_t first = stack_.size();
      for (const Vertex next : graph_.successors[vertex]) {
        if (probed_[next] == probe_ || partial.Has(next)) continue;
        probed_[next] = probe_;
        stack_.push_back(next);
        // The one nearest the goal is tried first.
        const size_t last = stack_.size() - 1;
        if (last > first && graph_.to_goal[next] > graph_.to_goal[stack_[last - 1]]) {
          std::swap(stack_[last], stack_[last - 1]);
        }
      }
    }
    return false;
  }

  const Graph& graph_;
  const size_t population_;
  const size_t most_probed_;
  Random random_;
  Budget& budget_;
  Meter meter_;
  std::vector<Extension> extensions_;
  std::vector<Vertex> stack_;
  Vector<uint64_t> probed_;
  uint64_t probe_ = 0;
};

}  // namespace

BigCount BlindSampler::Sample(uint64_t seed) const {
  return BlindPopulation(*this, seed).Run(most_moves);
}

}  // namespace decant
