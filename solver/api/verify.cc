// Verification in two halves: verify/ replays what the answer says, and the search supplies what
// only it can know: whether there is a solution, the least cost, and what a list leaves out.
#include "decant/verify.h"

#include <cmath>
#include <ios>

#include "answer/reader.h"
#include "api/engine.h"
#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"
#include "verify/readings.h"
#include "verify/stated_count.h"

namespace decant {
namespace {

using answer::AnswerText;
using answer::Unreadable;

class Verifier {
 public:
  Verifier(const Puzzle& puzzle, const Model& model, const VerifyOptions& options, Budget& budget,
           VerifyResult& result)
      : puzzle_(puzzle),
        model_(model),
        options_(options),
        strategy_(ChooseStrategy(Job::kSolve, options_)),
        budget_(budget),
        result_(result) {}

  Fault Judge(AnswerText& answer) {
    try {
      const Fault fault =
          options_.format == AnswerFormat::kCount ? JudgeCount(answer) : JudgePlans(answer);
      if (fault.verdict == Verdict::kAccepted || fault.verdict == Verdict::kUnreadable ||
          why_not_plain_.empty())
        return fault;
      return {Verdict::kUnreadable,
              fmt::format("as decant reads it, {}{}, but only a plain answer is rejected, and {}",
                          fault.step > 0 ? fmt::format("step {} is wrong: ", fault.step) : "",
                          fault.message, why_not_plain_),
              fault.line};
    } catch (const Unreadable& unreadable) {
      return {Verdict::kUnreadable, unreadable.what(), unreadable.line()};
    }
  }

  // What to do about an unreadable answer. It names --final only if that would give a verdict.
  std::string Advise(AnswerText& answer) const {
    const bool is_count = options_.format == AnswerFormat::kCount;
    if (answer.is_held() && !options_.final && !options_.strict &&
        (is_count || !IsList(options_.expect))) {
      VerifyOptions options = options_;
      options.final = true;
      VerifyResult unused;
      try {
        if (Verifier(puzzle_, model_, options, budget_, unused).Judge(answer).verdict !=
            Verdict::kUnreadable)
          return "--final judges only the last answer, and gives this one a verdict";
      } catch (const Failure& failure) {
        if (failure.status() != Status::kLimit) throw;
      }
    }
    const bool takes_letters =
        options_.format == AnswerFormat::kAuto || options_.format == AnswerFormat::kLetters;
    return fmt::format(
        R"(write only {}, or only "no solution")",
        is_count ? "the number"
        : takes_letters && model_.jugs() > 1
            ? R"(the steps, one to a line, such as "pour A B")"
            : "the states, one to a line, such as " + Quote(FormatState(model_.start)));
  }

  // The table of docs/verify.md.
  Score ScoreOf(Verdict verdict) {
    Score score;
    if (Best().status == Status::kSolved) score.optimal_cost = Best().cost;
    const bool is_right = verdict == Verdict::kAccepted || verdict == Verdict::kNotOptimal;
    if (!plan_ || verdict == Verdict::kUnreadable) {
      score.value = is_right ? 1 : 0;
      score.moves_left = FewestMovesFrom(model_.start);
      return score;
    }
    score.legal_moves = plan_->moves;
    score.moves_left = FewestMovesFrom(plan_->state);
    const auto ratio = [](int64_t part, int64_t whole) {
      return static_cast<double>(part) / static_cast<double>(whole);
    };
    if (is_right) {
      score.value = plan_cost_ == 0 ? 1 : 0.5 + 0.5 * ratio(Best().cost, plan_cost_);
    } else if (const auto whole = FewestMovesFrom(model_.start);
               score.optimal_cost && score.moves_left && whole > 0) {
      score.value = std::max(0.0, 0.4 * (1 - ratio(*score.moves_left, *whole)));
    }
    score.value = std::round(score.value * 1000) / 1000;
    return score;
  }

