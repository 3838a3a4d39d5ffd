// A tap can fill an `inf` vessel without end, and the best methods need small jugs. But filling a
// vessel takes effort. So if the vessels are turned into ordinary jugs, the two puzzles have the
// same plans up to the effort that it takes to fill one of those jugs.
//
// With jugs of 3 and 5, getting 40 into a vessel takes at least eight fills and eight pours. So a
// jug of 40 can stand for the vessel in every plan of up to 15 moves.
#pragma once

#include <cstdint>

#include "model/model.h"

namespace decant {

// Of those that are not vessels.
int64_t LargestJug(const Model& model);

// The room that the model gives each vessel. 0 unless a tap can add to their water.
int64_t RoomOfGrowingVessels(const Model& model);

// The rest need a model for which that is not 0.

// No plan gets this much into a vessel at less cost, or in fewer moves.
Effort EffortToFill(const Model& model, int64_t room);

// The least room that holds the start and the goal, and that no plan of this effort can fill. It is
// never more than the model has.
int64_t RoomForPlansOf(const Model& model, Effort effort);

// The puzzle with a jug of this size for each vessel, unless the model has no more room than that.
Model WithVesselsOf(Model model, int64_t room);

}  // namespace decant
