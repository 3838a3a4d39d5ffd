// Replays an answer under one reading of its jug numbers, and keeps what can be judged without a
// search. It holds one plan at a time, and of a list only a fingerprint of each solution.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/answer.h"
#include "model/digest.h"
#include "runtime/tables.h"
#include "verify/player.h"

namespace decant {

struct Fault {
  Verdict verdict = Verdict::kAccepted;
  std::string message{};
  int64_t line = 0;
  int64_t step = 0;
};

struct PlanTotals {
  int64_t cost = 0;
  int64_t length = 0;
  int64_t line = 0;
};

class Replay {
 public:
  Replay(const Model& model, Expect expect, Budget& budget);

  // How jug numbers are read from here on.
  void set_numbering(AnswerFormat numbering) { numbering_ = numbering; }

  void Add(const AnswerLine& line);

  // Throws Unreadable for an answer that says nothing, or contradicts itself.
  void Finish();

  const Fault& fault() const { return fault_; }  // The one whose verdict comes first.
  AnswerFormat reading() const { return reading_; }
  bool says_impossible() const { return says_impossible_; }
  uint64_t plans() const { return plans_; }
  const PlanTotals& dearest() const { return dearest_; }
  bool Lists(std::span<const State> solution) const;

  // For choosing among readings.
  bool IsLegal() const { return fault_.verdict != Verdict::kIllegalStep; }
  bool names_real_jugs() const { return names_real_jugs_; }
  uint64_t legal_steps() const { return legal_steps_; }
  uint64_t digest() const { return tally_.digest; }

 private:
  // Two hashes of a sequence of states. The first is the digest's sum of steps.
  using Fingerprint = std::pair<uint64_t, uint64_t>;
  static Fingerprint FingerprintOf(std::span<const uint64_t> state_hashes);

  bool StartsAnotherPlan(const AnswerLine& line) const;
  void AddState(const AnswerLine& line, std::span<const int64_t> state, bool opens_line);
  void AddMove(const AnswerLine& line, size_t index);
  int Resolve(const JugMention& mention);
  void Step(const std::optional<std::string>& broken);
  void OpenPlan();
  void ClosePlan();
  void CheckSimpleAndNew(const Fingerprint& fingerprint);
  void CheckClaim(const Claim& claim, int64_t line);
  void Report(Verdict verdict, std::string message, int64_t line, int64_t step = 0);

  const Model* model_;
  bool is_list_;
  Budget* budget_;
  AnswerFormat numbering_ = AnswerFormat::kAuto;
  AnswerFormat reading_ = AnswerFormat::kAuto;
  Fault fault_;
  int64_t line_ = 0;

  // The plan in hand.
  Player player_;
  bool is_open_ = false;
  bool showed_start_ = false;
  bool awaits_state_ = false;  // A move was named, and its result not yet shown.
  int64_t first_line_ = 0;
  int64_t first_goal_step_ = -1;
  std::vector<uint64_t> hashes_;
  std::vector<std::pair<Claim, int64_t>> plan_claims_;

  // The whole answer.
  std::vector<std::pair<Claim, int64_t>> answer_claims_;
  HashMap<Fingerprint, int64_t> lines_of_plans_;
  Tally tally_;
  PlanTotals dearest_;
  int64_t least_length_ = kUnbounded;
  uint64_t plans_ = 0;
  uint64_t legal_steps_ = 0;
  bool names_real_jugs_ = true;
  bool says_impossible_ = false;
};

}  // namespace decant
