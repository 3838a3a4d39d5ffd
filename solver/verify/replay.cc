#include "verify/replay.h"

#include <algorithm>

#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {

Replay::Replay(const Model& model, const VerifyOptions& options, bool is_mirrored, Budget& budget)
    : model_(&model),
      expect_(options.expect),
      is_list_(IsList(options.expect)),
      budget_(&budget),
      naming_(model,
              options.format == AnswerFormat::kAuto ? AnswerFormat::kFromOne : options.format,
              is_mirrored),
      player_(model, options.allow_idle),
      hashes_(&budget),
      plan_claims_(&budget),
      answer_claims_(&budget),
      lines_of_plans_(&budget) {}

void Replay::Add(const AnswerLine& line) {
  says_impossible_ |= line.says_impossible;
  line_ = line.number;
  if (line.begins_plan || StartsAnotherPlan(line)) ClosePlan();
  is_retold_ |= line.retells && plans_ > 0;

  const bool was_done =
      line.is_prose && !line.label && is_open_ && !is_broken_ && steps_ > 0 && player_.IsAtGoal();
  const std::vector<Statement>& statements = line.statements;
  for (size_t index = 0; index < statements.size(); ++index) {
    const Statement& statement = statements[index];
    if (statement.begins_plan) ClosePlan();
    if (statement.is_move()) {
      AddMove(statement.move);
    } else if (!statement.is_state()) {
      AddHolding(line.names[statement.names_at], line.amounts[statement.amounts_at]);
    } else {
      const auto state = naming_.StateOf(line, statement);
      // A state before a move is where the move starts, or else where it leads.
      const bool is_result = statements.size() == 2 && index == 0 && statements[1].is_move() &&
                             !awaits_state_ &&
                             !std::ranges::equal(state, is_open_ ? player_.state() : model_->start);
      if (is_result) AddMove(statements[++index].move);
      if (statement.may_be_aim && is_open_ && steps_ == 0 && !state.empty() &&
          MeetsGoal(*model_, state) && !player_.IsAtGoal()) {
        aim_.assign(state.begin(), state.end());
        continue;
      }
      AddState(state,
               statement.restates || (index == 0 && statements.size() > 1 && !line.continues));
    }
  }
  if (was_done && is_broken_) Doubt("the words after the goal may only tell the plan again", line_);
  AddClaims(line);
  if (line.ends_plan && is_list_) ClosePlan();
}

void Replay::AddClaims(const AnswerLine& line) {
  const std::vector<Statement>& statements = line.statements;
  const bool is_one_step = !statements.empty() && statements.size() <= 3;
  claiming_steps_ += is_one_step && !line.claims.empty() ? 1 : 0;
  for (const Claim& claim : line.claims) {
    if (is_one_step && IsRunningTotal(claim)) continue;
    if (claim.kind == Claim::Kind::kSize && !is_open_ && !plan_claims_.empty() &&
        plan_claims_.back().first.kind == claim.kind)
      Doubt("it is not clear what the number counts", line_);
    const bool is_of_plan = claim.kind == Claim::Kind::kLength ||
                            claim.kind == Claim::Kind::kSize || claim.kind == Claim::Kind::kCost;
    (is_of_plan ? plan_claims_ : answer_claims_).emplace_back(claim, line.number);
  }
}

// Beside a step, a number may be that step's own, or the sum so far.
bool Replay::IsRunningTotal(const Claim& claim) {
  const auto value = static_cast<int64_t>(claim.value);
  const bool is_cost = claim.kind == Claim::Kind::kCost;
  if (is_broken_ || claim.kind > Claim::Kind::kCost) return false;
  if (claim.kind != Claim::Kind::kLeastLength &&
      (is_cost ? value == player_.cost() || value == player_.last_cost()
               : value == player_.length()))
    return true;
  if (claiming_steps_ > 1 && !is_list_) Doubt("it is not clear what the number counts", line_);
  return false;
}