 private:
  void Read(AnswerText& answer, const answer::SentenceSink& add) {
    constexpr size_t kMostExplained = 10'000;
    constexpr size_t kLongestShown = 500;
    why_not_plain_ = answer.Read(model_, options_, budget_, [&](answer::Sentence& sentence) {
      if (sentence.is_outside) return add(sentence);
      if (options_.final && result_.first_line == 0) result_.first_line = sentence.line;
      if (options_.final) result_.last_line = sentence.line;
      const std::string_view text = Trim(sentence.text);
      if (options_.explain && result_.explanation.size() < kMostExplained && !text.empty()) {
        result_.explanation.push_back({sentence.line, std::string(text.substr(0, kLongestShown)),
                                       Explain(sentence, model_.jugs()).substr(0, kLongestShown)});
      }
      add(sentence);
    });
  }

  Fault JudgeCount(AnswerText& answer) {
    StatedCount stated(IsList(options_.expect), model_.pricing.IsMoves());
    Read(answer, [&](const answer::Sentence& sentence) { stated.Add(sentence); });
    const std::optional<std::string> count = stated.Finish();
    result_.reading = AnswerFormat::kCount;
    return count ? JudgeNumber(*count) : JudgeNoPlan(/*says_impossible=*/true, {});
  }

  Fault JudgeNumber(const std::string& stated) {
    if (Best().status == Status::kUnsolvable)
      return {Verdict::kWrongClaim, "there is no solution: " + Best().message};
    const bool is_list = IsList(options_.expect);
    if (!is_list) RequireOptimal();
    const std::string truth = is_list ? CountSolutions() : std::to_string(Best().cost);
    const std::string said =
        fmt::format("the {} is {}", is_list ? "number of solutions" : "optimal cost", truth);
    if (stated == truth) return {Verdict::kAccepted, said};
    if (!is_list) Show(Best());
    return {Verdict::kWrongClaim, fmt::format("{}, not {:.100}", said, stated)};
  }

  Fault JudgePlans(AnswerText& answer) {
    Readings readings(model_, options_, budget_);
    Read(answer, [&](const answer::Sentence& sentence) { readings.Add(sentence); });
    const Replay& replay = readings.Finish();
    const Findings& found = replay.findings();
    if (found.tally.count > 0) plan_ = found.progress;
    plan_cost_ = found.dearest.cost;
    const Fault fault = Judge(replay);
    if (found.least && found.tally.count > 0) CheckLeast(*found.least, found, fault.verdict);
    result_.reading = replay.naming().reading;
    return fault;
  }

  // "The minimum is 6 moves" is about the plan and about the puzzle. Readers differ on whether it
  // is a fault if it is true of only one of them.
  void CheckLeast(const answer::Statement& claim, const Findings& found, Verdict verdict) {
    if (verdict != Verdict::kAccepted && verdict != Verdict::kWrongClaim) return;
    const bool is_cost = claim.kind == answer::Statement::Kind::kCost;
    const std::optional<int64_t> least = is_cost ? Best().cost : FewestMovesFrom(model_.start);
    const int64_t shown = is_cost ? found.dearest.cost : found.least_length;
    if (least != shown && (verdict == Verdict::kAccepted || least == claim.value))
      throw Unreadable(0, "the plan is said to be the best, but is not");
  }

  Fault Judge(const Replay& replay) {
    const Findings& found = replay.findings();
    if (found.tally.count == 0) return JudgeNoPlan(found.says_impossible, found.fault);
    if (found.fault.verdict != Verdict::kAccepted) return found.fault;
    if (options_.expect == Expect::kOptimal || options_.expect == Expect::kAllOptimal) {
      if (Fault fault = JudgeOptimality(found.dearest); fault.verdict != Verdict::kAccepted)
        return fault;
    }
    if (IsList(options_.expect)) return JudgeCompleteness(replay);
    const bool is_any = options_.expect == Expect::kAny;
    const std::string size = Describe(found.dearest.cost, found.dearest.length);
    if (found.tally.count == 1)
      return {Verdict::kAccepted,
              fmt::format("{} plan of {}", is_any ? "a legal" : "an optimal", size)};
    return {Verdict::kAccepted, fmt::format("{} {} plans, of which the costliest has {}; --expect "
                                            "{} checks that a list is complete",
                                            found.tally.count, is_any ? "legal" : "optimal", size,
                                            is_any ? "all" : "all-optimal")};
  }

