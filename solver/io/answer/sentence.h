// Finds the states, moves, amounts and claims in one sentence. It reports what it passed over, and
// leaves it to the caller to say whether that could change the plan.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "io/answer/tokens.h"
#include "model/answer.h"
#include "model/model.h"

namespace decant {

struct Holding {
  JugMention jug;
  int64_t amount = 0;
  bool has_verb = false;  // "A holds 3", not "A=3".
};

// One thing that a sentence says.
struct Saying {
  Statement statement;  // A state's amounts are already in the line's.
  Holding holding{};
};

struct SentenceContext {
  const Model& model;
  bool pairs_are_moves = false;  // Whether "0 1" is a pour.
  bool is_prose = false;
  JugMention topic{};  // The jug last named.
};

struct Sentence {
  void Clear() {
    sayings.clear();
    claims.clear();
    misfit = loose = nullptr;
    names_jug = has_move = has_state = false;
  }

  std::vector<Saying> sayings;
  std::vector<Claim> claims;
  const Token* misfit =
      nullptr;  // The first token that begins a step, but no step that can be read.
  const Token* loose = nullptr;  // The first other token that might matter, and has no place.
  bool names_jug = false;        // Outside the sayings.
  bool has_move = false;
  bool has_state = false;
};

void ParseSentence(std::span<const Token> tokens, SentenceContext& context,
                   std::vector<int64_t>& amounts, Sentence& sentence);

}  // namespace decant
