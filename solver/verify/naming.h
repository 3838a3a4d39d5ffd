// Which jug a name means, under one reading of an answer.
#pragma once

#include <span>

#include "model/answer.h"
#include "model/model.h"

namespace decant {

class Naming {
 public:
  static constexpr int kNoSuchJug = -2;

  // Mirrored, states and the names X, Y and Z run from the last jug to the first.
  Naming(const Model& model, AnswerFormat numbering, bool is_mirrored)
      : model_(&model), numbering_(numbering), is_mirrored_(is_mirrored) {}

  void set_numbering(AnswerFormat numbering) { numbering_ = numbering; }

  int JugOf(const JugMention& mention, const JugMention& opposite = {});
  // Empty if its names are not the jugs, each once. Valid until the next call.
  std::span<const int64_t> StateOf(const AnswerLine& line, const Statement& statement);

  AnswerFormat reading() const { return reading_; }
  bool names_real_jugs() const { return names_real_jugs_; }
  // Whether the very first name fitted no jug, so that its whole scheme may be unknown.
  bool is_foreign() const { return is_foreign_; }

 private:
  int Find(const JugMention& mention);

  const Model* model_;
  AnswerFormat numbering_;
  bool is_mirrored_;
  AnswerFormat reading_ = AnswerFormat::kAuto;
  State state_;
  bool names_real_jugs_ = true;
  bool has_named_a_jug_ = false;
  bool is_foreign_ = false;
};

}  // namespace decant
