// The heuristic that guides a forward search: receivers, perhaps with sums, or the user's own.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "decant/search.h"
#include "heuristics/receivers.h"
#include "heuristics/sums.h"

namespace decant {

// Whether the tables of sums fit in the memory that is free.
bool SumsFit(const Model& model, const Budget& budget);

// Whether sums bound what the search must minimise or keep in range. They count moves and their
// fixed prices, which says little where water costs more.
bool SumsHelp(const Model& model);

// How many entries their tables have.
double CountSumsFacts(const Model& model);

// A lookup in large tables takes as long as hundreds of moves, so each one spends its own steps.
class Guide {
 public:
  // Throws Unsupported for potentials, and for sums if they do not take the puzzle.
  Guide(const Model& model, Heuristic choice, Budget& budget);
  // A user's heuristic promises nothing.
  Guide(const Model& model, const CostEstimate& own, Budget& budget);

  // A consistent bound on the cost, and another on the moves, from a state that the start can
  // reach. kEndless at a dead end.
  Effort From(const Levels& held) const;

  // Whether the bound on moves is at most `moves`; sooner than From.
  bool MayFinishIn(const Levels& held, int64_t moves) const;
  // With this many moves left, MayFinishIn has next to nothing to rule out.
  int64_t horizon() const { return horizon_; }

 private:
  // For each alternative of the goal, a table for each of its clauses.
  using Tables = std::vector<std::deque<Sums>>;

  Tables MakeTables(const Pricing& weights);
  static int64_t AtLeast(const Tables& tables, const Levels& held, int64_t floor);

  const Model& model_;
  Budget& budget_;
  const CostEstimate* own_ = nullptr;
  Receivers receivers_;
  Tables by_moves_;
  Tables by_price_;  // Only where prices differ. It counts in units of price_unit_.
  int64_t price_unit_ = 1;
  int64_t least_price_;
  int64_t horizon_;
  double steps_per_call_ = 1;
};

// The guides of one model. A list is found in rounds, and its tables are built only once.
class GuideCache {
 public:
  GuideCache(const Model& model, Budget& budget) : model_(model), budget_(budget) {}

  const Guide& Get(Heuristic choice) {
    std::optional<Guide>& guide = choice == Heuristic::kSums ? sums_ : receivers_;
    if (!guide) guide.emplace(model_, choice, budget_);
    return *guide;
  }
  // Call it when the model changes, or to free the tables.
  void Clear() {
    sums_.reset();
    receivers_.reset();
  }

 private:
  const Model& model_;
  Budget& budget_;
  std::optional<Guide> sums_;
  std::optional<Guide> receivers_;
};

}  // namespace decant