// Answers seldom mark where a plan ends, so that is told from the state of play.
bool Replay::StartsAnotherPlan(const AnswerLine& line) {
  if (!is_open_ || line.statements.empty() || line.continues) return false;
  const Statement& first = line.statements[0];
  if (first.kind == Statement::Kind::kHolding) return false;
  const bool shows_result = awaits_state_ && first.is_state();
  if (first.is_state() && std::ranges::equal(naming_.StateOf(line, first), model_->start)) {
    const bool is_whole = std::ranges::count_if(line.statements, &Statement::is_state) > 2;
    if (is_whole) return steps_ > 0;
    if (is_list_ || is_broken_) return is_list_ && player_.IsAtGoal();
    return player_.IsAtGoal() && !IsAt(model_->start) &&
           (line.after_blank || Player(player_).PlayTo(model_->start));
  }
  const bool looks_new =
      line.after_blank || line.statements.size() > 1 || line.label.value_or(2) <= 1;
  if (!is_list_) return line.label == 1 && steps_ > 1 && player_.IsAtGoal() && !shows_result;
  return !first.restates && player_.IsAtGoal() && !showed_start_ && !shows_result && looks_new;
}

void Replay::AddState(std::span<const int64_t> state, bool may_restate) {
  const bool is_first = !is_open_;
  if (may_restate && is_first && plans_ > 0 && IsAt(state)) return;
  OpenPlan();
  if (state.empty())
    return Report(Verdict::kIllegalStep, "the state names a jug that the puzzle does not have",
                  line_);
  if (!is_list_) {
    opens_at_goal_ |= is_first && MeetsGoal(*model_, state);
    closes_at_start_ = std::ranges::equal(state, model_->start);
  }
  if (is_broken_) return;
  if (std::exchange(awaits_state_, false)) {
    if (IsAt(state)) return;
    reached_ = {reached_.moves - 1, before_};
    return Report(Verdict::kIllegalStep,
                  fmt::format("\"{}\" gives {}, not {}", FormatMove(player_.last_move()),
                              FormatState(player_.state()), fmt::join(state, ",")),
                  line_, steps_);
  }
  if ((is_first || (std::exchange(named_start_, false) && steps_ == 0)) && IsAt(state)) {
    showed_start_ = true;
    named_start_ = may_restate;
  } else if (!may_restate || !IsAt(state)) {
    Step(player_.PlayTo(state));
    awaits_move_ = true;
  }
}

void Replay::AddMove(const StatedMove& move) {
  const int from = naming_.JugOf(move.from, move.to);
  const int to = naming_.JugOf(move.to, move.from);
  OpenPlan();
  if (is_broken_) return;
  if (from == Naming::kNoSuchJug || to == Naming::kNoSuchJug)
    return Step("the move names a jug that the puzzle does not have");
  // No move shifts water twice running, so one that follows its own result only describes it.
  const Move& last = player_.last_move();
  const bool describes = (std::exchange(awaits_move_, false) || move.may_restate) && steps_ > 0 &&
                         last.from == from && last.to == to;
  if (!describes) {
    Step(player_.Play(from, to));
    awaits_state_ = true;
  }
  // A jug is filled "with" what it then holds.
  if (!is_broken_ && move.amount && *move.amount != last.amount &&
      (!move.may_be_cost || *move.amount != player_.last_cost()) &&
      (from != kOutside || *move.amount != player_.state()[to])) {
    Report(Verdict::kWrongClaim,
           fmt::format("the move shifts {}, not {}", last.amount, *move.amount), line_, steps_);
  }
}

void Replay::AddHolding(const JugMention& jug, int64_t amount) {
  const int named = Naming(naming_).JugOf(jug);
  if (is_broken_ || (named >= 0 && player_.state()[named] == amount)) return;
  const bool is_certain =
      named >= 0 && !awaits_move_ && !before_.empty() && before_[named] != amount;
  if (!is_certain)
    return Doubt("an amount is given for only some jugs, and it is not clear for when", line_);
  Report(Verdict::kWrongClaim,
         fmt::format("{} holds {}, not {}", JugName(named), player_.state()[named], amount), line_,
         steps_);
}

