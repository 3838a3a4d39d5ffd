#include "io/answer/labels.h"

#include "base/text.h"

namespace decant {
namespace {

void TakeHeading(int64_t jugs, Cursor& words, AnswerLine& line) {
  if (!words.Is(Role::kHeading)) return;
  const bool is_numbered = words[1].Is(Role::kNumber) &&
                           (jugs == 1 || words.RunAt(1).numbers == 1) &&
                           !words[2].Is(Role::kArrow, Role::kMovesNoun);
  line.begins_plan = is_numbered || words[1].Is(Role::kEnd, Role::kColon);
  if (is_numbered) words.Skip(2);
}

// The tokens of "of 6" in "Move 1 of 6:", and of "/6" in "[1/6] fill A".
ptrdiff_t OutOfAt(const Cursor& words, ptrdiff_t ahead) {
  const bool fits = (words[ahead].text == "of" || words[ahead].text == "/") &&
                    words[ahead + 1].Is(Role::kNumber) &&
                    (words[ahead + 2].Is(Role::kColon, Role::kPeriod) ||
                     (words[ahead + 2].Is(Role::kClose) && words[ahead + 3].IsVerb()));
  return fits ? 2 : 0;
}

// How many tokens come before the number of a label here, or -1.
ptrdiff_t LabelAt(int64_t jugs, int64_t due, const Cursor& words) {
  const ptrdiff_t mark = 2 + (words[1].value == due ? OutOfAt(words, 2) : 0);
  const bool is_marked = words[mark].Is(Role::kColon, Role::kPeriod);
  const bool is_named = words.Is(Role::kStep) ||
                        (is_marked && (words.Is(Role::kMove) || Lower(words[0].text) == "state"));
  const bool is_bracketed = words.Is(Role::kOpen) && words[mark].Is(Role::kClose) && jugs > 1 &&
                            !words[mark + 1].Is(Role::kEnd);
  if ((is_named || is_bracketed) && words[1].Is(Role::kNumber)) return 1;
  if (!words.Is(Role::kNumber) || words[0].has_unit) return -1;
  if (words[1].Is(Role::kPeriod, Role::kColon, Role::kClose))
    return words[2].Is(Role::kEnd) && words[0].value != due ? -1 : 0;
  // With no mark, as in a table, it must be the one that is due, and one number too many.
  if (words[0].value != due && words[0].value != 0 && words[0].value != 1) return -1;
  const int64_t numbers = words.RunAt().numbers;
  if (numbers > 1) return numbers == jugs + 1 && jugs > 1 ? 0 : -1;
  const Token& next = words[words[1].Is(Role::kSeparator) ? 2 : 1];
  return jugs > 1 && !next.Is(Role::kEnd, Role::kArrow, Role::kTo, Role::kMove, Role::kMovesNoun,
                              Role::kStep, Role::kHeading, Role::kSolutionsNoun)
             ? 0
             : -1;
}

}  // namespace

void TakeLabels(int64_t jugs, int64_t due, std::vector<Token>& tokens, AnswerLine& line) {
  Cursor words(tokens);
  words.SkipAny(Role::kSeparator, Role::kArrow);
  TakeHeading(jugs, words, line);
  if (const ptrdiff_t before = LabelAt(jugs, due, words); before >= 0) {
    words.Skip(before);
    line.label = words.Take().value;
    words.Skip(OutOfAt(words, 0));
    words.Accept(Role::kClose);
    words.Accept(Role::kPeriod, Role::kColon, Role::kSeparator);
  }
  tokens.erase(tokens.begin(), tokens.begin() + words.at());
  if (!line.label) return;

  // Further steps on the same line. Each becomes the end of a sentence.
  size_t kept = 0;
  for (Cursor rest(tokens); !rest.Is(Role::kEnd);) {
    const ptrdiff_t number = rest.Is(Role::kStep) ? 1 : 0;
    const bool is_next = rest[number].Is(Role::kNumber) && rest[number].value == *line.label + 1 &&
                         rest[number + 1].Is(Role::kPeriod, Role::kColon, Role::kClose) &&
                         (rest[number + 2].IsVerb() || number == 1) && !rest[-1].IsVerb() &&
                         !rest[-1].Is(Role::kTo, Role::kOpen) &&
                         (rest[-1].IsWord() || !rest[-2].Is(Role::kNumber));
    if (is_next) {
      ++*line.label;
      rest.Skip(number + 2);
    }
    tokens[kept++] = is_next ? Token{.role = Role::kPeriod, .value = kLabelMark} : rest.Take();
  }
  tokens.resize(kept);
}

}  // namespace decant
