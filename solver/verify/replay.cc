#include "verify/replay.h"

#include <algorithm>

#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {

Replay::Replay(const Model& model, const VerifyOptions& options, Budget& budget)
    : model_(&model),
      expect_(options.expect),
      is_list_(IsList(options.expect)),
      has_fixed_format_(options.format != AnswerFormat::kAuto),
      budget_(&budget),
      player_(model, options.allow_idle),
      hashes_(&budget),
      plan_claims_(&budget),
      answer_claims_(&budget),
      lines_of_plans_(&budget) {
  if (options.format != AnswerFormat::kAuto) naming_.numbering = options.format;
}

void Replay::Add(const answer::Sentence& sentence) {
  if (sentence.label || sentence.follows_gap) CheckHoldings();
  line_ = sentence.line;
  steps_in_sentence_ = 0;
  follows_pause_ |= sentence.follows_gap || !sentence.has_step;
  if (sentence.label) {
    if (*sentence.label < last_label_ && plan_.steps > 0) ClosePlan();
    last_label_ = *sentence.label;
    is_labelled_ = true;
  }
  for (const Statement& statement : sentence.statements) {
    if (statement.kind != Kind::kHolding && statement.kind != Kind::kAlias) CheckHoldings();
    // clang-format off
    switch (statement.kind) {
      case Kind::kState: AddTuple(statement, sentence); break;
      case Kind::kMove: AddMove(statement); break;
      case Kind::kHolding: AddHolding(statement); break;
      case Kind::kAlias: CheckAlias(statement); break;
      case Kind::kOtherOrder: has_other_order_ = true; break;
      case Kind::kHeading: ClosePlan(); follows_heading_ = true; break;
      case Kind::kDenial: case Kind::kBareDenial: found_.says_impossible = true; break;
      case Kind::kAffirmation: affirming_line_ = line_; break;
      case Kind::kMoved: case Kind::kSomewhere: CheckAmount(statement); break;
      default: AddClaim(statement);
    }
    // clang-format on
  }
}

// Only moves decide which reading is reported.
int Replay::JugOf(const answer::JugMention& mention) {
  const Move& last = player_.last_move();
  if (mention.kind == answer::JugMention::Kind::kSource)
    return last.from == kOutside ? last.to : last.from;
  if (mention.kind == answer::JugMention::Kind::kTarget) return last.to;
  const AnswerFormat reading = naming_.reading;
  const int jug = naming_.JugOf(mention, *model_);
  naming_.reading = reading;
  return jug;
}

void Replay::AddMove(const Statement& move) {
  const bool knew_names = naming_.has_named_a_jug;
  const int from = naming_.JugOf(move.jug, *model_);
  const int to = naming_.JugOf(move.other, *model_);
  const auto is_this = [&](const Move& other) { return other.from == from && other.to == to; };
  if (!plan_.is_broken && plan_.steps > 0) {
    // No move shifts water twice running, so one that follows its own result only describes it.
    if (is_this(player_.last_move()) && std::exchange(plan_.awaits_move, false)) {
      ++plan_.named_moves;
      return;
    }
    if (EndsListedPlan()) {
      ClosePlan();
    } else if (is_this(player_.last_move()) && move.time != Time::kNext) {
      if (move.time == Time::kNow) Doubt("this may be the move again, or only describe it", line_);
      return;
    } else if (!is_labelled_ && is_this(plan_.first_move) && player_.IsAtGoal()) {
      Doubt("the plan may go on past the goal, or be told again from here", line_);
    }
  }
  OpenPlan();
  if (plan_.steps == 0) plan_.first_move = {from, to};
  if (plan_.is_broken) return Step(std::nullopt);
  const bool is_real = from != Naming::kNoSuchJug && to != Naming::kNoSuchJug;
  // A name just past the last jug is a mistake. Any other, such as 0 or T, may be the tap.
  const answer::JugMention& name = from == Naming::kNoSuchJug ? move.jug : move.other;
  const bool is_by_size = naming_.reading == AnswerFormat::kCapacities;
  // In "pour 2 into 2", the first number may be an amount.
  const bool is_numeric = move.jug.kind >= answer::JugMention::Kind::kNumber;
  if (is_real ? from == to && is_numeric
              : !knew_names || is_by_size || name.value < model_->jugs() ||
                    name.value > model_->jugs() + 1)
    Doubt("it is not clear which jugs the names mean", line_);
  Step(is_real ? player_.Play(from, to) : "the move names a jug that the puzzle does not have");
  ++plan_.named_moves;
  plan_.awaits_state = true;
  plan_.awaits_move = false;
}

