// Uses what the third release added to the public headers. Never edit it.
#include <decant/decant.h>

#include <cstdio>
#include <sstream>

namespace {

using namespace decant;

int failures = 0;

void Check(bool holds, const char* what) {
  if (!holds) std::fprintf(stderr, "no longer holds: %s\n", what);
  failures += holds ? 0 : 1;
}

Puzzle Classic() { return {.capacities = {8, 5, 3}}; }

Puzzle Tap(const std::vector<int64_t>& capacities, const char* goal) {
  return {.capacities = capacities, .moves = {true, true, true}, .goal = goal};
}

void Solving() {
  Check(Solve(Tap({3, 5}, "any:4|total:7")).cost == 5, "alternative goals");
  Check(Solve(Tap({3, kInfinite}, "2,_")).status == Status::kUnsolvable, "inf is never full");

  SolveOptions options;
  options.heuristic = Heuristic::kPotentials;
  const SolveResult best = Solve(Tap({23, 13, 7, 5}, "11,6,3,0"), options);
  Check(best.optimal && !best.stats.stages.empty(), "potentials, and the stages");
  options.strategy = "beam";
  options.width = 100;
  options.within = kAnyFactor;
  const SolveResult quick = Solve(Tap({23, 13, 7, 5}, "11,6,3,0"), options);
  Check(quick.cost >= best.cost && quick.lower_bound.value_or(99) <= best.cost, "beam and within");

  std::string proof;
  const SolveResult proved = Certify(Classic(), {}, [&](std::string_view text) { proof += text; });
  Check(proved.cost == 7 && !proof.empty(), "Certify");

  CompareOptions compare;
  compare.strategies = {"astar:zero", "astar:sums:1.5"};
  compare.named_heuristics["zero"] = {[](const State&) { return int64_t{0}; }, true};
  Check(Compare(Classic(), compare).agree, "heuristics and factors by name");
}

void Listing() {
  ListOptions options;
  options.skip = "14";
  Check(List(Classic(), options).count == 2, "skip");
  options = {};
  options.longest = true;
  Check(List(Classic(), options).count == 2, "longest");
  options = {};
  options.sample = 3;
  options.seed = 5;
  Check(List(Classic(), options).count == 3, "sample");
}

void Tables() {
  Check(Explore(Classic()).farthest.size() == 3, "a farthest state");
  Check(Tabulate(Tap({3, 5}, "any:4")).totals.size() == 9, "totals");
  SurveyOptions options;
  options.capacities = {{3, 3}, {5, 5}};
  options.rules.moves = {true, true, true};
  int64_t hardest = 0;
  const Outcome outcome = Survey(options, [&](const SurveyRow& row) { hardest = row.cost; });
  Check(outcome.status != Status::kError && hardest == 6, "Survey");
}

void Verifying() {
  VerifyOptions options;
  options.final = true;
  std::istringstream reply("Perhaps there is no way.\nFinal answer:\nfill B\npour B into A\n");
  const VerifyResult result = Verify(Tap({3, 5}, "any:2"), reply, options);
  Check(result.verdict == Verdict::kAccepted && result.last_line == 4, "final");
}

}  // namespace

int main() {
  Solving();
  Listing();
  Tables();
  Verifying();
  return failures == 0 ? 0 : 1;
}
