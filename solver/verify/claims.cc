// The part of Replay that checks what an answer says about its plans.
#include <algorithm>

#include "base/text.h"
#include "fmt/format.h"
#include "verify/replay.h"

namespace decant {

using Mention = answer::JugMention::Kind;

// Amounts for all the jugs, one after another, are a state.
void Replay::AddHolding(const Statement& holding) {
  const int jug = JugOf(holding.jug);
  if (jug < 0) {
    if (!plan_.is_broken) Doubt("it is not clear which jug is meant", line_);
    if (holding.jug.kind != Mention::kNumber) return;
    OpenPlan();
    return Report(Verdict::kIllegalStep, "the puzzle has no such jug", line_);
  }
  if (holding.value == Statement::kFull && (model_->vessels >> jug & 1) != 0)
    Doubt(fmt::format("{} is never full", JugName(jug)), line_);
  const bool is_alone = holding.value == Statement::kGoalAmount || holding.time >= Time::kSame ||
                        holding.jug.kind >= Mention::kSource;
  if (is_alone || std::ranges::count(holdings_, jug, &std::pair<int, Statement>::first) > 0)
    CheckHoldings();
  holdings_.emplace_back(jug, holding);
  if (is_alone) return CheckHoldings();
  if (std::ssize(holdings_) < model_->jugs()) return;
  shown_.resize(holdings_.size());
  for (const auto& [named, said] : holdings_)
    shown_[named] = said.value == Statement::kFull ? model_->capacities[named] : said.value;
  const Statement first = holdings_[0].second;
  holdings_.clear();
  AddState(shown_, first);
}

// Two jugs may have the same size, so a size is compared, and not looked up.
void Replay::CheckAlias(const Statement& alias) {
  const int jug = JugOf(alias.jug);
  if (jug < 0 ||
      (alias.other.kind == Mention::kCapacity ? model_->capacities[jug] != alias.other.value
                                              : !plan_.is_broken && jug != JugOf(alias.other)))
    Doubt("the answer names the jugs otherwise than the puzzle does", line_);
}

bool Replay::Holds(const State& state, int jug, int64_t amount) const {
  if (amount == Statement::kGoalAmount) return NamesAmount(*model_, state[jug]);
  return state[jug] == (amount == Statement::kFull ? model_->capacities[jug] : amount);
}

// People write "fill the small jug" for a pour, and only another jug's amount shows that they do.
void Replay::DoubtIfPour(int jug, int64_t amount) {
  const auto [from, to, moved] = player_.last_move();
  if (naming_.reading == AnswerFormat::kCapacities && (from == kOutside) != (to == kOutside) &&
      jug != from && jug != to &&
      amount == player_.state()[jug] + (to == kOutside ? moved : -moved))
    Doubt("the move before this may be a pour that leaves out a jug", line_);
}

void Replay::CheckHoldings() {
  for (const auto& [jug, holding] : holdings_) {
    if (plan_.is_broken || Holds(player_.state(), jug, holding.value)) continue;
    const bool is_size = holding.value == model_->capacities[jug];
    const bool was_true = Holds(StateBefore(), jug, holding.value);
    if (found_.legal_steps == 0 ? is_size && holding.time != Time::kStart
                                : was_true && holding.time == Time::kEarlier)
      continue;
    DoubtIfPour(jug, holding.value);
    const std::string truth = fmt::format("{} holds {}", JugName(jug), player_.state()[jug]);
    // It may be a size, or about an earlier moment. Among states alone, it may be a step that
    // leaves the other jugs out.
    if (is_size || was_true || holding.time > Time::kNow || holding.jug.kind >= Mention::kSource ||
        (plan_.named_moves == 0 && holding.value > Statement::kGoalAmount))
      DoubtClaim(truth, line_);
    Report(Verdict::kWrongClaim, truth, line_, plan_.steps);
  }
  holdings_.clear();
}

void Replay::CheckAmount(const Statement& claim) {
  if (plan_.is_broken) return;
  const State& state = player_.state();
  const auto [from, to, moved] = player_.last_move();
  const int64_t value = claim.value;
  if (claim.kind == Kind::kSomewhere) {
    // Before the first step, the goal's amount is what is wanted.
    if (std::ranges::count(state, value) == 0 && (value != moved || steps_in_sentence_ == 0) &&
        !(NamesAmount(*model_, value) && (found_.legal_steps == 0 || player_.IsAtGoal())))
      DoubtClaim("the state is " + FormatState(state), line_);
    return;
  }
  // A jug is filled "with" what it then holds, and "pour the 5 litres" may name all that it held.
  if (value == moved || (from == kOutside && to != kOutside && value == state[to])) return;
  const std::string truth = fmt::format("the move shifts {}, not {}", moved, value);
  if (from != kOutside && value == state[from] + moved) return DoubtClaim(truth, line_);
  Report(Verdict::kWrongClaim, truth, line_, plan_.steps);
}

void Replay::AddClaim(const Statement& claim) {
  const int64_t value = claim.value;
  // Beside a step, a count may be the sum so far or that step's own. A bare number is its own.
  const bool is_own = value == player_.last_cost();
  const bool is_true_now =
      claim.kind == Kind::kCost ? is_own || value == player_.cost() : value == player_.length();
  const bool is_beside_step = steps_in_sentence_ == 1;
  if (is_beside_step && claim.kind == Kind::kNumber) {
    if (!plan_.is_broken && !is_own && value != player_.last_move().amount)
      Doubt(fmt::format("it is not clear what {} counts", value), line_);
    return;
  }
  if (is_beside_step && plan_.steps == 0 && value == 0) return;
  Claim noted{claim, line_, plan_.steps, is_true_now, is_beside_step};
  if (claim.is_least) found_.least = claim;
  if (claim.kind >= Kind::kSolutions ||
      (is_list_ && (claim.is_least || claim.kind == Kind::kNumber)))
    return answer_claims_.push_back(noted);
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
  for (const auto& [claim, line, steps_before, was_true, is_beside_step] : plan_claims_) {
    const bool is_within = steps_before > 0 && steps_before < length;
    has_running_claims |= is_within;
    const bool is_cost = claim.kind == Kind::kCost;
    const int64_t truth = is_cost ? player_.cost() : length;
    const bool counts_start = !is_cost && claim.kind != Kind::kMoves && claim.value == length + 1 &&
                              (showed_start_ || last_label_ > length);
    if ((claim.value == truth && !(is_within && is_beside_step)) ||
        (has_running_claims && was_true) ||
        (claim.kind == Kind::kNumber && claim.value == player_.cost()) ||
        (counts_start && claim.kind == Kind::kLength))
      continue;
    // Of two counts that differ, one is about something else, such as a length that was tried.
    const auto differs = [is_cost, value = claim.value](const Claim& other) {
      return (other.statement.kind == Kind::kCost) == is_cost && other.statement.value != value;
    };
    // A user who fixes the format knows the program, so a bare number before its moves is their
    // count.
    const bool says_what_it_counts =
        claim.kind <= Kind::kCost ||
        (claim.kind == Kind::kNumber && has_fixed_format_ && steps_before == 0);
    const std::string message = fmt::format(
        "the {} is {}, not {}", is_cost ? "cost" : "number of moves", truth, claim.value);
    if (says_what_it_counts && !is_list_ && plan_.is_open && !is_beside_step &&
        !has_running_claims && !counts_start && claim.value != last_label_ &&
        std::ranges::none_of(plan_claims_, differs))
      return Report(Verdict::kWrongClaim, message, line);
    if (found_.fault.verdict > Verdict::kWrongClaim) DoubtClaim(message, line);
    return;
  }
}

void Replay::CheckAnswerClaim(const Claim& noted) {
  const Statement& claim = noted.statement;
  if (claim.kind == Kind::kDigest) {
    if (static_cast<uint64_t>(claim.value) != found_.tally.digest)
      Report(Verdict::kWrongClaim,
             "the digest of the solutions shown is " + FormatDigest(found_.tally.digest),
             noted.line);
    return;
  }
  const auto truth =
      claim.is_least ? found_.least_length : static_cast<int64_t>(found_.tally.count);
  if (claim.value == truth || found_.fault.verdict <= Verdict::kWrongClaim) return;
  // One that is given again and again counts the solutions as they are found.
  const auto times = std::ranges::count(answer_claims_, Kind::kSolutions,
                                        [](const Claim& other) { return other.statement.kind; });
  const std::string message = fmt::format(
      "the {} shown is {}, not {}",
      claim.is_least ? "least number of moves" : "number of solutions", truth, claim.value);
  if (!is_list_ || claim.kind != Kind::kSolutions || times > 1)
    return DoubtClaim(message, noted.line);
  Report(Verdict::kWrongClaim, message, noted.line);
}

void Replay::Finish() {
  CheckHoldings();
  if (found_.tally.count == 0 && plan_.steps == 0 && !plan_.is_broken) {
    found_.says_impossible |= std::ranges::any_of(answer_claims_, [&](const Claim& claim) {
      return claim.statement.value == 0 && claim.statement.kind >= Kind::kNumber &&
             claim.statement.kind != Kind::kDigest;
    });
    const bool says_possible = affirming_line_ > 0 || foretold_end_ ||
                               std::ranges::any_of(plan_claims_, [](const Claim& claim) {
                                 return claim.statement.value != 0;
                               });
    // An empty answer is the plan of no moves, or the list of no solutions.
    if (found_.says_impossible) {
      if (says_possible)
        Doubt("the answer says both that there is a solution and that there is none",
              affirming_line_);
    } else if (MeetsGoal(*model_, model_->start)) {
      OpenPlan();
      ClosePlan(/*may_be_empty=*/true);
    } else if (!is_list_ || says_possible || !answer_claims_.empty() || !plan_claims_.empty() ||
               plan_.is_open) {
      Doubt("the answer has no states or moves", 0);
    }
  }
  ClosePlan();
  if (found_.says_impossible && found_.tally.count > 0)
    Doubt("the answer says there is no solution, and gives one", 0);
  // States that are legal, and names by size, do not depend on the order that the writer meant.
  if (has_other_order_ && found_.tally.count > 0 &&
      (last_plan_.showed_state ? found_.fault.verdict != Verdict::kAccepted
                               : naming_.reading != AnswerFormat::kCapacities))
    Doubt("the answer may take the jugs in another order than the puzzle", 0);
  if (!found_.IsLegal()) return;
  if (found_.tally.count > 0) CheckPlanClaims();
  for (const Claim& claim : answer_claims_) CheckAnswerClaim(claim);
}

void Replay::Report(Verdict verdict, std::string message, int64_t line, int64_t step) {
  plan_.is_broken |= verdict == Verdict::kIllegalStep;
  if (verdict <= Verdict::kGoalMissed) plan_.verdict = std::min(plan_.verdict, verdict);
  if (verdict < found_.fault.verdict) found_.fault = {verdict, std::move(message), line, step};
}

void Replay::DoubtClaim(const std::string& truth, int64_t line) {
  Doubt("as decant reads it, " + truth + ", but the claim may be about something else", line);
}

void Replay::Doubt(std::string message, int64_t line) {
  if (!found_.doubt) found_.doubt = {Verdict::kUnreadable, std::move(message), line};
}

}  // namespace decant
