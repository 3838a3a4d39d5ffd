#include "io/answer/denial.h"

#include <algorithm>

#include "io/answer/names.h"

namespace decant {
namespace {

bool IsAskedFor(const Model& model, int64_t amount) {
  return amount == 0 || amount == model.StartingWater() || model.goal.As<NoGoal>() != nullptr ||
         NamesAmount(model, amount);
}

bool IsFlat(const Model& model, std::span<const Token> tokens) {
  bool tells_means = false;  // "with 2 and 6 litres"
  for (Cursor words(tokens); !words.Is(Role::kEnd); words.Skip()) {
    const Token& word = words[0];
    tells_means |= word.Is(Role::kWith, Role::kUse, Role::kFrom, Role::kMention) ||
                   word.Has(cue::kSetup) || word.text == "jugs" || word.text == "for";
    if (word.Is(Role::kNumber)) {
      if (!IsAskedFor(model, word.value) && !(tells_means && IsACapacity(model, word.value)))
        return false;
    } else if (word.Is(Role::kOut)) {
      if (!words[-1].Has(cue::kFeat)) return false;
    } else if (word.text == "required" && words[-1].Is(Role::kIs)) {
      return false;
    } else if (word.IsVerb()) {  // "by pouring", but not "impossible to pour".
      if (words[-1].Is(Role::kTo, Role::kArticle) || words[-1].Has(cue::kNot)) return false;
    } else if (word.Is(Role::kFraction, Role::kStrayMark, Role::kFiller, Role::kUnknown,
                       Role::kUntil, Role::kHeading, Role::kMove, Role::kStep, Role::kLeast,
                       Role::kOther, Role::kCostNoun, Role::kSizeNoun) &&
               !word.Has(cue::kFlat | cue::kNot | cue::kImpossible | cue::kPossible | cue::kFeat)) {
      return false;
    }
  }
  return true;
}

bool EndsClause(const Token& token) {
  return token.Is(Role::kColon, Role::kArrow, Role::kUntil, Role::kAnd) ||
         (token.Is(Role::kSeparator) && token.value != '/');
}

}  // namespace

std::vector<Token> WithoutTheBound(const Model& model, std::span<const Token> sentence) {
  std::vector<Token> kept;
  for (Cursor words(sentence); !words.Is(Role::kEnd);) {
    const ptrdiff_t at = words[2].text == "most" ? 3 : 1;
    if ((words.Is(Role::kIn) || words[0].text == "within") && words[at].Is(Role::kNumber) &&
        words[at].value == model.max_moves && words[at + 1].Is(Role::kMovesNoun)) {
      words.Skip(at + 2);
      if (words[0].Has(cue::kChoice) && words[1].Has(cue::kQualifier)) words.Skip(2);
    } else {
      kept.push_back(words.Take());
    }
  }
  return kept;
}

bool IsFlatDenial(const Model& model, std::span<const Token> sentence, ptrdiff_t at) {
  const Cursor words(sentence);
  ptrdiff_t begin = at;
  while (begin > 0 && !EndsClause(words[begin - 1])) --begin;
  ptrdiff_t end = at;
  while (!words[end].Is(Role::kEnd, Role::kColon, Role::kArrow) && !words[end].Has(cue::kReason) &&
         !(words[end].Is(Role::kOpen) && words.RunAt(end + 1).numbers != model.jugs()))
    ++end;
  const auto before = sentence.first(begin);
  const auto after = sentence.subspan(end);
  const bool is_prompt = words[begin - 1].Is(Role::kColon) && (CuesOf(before) & cue::kSetup) != 0;
  return (is_prompt || (CuesOf(before) & cue::kReason) != 0 || IsFlat(model, before)) &&
         IsFlat(model, sentence.subspan(begin, end - begin)) &&
         (CuesOf(after) & (cue::kCounter | cue::kContrast)) == 0;
}

bool HasFlatAffirmation(const Model& model, std::span<const Token> sentence) {
  const auto affirms = [](std::span<const Token> clause) {
    const bool has_feat = (CuesOf(clause) & cue::kFeat) != 0;
    for (Cursor words(clause); !words.Is(Role::kEnd); words.Skip()) {
      const bool is_plan = words.Is(Role::kHeading, Role::kSolutionsNoun);
      if (words[0].Has(cue::kPossible) || (words[0].text == "can" && has_feat) ||
          (is_plan && (words[1].Has(cue::kFeat) || words[-2].Is(Role::kIs))))
        return true;
    }
    return false;
  };
  for (auto begin = sentence.begin(); begin != sentence.end();) {
    const auto end = std::find_if(begin, sentence.end(), EndsClause);
    if (affirms({begin, end}) && IsFlat(model, {begin, end})) return true;
    begin = end == sentence.end() ? end : end + 1;
  }
  return false;
}

}  // namespace decant
