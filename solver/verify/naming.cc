#include "verify/naming.h"

#include <algorithm>

namespace decant {

int Naming::Find(const JugMention& mention) {
  using Kind = JugMention::Kind;
  reading_ = mention.kind == Kind::kNumber ? numbering_
             : mention.kind == Kind::kCapacity || mention.kind == Kind::kRank
                 ? AnswerFormat::kCapacities
                 : AnswerFormat::kLetters;
  int64_t jug = mention.value - (reading_ == AnswerFormat::kFromOne ? 1 : 0);
  if (mention.kind == Kind::kUnknown && is_mirrored_) jug = model_->jugs() - 1 - jug;
  if (reading_ == AnswerFormat::kCapacities && mention.kind != Kind::kRank) {
    const auto& capacities = model_->capacities;
    const auto fitting = std::ranges::count(capacities, mention.value);
    is_foreign_ |= fitting > 1;
    jug = fitting == 1 ? std::ranges::find(capacities, mention.value) - capacities.begin() : -1;
  }
  const bool is_real = jug >= 0 && jug < model_->jugs();
  names_real_jugs_ &= is_real;
  has_named_a_jug_ |= is_real && names_real_jugs_;
  is_foreign_ |= !is_real && !has_named_a_jug_;
  return is_real ? static_cast<int>(jug) : kNoSuchJug;
}

int Naming::JugOf(const JugMention& mention, const JugMention& opposite) {
  if (mention.kind == JugMention::Kind::kNone) return kOutside;
  if (mention.kind != JugMention::Kind::kOther) return Find(mention);
  const int named = Find(opposite);
  return named == kNoSuchJug ? named : 1 - named;
}

std::span<const int64_t> Naming::StateOf(const AnswerLine& line, const Statement& statement) {
  const auto amounts = std::span(line.amounts).subspan(statement.amounts_at, model_->jugs());
  if (reading_ == AnswerFormat::kAuto) reading_ = AnswerFormat::kStates;
  if (statement.names_at < 0 && !is_mirrored_) return amounts;
  state_.assign(amounts.rbegin(), amounts.rend());
  if (statement.names_at < 0) return state_;
  const AnswerFormat reading = reading_;
  for (size_t index = 0; index < amounts.size(); ++index) {
    const int jug = Find(line.names[statement.names_at + index]);
    is_foreign_ |= jug == kNoSuchJug;
    if (jug == kNoSuchJug) return {};
    state_[jug] = amounts[index];
  }
  reading_ = reading;
  return state_;
}

}  // namespace decant
