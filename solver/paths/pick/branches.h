// A branch is a path from the start, and stands for the solutions that begin with it. This divides
// a branch into smaller ones and counts the solutions in each, without listing them.
//
// A branch's count is an ordinary count of a smaller graph: the one that starts at the end of the
// path and lacks the path's other states. That graph shrinks with every move, so one descent costs
// only a few times as much as counting the whole puzzle. In a graph without cycles one table holds
// every count, and for three jugs one count serves a whole chain of states.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>

#include "paths/count/counts.h"
#include "paths/prefixes.h"

namespace decant {

// Counts all the solutions of a graph, by length.
using CountByLength = std::function<Counts(const Graph&, Budget&)>;

// Branches in move order. Each is stored as its last vertex and that vertex's place in the path;
// the rest of its path is that of the branch before it. An entry whose count is 0 is only there to
// lengthen the path for those that follow.
class Branches {
 public:
  struct End {
    int32_t moves;
    Vertex vertex;
  };

  explicit Branches(Budget& budget) : ends_(&budget), counts_(budget), walk_costs_(budget) {}

  size_t size() const { return ends_.size(); }
  End EndOf(size_t index) const { return ends_[index]; }
  // Its solutions of the length that was asked for.
  BigCount Count(size_t index) const { return counts_[index]; }
  // At least as many as its solutions of up to that length, all of which a walk would meet.
  BigCount WalkCost(size_t index) const { return walk_costs_[index]; }

  void Add(End end, const BigCount& count, const BigCount& walk_cost);
  void Truncate(size_t size);

 private:
  Vector<End> ends_;
  CountTable counts_;
  CountTable walk_costs_;
};

class BranchCounter {
 public:
  // A count that needs more than `most_words` may come out too low, but then still fills them.
  BranchCounter(const Graph& graph, const CountByLength& count, size_t most_words, Budget& budget);
  // Divides the lengths that another has counted, and may do so on another thread.
  BranchCounter(const BranchCounter& other, Budget& budget);

  // Whether Divide only looks its counts up, as it does in a graph without cycles.
  bool HasEveryCount() const { return to_goals_ != nullptr; }

  // The graph's solutions of up to `most` moves, by length. Call it before Divide.
  CountTable CountUpTo(int32_t most);

  // What is known of the branch that is being divided. Its parts are then counted from the end that
  // is nearer to the wanted solutions. The part at the other end is not counted, nor are any beyond
  // the wanted ones, for all of which one entry stands.
  struct Parent {
    BigCount solutions;
    BigCount walk_cost;
    BigCount wanted_begin;  // The wanted solutions lie from this one up to, but not including,
    BigCount wanted_end;    // this one.
  };

  // Appends branches that together hold the solutions of `length` moves that continue the path.
  // The path must not end at a goal, and `length` must have been counted.
  void Divide(Path path, int32_t length, Branches& branches, Parent parent);

 private:
  Graph Remainder(Path path);
  CountTable CountRemainder(Path path);

  const Graph& graph_;
  const CountByLength& count_;
  Budget& budget_;
  int32_t most_ = 0;
  std::shared_ptr<const Vector<CountTable>> to_goals_;
  Vector<Vertex> number_;  // Scratch for Remainder.
  // The larger counts, which a sample needs again for each length.
  std::pmr::map<Vector<Vertex>, CountTable> known_;
};

}  // namespace decant
