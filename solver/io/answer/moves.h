// Reads one move: a verb, and then jugs and an amount in the roles that prepositions give them.
//
//   pour 5 litres from A into B      fill B from A      A -> B      POUR(2,1)
//   pour it out                      empty A into B     use A to fill B
#pragma once

#include <optional>

#include "io/answer/tokens.h"
#include "model/model.h"

namespace decant {

struct MoveContext {
  const Model& model;
  JugMention topic;    // What "it" means. kNone if nothing.
  JugMention subject;  // A jug named before the verb, as in "From A, pour..." or "A is filled".
};

struct ReadMove {
  StatedMove move;
  bool is_guess = false;  // It rests on a pronoun that could mean another jug.
};

// The cursor is at the verb, or at the first jug of a move that has none, and is left after the
// move. Nothing if the words there name no one move.
std::optional<ReadMove> ParseMove(Cursor& words, const MoveContext& context);

}  // namespace decant