// In a list, a goal ends a plan whose steps are not numbered, unless the sentence goes on.
bool Replay::EndsListedPlan() const {
  return is_list_ && steps_in_sentence_ == 0 && plan_.labels <= 1 && player_.IsAtGoal();
}

void Replay::AddTuple(const Statement& statement, const answer::Sentence& sentence) {
  const auto amounts = std::span(sentence.amounts).subspan(statement.value, model_->jugs());
  if (sentence.order.empty() && !naming_.is_mirrored) return AddState(amounts, statement);
  shown_.assign(amounts.rbegin(), amounts.rend());
  if (sentence.order.empty()) return AddState(shown_, statement);
  for (size_t index = 0; index < amounts.size(); ++index) {
    Statement holding = statement;
    holding.jug = sentence.order[index];
    holding.value = amounts[index];
    AddHolding(holding);
  }
}

// Whether the state is no step, since it only restates the puzzle or what has happened.
bool Replay::IsAside(std::span<const int64_t> state, const Statement& statement) {
  const bool is_start = std::ranges::equal(state, model_->start);
  const Time time = statement.time;
  if (time >= Time::kSame) {
    const bool is_true =
        IsAt(state) || (time == Time::kEarlier && std::ranges::equal(state, StateBefore()));
    if (!is_true && !plan_.is_broken)
      Doubt("the state here is " + FormatState(player_.state()), line_);
    return true;
  }
  if (time == Time::kStart) {
    if (!is_start) {
      OpenPlan();
      Report(Verdict::kIllegalStep, "the puzzle starts at " + FormatState(model_->start), line_);
      Doubt("this is not the puzzle's start, which is " + FormatState(model_->start), line_);
    }
    if (!is_start || found_.legal_steps == 0) return !is_start;
    ClosePlan();
    follows_heading_ = true;
    return true;
  }
  // The capacities, unless they are the next state.
  if (!is_start && !IsAt(state) && model_->jugs() > 1 &&
      std::ranges::equal(state, model_->capacities)) {
    if (found_.legal_steps == 0 && Player(player_).PlayTo(state)) return true;
    if (steps_in_sentence_ == 0 && plan_.steps > 0 && !is_labelled_ && !statement.follows_arrow &&
        player_.IsAtGoal())
      Doubt("this may be a state, or the capacities", line_);
  }
  if (time == Time::kEnd && found_.legal_steps == 0 && !is_start && !plan_.is_broken) {
    foretold_end_.emplace(state.begin(), state.end());
    return true;
  }
  return !plan_.is_open && found_.legal_steps > 0 && !is_start && IsAt(state);
}

// Whether a state that follows some steps is the first of another plan.
bool Replay::BeginsPlan(std::span<const int64_t> state, const Statement& statement) const {
  const bool is_result = plan_.awaits_state && plan_.showed_state;
  const auto cannot_follow = [&] { return plan_.is_broken || Player(player_).PlayTo(state); };
  const bool begins_chain = is_list_ && statement.time == Time::kNow;
  if (!std::ranges::equal(state, model_->start))
    return !is_result && EndsListedPlan() && (!showed_start_ || begins_chain || cannot_follow());
  if (steps_in_sentence_ > 0) return !is_result && !plan_.is_broken && player_.IsAtGoal();
  return (player_.IsAtGoal() && (is_list_ || !is_labelled_)) || plan_.awaits_state ||
         begins_chain || (is_list_ && follows_pause_) || cannot_follow();
}

