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
  const JugMention& last_jug() const { return clause_.jug; }
  bool has_steps() const { return has_steps_; }
  int jugs() const { return model_.jugs(); }

 private:
  using Kind = Statement::Kind;
  using Time = Statement::Time;

  // What the actions of a rule have gathered so far.
  struct Clause {
    JugMention jug{};
    JugMention jug_before{};
    std::optional<JugMention> from{};
    std::optional<JugMention> to{};
    std::optional<Statement> amount{};
    std::vector<JugMention> order{};
    size_t mark = 0;
    int64_t value = 0;
    Kind counted = Kind::kNumber;
    Time time = Time::kNext;
    std::optional<Time> next_time{};  // Only for the next statement, as is is_loose.
    bool is_loose = false;
    bool is_remark = false;
    bool is_least = false;
    bool is_again = false;
    bool is_all = false;
    bool is_prompted = false;
    bool is_faulty = false;
  };

  void Begin(std::string_view text, std::span<const Token> tokens, Sentence& sentence,
             bool joins_tuples);

  void Classify();
  bool Apply(const Pattern& rule);
  void Act(Action action, size_t place);
  void Name(JugMention::Kind kind, int64_t value);
  void NameTopic();
  int64_t JugOfRank(Action rank);
  Statement& Say(Kind kind, int64_t value = 0);
  void SayMove(Action kind, size_t place);
  bool IsNext(size_t place, std::string_view word) const;
  void SayState(size_t place);
  void CheckSum(size_t place);
  void Finish();
  void Reject();

  const Model& model_;
  std::vector<int64_t> goal_amounts_;

  // The sentence in hand.
  Sentence* sentence_ = nullptr;
  std::string_view text_;
  std::vector<Token> tokens_;

  size_t furthest_ = 0;
  Clause clause_;

  // What earlier sentences have said.
  std::vector<JugMention> order_;
  JugMention topic_;  // What "it" means.
  bool is_topic_sure_ = false;
  bool has_steps_ = false;
  std::optional<int64_t> last_label_;
  bool is_label_unused_ = false;
  uint64_t last_wording_ = 0;
};

}  // namespace decant::answer