  Fault JudgeNoPlan(bool says_impossible, const Fault& fault) {
    const SolveResult& best = Best();
    if (best.status == Status::kUnsolvable) {
      if (fault.verdict != Verdict::kAccepted) return fault;
      return {Verdict::kAccepted, "there is no solution: " + best.message};
    }
    if (!says_impossible) return {Verdict::kUnreadable, "the answer is empty"};
    Show(best);
    return {Verdict::kFalseImpossible,
            "the answer says there is no solution, but there is one of " +
                Describe(best.cost, best.length)};
  }

  Fault JudgeOptimality(const PlanTotals& plan) {
    const SolveResult& best = Best();
    RequireOptimal();
    if (plan.cost < best.cost)
      throw OwnFault("the answer is legal, and better than decant's optimum");
    const bool ties_count = options_.expect == Expect::kAllOptimal;
    if (plan.cost == best.cost && (!ties_count || plan.length == best.length)) return {};
    Show(best);
    return {Verdict::kNotOptimal,
            fmt::format("the plan has {}; the best has {}", Describe(plan.cost, plan.length),
                        Describe(best.cost, best.length)),
            plan.line};
  }

  // Once one solution is missing, the rest are listed only as far as is cheap. That is measured in
  // states and not in time, so that the message is the same on every run.
  Fault JudgeCompleteness(const Replay& replay) {
    constexpr size_t kMostMissing = 3;
    constexpr uint64_t kMostStatesCounted = 10'000'000;
    const bool is_optimal = options_.expect == Expect::kAllOptimal;
    const uint64_t listed = replay.findings().tally.count;
    std::vector<std::vector<State>>& missing = result_.missing;
    uint64_t states_counted = 0;
    const auto visit = [&](std::span<const State> states) {
      if (missing.size() < kMostMissing && !replay.Lists(states))
        missing.emplace_back(states.begin(), states.end());
      if (!missing.empty()) states_counted += states.size();
      return states_counted < kMostStatesCounted && (!is_optimal || missing.size() < kMostMissing);
    };
    ListResult all;
    try {
      RunList(model_, AutoStrategy(),
              Extend<ListOptions>(options_, [&](auto& list) { list.optimal = is_optimal; }), visit,
              budget_, all);
      if (!missing.empty() && (is_optimal || states_counted < kMostStatesCounted))
        result_.solutions = is_optimal ? CountSolutions() : std::to_string(all.count);
    } catch (const Failure& failure) {
      if (missing.empty() || failure.status() != Status::kLimit) throw;
    }
    result_.stats.strategy = all.stats.strategy;
    if (missing.empty()) {
      if (all.count != listed)
        throw OwnFault("the answer has legal solutions that decant does not list");
      return {Verdict::kAccepted, "a complete list of " + Plural(listed, "solution")};
    }
    result_.listed = listed;
    result_.example = missing[0];
    return {Verdict::kIncomplete,
            result_.solutions.empty()
                ? fmt::format("the list has {}, and lacks at least {}", Plural(listed, "solution"),
                              missing.size())
                : fmt::format("the list has {} of the {} solutions", listed, result_.solutions)};
  }

  std::string CountSolutions() {
    CountResult counted;
    RunCount(
        model_, AutoStrategy(),
        Extend<CountOptions>(
            options_, [&](auto& count) { count.optimal = options_.expect == Expect::kAllOptimal; }),
        budget_, counted);
    return counted.count;
  }

