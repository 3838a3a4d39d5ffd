#include "graph/backward_labels.h"

#include "graph/arcs.h"

namespace decant {

BackwardLabels::BackwardLabels(bool keeps_shorter, Budget& budget)
    : keeps_shorter_(keeps_shorter),
      budget_(budget),
      blocks_(&budget),
      slots_(size_t{1} << (32 - shift_), &budget) {}

bool BackwardLabels::Dominate(const BackwardLabel& label) const {
  return AnyOfState(label, [&](const BackwardLabel& other) { return IsAsGood(other, label); });
}

bool BackwardLabels::Add(const BackwardLabel& label) {
  if (size_ >= slots_.size() / 2) Grow();
  const uint32_t hash = label.Hash();
  Slot* place = nullptr;
  size_t slot = Home(hash);
  for (; slots_[slot].number != 0; slot = Next(slot)) {
    if (slots_[slot].hash != hash) continue;
    const uint32_t index = slots_[slot].number - 1;
    BackwardLabel& rival = blocks_[index / kBlockSize][index % kBlockSize];
    if (rival.is_superseded || !rival.HasStateOf(label)) continue;
    if (IsAsGood(rival, label)) return false;
    if (!IsAsGood(label, rival)) continue;
    rival.is_superseded = true;
    place = &slots_[slot];
  }
  if (size_ / kBlockSize == blocks_.size()) blocks_.emplace_back().reserve(kBlockSize);
  blocks_[size_ / kBlockSize].push_back(label);
  *(place != nullptr ? place : &slots_[slot]) = {hash, ++size_};
  return true;
}

void BackwardLabels::Clear() {
  for (Vector<BackwardLabel>& block : blocks_) block.clear();
  size_ = 0;
  std::ranges::fill(slots_, Slot{});
}

void BackwardLabels::Grow() {
  CheckNumbering(size_t{2} * size_, 0);
  Vector<Slot> old = Zeroed<Slot>(2 * slots_.size(), budget_);
  old.swap(slots_);
  --shift_;
  Meter meter(budget_);
  for (const Slot& entry : old) {
    meter.Tick();
    if (entry.number == 0) continue;
    size_t slot = Home(entry.hash);
    while (slots_[slot].number != 0) slot = Next(slot);
    slots_[slot] = entry;
  }
}

}  // namespace decant
