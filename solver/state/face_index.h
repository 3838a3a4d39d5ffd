// A perfect hash of the states that have a jug empty or full: the faces of the box of all states.
//
// Jugs must be sorted, smallest first. A state belongs to the face of its first jug at a bound, so
// on that face the earlier jugs are strictly between their bounds. The other amounts are digits in
// mixed radix, the largest jug varying fastest. Where water is conserved the largest is implied
// instead. Consecutive slots along the fastest jug, the axis, make a row.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "model/model.h"
#include "rules/rules.h"
#include "rules/traits.h"

namespace decant {

class FaceIndex {
 public:
  static constexpr int kNoJug = -1;

  struct Face {
    int64_t RowLength() const { return axis == kNoJug ? 1 : extent[axis]; }
    int64_t StepOf(const Levels& held) const {
      return axis == kNoJug ? 0 : held[axis] - least[axis];
    }

    int jug = 0;
    int64_t level = 0;  // What that jug holds: 0 or its capacity.
    int axis = kNoJug;
    int second_axis = kNoJug;  // The next fastest.
    int implied = kNoJug;
    uint64_t begin = 0;
    uint64_t size = 0;

    int64_t origin = 0;  // A state's slot is origin + the sum of held * stride.
    Levels stride{};
    Levels slope{};         // What one step along a row adds to each jug.
    Levels second_slope{};  // And one step to the next row.
    uint32_t varying = 0;   // The jugs with a slope.
    Levels least{};
    Levels extent{};  // How many amounts each digit takes; 1 for a jug that is no digit.
  };

  // How many slots the index would have. It can be built if they number under 2^62.
  static double CountSlots(const Model& model);

  explicit FaceIndex(const Model& model);

  const Model& model() const { return model_; }
  uint64_t slots() const { return faces_.back().begin + faces_.back().size; }
  const std::vector<Face>& faces() const { return faces_; }
  const Face& face(int jug, bool is_full) const { return faces_[2 * jug + (is_full ? 1 : 0)]; }

  // Whether a state has a slot. Every state that a move can reach has one.
  template <class Amounts>
  bool Holds(const Amounts& held) const {
    int64_t total = 0;
    for (int jug = 0; jug < model_.jugs(); ++jug) total += held[jug];
    const bool water_fits =
        CanGainWater(model_) || (CanLoseWater(model_) ? total <= water_ : total == water_);
    return water_fits && IsOnAFace(model_, held);
  }

  // `held` must have a slot.
  template <class Amounts>
  uint64_t Rank(const Amounts& held) const {
    assert(IsOnAFace(model_, held));
    int first = 0;
    while (held[first] != 0 && held[first] != model_.capacities[first]) ++first;
    const Face& home = face(first, held[first] != 0);
    int64_t slot = home.origin;
    for (int jug = 0; jug < model_.jugs(); ++jug) slot += held[jug] * home.stride[jug];
    return slot;
  }

  const Face& FaceOf(uint64_t slot) const;
  void Unrank(const Face& face, uint64_t slot, Levels& held) const {
    uint64_t digits = slot - face.begin;
    int64_t total = 0;
    for (int jug = model_.jugs() - 1; jug >= 0; --jug) {
      held[jug] = face.least[jug];
      if (const uint64_t extent = face.extent[jug]; extent > 1) {
        held[jug] += static_cast<int64_t>(digits % extent);
        digits /= extent;
      }
      total += held[jug];
    }
    if (face.implied != kNoJug) held[face.implied] = water_ - total;
  }

 private:
  const Model& model_;
  int64_t water_;
  std::vector<Face> faces_;
};

}  // namespace decant
