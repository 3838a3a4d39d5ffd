// Verification in two halves: verify/ replays what the answer says, and the search supplies what
// only it can know: whether there is a solution, the least cost, and what a list leaves out.
#include "decant/verify.h"

#include <ios>

#include "api/engine.h"
#include "api/guard.h"
#include "fmt/format.h"
#include "io/answer_reader.h"
#include "runtime/failure.h"
#include "text/text.h"
#include "verify/readings.h"

namespace decant {
namespace {

class Verifier {
 public:
  Verifier(const Model& model, const VerifyOptions& options, Budget& budget, VerifyResult& result)
      : model_(model),
        options_(options),
        strategy_(FindStrategy(options.strategy, Job::kSolve)),
        budget_(budget),
        result_(result) {}

  Fault Judge(std::istream& answer) {
    Readings readings(model_, options_, budget_);
    try {
      ReadAnswer(answer, model_, options_.format,
                 [&](const AnswerLine& line) { readings.Add(line); });
      const Replay& replay = readings.Finish();
      result_.reading = replay.reading();
      return Judge(replay);
    } catch (const Unreadable& unreadable) {
      return {Verdict::kUnreadable, unreadable.what(), unreadable.line()};
    } catch (const std::ios_base::failure& failure) {
      throw BadInput(fmt::format("the answer could not be read: {}", failure.what()));
    }
  }

 private:
  Fault Judge(const Replay& replay) {
    if (replay.plans() == 0) return JudgeNoPlan(replay);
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

  Fault JudgeNoPlan(const Replay& replay) {
    const SolveResult best = Search();
    if (best.status == Status::kUnsolvable) {
      if (replay.fault().verdict != Verdict::kAccepted) return replay.fault();
      return {Verdict::kAccepted, "there is no solution: " + best.message};
    }
    if (!replay.says_impossible()) return {Verdict::kUnreadable, "the answer is empty"};
    Show(best);
    return {Verdict::kFalseImpossible,
            "the answer says there is no solution, but there is one of " +
                Describe(best.cost, best.length)};
  }

  Fault JudgeOptimality(const PlanTotals& plan) {
    const SolveResult best = Search();
    if (!best.optimal)
      throw Unsupported(fmt::format("{} cannot prove a plan optimal", strategy_.name));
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

  SolveResult Search(bool summary = true) {
    SolveResult best;
    RunSolve(model_, strategy_,
             Extend<SolveOptions>(options_, [&](auto& solve) { solve.summary = summary; }), budget_,
             best);
    result_.stats.strategy = best.stats.strategy;
    return best;
  }

  void Show(const SolveResult& best) {
    constexpr int64_t kLongestShown = 100'000;
    if (best.length <= kLongestShown)
      result_.example = StatesOf(model_.start, Search(/*summary=*/false).moves);
  }

  std::string Describe(int64_t cost, int64_t length) const {
    return Plural(length, "move") +
           (model_.pricing.IsMoves() ? "" : fmt::format(" and cost {}", cost));
  }

  const Model& model_;
  const VerifyOptions& options_;
  const Strategy& strategy_;
  Budget& budget_;
  VerifyResult& result_;
};

}  // namespace

VerifyResult Verify(const Puzzle& puzzle, std::istream& answer, const VerifyOptions& options) {
  VerifyResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model = MakeModel(puzzle);
    const Fault fault = Verifier(model, options, budget, result).Judge(answer);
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
