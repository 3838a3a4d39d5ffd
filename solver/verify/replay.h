// Replays an answer under one reading of its jugs' names, and keeps what can be judged without a
// search. Of a single plan it holds one state, and of a list a fingerprint of each solution.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/digest.h"
#include "model/answer.h"
#include "runtime/tables.h"
#include "verify/naming.h"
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

// How far a plan got before its first illegal step.
struct Progress {
  int64_t moves = 0;
  State state{};
};

class Replay {
 public:
  Replay(const Model& model, const VerifyOptions& options, bool is_mirrored, Budget& budget);

  Naming& naming() { return naming_; }
  const Naming& naming() const { return naming_; }

  void Add(const AnswerLine& line);
  // Throws Unreadable for an answer that says nothing, or says both that there is a plan and not.
  void Finish();

  const Fault& fault() const { return fault_; }  // The one whose verdict comes first.
  // Why no verdict would be sure, if so.
  const Fault& ambiguity() const { return ambiguity_; }
  bool says_impossible() const { return says_impossible_; }
  uint64_t plans() const { return plans_; }
  const PlanTotals& dearest() const { return dearest_; }
  const Progress& progress() const { return progress_; }  // Of the first plan, if it is no list.
  bool Lists(std::span<const State> solution) const;

  // For choosing among readings.
  bool IsLegal() const { return fault_.verdict != Verdict::kIllegalStep; }
  uint64_t legal_steps() const { return legal_steps_; }
  uint64_t digest() const { return tally_.digest; }

 private:
  // Two hashes of a sequence of states. The first is the digest's sum of steps.
  using Fingerprint = std::pair<uint64_t, uint64_t>;
  using Claims = Vector<std::pair<Claim, int64_t>>;

  bool IsAt(std::span<const int64_t> state) const {
    return std::ranges::equal(state, player_.state());
  }
  bool StartsAnotherPlan(const AnswerLine& line);
  void AddClaims(const AnswerLine& line);
  bool IsRunningTotal(const Claim& claim);
  void AddState(std::span<const int64_t> state, bool may_restate);
  void AddMove(const StatedMove& move);
  void AddHolding(const JugMention& jug, int64_t amount);
  void Step(const std::optional<std::string>& broken);
  void OpenPlan();
  void ClosePlan(bool is_last = false);
  void CheckSimpleAndNew();
  void CheckAgreement(bool is_right);
  void CheckClaim(const Claim& claim, int64_t line);
  void Report(Verdict verdict, std::string message, int64_t line, int64_t step = 0);
  void Doubt(std::string message, int64_t line);

  const Model* model_;
  Expect expect_;
  bool is_list_;
  Budget* budget_;
  Naming naming_;
  Fault fault_;
  Fault ambiguity_;
  int64_t line_ = 0;

  // The plan in hand.
  Player player_;
  bool is_open_ = false;
  bool is_broken_ = false;
  bool is_faulty_ = false;
  bool is_retold_ = false;
  bool showed_start_ = false;
  bool named_start_ = false;   // In words, so that it may be shown again.
  bool awaits_state_ = false;  // A move was named, and its result not yet shown.
  bool awaits_move_ = false;   // The reverse.
  bool opens_at_goal_ = false;
  bool closes_at_start_ = false;
  int64_t steps_ = 0;
  int64_t first_line_ = 0;
  int64_t first_goal_step_ = -1;
  uint64_t last_hash_ = 0;
  Fingerprint fingerprint_;
  Vector<uint64_t> hashes_;  // Only for a list,
  Progress reached_;         // and these only for a single plan.
  State before_;
  State aim_;  // A goal, stated before any step.
  Claims plan_claims_;

  // The whole answer.
  Claims answer_claims_;
  HashMap<Fingerprint, int64_t> lines_of_plans_;
  Fingerprint last_fingerprint_;
  Tally tally_;
  PlanTotals dearest_;
  Progress progress_;
  int64_t least_length_ = kUnbounded;
  uint64_t plans_ = 0;
  uint64_t legal_steps_ = 0;
  uint64_t claiming_steps_ = 0;
  bool first_is_right_ = false;
  bool says_impossible_ = false;
};

}  // namespace decant