void Replay::AddState(std::span<const int64_t> state, const Statement& statement) {
  if (naming_.reading == AnswerFormat::kAuto) naming_.reading = AnswerFormat::kStates;
  if (IsAside(state, statement)) return;
  if (plan_.steps > 0 && !statement.follows_arrow && !IsAt(state) && BeginsPlan(state, statement))
    ClosePlan();
  OpenPlan();
  if (plan_.is_broken) return Step(std::nullopt);
  const bool showed_state = std::exchange(plan_.showed_state, true);
  if (IsAt(state) && plan_.steps == 0 && (plan_.may_show_start || statement.time != Time::kNext)) {
    plan_.is_marked = showed_start_ = true;
    plan_.may_show_start = statement.time == Time::kStart;
    follows_pause_ = is_labelled_ = false;
    ++steps_in_sentence_;
  } else if (IsAt(state) && (plan_.named_moves > 0 || statement.time != Time::kNext)) {
    plan_.awaits_state = false;
  } else if (plan_.awaits_state) {
    const bool may_be_next =
        steps_in_sentence_ == 0 && !showed_state && !Player(player_).PlayTo(state);
    if (may_be_next || std::ranges::equal(state, StateBefore()) ||
        player_.last_move().amount == 0 ||
        (!showed_state && plan_.steps > 1 && !Player(*model_).PlayTo(state)) ||
        (plan_.steps == 1 && std::ranges::is_permutation(state, player_.state())))
      Doubt("it is not clear which moment, or which order of the jugs, the state is of", line_);
    for (int jug = 0; jug < model_->jugs(); ++jug) DoubtIfPour(jug, state[jug]);
    if (found_.tally.count == 0) found_.progress = {found_.progress.moves - 1, StateBefore()};
    Report(Verdict::kIllegalStep,
           fmt::format("\"{}\" gives {}, not {}", FormatMove(player_.last_move()),
                       FormatState(player_.state()), fmt::join(state, ",")),
           line_, plan_.steps);
  } else {
    // Programs often show the start or the end twice.
    const bool is_echo = IsAt(state) && (plan_.steps == 0 || player_.IsAtGoal());
    Step(player_.PlayTo(state));
    plan_.awaits_move = true;
    if (!plan_.is_broken) return;
    plan_.jumps_to_goal = plan_.steps == 1 && MeetsGoal(*model_, state);
    if (is_echo) Doubt("this may only repeat the start or the goal", line_);
    if (plan_.steps == 1 && !showed_state)
      Doubt("the states do not begin at the start, or one move from it", line_);
  }
}

void Replay::Step(const std::optional<std::string>& broken) {
  ++steps_in_sentence_;
  plan_.labels += std::exchange(is_labelled_, false) ? 1 : 0;
  follows_pause_ = false;
  if (plan_.jumps_to_goal) Doubt("the start and the goal may only sum up what follows", plan_.line);
  if (plan_.is_broken) return;
  ++plan_.steps;
  if (broken) return Report(Verdict::kIllegalStep, *broken, line_, plan_.steps);
  ++found_.legal_steps;

  const uint64_t hash = StateHash(player_.state());
  Fingerprint& fingerprint = plan_.fingerprint;
  fingerprint = {fingerprint.first + StepHash(std::exchange(plan_.last_hash, hash), hash),
                 Mix(fingerprint.second + hash)};
  if (is_list_) {
    hashes_.push_back(hash);
    if (plan_.first_goal_step < 0 && player_.IsAtGoal()) plan_.first_goal_step = plan_.steps;
  } else if (found_.tally.count == 0) {
    found_.progress.moves = plan_.steps;
    found_.progress.state = player_.state();
  }
}

State Replay::StateBefore() const {
  State before = player_.state();
  const Move& move = player_.last_move();
  if (move.from != kOutside) before[move.from] += move.amount;
  if (move.to != kOutside) before[move.to] -= move.amount;
  return before;
}

