// Judges what an answer says under one reading, as far as that needs no search. It does no parsing.
// Of a single plan it holds two states, and of a list a fingerprint of each solution.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "answer/sentence.h"
#include "base/digest.h"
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

// What a reading comes to.
struct Findings {
  bool IsLegal() const { return fault.verdict != Verdict::kIllegalStep; }

  Fault fault;                             // The one whose verdict comes first.
  std::optional<Fault> doubt;              // Why no verdict would be sure.
  std::optional<answer::Statement> least;  // A count that is said to be the puzzle's least.
  bool says_impossible = false;
  Tally tally;  // Of its plans.
  PlanTotals dearest;
  int64_t least_length = kUnbounded;
  uint64_t legal_steps = 0;
  Progress progress;  // Of its first plan.
};

class Replay {
 public:
  Replay(const Model& model, const VerifyOptions& options, Budget& budget);

  void Add(const answer::Sentence& sentence);
  void Finish();

  Naming& naming() { return naming_; }
  const Naming& naming() const { return naming_; }
  const Findings& findings() const { return found_; }
  bool has_moves() const { return last_plan_.named_moves > 0; }
  bool Lists(std::span<const State> solution) const;

 private:
  using Statement = answer::Statement;
  using Kind = Statement::Kind;
  using Time = Statement::Time;
  // Two hashes of a sequence of states. The first is the digest's sum of steps.
  using Fingerprint = std::pair<uint64_t, uint64_t>;

  struct Claim {
    Statement statement;
    int64_t line = 0;
    int64_t steps_before = 0;
    bool was_true = false;  // Of the steps before it, or of the last of them.
    bool is_beside_step = false;
  };

  // One telling of a plan.
  struct Plan {
    bool is_open = false;
    bool is_broken = false;
    bool jumps_to_goal = false;  // Its first step is illegal, and shows a goal.
    bool is_marked = false;      // A heading or the start state shows where it begins.
    bool may_show_start = true;
    bool showed_state = false;
    bool awaits_state = false;  // A move was named, and its result not yet shown.
    bool awaits_move = false;   // The reverse.
    Verdict verdict = Verdict::kAccepted;
    int64_t steps = 0;
    int64_t named_moves = 0;
    int64_t labels = 0;
    int64_t line = 0;
    int64_t first_goal_step = -1;
    Move first_move{};
    uint64_t last_hash = 0;
    Fingerprint fingerprint{};
  };

  bool IsAt(std::span<const int64_t> state) const {
    return std::ranges::equal(state, player_.state());
  }
  State StateBefore() const;  // The last move.
  int JugOf(const answer::JugMention& mention);

  // replay.cc
  void AddMove(const Statement& move);
  void AddTuple(const Statement& statement, const answer::Sentence& sentence);
  void AddState(std::span<const int64_t> state, const Statement& statement);
  bool IsAside(std::span<const int64_t> state, const Statement& statement);
  bool BeginsPlan(std::span<const int64_t> state, const Statement& statement) const;
  bool EndsListedPlan() const;
  void Step(const std::optional<std::string>& broken);
  void OpenPlan();
  void ClosePlan(bool may_be_empty = false);
  bool IsRetelling();
  void CheckSimpleAndNew();

  // claims.cc
  void AddHolding(const Statement& holding);
  void CheckAlias(const Statement& alias);
  void CheckHoldings();
  void DoubtIfPour(int jug, int64_t amount);
  bool Holds(const State& state, int jug, int64_t amount) const;
  void CheckAmount(const Statement& claim);
  void AddClaim(const Statement& claim);
  void CheckPlanClaims();
  void CheckAnswerClaim(const Claim& claim);
  void Report(Verdict verdict, std::string message, int64_t line, int64_t step = 0);
  // Makes the answer unreadable, where careful readers could differ on what it says.
  void Doubt(std::string message, int64_t line);
  void DoubtClaim(const std::string& truth, int64_t line);

  const Model* model_;
  Expect expect_;
  bool is_list_;
  bool has_fixed_format_;
  Budget* budget_;
  Naming naming_;
  Findings found_;

  // The sentence in hand.
  int64_t line_ = 0;
  int steps_in_sentence_ = 0;
  bool is_labelled_ = false;
  bool follows_pause_ = false;  // A blank line or a remark has come since the last step.
  bool follows_heading_ = false;
  int64_t last_label_ = -1;

  Player player_;
  Plan plan_;
  Plan last_plan_;

  State shown_;
  std::vector<std::pair<int, Statement>> holdings_;  // By jug, until they make a whole state.
  Vector<uint64_t> hashes_;                          // Of its states, in a list.
  Vector<Claim> plan_claims_;

  Vector<Claim> answer_claims_;
  HashMap<Fingerprint, int64_t> lines_of_plans_;
  std::optional<State> foretold_end_;
  bool has_other_order_ = false;  // The puzzle was restated with the jugs in another order.
  bool showed_start_ = false;
  int64_t affirming_line_ = 0;
  bool claims_lead_ = false;  // The first plan's length came before it.
};

}  // namespace decant
