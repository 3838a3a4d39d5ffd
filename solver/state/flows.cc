#include "state/flows.h"

#include "rules/traits.h"

namespace decant {

Flows::Flows(const Model& model) : blocks_(1) {
  const int jugs = model.jugs();
  const auto add_both_ways = [&](int one, int other) {
    for (const Flow flow : {Flow{one, other}, Flow{other, one}}) {
      if (model.moves.Allows(flow)) Add(flow, jugs);
    }
  };
  for (int first = 0; first < jugs; ++first) {
    add_both_ways(kOutside, first);
    for (int other = first + 1; other < jugs; ++other) add_both_ways(first, other);
  }
  AddFollowUps(0, /*may_swap=*/false);
  for (int last = 0; last < jugs; ++last) {
    for (int first = 0; first <= last; ++first)
      AddFollowUps(Only(first) | Only(last), MovesCommute(model));
  }
}

void Flows::Add(Flow flow, int jugs) {
  const auto [from, to] = flow;
  if (blocks_.back().flows.size() == 64) blocks_.emplace_back();
  Block& block = blocks_.back();
  const uint64_t bit = uint64_t{1} << block.flows.size();
  block.flows.push_back(flow);
  block.by_four_jugs.resize((jugs + 3) / 4);
  for (JugSet four = 0; four < 16; ++four) {
    if (from != kOutside && (four & Only(from % 4)) != 0)
      block.by_four_jugs[from / 4][four].from |= bit;
    if (to != kOutside && (four & Only(to % 4)) != 0) block.by_four_jugs[to / 4][four].to |= bit;
  }
}

void Flows::AddFollowUps(JugSet changed, bool may_swap) {
  for (const Block& block : blocks_) {
    uint64_t worthwhile = 0;
    for (size_t index = 0; index < block.flows.size(); ++index) {
      const JugSet jugs = block.flows[index].jugs();
      const bool swaps_to_earlier =
          may_swap && (jugs & changed) == 0 && std::countr_zero(jugs) < std::countr_zero(changed);
      if (jugs != changed && !swaps_to_earlier) worthwhile |= uint64_t{1} << index;
    }
    follow_ups_.push_back(worthwhile);
  }
}

}  // namespace decant
