// Which jug a name means, under one reading of an answer.
#pragma once

#include "answer/sentence.h"
#include "model/model.h"

namespace decant {

struct Naming {
  static constexpr int kNoSuchJug = -2;

  // kOutside for the tap or the drain. It also notes the reading that the name belongs to.
  int JugOf(const answer::JugMention& mention, const Model& model);

  AnswerFormat numbering = AnswerFormat::kFromOne;
  bool is_mirrored = false;  // States, letters and numbers run from the last jug to the first.

  AnswerFormat reading = AnswerFormat::kAuto;
  bool has_named_a_jug = false;
  bool names_real_jugs = true;
};

}  // namespace decant
