#include "state/tracer.h"

#include <algorithm>
#include <utility>

namespace decant {

Tracer::Tracer(const Relabeling& puzzle, std::function<void(const Expansion&)> report,
               Budget& budget)
    : puzzle_(puzzle),
      space_(puzzle.model),
      report_(std::move(report)),
      budget_(budget),
      frontier_(&budget) {}

State Tracer::Restore(Key key) const {
  const Levels held = puzzle_.Restore(space_.Unpack(key));
  return {held.begin(), held.begin() + puzzle_.original_jugs};
}

void Tracer::Restart(int64_t limit) {
  for (const Key key : frontier_) step_.removed.push_back(Restore(key));
  // A hash table's order changes from run to run.
  std::ranges::sort(step_.removed);
  frontier_.clear();
  step_.limit = limit;
  step_.restart = has_reported_;
}

void Tracer::BeginExpansion(Key key, Key parent, int64_t g, int64_t h) {
  frontier_.erase(key);
  step_.state = Restore(key);
  step_.parent = parent == key ? State() : Restore(parent);
  step_.g = g;
  step_.h = h;
  step_.frontier = frontier_.size();
}

void Tracer::Add(Key key) {
  MakeRoom(frontier_, 1, budget_);
  if (frontier_.insert(key).second) step_.added.push_back(Restore(key));
}

void Tracer::EndExpansion() {
  report_(step_);
  has_reported_ = true;
  step_.added.clear();
  step_.removed.clear();
  step_.restart = false;
}

void Tracer::Drop(Key key) {
  if (frontier_.erase(key) > 0) step_.removed.push_back(Restore(key));
}

}  // namespace decant
