// The naive answer to every question, by brute force on plain vectors. It includes none of the
// solver's code: only the public Puzzle struct.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "decant/puzzle.h"

namespace decant::oracle {

using Solution = std::vector<State>;
using CostAndLength = std::pair<int64_t, int64_t>;

class Oracle {
 public:
  explicit Oracle(Puzzle puzzle);

  const State& start() const { return start_; }
  bool IsGoal(const State& state) const;
  bool IsForbidden(const State& state) const;

  // Each next state with its cost, in move order.
  std::vector<std::pair<State, int64_t>> Moves(const State& state) const;

  // By length, then move order. Nothing if that takes more than `most_paths` partial paths.
  std::optional<std::vector<Solution>> AllSolutions(size_t most_paths) const;

  std::vector<Solution> OnlyOptimal(const std::vector<Solution>& solutions) const;
  CostAndLength Measure(const Solution& solution) const;
  bool IsSolution(const Solution& states) const;

  // By relaxing every move, once for each length.
  std::optional<CostAndLength> Best() const { return BestFrom(start_); }
  std::optional<CostAndLength> BestFrom(const State& from) const;

  // Ignoring the goal. Nothing if there are more than `most_states`.
  std::optional<std::vector<std::vector<State>>> Layers(size_t most_states) const;

 private:
  bool Meets(const std::string& goal, const State& state) const;

  Puzzle puzzle_;
  State start_;
};

uint64_t Digest(const std::vector<Solution>& solutions);

}  // namespace decant::oracle