  const SolveResult& Best() {
    if (!best_) best_ = Search(model_, /*summary=*/true);
    if (options_.score && best_->status == Status::kSolved && !best_->optimal)
      throw Unsupported(fmt::format("{} cannot give a score", strategy_.name));
    return *best_;
  }

  void RequireOptimal() {
    if (!Best().optimal)
      throw Unsupported(fmt::format("{} cannot prove a plan optimal", strategy_.name));
  }

  std::optional<int64_t> FewestMovesFrom(const State& state) {
    if (MeetsGoal(model_, state)) return 0;
    const bool is_the_puzzle =
        state == model_.start && model_.pricing.IsMoves() && model_.max_moves == kUnbounded;
    const SolveResult best = is_the_puzzle ? Best() : Search(ModelFrom(state), /*summary=*/true);
    return best.status == Status::kSolved ? std::optional(best.length) : std::nullopt;
  }

  Model ModelFrom(const State& state) const {
    Model rest = model_;
    if (model_.max_moves != kUnbounded) {
      // The room that the search gives a vessel depends on max_moves.
      Puzzle unbounded = puzzle_;
      unbounded.max_moves.reset();
      rest = MakeModel(unbounded);
    }
    if (!std::ranges::equal(state, rest.capacities, std::less_equal())) ThrowVesselOverflow();
    rest.start = state;
    rest.pricing = Pricing();
    return rest;
  }

  SolveResult Search(const Model& model, bool summary) {
    SolveResult best;
    RunSolve(model, strategy_,
             Extend<SolveOptions>(options_, [&](auto& solve) { solve.summary = summary; }), budget_,
             best);
    result_.stats.strategy = best.stats.strategy;
    return best;
  }

  void Show(const SolveResult& best) {
    constexpr int64_t kLongestShown = 100'000;
    if (best.length <= kLongestShown)
      result_.example = StatesOf(model_.start, Search(model_, /*summary=*/false).moves);
  }

  std::string Describe(int64_t cost, int64_t length) const {
    return Plural(length, "move") +
           (model_.pricing.IsMoves() ? "" : fmt::format(" and cost {}", cost));
  }

  const Puzzle& puzzle_;
  const Model& model_;
  VerifyOptions options_;  // With the heuristic of the strategy's name.
  const Strategy& strategy_;
  Budget& budget_;
  VerifyResult& result_;
  std::string why_not_plain_;
  std::optional<SolveResult> best_;
  std::optional<Progress> plan_;
  int64_t plan_cost_ = 0;
};

}  // namespace

VerifyResult Verify(const Puzzle& puzzle, std::istream& answer, const VerifyOptions& options) {
  VerifyResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model = ModelFor(budget, puzzle);
    if (IsList(options.expect) && options.score)
      throw BadInput("score: it is for a single plan, not for a list");
    if (IsList(options.expect) && options.final && options.format != AnswerFormat::kCount)
      throw BadInput("final: it is for a single plan or count, not for a list");
    if (options.final && options.strict) throw BadInput("final: it cannot be combined with strict");
    Verifier verifier(puzzle, model, options, budget, result);
    Fault fault;
    try {
      AnswerText text(answer);
      fault = verifier.Judge(text);
      if (fault.verdict == Verdict::kUnreadable) fault.message += "; " + verifier.Advise(text);
    } catch (const std::ios_base::failure& failure) {
      throw BadInput(fmt::format("the answer could not be read: {}", failure.what()));
    }
    if (options.score) result.score = verifier.ScoreOf(fault.verdict);
    if (fault.verdict == Verdict::kUnreadable) {
      result.reading = AnswerFormat::kAuto;
      result.example.clear();
      result.missing.clear();
      result.solutions.clear();
    }
    result.status = Status::kSolved;
    result.verdict = fault.verdict;
    result.line = fault.line;
    result.step = fault.step;
    result.message = (fault.line > 0 ? fmt::format("line {}: ", fault.line) : "") +
                     (fault.step > 0 ? fmt::format("step {}: ", fault.step) : "") + fault.message;
  });
  return result;
}

}  // namespace decant
