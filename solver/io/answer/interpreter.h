// Decides, sentence by sentence, what is part of the plan and what may be passed over.
//
// Text is passed over freely if it cannot be a step. If it could be one that is worded in an
// unknown way, the answer is unreadable. In between is doubt: the plan without that text can still
// be accepted, since it proves itself, but it is not rejected.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/answer/sentence.h"
#include "io/answer/tone.h"

namespace decant {

using LineSink = std::function<void(const AnswerLine&)>;

class Interpreter {
 public:
  Interpreter(const Model& model, const VerifyOptions& options, LineSink add)
      : model_(model), options_(options), add_(std::move(add)), context_{model} {}

  // These throw Unreadable.
  void Read(int64_t number, std::string_view text);
  void Finish();

  void Pass(int64_t number, std::string_view text, std::string_view remark);
  void BeginPlan(bool retells);
  void Continue() { line_.continues = true; }

  bool has_steps() const { return has_steps_; }
  // The first text that was passed over or guessed at, and might have changed the plan.
  const std::optional<Unreadable>& doubt() const { return doubt_; }

 private:
  Unreadable Fault(std::string_view why) const;
  Unreadable CannotPlace(const Token& token) const;
  void Doubt(const Unreadable& doubt);

  void ReadSentence(std::span<const Token> tokens);
  void ReadCount(std::span<const Token> tokens);
  bool AcceptsTone(std::span<const Token> tokens, Cues cues);
  void WeighLeftovers(std::span<const Token> tokens, Cues cues);
  void AddSayings(bool has_words, Cues cues);
  void AddHolding(const Holding& holding);
  void FlushHoldings();
  void Deliver(bool is_plain);

  const Model& model_;
  const VerifyOptions& options_;
  const LineSink add_;
  SentenceContext context_;
  std::vector<Token> tokens_;
  Sentence sentence_;
  AnswerLine line_;

  std::vector<JugMention> order_;  // Of the amounts in a state, if the answer gives it.
  std::vector<Holding> holdings_;  // They make a state once every jug has one.
  std::optional<AnswerLine>
      first_numbers_;  // A first line such as "6 19", until its meaning shows.
  std::string first_text_;
  std::optional<Unreadable> doubt_;
  std::optional<Unreadable> early_doubt_;  // Void if the plan shows where it begins.
  std::optional<Unreadable> first_skipped_;
  std::optional<Unreadable> unclear_denial_;
  std::optional<Unreadable> not_final_;  // What keeps "no solution" from being the last word.
  int64_t next_label_ = 1;
  bool has_fresh_label_ = false;
  bool narrated_ = false;
  bool has_labels_ = false;
  bool has_content_ = false;
  bool has_steps_ = false;
  bool has_states_ = false;
  bool has_pairs_ = false;
  bool says_impossible_ = false;
};

}  // namespace decant
