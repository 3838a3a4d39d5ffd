// The puzzles that share their rules and take each capacity from a range.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decant/generate.h"
#include "model/model.h"
#include "runtime/tables.h"

namespace decant {

class Family {
 public:
  struct Member {
    Puzzle puzzle;
    Model model;  // Without a goal.
  };

  // Throws BadInput.
  Family(std::vector<Range> ranges, Puzzle rules, Budget& budget);

  // In lexicographic order of the capacities. It passes over a choice that cannot hold the start or
  // forbids it, and one that is an earlier puzzle with the jugs in another order.
  std::optional<Member> Next();

  // The member with every jug at its largest.
  const Model& largest() const { return largest_; }

 private:
  void Advance();

  std::vector<Range> ranges_;
  Puzzle next_;
  Model largest_;
  Budget& budget_;
  // For each jug, the last one before it that has the same range and the same part in the rules.
  std::vector<std::optional<size_t>> twins_;
  HashSet<std::pmr::string> seen_;
  bool has_ended_ = false;
};

}  // namespace decant
