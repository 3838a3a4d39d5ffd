#include "verify/replay.h"

#include <algorithm>

#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"

namespace decant {

Replay::Replay(const Model& model, const VerifyOptions& options, bool joins, Budget& budget)
    : model_(&model),
      expect_(options.expect),
      is_list_(answer::IsList(options.expect)),
      joins_(joins),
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
  if (!sentence.guess.empty()) Guess(sentence.guess, line_);
  if (const auto label = sentence.label) {
    if (*label <= 1 && plan_.steps > *label && *label != last_label_) ClosePlan();
    if (*label > 1 && (last_label_ < 0 || *label < last_label_))
      Guess("the steps are not numbered in order", line_);
    last_label_ = *label;
    is_labelled_ = true;
  }
  for (const Statement& statement : sentence.statements) {
    const Kind kind = statement.kind;
    if (kind != Kind::kHolding && kind != Kind::kAlias) CheckHoldings();
    if (kind == Kind::kState) {
      AddTuple(statement, sentence);
    } else if (kind == Kind::kMove) {
      AddMove(statement);
    } else if (kind == Kind::kHolding) {
      AddHolding(statement);
    } else if (kind == Kind::kAlias) {
      if (JugOf(statement.jug) != JugOf(statement.other))
        Doubt("the two names are not of one jug", line_);
    } else if (kind == Kind::kCapacity) {
      first_capacity_ = first_capacity_.value_or(statement.value);
    } else if (kind == Kind::kHeading) {
      follows_heading_ = true;
    } else if (kind == Kind::kRestart || kind == Kind::kRetelling) {
      ClosePlan();
      is_retelling_next_ = kind == Kind::kRetelling;
    } else if (kind == Kind::kDenial) {
      found_.says_impossible = true;
    } else if (kind == Kind::kAffirmation) {
      affirming_line_ = line_;
    } else if (kind < Kind::kMoves) {
      CheckAmount(statement);
    } else {
      AddClaim(statement);
    }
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
  const auto side = [&](const answer::JugMention& one, const answer::JugMention& opposite) {
    if (one.kind != answer::JugMention::Kind::kOther) return naming_.JugOf(one, *model_);
    const int named = naming_.JugOf(opposite, *model_);
    return named < 0 || opposite.kind == one.kind ? Naming::kNoSuchJug : 1 - named;
  };
  const bool knew_names = naming_.has_named_a_jug;
  const int from = side(move.jug, move.other);
  const int to = side(move.other, move.jug);
  const auto is_this = [&](const Move& other) { return other.from == from && other.to == to; };
  if (is_list_ && follows_pause_ && !is_labelled_ && plan_.steps > 0 && player_.IsAtGoal())
    ClosePlan();
  // No move shifts water twice running, so one that follows its own result only describes it.
  if (plan_.is_open && !plan_.is_broken && plan_.steps > 0 && is_this(player_.last_move())) {
    if (std::exchange(plan_.awaits_move, false)) {
      ++plan_.named_moves;
      return;
    }
    if (move.time == Time::kNow) {
      if (move.is_loose) Doubt("this may be the move again, or only describe it", line_);
      return;
    }
  }
  if (plan_.steps > 0 && !(plan_.awaits_move && steps_in_sentence_ > 0)) {
    const bool is_first_again = !is_labelled_ && is_this(plan_.first_move);
    const bool is_done = !is_labelled_ && !plan_.is_broken && player_.IsAtGoal();
    FindBreak((follows_pause_ && (is_done || (plan_.is_broken && is_first_again))) ||
              (is_list_ && is_done && steps_in_sentence_ == 0));
    if (is_done && is_first_again && plan_.is_open)
      Guess("the plan may be told again from here", line_);
  }
  OpenPlan();
  if (plan_.steps == 0) plan_.first_move = {from, to};
  if (move.time == Time::kNow && !move.is_loose && std::exchange(plan_.move_line, line_) != line_)
    Guess("a move without a number, among numbered steps, may only describe them", line_);
  plan_.move_line = line_;
  if (plan_.is_broken) return Step(std::nullopt);
  const bool is_real = from != Naming::kNoSuchJug && to != Naming::kNoSuchJug;
  // A name just past the last jug is a mistake. Any other, such as 0 or T, may be the tap.
  const answer::JugMention& name = from == Naming::kNoSuchJug ? move.jug : move.other;
  if (!is_real && (!knew_names || naming_.reading == AnswerFormat::kCapacities ||
                   name.value < model_->jugs() || name.value > model_->jugs() + 1))
    Doubt("it is not clear which jugs the names mean", line_);
  const Move last = player_.last_move();
  const bool may_be_result =
      steps_in_sentence_ > 0 && plan_.awaits_state &&
      (from == kOutside ? to == last.to : to == kOutside && from == last.from);
  Step(is_real ? player_.Play(from, to) : "the move names a jug that the puzzle does not have");
  // As in "Pour B into A and fill A".
  if (plan_.is_broken && may_be_result)
    Guess("this may be a move, or the result of the last", line_);
  ++plan_.named_moves;
  plan_.awaits_state = true;
  plan_.awaits_move = false;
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
  if (statement.time == Time::kGoal) {
    if (!MeetsGoal(*model_, state) || (plan_.steps > 0 && !plan_.is_broken && !IsAt(state)))
      Doubt("it is not clear whether this is the goal, or the last step", line_);
    return true;
  }
  // The capacities, unless they are the next state.
  if (!is_start && statement.time < Time::kStart && model_->jugs() > 1 &&
      std::ranges::equal(state, model_->capacities) && !IsAt(state)) {
    if (found_.legal_steps == 0 && Player(player_).PlayTo(state)) return true;
    if (steps_in_sentence_ == 0 && plan_.steps > 0 && player_.IsAtGoal())
      Guess("this may be a state, or the capacities", line_);
  }
  if (statement.time == Time::kStart && is_start && found_.legal_steps > 0) {
    ClosePlan();
    return true;
  }
  if (statement.time == Time::kStart && !is_start) {
    OpenPlan();
    Report(Verdict::kIllegalStep, "the puzzle starts at " + FormatState(model_->start), line_);
    Doubt("this is not the puzzle's start", line_);
  } else if (statement.is_loose) {
    if (!IsAt(state) && !is_start && !plan_.is_broken)
      Contradict(statement, "the state is " + FormatState(player_.state()), line_);
  } else if (statement.time == Time::kEnd && found_.legal_steps == 0 && !is_start) {
    foretold_end_.emplace(state.begin(), state.end());
  } else {
    return (statement.time == Time::kEarlier && plan_.awaits_state &&
            std::ranges::equal(state, StateBefore())) ||
           (!plan_.is_open && found_.legal_steps > 0 && !is_start && IsAt(state));
  }
  return true;
}

void Replay::AddState(std::span<const int64_t> state, const Statement& statement) {
  if (naming_.reading == AnswerFormat::kAuto) naming_.reading = AnswerFormat::kStates;
  if (IsAside(state, statement)) return;
  const bool is_start = std::ranges::equal(state, model_->start);
  if (plan_.steps > 0 && !statement.follows_arrow && !IsAt(state)) {
    const bool is_first = steps_in_sentence_ == 0;
    const bool is_done = !plan_.is_broken && player_.IsAtGoal();
    const bool is_set_apart = is_first && (follows_pause_ || statement.time == Time::kNow);
    const bool cannot_follow =
        is_start && is_first &&
        (plan_.is_broken || plan_.awaits_state || Player(player_).PlayTo(state));
    if (is_start &&
        (cannot_follow || (is_list_ ? is_done || is_set_apart : is_done && is_set_apart))) {
      ClosePlan();
    } else if (is_first && statement.time != Time::kEnd &&
               !(plan_.awaits_state && plan_.showed_state)) {
      FindBreak(is_done && !is_labelled_ &&
                (is_start || follows_pause_ || (is_list_ && !plan_.showed_start)));
      if (is_start && is_set_apart && plan_.is_open) Guess("the plan may begin again here", line_);
    }
  }
  OpenPlan();
  if (plan_.is_broken) return Step(std::nullopt);
  const bool showed_state = std::exchange(plan_.showed_state, true);
  if (IsAt(state) && plan_.steps == 0 && (plan_.may_show_start || statement.time != Time::kNext)) {
    plan_.showed_start = true;
    plan_.may_show_start = statement.time == Time::kStart;
    follows_heading_ = follows_pause_ = is_labelled_ = false;
    ++steps_in_sentence_;
  } else if (IsAt(state) && (plan_.named_moves > 0 || statement.time != Time::kNext)) {
    plan_.awaits_state = follows_heading_ = false;
  } else if (plan_.awaits_state) {
    const bool may_be_next =
        steps_in_sentence_ == 0 && !showed_state && !Player(player_).PlayTo(state);
    if (may_be_next || std::ranges::equal(state, StateBefore()) ||
        player_.last_move().amount == 0 ||
        (!showed_state && plan_.steps > 1 && !Player(*model_).PlayTo(state)) ||
        (plan_.steps == 1 && std::ranges::is_permutation(state, player_.state())))
      Doubt("it is not clear which moment, or which order of the jugs, the state is of", line_);
    if (found_.tally.count == 0) found_.progress = {found_.progress.moves - 1, StateBefore()};
    Report(Verdict::kIllegalStep,
           fmt::format("\"{}\" gives {}, not {}", FormatMove(player_.last_move()),
                       FormatState(player_.state()), fmt::join(state, ",")),
           line_, plan_.steps);
  } else {
    // Programs often show the start or the end twice.
    if (IsAt(state) && (plan_.steps == 0 || player_.IsAtGoal()))
      Guess("this may only repeat the start or the goal", line_);
    Step(player_.PlayTo(state));
    plan_.awaits_move = true;
    plan_.jumps_to_goal = plan_.is_broken && plan_.steps == 1 && MeetsGoal(*model_, state);
    if (plan_.is_broken && plan_.steps == 1 && !plan_.showed_start)
      Doubt("the states do not begin at the start, or one move from it", line_);
  }
}

// Answers seldom mark where a plan ends, so both readings of a doubtful place are tried.
void Replay::FindBreak(bool looks_new) {
  if (!looks_new && !follows_heading_) return;
  // Without a heading, a second plan can only be the first one again.
  if (!joins_ && !follows_heading_ && !is_list_) is_retelling_next_ = true;
  if (!joins_) return ClosePlan();
  if (!plan_.is_broken && player_.IsAtGoal())
    Guess("the words after the goal may not be part of the plan", line_);
}

void Replay::Step(const std::optional<std::string>& broken) {
  ++steps_in_sentence_;
  follows_heading_ = follows_pause_ = is_labelled_ = false;
  if (plan_.jumps_to_goal) Guess("the start and the goal may only sum up what follows", plan_.line);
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
           .is_retelling = std::exchange(is_retelling_next_, false) && found_.tally.count > 0,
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
  if (found_.tally.count > 0 && (!is_list_ || plan_.is_retelling)) CompareTellings();
  if (!plan_.is_retelling) {
    const PlanTotals& dearest = found_.dearest;
    if (found_.tally.count == 0 ||
        std::pair(player_.cost(), player_.length()) > std::pair(dearest.cost, dearest.length))
      found_.dearest = {player_.cost(), player_.length(), plan_.line};
    found_.least_length = std::min(found_.least_length, player_.length());
    found_.tally.AddSolution(plan_.fingerprint.first);
    if (is_list_ && !plan_.is_broken) CheckSimpleAndNew();
  }
  last_plan_ = std::exchange(plan_, {});
}

// Where one plan was asked for, several are judged only if it does not matter which is meant.
void Replay::CompareTellings() {
  const bool is_same = plan_.fingerprint == last_plan_.fingerprint;
  const bool must_be_same =
      plan_.is_retelling || (plan_.named_moves > 0) != (last_plan_.named_moves > 0);
  const bool is_as_good = plan_.verdict == Verdict::kAccepted &&
                          (expect_ == Expect::kAny || player_.cost() == found_.dearest.cost);
  if (plan_.verdict != last_plan_.verdict || !(is_same || (is_as_good && !must_be_same)))
    Doubt("a second plan begins here, which is not the same as the first", plan_.line);
}

void Replay::CheckSimpleAndNew() {
  if (plan_.first_goal_step >= 0 && plan_.first_goal_step < player_.length())
    Report(Verdict::kNotSimple, "the solution goes on past a goal", plan_.line,
           plan_.first_goal_step + 1);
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
