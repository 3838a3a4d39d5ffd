#include "graph/cheapest_first.h"

namespace decant {

void ForEachStateByCost(const Model& model, Budget& budget,
                        const std::function<bool(const Levels&, Effort)>& visit) {
  WithSpace(model, [&]<class Key>(const Space<Key>& space) {
    Meter meter(budget);
    CheapestFirst<Key> labels(model, budget);
    labels.Offer(space.start(), {});
    while (const auto label = labels.Take()) {
      if (label->is_first && !visit(space.Unpack(label->key), label->effort)) return;
      meter.Expanded();
      if (label->effort.moves == model.max_moves) continue;
      space.ForEachMove(label->key, [&](Key next, const Move& move) {
        meter.Generated();
        labels.Offer(next, label->effort + model.pricing.EffortOf(move));
      });
    }
  });
}

}  // namespace decant