void Replay::OpenPlan() {
  if (plan_.is_open) return;
  player_.Restart();
  plan_ = {.is_open = true,
           .is_marked = std::exchange(follows_heading_, false),
           .line = line_,
           .first_goal_step = player_.IsAtGoal() ? 0 : -1,
           .last_hash = StateHash(model_->start)};
  if (is_list_) hashes_.assign(1, plan_.last_hash);
  if (!is_list_ && found_.tally.count == 0) found_.progress = {0, model_->start};
}

void Replay::ClosePlan(bool may_be_empty) {
  if (!plan_.is_open) return;
  // The start, shown once before a heading, is no plan.
  if (plan_.steps == 0 && !plan_.is_broken && !may_be_empty) {
    if (found_.tally.count > 0 && !plan_.may_show_start)
      Doubt("a plan begins here, but has no step", plan_.line);
    plan_ = {};
    return;
  }
  if (!plan_.is_broken) {
    if (!player_.IsAtGoal()) {
      Report(Verdict::kGoalMissed,
             fmt::format("the plan ends at {}, which is not a goal", FormatState(player_.state())),
             plan_.line);
    }
    if (plan_.named_moves > 0 && plan_.named_moves < plan_.steps)
      Doubt("some steps are told by a move, and some only by a state", plan_.line);
    if (foretold_end_ && !IsAt(*foretold_end_))
      Doubt("the plan does not end where it was said to", plan_.line);
    CheckPlanClaims();
  }
  plan_claims_.clear();
  if (is_list_ && !plan_.is_marked && plan_.verdict != Verdict::kAccepted)
    Doubt("it is not clear where this plan begins and ends", plan_.line);
  if (!IsRetelling()) {
    const PlanTotals& dearest = found_.dearest;
    if (found_.tally.count == 0 ||
        std::pair(player_.cost(), player_.length()) > std::pair(dearest.cost, dearest.length))
      found_.dearest = {player_.cost(), player_.length(), plan_.line};
    found_.least_length = std::min(found_.least_length, player_.length());
    found_.tally.AddSolution(plan_.fingerprint.first);
    if (is_list_ && !plan_.is_broken) CheckSimpleAndNew();
    last_plan_ = plan_;
  }
  plan_ = {};
}

// A plan may be told twice, such as by its states and then by its moves. Where one plan was asked
// for, different ones are judged only if it does not matter which is meant.
bool Replay::IsRetelling() {
  if (found_.tally.count == 0) return false;
  const bool is_other_form = (plan_.named_moves > 0) != (last_plan_.named_moves > 0);
  if (is_list_ && !is_other_form) return false;
  const bool is_same =
      plan_.fingerprint == last_plan_.fingerprint && plan_.verdict == last_plan_.verdict;
  const bool is_as_good = plan_.is_marked && plan_.verdict == Verdict::kAccepted &&
                          last_plan_.verdict == Verdict::kAccepted &&
                          (expect_ == Expect::kAny || player_.cost() == found_.dearest.cost);
  if (is_other_form ? !is_same : !is_as_good)
    Doubt("a second plan begins here, and it is not clear which is the answer", plan_.line);
  return is_same;
}

void Replay::CheckSimpleAndNew() {
  if (plan_.first_goal_step >= 0 && plan_.first_goal_step < player_.length()) {
    Report(Verdict::kNotSimple, "the solution goes on past a goal", plan_.line,
           plan_.first_goal_step + 1);
    if (!showed_start_ && plan_.labels <= 1) Doubt("this may be two solutions", plan_.line);
  }
  std::ranges::sort(hashes_);
  if (std::ranges::adjacent_find(hashes_) != hashes_.end())
    Report(Verdict::kNotSimple, "the solution repeats a state", plan_.line);
  MakeRoom(lines_of_plans_, 1, *budget_);
  const auto [earlier, is_new] = lines_of_plans_.try_emplace(plan_.fingerprint, plan_.line);
  if (!is_new)
    Report(Verdict::kDuplicate,
           fmt::format("the solution is the same as that on line {}", earlier->second), plan_.line);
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

}  // namespace decant