void Replay::Step(const std::optional<std::string>& broken) {
  ++steps_;
  if (broken) return Report(Verdict::kIllegalStep, *broken, line_, steps_);
  ++legal_steps_;
  const uint64_t hash = StateHash(player_.state());
  fingerprint_ = {fingerprint_.first + StepHash(last_hash_, hash), Mix(fingerprint_.second + hash)};
  last_hash_ = hash;
  if (is_list_) {
    hashes_.push_back(hash);
    if (first_goal_step_ < 0 && player_.IsAtGoal()) first_goal_step_ = steps_;
  } else {
    before_.swap(reached_.state);
    reached_.state = player_.state();
    ++reached_.moves;
  }
}

void Replay::OpenPlan() {
  if (is_open_) return;
  player_.Restart();
  is_open_ = true;
  is_broken_ = is_faulty_ = showed_start_ = awaits_state_ = awaits_move_ = opens_at_goal_ = false;
  steps_ = 0;
  first_line_ = line_;
  first_goal_step_ = player_.IsAtGoal() ? 0 : -1;
  last_hash_ = StateHash(player_.state());
  fingerprint_ = {};
  hashes_.assign(1, last_hash_);
  if (!is_list_) reached_ = {0, model_->start};
}

void Replay::ClosePlan(bool is_last) {
  if (!std::exchange(is_open_, false)) return;
  if (const State aim = std::exchange(aim_, {}); is_last && steps_ == 0 && !aim.empty()) {
    Step(player_.PlayTo(aim));
    if (is_broken_) Doubt("the answer gives only the start and the goal", first_line_);
  }
  // The start, shown once before a heading, is no plan.
  if (steps_ == 0 && !is_broken_ && !player_.IsAtGoal() && (!is_last || plans_ > 0)) return;
  if (is_broken_ && steps_ == 1 && opens_at_goal_ && closes_at_start_)
    Doubt("the states seem to run backwards, from the goal to the start", first_line_);
  if (!is_broken_ && !player_.IsAtGoal()) {
    Report(Verdict::kGoalMissed,
           fmt::format("the plan ends at {}, which is not a goal", FormatState(player_.state())),
           first_line_);
  }
  const bool is_right = !is_faulty_;
  if (std::exchange(is_retold_, false)) {
    if (!is_broken_ && fingerprint_ != last_fingerprint_)
      Report(Verdict::kIllegalStep, "the states and the moves are not the same plan", first_line_);
    return;
  }
  last_fingerprint_ = fingerprint_;
  if (++plans_ == 1) progress_ = reached_;
  if (!is_list_) CheckAgreement(is_right);
  if (is_broken_) return plan_claims_.clear();
  for (const auto& [claim, line] : plan_claims_) CheckClaim(claim, line);
  plan_claims_.clear();
  if (plans_ == 1 ||
      std::pair(player_.cost(), player_.length()) > std::pair(dearest_.cost, dearest_.length)) {
    dearest_ = {player_.cost(), player_.length(), first_line_};
  }
  least_length_ = std::min(least_length_, player_.length());
  tally_.AddSolution(fingerprint_.first);
  if (is_list_) CheckSimpleAndNew();
}

// Where one plan was asked for, several are judged only if it does not matter which is meant.
void Replay::CheckAgreement(bool is_right) {
  if (plans_ == 1) {
    first_is_right_ = is_right;
  } else if (is_right != first_is_right_ ||
             (is_right && expect_ == Expect::kOptimal && player_.cost() != dearest_.cost)) {
    Doubt("a second plan begins, and the two would be judged differently", first_line_);
  }
}

void Replay::CheckSimpleAndNew() {
  if (first_goal_step_ >= 0 && first_goal_step_ < player_.length()) {
    Report(Verdict::kNotSimple, "the solution goes on past a goal", first_line_,
           first_goal_step_ + 1);
  }
  std::ranges::sort(hashes_);
  if (std::ranges::adjacent_find(hashes_) != hashes_.end())
    Report(Verdict::kNotSimple, "the solution repeats a state", first_line_);
  MakeRoom(lines_of_plans_, 1, *budget_);
  if (const auto [earlier, is_new] = lines_of_plans_.try_emplace(fingerprint_, first_line_);
      !is_new) {
    Report(Verdict::kDuplicate,
           fmt::format("the solution is the same as that on line {}", earlier->second),
           first_line_);
  }
}

