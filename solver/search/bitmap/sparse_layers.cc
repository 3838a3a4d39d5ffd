#include "search/bitmap/sparse_layers.h"

#include <algorithm>
#include <array>

namespace decant {
namespace {

// kJugs is the number of jugs, or 0 for any number. Deep, sparse searches have few.
template <int kJugs>
bool Expand(const FaceIndex& index, const StateList& layer, Bits& seen, StateList& next,
            MoveLog* log, Meter& meter) {
  using Amounts = std::array<int32_t, kJugs == 0 ? kMaxJugs : kJugs>;
  const Model& model = index.model();
  const int jugs = kJugs == 0 ? model.jugs() : kJugs;
  const size_t states = layer.size() / jugs;
  Amounts capacity{};
  for (int jug = 0; jug < jugs; ++jug) capacity[jug] = static_cast<int32_t>(model.capacities[jug]);
  // FaceIndex::Rank again, on a copy small enough to stay in registers and the nearest cache.
  struct FlatFace {
    int64_t origin;
    std::array<int64_t, std::tuple_size_v<Amounts>> stride;
  };
  // NOLINTNEXTLINE(*-member-init): filled below.
  std::array<FlatFace, 2 * std::tuple_size_v<Amounts>> faces;
  for (int side = 0; side < 2 * jugs; ++side) {
    faces[side].origin = index.faces()[side].origin;
    std::copy_n(index.faces()[side].stride.begin(), jugs, faces[side].stride.begin());
  }
  const auto rank = [&](const Amounts& held) __attribute__((always_inline)) {
    const FlatFace* home = &faces[2 * jugs - 1];
    for (int jug = 0; jug < jugs; ++jug) {
      if (held[jug] != 0 && held[jug] != capacity[jug]) continue;
      home = &faces[2 * jug + (held[jug] != 0 ? 1 : 0)];
      break;
    }
    int64_t slot = home->origin;
    for (int jug = 0; jug < jugs; ++jug) slot += held[jug] * home->stride[jug];
    return static_cast<uint64_t>(slot);
  };
  const MoveSet& moves = model.moves;
  uint64_t parent = log == nullptr ? 0 : log->states() - states;
  bool found = false;

  const bool has_forbidden = !model.forbid.empty();
  // By value: taking the state's address would keep it out of registers for every move.
  const auto admit = [&](const Amounts held, uint64_t slot, Flow flow) __attribute__((noinline)) {
    if (found || (has_forbidden && IsForbidden(model, held))) return;
    seen.Set(slot);
    for (int jug = 0; jug < jugs; ++jug) next.push_back(held[jug]);
    if (log != nullptr) log->Add(parent, flow);
    found = MeetsGoal(model, held);
  };
  for (size_t position = 0; position < states && !found; ++position, ++parent) {
    Amounts held{};
    for (int jug = 0; jug < jugs; ++jug) held[jug] = layer[position * jugs + jug];
    uint64_t generated = 0;
    const auto offer = [&](Flow flow) __attribute__((always_inline)) {
      Amounts after = held;
      if (!moves.Allows(flow) || Play(flow, capacity, after).amount == 0) return;
      ++generated;
      if (const uint64_t slot = rank(after); !seen.Test(slot)) admit(after, slot, flow);
    };
#pragma GCC unroll 4
    for (int from = 0; from < jugs; ++from) {
#pragma GCC unroll 4
      for (int to = 0; to < jugs; ++to) {
        if (to != from) offer({from, to});
      }
      offer({kOutside, from});
      offer({from, kOutside});
    }
    meter.Generated(generated);
    meter.Expanded();
  }
  return found;
}

}  // namespace

MoveLog::MoveLog(const Model& model, uint64_t first_layer_size, Budget& budget)
    : sides_(model.jugs() + 1),
      first_layer_size_(first_layer_size),
      states_(first_layer_size),
      blocks_(&budget) {
  AddBlock();
}

void MoveLog::AddBlock() {
  const size_t bytes = size_t{256} << std::min<size_t>(blocks_.size(), 14);
  blocks_.emplace_back().reserve(bytes);
}

uint64_t MoveLog::TraceBack(uint64_t state, Vector<Flow>& moves, Meter& meter) const {
  // Dividing every code would take longer than the rest of the scan.
  std::array<uint8_t, kContinues> small_gap{};
  for (uint64_t code = 0; code < kContinues; ++code) small_gap[code] = code / (sides_ * sides_);
  uint64_t current = states_ - 1;
  uint64_t parent = last_parent_;
  uint64_t code = 0;
  for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
    for (auto byte = block->rbegin(); byte != block->rend() && state >= first_layer_size_; ++byte) {
      code = (code << 7) | (*byte & kLowBits);
      if ((*byte & kContinues) != 0) continue;
      if (current-- == state) {
        moves.push_back({static_cast<int>(code / sides_ % sides_) + kOutside,
                         static_cast<int>(code % sides_) + kOutside});
        state = parent;
      }
      parent -= code < kContinues ? small_gap[code] : code / (sides_ * sides_);
      code = 0;
    }
    meter.Tick(block->size());
  }
  return state;
}

bool ExpandSparseLayer(const FaceIndex& index, const StateList& layer, Bits& seen, StateList& next,
                       MoveLog* log, Meter& meter) {
  switch (index.model().jugs()) {
    case 2:
      return Expand<2>(index, layer, seen, next, log, meter);
    case 3:
      return Expand<3>(index, layer, seen, next, log, meter);
    case 4:
      return Expand<4>(index, layer, seen, next, log, meter);
    default:
      return Expand<0>(index, layer, seen, next, log, meter);
  }
}

}  // namespace decant
