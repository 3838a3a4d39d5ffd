// The part of Replay that checks what an answer says about its plans.
#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "fmt/format.h"
#include "verify/replay.h"

namespace decant {

// Amounts for all the jugs, one after another, are a state.
void Replay::AddHolding(const Statement& holding) {
  const int jug = JugOf(holding.jug);
  if (jug < 0) {
    if (!plan_.is_broken) Doubt("it is not clear which jug is meant", line_);
    if (holding.jug.kind != answer::JugMention::Kind::kNumber) return;
    OpenPlan();
    return Report(Verdict::kIllegalStep, "the puzzle has no such jug", line_);
  }
  if (!holdings_.empty() &&
      (holdings_.back().second.is_loose != holding.is_loose ||
       (holdings_.back().second.time == Time::kEarlier) != (holding.time == Time::kEarlier) ||
       std::ranges::count(holdings_, jug, &std::pair<int, Statement>::first) > 0)) {
    // In "A: 0 -> 3, B: 5 -> 2" the amounts before and after take turns.
    CheckHoldings();
  }
  holdings_.emplace_back(jug, holding);
  if (holding.value == Statement::kGoalAmount || holding.is_loose) return CheckHoldings();
  if (std::ssize(holdings_) < model_->jugs()) return;
  shown_.resize(holdings_.size());
  for (const auto& [named, said] : holdings_)
    shown_[named] = said.value == Statement::kFull ? model_->capacities[named] : said.value;
  const Statement first = holdings_[0].second;
  holdings_.clear();
  AddState(shown_, first);
}

bool Replay::Holds(const State& state, int jug, int64_t amount) const {
  if (amount == Statement::kGoalAmount) return NamesAmount(*model_, state[jug]);
  return state[jug] == (amount == Statement::kFull ? model_->capacities[jug] : amount);
}

void Replay::CheckHoldings() {
  for (const auto& [jug, holding] : holdings_) {
    if (plan_.is_broken || Holds(player_.state(), jug, holding.value)) continue;
    if (found_.legal_steps == 0 && holding.time != Time::kStart &&
        holding.value == model_->capacities[jug])
      continue;
    const bool was_true = Holds(StateBefore(), jug, holding.value);
    if (was_true && holding.time == Time::kEarlier) continue;
    // Among states alone, it may be a step that leaves the other jugs out.
    Statement claim = holding;
    claim.is_loose |= was_true || plan_.named_moves == 0 || holding.time > Time::kNow;
    if (found_.legal_steps == 0 && !holding.is_loose)
      Doubt("an amount is given for only some jugs", line_);
    Contradict(claim, fmt::format("{} holds {}", JugName(jug), player_.state()[jug]), line_,
               plan_.steps);
  }
  holdings_.clear();
}

void Replay::CheckAmount(const Statement& claim) {
  if (plan_.is_broken) return;
  const State& state = player_.state();
  const auto [from, to, moved] = player_.last_move();
  const int64_t value = claim.value;
  if (claim.kind == Kind::kSomewhere || claim.kind == Kind::kInTwoJugs) {
    const auto jugs = std::ranges::count(state, value);
    const bool is_true =
        claim.kind == Kind::kInTwoJugs
            ? jugs > 1
            : jugs > 0 || value == moved || value == std::reduce(state.begin(), state.end());
    if (!is_true) Contradict(claim, "the state is " + FormatState(state), line_);
    return;
  }
  if (claim.kind == Kind::kRoom) {
    for (int jug = 0; jug < model_->jugs(); ++jug) {
      if (value == model_->capacities[jug] - state[jug]) return;
    }
  }
  // A jug is filled "with" what it then holds.
  if (value == moved || (from == kOutside && to != kOutside && value == state[to]) ||
      (claim.kind == Kind::kMovedOrHeld && from != kOutside && value == state[from] + moved))
    return;
  Contradict(claim, fmt::format("the move shifts {}, not {}", moved, value), line_, plan_.steps);
}

void Replay::AddClaim(const Statement& claim) {
  const int64_t value = claim.value;
  const bool is_of_cost = claim.kind == Kind::kCost || claim.kind == Kind::kNumber;
  // Beside a step, a number may be that step's own, or the sum so far.
  const bool is_true_now =
      plan_.steps > 0 &&
      ((is_of_cost && (value == player_.cost() || value == player_.last_cost())) ||
       (claim.kind != Kind::kCost && value == player_.length()) ||
       (claim.kind == Kind::kNumber && value == player_.last_move().amount));
  const bool is_beside_step = steps_in_sentence_ == 1 && claim.kind != Kind::kFewestMoves;
  if (is_beside_step && (is_true_now || plan_.is_broken || (plan_.steps == 0 && value == 0)))
    return;
  Claim noted{claim, line_, plan_.steps, is_true_now};
  noted.statement.is_loose |= is_beside_step;
  if (claim.kind > Kind::kCost) return answer_claims_.push_back(noted);
  claims_lead_ |= found_.legal_steps == 0;
  if (is_list_ && claims_lead_ && plan_.steps > 0 && player_.IsAtGoal()) {
    ClosePlan();
    noted.steps_before = 0;
  }
  plan_claims_.push_back(noted);
}

void Replay::CheckPlanClaims() {
  const int64_t length = player_.length();
  bool has_running_claims = false;
  for (auto [claim, line, steps_before, was_true] : plan_claims_) {
    const bool is_within = steps_before > 0 && steps_before < length;
    has_running_claims |= is_within;
    const bool is_cost = claim.kind == Kind::kCost;
    const int64_t truth = is_cost ? player_.cost() : length;
    const bool counts_start = !is_cost && claim.kind != Kind::kMoves && claim.value == length + 1;
    if (claim.value == truth || (has_running_claims && was_true) ||
        (counts_start && claim.kind == Kind::kLength &&
         (plan_.showed_start || last_plan_.showed_start)))
      continue;
    // Numbered steps may have two moves each, and a search may print each length that it tries.
    claim.is_loose |= (claim.kind == Kind::kSteps && claim.value == last_label_) ||
                      std::ranges::any_of(plan_claims_, [&, kind = claim.kind](const Claim& other) {
                        return other.statement.kind == kind && other.statement.value == truth;
                      });
    claim.is_loose |=
        has_running_claims ||
        (counts_start && (plan_.showed_start || last_plan_.showed_start || last_label_ > length));
    return Contradict(claim,
                      fmt::format("the {} is {}, not {}", is_cost ? "cost" : "number of moves",
                                  truth, claim.value),
                      line);
  }
}

void Replay::CheckAnswerClaim(const Claim& noted) {
  Statement claim = noted.statement;
  const auto plans = static_cast<int64_t>(found_.tally.count);
  const auto expect = [&](std::string_view what, int64_t truth) {
    if (claim.value != truth)
      Contradict(claim, fmt::format("the {} is {}, not {}", what, truth, claim.value), noted.line);
  };
  if (claim.kind == Kind::kDigest) {
    if (static_cast<uint64_t>(claim.value) != found_.tally.digest)
      Contradict(claim, "the digest of the solutions shown is " + FormatDigest(found_.tally.digest),
                 noted.line);
  } else if (claim.kind == Kind::kSolutions || plans == 0 ||
             (is_list_ && claim.kind == Kind::kNumber)) {
    claim.is_loose |= !is_list_ || (claim.kind != Kind::kSolutions && answer_claims_.size() > 1);
    expect("number of solutions shown", plans);
  } else if (claim.kind == Kind::kFewestMoves) {
    found_.fewest = {Verdict::kUnreadable, "the plan is said to be the shortest, but is not",
                     noted.line};
    claim.is_loose |= claim.value == found_.least_length + 1 && last_plan_.showed_start;
    expect("least number of moves shown", found_.least_length);
  } else if (claim.value != found_.dearest.cost) {
    // A lone number may also repeat the input.
    if (answer_claims_.size() > 1 && noted.line < last_plan_.line &&
        (NamesAmount(*model_, claim.value) ||
         std::ranges::count(model_->capacities, claim.value) > 0))
      return;
    claim.is_loose |= answer_claims_.size() > 1 || noted.line > last_plan_.line ||
                      (claim.value == found_.least_length + 1 && last_plan_.showed_start);
    expect("number of moves", found_.least_length);
  }
}

void Replay::Finish() {
  CheckHoldings();
  const bool has_claims = !answer_claims_.empty() || !plan_claims_.empty();
  if (found_.tally.count == 0 && plan_.steps == 0 && !plan_.is_broken) {
    found_.says_impossible |= std::ranges::any_of(answer_claims_, [&](const Claim& claim) {
      const Kind kind = claim.statement.kind;
      return claim.statement.value == 0 &&
             (kind == Kind::kSolutions || (is_list_ && kind == Kind::kNumber));
    });
    // An empty answer is the plan of no moves, or the list of no solutions.
    if (found_.says_impossible) {
      if (affirming_line_ > 0 || !plan_claims_.empty())
        Doubt("the answer says both that there is a solution and that there is none",
              affirming_line_);
    } else if (MeetsGoal(*model_, model_->start)) {
      OpenPlan();
      ClosePlan(/*may_be_empty=*/true);
    } else if (!is_list_ || has_claims || plan_.is_open || affirming_line_ > 0) {
      Doubt("the answer has no states or moves", 0);
    }
  }
  ClosePlan();
  if (found_.says_impossible && found_.tally.count > 0)
    Doubt("the answer says there is no solution, and gives one", 0);
  if (first_capacity_.value_or(model_->capacities[0]) != model_->capacities[0] &&
      naming_.reading != AnswerFormat::kCapacities && found_.tally.count > 0)
    Guess("the answer may take the jugs in another order than the puzzle", 0);
  if (!found_.IsLegal()) return;
  if (found_.tally.count > 0) CheckPlanClaims();
  for (const Claim& claim : answer_claims_) CheckAnswerClaim(claim);
}

void Replay::Contradict(const Statement& claim, std::string message, int64_t line, int64_t step) {
  if (!claim.is_loose) return Report(Verdict::kWrongClaim, std::move(message), line, step);
  message = "it is not clear what this refers to, since " + message;
  // Before the first step, an amount may be part of an outline.
  if (found_.legal_steps == 0 && claim.kind < Kind::kMoves) return Guess(std::move(message), line);
  Doubt(std::move(message), line);
}

void Replay::Report(Verdict verdict, std::string message, int64_t line, int64_t step) {
  plan_.is_broken |= verdict == Verdict::kIllegalStep;
  if (verdict <= Verdict::kGoalMissed) plan_.verdict = std::min(plan_.verdict, verdict);
  if (verdict < found_.fault.verdict) found_.fault = {verdict, std::move(message), line, step};
}

void Replay::Doubt(std::string message, int64_t line) {
  if (!found_.doubt) found_.doubt = {Verdict::kUnreadable, std::move(message), line};
}

void Replay::Guess(std::string message, int64_t line) {
  if (!found_.guess) found_.guess = {Verdict::kUnreadable, std::move(message), line};
}

}  // namespace decant