void Replay::CheckClaim(const Claim& claim, int64_t line) {
  const auto expect = [&](std::string_view what, uint64_t truth) {
    if (claim.value == truth) return;
    Report(Verdict::kWrongClaim, fmt::format("the {} is {}, not {}", what, truth, claim.value),
           line);
  };
  switch (claim.kind) {
    case Claim::Kind::kLength:
      return expect("number of moves", player_.length());
    case Claim::Kind::kSize:
      if (!showed_start_ || claim.value != static_cast<uint64_t>(player_.length()) + 1)
        expect("number of moves", player_.length());
      return;
    case Claim::Kind::kLeastLength:
      return expect("least number of moves shown", least_length_);
    case Claim::Kind::kCost:
      return expect("cost", player_.cost());
    case Claim::Kind::kSolutions:
      if (!is_list_ && plans_ > 0 && claim.value > plans_)
        return Doubt("the answer counts solutions that it does not show", line);
      return expect("number of solutions shown", plans_);
    case Claim::Kind::kDigest:
      if (claim.value == tally_.digest) return;
      return Report(Verdict::kWrongClaim,
                    "the digest of the solutions shown is " + FormatDigest(tally_.digest), line);
    case Claim::Kind::kNumber:
      if (is_list_ || plans_ != 1) return expect("number of solutions shown", plans_);
      if (claim.value == static_cast<uint64_t>(player_.cost())) return;
      if (claim.value != static_cast<uint64_t>(player_.length()) && line > first_line_ &&
          NamesAmount(*model_, static_cast<int64_t>(claim.value)))
        Doubt("the number may be a count of moves, or the goal", line);
      expect("number of moves", player_.length());
  }
}

void Replay::Finish() {
  ClosePlan(/*is_last=*/true);
  if (says_impossible_ && plans_ > 0)
    throw Unreadable(0, "the answer says there is no solution, and gives one");
  if (plans_ == 0) {
    says_impossible_ |= std::ranges::any_of(answer_claims_, [&](const auto& stated) {
      const auto [kind, value] = stated.first;
      return value == 0 &&
             (kind == Claim::Kind::kSolutions || (is_list_ && kind == Claim::Kind::kNumber));
    });
  }
  if (plans_ == 0 && !says_impossible_) {
    // An empty answer is the plan of no moves, or the list of no solutions.
    const bool has_claims = !answer_claims_.empty() || !plan_claims_.empty();
    if (player_.IsAtGoal()) {
      OpenPlan();
      ClosePlan();
    } else if (!is_list_ || has_claims) {
      throw Unreadable(0, "the answer has no states or moves");
    }
  }
  if (!IsLegal()) return;
  for (const Claims* claims : {&plan_claims_, &answer_claims_}) {
    for (const auto& [claim, line] : *claims) CheckClaim(claim, line);
  }
}

bool Replay::Lists(std::span<const State> solution) const {
  Fingerprint fingerprint;
  uint64_t before = StateHash(solution[0]);
  for (const State& state : solution.subspan(1)) {
    const uint64_t hash = StateHash(state);
    fingerprint = {fingerprint.first + StepHash(std::exchange(before, hash), hash),
                   Mix(fingerprint.second + hash)};
  }
  return lines_of_plans_.contains(fingerprint);
}

void Replay::Report(Verdict verdict, std::string message, int64_t line, int64_t step) {
  is_broken_ |= verdict == Verdict::kIllegalStep;
  is_faulty_ |= verdict <= Verdict::kGoalMissed;
  if (verdict < fault_.verdict) fault_ = {verdict, std::move(message), line, step};
}

void Replay::Doubt(std::string message, int64_t line) {
  if (ambiguity_.verdict == Verdict::kAccepted)
    ambiguity_ = {Verdict::kUnreadable, std::move(message), line};
}

}  // namespace decant
