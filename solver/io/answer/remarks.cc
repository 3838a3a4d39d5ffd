#include "io/answer/remarks.h"

#include <algorithm>

#include "io/answer/names.h"

namespace decant {

bool AreCapacities(const Model& model, std::span<const int64_t> amounts) {
  int64_t unfilled = 0;
  for (int jug = 0; jug < model.jugs(); ++jug)
    unfilled += model.start[jug] < model.capacities[jug] ? 1 : 0;
  // Otherwise one move could fill them all.
  return unfilled > 1 && std::ranges::is_permutation(amounts, model.capacities);
}

bool OnlyStatesThePuzzle(const Model& model, std::span<const Token> tokens,
                         const Sentence& sentence, std::span<const int64_t> amounts,
                         bool has_begun) {
  if (sentence.has_move || sentence.sayings.empty()) return false;
  const Cues cues = CuesOf(tokens);
  const bool is_setup = (cues & (cue::kSetup | cue::kAside)) != 0;
  // Once the plan has begun, it takes more, as in "The goal was (4, 4, 0)".
  const bool recalls = is_setup && !HasRole(tokens, Role::kSuccess) && (cues & cue::kAim) != 0 &&
                       std::ranges::count(tokens, Role::kFinal, &Token::role) == 1;
  if (has_begun && !recalls) return false;
  if (!is_setup && !HasRole(tokens, Role::kFinal, Role::kFrom, Role::kUnknown, Role::kIn))
    return false;
  return std::ranges::all_of(sentence.sayings, [&](const Saying& saying) {
    if (!saying.statement.is_state()) return is_setup || HasRole(tokens, Role::kFinal);
    const auto state = amounts.subspan(saying.statement.amounts_at, model.jugs());
    return std::ranges::equal(state, model.start) || MeetsGoal(model, state) ||
           AreCapacities(model, state);
  });
}

bool RenamesAJug(const Model& model, std::span<const Token> tokens) {
  for (Cursor words(tokens); !words.Is(Role::kEnd); words.Skip()) {
    if (words[0].naming != JugMention::Kind::kLetter || words[0].value >= model.jugs()) continue;
    ptrdiff_t ahead = 1;
    while (words[ahead].Is(Role::kFiller, Role::kIs, Role::kHolds, Role::kColon, Role::kArticle))
      ++ahead;
    const Token& size = words[ahead];
    const bool is_size = size.naming == JugMention::Kind::kCapacity || size.Is(Role::kNumber);
    if (is_size && IsACapacity(model, size.value) && size.value != model.capacities[words[0].value])
      return true;
  }
  return false;
}

std::vector<JugMention> OrderOfJugs(const Model& model, std::span<const Token> tokens) {
  for (Cursor words(tokens); !words.Is(Role::kEnd);) {
    if (!words.Take().Is(Role::kOpen)) continue;
    std::vector<JugMention> order;
    for (; words.Is(Role::kMention, Role::kSeparator, Role::kWater, Role::kIn, Role::kArticle,
                    Role::kFiller, Role::kUnit) ||
           words[0].has_unit;
         words.Skip()) {
      if (!words.Is(Role::kMention, Role::kNumber)) continue;
      const JugMention jug = words[0].has_unit
                                 ? JugMention{JugMention::Kind::kCapacity, words[0].value}
                                 : MentionOf(words[0]);
      const bool is_sure = jug.kind == JugMention::Kind::kCapacity
                               ? std::ranges::count(model.capacities, jug.value) == 1
                               : jug.kind != JugMention::Kind::kUnknown &&
                                     jug.kind != JugMention::Kind::kNumber && jug.value >= 0;
      if (!is_sure || std::ranges::count(order, jug) > 0) break;
      order.push_back(jug);
    }
    if (words.Is(Role::kClose) && std::ssize(order) == model.jugs()) return order;
  }
  return {};
}

bool IsSmallTalk(std::span<const Token> tokens) {
  return std::ranges::count(tokens, Role::kUnknown, &Token::role) * 2 <
             std::ranges::count_if(tokens, &Token::IsWord) &&
         !tokens[0].Is(Role::kAnd) && std::ranges::none_of(tokens, &Token::IsVerb) &&
         !HasRole(tokens, Role::kNumber, Role::kFraction, Role::kMention, Role::kJug, Role::kWater,
                  Role::kOther, Role::kTo, Role::kFrom, Role::kOut, Role::kStrayMark);
}

}  // namespace decant
