#include "verify/replay.h"

#include <algorithm>
#include <tuple>

#include "fmt/format.h"
#include "fmt/ranges.h"
#include "text/text.h"

namespace decant {
namespace {

constexpr int kNoSuchJug = -2;

}  // namespace

Replay::Replay(const Model& model, Expect expect, Budget& budget)
    : model_(&model),
      is_list_(IsList(expect)),
      budget_(&budget),
      player_(model),
      lines_of_plans_(&budget) {}

void Replay::Add(const AnswerLine& line) {
  says_impossible_ |= line.says_impossible;
  line_ = line.number;
  if (line.begins_plan || StartsAnotherPlan(line)) ClosePlan();
  for (size_t index = 0; index < line.statements.size(); ++index) {
    const Statement& statement = line.statements[index];
    if (statement.begins_plan) ClosePlan();
    if (!statement.is_state) {
      AddMove(line, index);
    } else if (IsLegal()) {
      AddState(line, std::span(line.amounts).subspan(statement.amounts_at, model_->jugs()),
               index == 0);
    }
  }
  for (const Claim& claim : line.claims) {
    const bool is_of_plan = claim.kind == Claim::Kind::kLength || claim.kind == Claim::Kind::kCost;
    (is_of_plan ? plan_claims_ : answer_claims_).emplace_back(claim, line.number);
  }
  if (line.ends_plan && is_list_) ClosePlan();
}

// Lists seldom mark where a solution ends, so that is told from the state of play.
bool Replay::StartsAnotherPlan(const AnswerLine& line) const {
  if (!is_open_ || line.statements.empty() || line.continues || line.restates) return false;
  const bool is_whole = line.statements.size() > 2;
  const bool is_at_start =
      line.statements[0].is_state &&
      std::ranges::equal(std::span(line.amounts).first(model_->jugs()), model_->start);
  if (is_at_start) return is_whole ? player_.length() > 0 : is_list_ && player_.IsAtGoal();
  const bool looks_new =
      line.after_blank || line.statements.size() > 1 || line.label.value_or(2) <= 1;
  const bool shows_result = awaits_state_ && line.statements[0].is_state;
  return is_list_ && player_.IsAtGoal() && !showed_start_ && !shows_result && looks_new;
}

void Replay::AddState(const AnswerLine& line, std::span<const int64_t> state, bool opens_line) {
  const bool is_first = !is_open_;
  const bool is_current = std::ranges::equal(state, player_.state());
  if (line.restates && line.statements.size() == 1 && is_current && plans_ > 0 && is_first) return;
  OpenPlan();
  if (reading_ == AnswerFormat::kAuto) reading_ = AnswerFormat::kStates;
  if (std::exchange(awaits_state_, false)) {
    if (std::ranges::equal(state, player_.state())) return;
    return Report(Verdict::kIllegalStep,
                  fmt::format("\"{}\" gives {}, not {}", FormatMove(player_.last_move()),
                              FormatState(player_.state()), fmt::join(state, ",")),
                  line_, player_.length());
  }
  if (is_first && std::ranges::equal(state, model_->start)) {
    showed_start_ = true;
  } else if (is_first || !is_current ||
             !(line.restates || (opens_line && line.statements.size() > 1))) {
    Step(player_.PlayTo(state));
  }
}

void Replay::AddMove(const AnswerLine& line, size_t index) {
  const StatedMove& move = line.statements[index].move;
  const int from = Resolve(move.from);
  const int to = Resolve(move.to);
  if (!IsLegal()) return;
  OpenPlan();
  if (from == kNoSuchJug || to == kNoSuchJug)
    return Step("the move names a jug that the puzzle does not have");
  // No move is legal twice running, so one that follows its own result only describes it.
  const bool describes = index > 0 && !awaits_state_ && player_.length() > 0 &&
                         index + 1 == line.statements.size() && player_.last_move().from == from &&
                         player_.last_move().to == to && line.statements.size() == 2;
  if (!describes) {
    Step(player_.Play(from, to));
    awaits_state_ = true;
  }
  if (IsLegal() && move.amount && *move.amount != player_.last_move().amount) {
    Report(Verdict::kWrongClaim,
           fmt::format("the move shifts {}, not {}", player_.last_move().amount, *move.amount),
           line_, player_.length());
  }
}

int Replay::Resolve(const JugMention& mention) {
  if (mention.kind == JugMention::Kind::kNone) return kOutside;
  const AnswerFormat naming = mention.kind == JugMention::Kind::kLetter ? AnswerFormat::kLetters
                              : mention.kind == JugMention::Kind::kCapacity
                                  ? AnswerFormat::kCapacities
                                  : numbering_;
  reading_ = naming;
  int64_t jug = mention.value - (naming == AnswerFormat::kFromOne ? 1 : 0);
  if (naming == AnswerFormat::kCapacities) {
    const auto& capacities = model_->capacities;
    const bool is_unique = std::ranges::count(capacities, mention.value) == 1;
    jug = is_unique ? std::ranges::find(capacities, mention.value) - capacities.begin() : -1;
  }
  if (jug >= 0 && jug < model_->jugs()) return static_cast<int>(jug);
  names_real_jugs_ = false;
  return kNoSuchJug;
}

void Replay::Step(const std::optional<std::string>& broken) {
  if (broken) return Report(Verdict::kIllegalStep, *broken, line_, std::ssize(hashes_));
  ++legal_steps_;
  hashes_.push_back(StateHash(player_.state()));
  if (first_goal_step_ < 0 && player_.IsAtGoal()) first_goal_step_ = player_.length();
}

void Replay::OpenPlan() {
  if (is_open_) return;
  player_.Restart();
  is_open_ = true;
  showed_start_ = awaits_state_ = false;
  first_line_ = line_;
  first_goal_step_ = player_.IsAtGoal() ? 0 : -1;
  hashes_.assign(1, StateHash(player_.state()));
}

void Replay::ClosePlan() {
  if (!std::exchange(is_open_, false)) return;
  ++plans_;
  if (!IsLegal()) return;
  if (!player_.IsAtGoal()) {
    Report(Verdict::kGoalMissed,
           fmt::format("the plan ends at {}, which is not a goal", FormatState(player_.state())),
           first_line_);
  }
  for (const auto& [claim, line] : std::exchange(plan_claims_, {})) CheckClaim(claim, line);
  if (plans_ == 1 ||
      std::pair(player_.cost(), player_.length()) > std::pair(dearest_.cost, dearest_.length)) {
    dearest_ = {player_.cost(), player_.length(), first_line_};
  }
  least_length_ = std::min(least_length_, player_.length());
  const Fingerprint fingerprint = FingerprintOf(hashes_);
  tally_.AddSolution(fingerprint.first);
  if (is_list_) CheckSimpleAndNew(fingerprint);
}

void Replay::CheckSimpleAndNew(const Fingerprint& fingerprint) {
  if (first_goal_step_ >= 0 && first_goal_step_ < player_.length()) {
    Report(Verdict::kNotSimple, "the solution goes on past a goal", first_line_,
           first_goal_step_ + 1);
  }
  std::ranges::sort(hashes_);
  if (std::ranges::adjacent_find(hashes_) != hashes_.end()) {
    Report(Verdict::kNotSimple, "the solution repeats a state", first_line_);
  }
  MakeRoom(lines_of_plans_, 1, *budget_);
  if (const auto [earlier, is_new] = lines_of_plans_.try_emplace(fingerprint, first_line_);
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
    case Claim::Kind::kLeastLength:
      return expect("least number of moves shown", least_length_);
    case Claim::Kind::kCost:
      return expect("cost", player_.cost());
    case Claim::Kind::kSolutions:
      return expect("number of solutions shown", plans_);
    case Claim::Kind::kDigest:
      if (claim.value == tally_.digest) return;
      return Report(Verdict::kWrongClaim,
                    "the digest of the solutions shown is " + FormatDigest(tally_.digest), line);
    case Claim::Kind::kNumber:
      if (is_list_ || plans_ != 1) return expect("number of solutions shown", plans_);
      if (claim.value != static_cast<uint64_t>(player_.cost()))
        expect("number of moves", player_.length());
  }
}

void Replay::Finish() {
  ClosePlan();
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
  for (const auto& claims : {plan_claims_, answer_claims_}) {
    for (const auto& [claim, line] : claims) CheckClaim(claim, line);
  }
}

bool Replay::Lists(std::span<const State> solution) const {
  std::vector<uint64_t> hashes;
  hashes.reserve(solution.size());
  for (const State& state : solution) hashes.push_back(StateHash(state));
  return lines_of_plans_.contains(FingerprintOf(hashes));
}

Replay::Fingerprint Replay::FingerprintOf(std::span<const uint64_t> state_hashes) {
  uint64_t sum = 0;
  for (size_t step = 1; step < state_hashes.size(); ++step)
    sum += StepHash(state_hashes[step - 1], state_hashes[step]);
  return {sum, StateHash(state_hashes)};
}

void Replay::Report(Verdict verdict, std::string message, int64_t line, int64_t step) {
  if (verdict < fault_.verdict) fault_ = {verdict, std::move(message), line, step};
}

}  // namespace decant
