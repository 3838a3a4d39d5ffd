#include "verify/naming.h"

#include <algorithm>

namespace decant {

int Naming::JugOf(const answer::JugMention& mention, const Model& model) {
  using enum answer::JugMention::Kind;
  if (mention.kind == kNone) return kOutside;
  reading = mention.kind == kNumber     ? numbering
            : mention.kind == kCapacity ? AnswerFormat::kCapacities
                                        : AnswerFormat::kLetters;
  int64_t jug = mention.value - (reading == AnswerFormat::kFromOne ? 1 : 0);
  if (is_mirrored) jug = model.jugs() - 1 - jug;
  if (reading == AnswerFormat::kCapacities) {
    const auto& sizes = model.capacities;
    jug = std::ranges::find(sizes, mention.value) - sizes.begin();
    if (std::ranges::count(sizes, mention.value) != 1 || (model.vessels >> jug & 1) != 0) jug = -1;
  }
  const bool is_real = jug >= 0 && jug < model.jugs();
  has_named_a_jug |= is_real;
  names_real_jugs &= is_real;
  return is_real ? static_cast<int>(jug) : kNoSuchJug;
}

}  // namespace decant
