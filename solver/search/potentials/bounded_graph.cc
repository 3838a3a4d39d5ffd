// The graph of the solutions within a bound on moves. A backward search labels the states that may
// lie on one, and those labels then tell a forward search which moves lead somewhere.
//
// Where moves commute, the backward search takes compound steps (backward_moves.h), and labels only
// states at which a pour comes next. Any way to the goal can be reordered to begin with fills and
// empties that lead to such a state. Those leave a jug empty or full, so a state and its label
// agree on every amount that the label has between those two.
#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "rules/traits.h"
#include "runtime/bits.h"
#include "search/potentials/backward_solver.h"
#include "search/potentials/engine.h"

namespace decant {
namespace {

class LabelIndex {
 public:
  LabelIndex(const BackwardPuzzle& puzzle, const BackwardLabels& labels, bool adjusts,
             Budget& budget)
      : model_(puzzle.model()),
        space_(model_),
        budget_(budget),
        ways_(&budget),
        last_way_(&budget) {
    for (int jug = 0; jug < model_.jugs() && adjusts; ++jug) {
      if (model_.moves.Allows({jug, kOutside})) may_empty_ |= Only(jug);
      if (model_.moves.Allows({kOutside, jug})) may_fill_ |= Only(jug);
    }
    std::map<JugSet, absl::uint128> masks;
    Meter meter(budget);
    for (uint32_t index = 0; index < labels.size(); ++index, meter.Tick(8)) {
      const BackwardLabel& label = labels[index];
      if (label.unfinished != BackwardLabel::kWhole || label.is_superseded) continue;
      const Shape shape = ShapeOf(space_.Unpack(label.key), label.blanks);
      const auto [mask, is_new] = masks.try_emplace(shape.between);
      if (is_new) mask->second = BitsOf(shape.between);
      MakeRoom(last_way_, 1, budget);
      MakeRoom(ways_, 1, budget);
      uint32_t& last = last_way_.try_emplace(label.key & mask->second, kNoWay).first->second;
      const auto way = static_cast<uint32_t>(ways_.size());
      ways_.push_back({shape.empty, shape.full, label.moves, std::exchange(last, way)});
    }
    masks_.assign(masks.begin(), masks.end());
  }

  bool MayFinishIn(const Levels& held, int64_t moves) const {
    const Shape shape = ShapeOf(held, 0);
    const absl::uint128 key = space_.Pack(held);
    double steps = 2 + static_cast<double>(masks_.size()) / 16;
    const bool may_finish = std::ranges::any_of(masks_, [&](const auto& mask) {
      if ((mask.first & ~shape.between) != 0) return false;
      ++steps;
      const auto last = last_way_.find(key & mask.second);
      for (uint32_t way = last == last_way_.end() ? kNoWay : last->second; way != kNoWay;
           way = ways_[way].previous) {
        steps += 0.25;
        if (ways_[way].moves > moves) continue;
        const JugSet emptied = ways_[way].empty & ~shape.empty;
        const JugSet filled = ways_[way].full & ~shape.full;
        if ((emptied & ~may_empty_) == 0 && (filled & ~may_fill_) == 0 &&
            ways_[way].moves + static_cast<int64_t>(CountBits(emptied | filled)) <= moves)
          return true;
      }
      return false;
    });
    budget_.Spend(steps);
    return may_finish;
  }

 private:
  static constexpr uint32_t kNoWay = UINT32_MAX;

  // Which jugs are empty, full or neither. A blank one is in none of the sets.
  struct Shape {
    JugSet empty = 0;
    JugSet full = 0;
    JugSet between = 0;
  };
  struct Way {
    JugSet empty;
    JugSet full;
    int32_t moves;
    uint32_t previous;  // With the same amounts between empty and full.
  };

  Shape ShapeOf(const Levels& held, JugSet blanks) const {
    Shape shape;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      JugSet& set = held[jug] == 0                        ? shape.empty
                    : held[jug] == model_.capacities[jug] ? shape.full
                                                          : shape.between;
      set |= Only(jug) & ~blanks;
    }
    return shape;
  }

  absl::uint128 BitsOf(JugSet jugs) const {
    Levels all_bits{};
    ForEachJug(jugs, [&](int jug) {
      all_bits[jug] =
          (int64_t{1} << std::bit_width(static_cast<uint64_t>(model_.capacities[jug]))) - 1;
    });
    return space_.Pack(all_bits);
  }

  const Model& model_;
  const Space<absl::uint128> space_;
  Budget& budget_;
  JugSet may_empty_ = 0;
  JugSet may_fill_ = 0;
  Vector<Way> ways_;
  HashMap<absl::uint128, uint32_t> last_way_;
  // For each set of jugs that some label has between empty and full, their bits in a key.
  std::vector<std::pair<JugSet, absl::uint128>> masks_;
};

}  // namespace

Graph BuildBoundedGraph(const GraphJob& job, const BackwardPuzzle& puzzle) {
  const bool adjusts = MovesCommute(puzzle.model());
  PotentialsTuner tuner(puzzle.model(), job.budget);
  BackwardSearch search(puzzle, tuner.potentials(),
                        adjusts ? StepKind::kPours : StepKind::kSingleMoves, job.budget);
  // The lower limits take a small part of the time, and tune the tables for the last.
  for (int64_t limit = std::max<int64_t>(0, job.max_moves - 2); limit <= job.max_moves; ++limit)
    SearchToTheEnd(search, {.by_moves = true, .limit = limit}, tuner, job.budget);
  const LabelIndex index(puzzle, search.labels(), adjusts, job.budget);
  Graph graph = WithSpace(job.Bounded(), [&]<class Key>(const Space<Key>& space) {
    return BuildFilteredGraph<Key>(job, space, [&](Key key, int64_t moves) {
      return index.MayFinishIn(puzzle.FromOriginal(space.Unpack(key)), moves);
    });
  });
  graph.cut_by_bound = true;
  return graph;
}

}  // namespace decant
