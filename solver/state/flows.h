// Picks out the flows that are worth trying from a state.
//
// A breadth-first search, forward or backward, that tries flows in order of their first jug reaches
// each state first by the least of its shortest paths. That path never changes just the same jugs
// twice running, since one move would do. Nor does it follow a move by an earlier one on other
// jugs, since the two could be swapped. Skipping both halves the work and loses no state. Where
// moves do not commute, only the first rule is used.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "model/model.h"

namespace decant {

enum class Direction { kForward, kBackward };

class Flows {
 public:
  explicit Flows(const Model& model);

  // Calls visit(flow) for each flow that can leave a state, or going backward end on it. `changed`
  // is what the search's last move changed; with no jugs, no flow is skipped.
  template <Direction kDirection, class Visit>
  void ForEach(const Gauges& gauges, JugSet changed, const Visit& visit) const {
    const uint64_t* worthwhile = &follow_ups_[RowOf(changed) * blocks_.size()];
    for (const Block& block : blocks_) {
      const Ends empty = block.Touching(gauges.empty);
      const Ends full = block.Touching(gauges.full);
      // A move ends with its source empty or its target full.
      const uint64_t stopped = empty.from | full.to;
      const uint64_t possible =
          kDirection == Direction::kForward ? ~stopped : stopped & ~(full.from | empty.to);
      for (uint64_t left = possible & *worthwhile++; left != 0; left &= left - 1)
        visit(block.flows[std::countr_zero(left)]);
    }
  }

 private:
  // The flows of a block that start at some jugs, and those that end at them.
  struct Ends {
    uint64_t from = 0;
    uint64_t to = 0;
  };

  // Up to 64 flows, so that a set of them is one word.
  struct Block {
    Ends Touching(JugSet jugs) const {
      Ends ends;
      for (const auto& table : by_four_jugs) {
        ends.from |= table[jugs % 16].from;
        ends.to |= table[jugs % 16].to;
        jugs /= 16;
      }
      return ends;
    }

    std::vector<Flow> flows;
    std::vector<std::array<Ends, 16>> by_four_jugs;
  };

  // 0 for no jugs, then by the last jug and the first.
  static size_t RowOf(JugSet changed) {
    const size_t count = std::bit_width(changed);
    return changed == 0 ? 0 : 1 + count * (count - 1) / 2 + std::countr_zero(changed);
  }

  void Add(Flow flow, int jugs);
  void AddFollowUps(JugSet changed, bool may_swap);

  std::vector<Block> blocks_;
  std::vector<uint64_t> follow_ups_;  // A row of words for each set of changed jugs.
};

}  // namespace decant
