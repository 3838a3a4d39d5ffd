// Turns a sentence into statements, by the first rule of the grammar that takes the whole of it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "answer/sentence.h"
#include "answer/tokens.h"
#include "model/model.h"

namespace decant::answer {

class Parser {
 public:
  explicit Parser(const Model& model);

  // The tokens are those of `text`. Both fill in what the sentence says.
  void Parse(std::string_view text, std::span<const Token> tokens, Sentence& sentence);
  bool ParseAs(const Pattern& rule, std::string_view text, std::span<const Token> tokens,
               Sentence& sentence, bool joins_tuples = true);

  // What Parse would do for a line of only states, such as "8,0,0 -> 3,5,0", but fast enough for
  // lists of millions. False for any other line.
  bool ParseStates(std::string_view text, Sentence& sentence);

  // The jugs that the amounts of a state belong to, from now on.
  void SetOrder(std::vector<JugMention> order);
  void ExpectDescription(bool is_expected) { is_description_expected_ = is_expected; }
  const JugMention& last_jug() const { return clause_.jug; }
  bool has_steps() const { return has_steps_; }
  int jugs() const { return model_.jugs(); }

 private:
  using Form = Sentence::Form;
  using Kind = Statement::Kind;
  using Time = Statement::Time;

  // What the actions of a rule have gathered so far.
  struct Clause {
    JugMention jug{};
    JugMention jug_before{};
    JugMention from{};
    JugMention to{};
    std::optional<int64_t> amount{};
    std::optional<int64_t> described{};  // What the next jug is said to hold: "the empty jug".
    std::vector<JugMention> order{};
    std::vector<JugMention> names{};
    std::vector<JugMention> sizes{};
    size_t mark = 0;
    int64_t value = 0;
    Kind counted = Kind::kNumber;
    Time time = Time::kNext;
    std::optional<Time> next_time{};  // Only for the next statement.
    bool is_all = false;
    bool is_prompted = false;
    bool is_faulty = false;  // The words fit the rule, but make no sense for this puzzle.
  };

  // parser.cc
  void Begin(std::string_view text, std::span<const Token> tokens, Sentence& sentence,
             bool joins_tuples);
  void Classify();
  Form ApplyFirstRule();
  bool Fits(const Pattern& rule) const { return rule.Match(tokens_).is_whole; }
  bool HasWordOf(const WordSet& words, size_t end) const;  // Among the tokens before `end`.
  bool Apply(const Pattern& rule);
  void PairNamesWithSizes();
  void Finish();
  bool MayBeSizes(const Statement& state) const;
  void Reject();

  // actions.cc
  void Act(Action action, size_t place);
  void Name(JugMention::Kind kind, int64_t value);
  void NameByRank(Action rank);
  void ListSizes(const Token& token, std::vector<JugMention>& list) const;
  Statement& Say(Kind kind, int64_t value = 0);
  void SayMove(Action kind, size_t place);
  Time TimeOfMove(size_t place);
  void SayState(size_t place);
  void CheckSum(size_t place);

  const Model& model_;
  State sizes_;
  std::vector<int64_t> goal_amounts_;

  // The sentence in hand.
  Sentence* sentence_ = nullptr;
  std::string_view text_;
  std::vector<Token> tokens_;
  Clause clause_;
  bool is_description_expected_ = false;

  // What earlier sentences have said.
  std::vector<JugMention> order_;
  size_t sizes_said_ = 0;
  std::optional<JugMention> just_filled_;  // By the last move, while "it" can be no other jug.
  bool has_steps_ = false;
  bool is_goal_next_ = false;  // The next state has the label "Goal:", and so is no step.
  std::optional<int64_t> last_label_;
  int moves_under_label_ = 0;
  uint64_t last_wording_ = 0;
};

}  // namespace decant::answer
