// Verification in two halves: verify/ replays what the answer says, and the search supplies what
// only it can know: whether there is a solution, the least cost, and what a list leaves out.
#include "decant/verify.h"

#include <cmath>
#include <ios>

#include "api/engine.h"
#include "api/guard.h"
#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"
#include "io/answer/reader.h"
#include "verify/readings.h"
#include "verify/stated_count.h"

namespace decant {
namespace {

class Verifier {
 public:
  Verifier(const Puzzle& puzzle, const Model& model, const VerifyOptions& options, Budget& budget,
           VerifyResult& result)
      : puzzle_(puzzle),
        model_(model),
        options_(options),
        strategy_(FindStrategy(options.strategy, Job::kSolve)),
        budget_(budget),
        result_(result) {}

  Fault Judge(std::istream& answer) {
    try {
      return options_.format == AnswerFormat::kCount ? JudgeCount(answer) : JudgePlans(answer);
    } catch (const Unreadable& unreadable) {
      return {Verdict::kUnreadable, unreadable.what(), unreadable.line()};
    } catch (const std::ios_base::failure& failure) {
      throw BadInput(fmt::format("the answer could not be read: {}", failure.what()));
    }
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
    } else if (const auto whole = FewestMovesFrom(model_.start); score.moves_left && whole > 0) {
      score.value = std::max(0.0, 0.4 * (1 - ratio(*score.moves_left, *whole)));
    }
    score.value = std::round(score.value * 1000) / 1000;
    return score;
  }

 private:
  std::optional<Unreadable> Read(std::istream& answer, const LineSink& add) {
    constexpr size_t kMostExplained = 10'000;
    constexpr size_t kLongestShown = 500;
    if (!options_.explain) return ReadAnswer(answer, model_, options_, budget_, add);
    return ReadAnswer(answer, model_, options_, budget_, [&](const AnswerLine& line) {
      if (result_.explanation.size() < kMostExplained && !Trim(line.text).empty()) {
        result_.explanation.push_back({line.number, std::string(line.text.substr(0, kLongestShown)),
                                       Explain(line, model_.jugs()).substr(0, kLongestShown)});
      }
      add(line);
    });
  }

  Fault JudgeCount(std::istream& answer) {
    StatedCount stated;
    Read(answer, [&](const AnswerLine& line) { stated.Add(line); });
    const std::optional<uint64_t> count = stated.Finish();
    result_.reading = AnswerFormat::kCount;
    if (!count) return JudgeNoPlan(/*says_impossible=*/true, {});
    if (Best().status == Status::kUnsolvable)
      return {Verdict::kWrongClaim, "there is no solution: " + Best().message};
    RequireOptimal();
    if (*count == static_cast<uint64_t>(Best().cost))
      return {Verdict::kAccepted, fmt::format("the optimal cost is {}", *count)};
    Show(Best());
    return {Verdict::kWrongClaim,
            fmt::format("the optimal cost is {}, not {}", Best().cost, *count)};
  }

  Fault JudgePlans(std::istream& answer) {
    Readings readings(model_, options_, budget_);
    const std::optional<Unreadable> doubt =
        Read(answer, [&](const AnswerLine& line) { readings.Add(line); });
    const Replay& replay = readings.Finish();
    const Fault& fault = replay.fault();
    // Text that comes after an illegal step cannot have caused it.
    const bool is_moot =
        fault.verdict == Verdict::kAccepted ||
        (fault.verdict == Verdict::kIllegalStep && doubt && doubt->line() > fault.line);
    if (doubt && !is_moot) throw Unreadable(*doubt);
    result_.reading = replay.naming().reading();
    if (replay.plans() > 0) plan_ = replay.progress();
    plan_cost_ = replay.dearest().cost;
    const Fault judged = Judge(replay);
    if (doubt && judged.verdict == Verdict::kIncomplete) throw Unreadable(*doubt);
    return judged;
  }

  Fault Judge(const Replay& replay) {
    if (replay.plans() == 0) return JudgeNoPlan(replay.says_impossible(), replay.fault());
    if (replay.fault().verdict != Verdict::kAccepted) return replay.fault();
    if (options_.expect == Expect::kOptimal || options_.expect == Expect::kAllOptimal) {
      if (Fault fault = JudgeOptimality(replay.dearest()); fault.verdict != Verdict::kAccepted)
        return fault;
    }
    if (IsList(options_.expect)) return JudgeCompleteness(replay);
    return {Verdict::kAccepted,
            fmt::format("{} plan of {}", options_.expect == Expect::kAny ? "a legal" : "an optimal",
                        Describe(replay.dearest().cost, replay.dearest().length))};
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

  // The listed plans are distinct solutions, so at most one more than their number is visited.
  Fault JudgeCompleteness(const Replay& replay) {
    const auto options = Extend<ListOptions>(
        options_, [&](auto& list) { list.optimal = options_.expect == Expect::kAllOptimal; });
    ListResult listed;
    const auto visit = [&](std::span<const State> states) {
      if (!replay.Lists(states)) result_.example.assign(states.begin(), states.end());
      return result_.example.empty();
    };
    RunList(model_, FindStrategy("auto", Job::kAll), options, visit, budget_, listed);
    result_.stats.strategy = listed.stats.strategy;
    if (!result_.example.empty()) {
      return {Verdict::kIncomplete, fmt::format("the list has {}, and lacks at least one",
                                                Plural(replay.plans(), "solution"))};
    }
    if (listed.count != replay.plans())
      throw OwnFault("the answer has legal solutions that decant does not list");
    return {Verdict::kAccepted, "a complete list of " + Plural(listed.count, "solution")};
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
  const VerifyOptions& options_;
  const Strategy& strategy_;
  Budget& budget_;
  VerifyResult& result_;
  std::optional<SolveResult> best_;
  std::optional<Progress> plan_;
  int64_t plan_cost_ = 0;
};

}  // namespace

VerifyResult Verify(const Puzzle& puzzle, std::istream& answer, const VerifyOptions& options) {
  VerifyResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model = MakeModel(puzzle);
    if (IsList(options.expect) && (options.score || options.format == AnswerFormat::kCount))
      throw BadInput("a score or a count is for a single plan, not for a list");
    Verifier verifier(puzzle, model, options, budget, result);
    const Fault fault = verifier.Judge(answer);
    if (options.score) result.score = verifier.ScoreOf(fault.verdict);
    if (fault.verdict == Verdict::kUnreadable) result.example.clear();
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
