#include "state/face_index.h"

#include <algorithm>

#include "rules/traits.h"

namespace decant {
namespace {

using Face = FaceIndex::Face;

// Sets all but the face's place in the index. Returns how many slots it has.
double Shape(const Model& model, int bound_jug, bool is_full, Face& face) {
  face.jug = bound_jug;
  face.level = is_full ? model.capacities[bound_jug] : 0;
  face.extent.fill(1);
  face.least[bound_jug] = face.level;
  if (is_full && face.level == 0) return 0;
  const int64_t water = CanGainWater(model) ? kUnbounded : model.StartingWater() - face.level;
  int64_t least_total = 0;
  int64_t most_total = 0;
  double slots = 1;
  for (int jug = model.jugs() - 1; jug >= 0; --jug) {
    if (jug == bound_jug) continue;
    const int64_t margin = jug < bound_jug ? 1 : 0;
    const int64_t most = std::min(model.capacities[jug] - margin, water);
    if (most < margin) return 0;
    least_total += margin;
    most_total += most;
    if (ConservesWater(model) && face.implied == FaceIndex::kNoJug) {
      face.implied = jug;
      continue;
    }
    if (face.second_axis == FaceIndex::kNoJug)
      (face.axis == FaceIndex::kNoJug ? face.axis : face.second_axis) = jug;
    face.least[jug] = margin;
    face.extent[jug] = most - margin + 1;
    slots *= static_cast<double>(face.extent[jug]);
  }
  return water < least_total || (ConservesWater(model) && water > most_total) ? 0 : slots;
}

}  // namespace

double FaceIndex::CountSlots(const Model& model) {
  double slots = 0;
  for (int side = 0; side < 2 * model.jugs(); ++side) {
    Face face;
    slots += Shape(model, side / 2, side % 2 == 1, face);
  }
  return slots;
}

FaceIndex::FaceIndex(const Model& model) : model_(model), water_(model.StartingWater()) {
  faces_.resize(2 * model.capacities.size());
  uint64_t begin = 0;
  for (int side = 0; side < 2 * model.jugs(); ++side) {
    Face& face = faces_[side];
    face.begin = begin;
    if (Shape(model, side / 2, side % 2 == 1, face) == 0) continue;
    face.origin = static_cast<int64_t>(begin);
    int64_t stride = 1;
    for (int jug = model.jugs() - 1; jug >= 0; --jug) {
      if (jug == face.jug || jug == face.implied) continue;
      face.stride[jug] = stride;
      face.origin -= face.least[jug] * stride;
      stride *= face.extent[jug];
    }
    face.size = stride;
    for (const int jug : {face.axis, face.implied}) {
      if (face.axis == kNoJug || jug == kNoJug) break;
      face.slope[jug] = jug == face.axis ? 1 : -1;
      face.varying |= uint32_t{1} << jug;
    }
    for (const int jug : {face.second_axis, face.implied}) {
      if (face.second_axis == kNoJug || jug == kNoJug) break;
      face.second_slope[jug] = jug == face.second_axis ? 1 : -1;
    }
    begin += face.size;
  }
}

const Face& FaceIndex::FaceOf(uint64_t slot) const {
  return *std::ranges::find_if(faces_,
                               [&](const Face& face) { return slot < face.begin + face.size; });
}

}  // namespace decant
