// Uses what the second release added to the public headers. Never edit it.
#include <decant/decant.h>

#include <cstdio>
#include <memory>
#include <sstream>

namespace {

using namespace decant;

int failures = 0;

void Check(bool holds, const char* what) {
  if (!holds) std::fprintf(stderr, "no longer holds: %s\n", what);
  failures += holds ? 0 : 1;
}

Puzzle Classic() { return {.capacities = {8, 5, 3}}; }

void Rules() {
  const Puzzle puzzle{.capacities = {kInfinite, 5, 3},
                      .moves = {true, true, true},
                      .goal = "any:2,3",
                      .prices = Prices{.pour = 2, .fill = 3, .empty = 1},
                      .deny = {"empty:_"}};
  SolveOptions options;
  options.heuristic = Heuristic::kSums;
  Check(Solve(puzzle, options).cost == 5, "inf, prices, deny and any:2,3");
  Check(ParsePuzzle(FormatJson(puzzle)).puzzle.prices == puzzle.prices, "puzzles as JSON");
}

void Searches() {
  SolveOptions options;
  options.own_heuristic = {.estimate = [](const State&) { return 0; }, .admissible = false};
  std::vector<Expansion> trace;
  options.trace = [&](const Expansion& expansion) { trace.push_back(expansion); };
  Check(!Solve(Classic(), options).optimal, "an undeclared heuristic proves nothing");
  Check(trace.at(1).parent == trace[0].state && trace[1].g == 1 && trace[1].h == 0 &&
            trace[0].frontier == 0,
        "traces");

  const HeuristicReport report = CheckHeuristic(Classic(), [](const State&) { return 1; });
  Check(!report.admissible && !report.consistent && report.state == State{4, 4, 0},
        "CheckHeuristic");

  const StateSpace space = MakeSpace(Classic()).space.value();
  const Successor first = space.Successors(space.start()).at(0);
  Check(first.state == State{3, 5, 0} && first.move.amount == 5 && first.cost == 1 &&
            space.Holds(first.state) && !space.IsGoal(first.state),
        "StateSpace");

  CompareOptions compare;
  compare.job = Job::kSolve;
  compare.strategies = {"astar:receivers"};
  compare.own_strategies = {{.name = "none",
                             .solve = [](const StateSpace&) { return std::vector<State>(); },
                             .optimal = true}};
  int trials = 0;
  compare.on_trial = [&](const Trial& trial) { trials += trial.IsFinished() ? 1 : 0; };
  const CompareResult result = Compare(Classic(), compare);
  Check(!result.agree && trials == 2 && result.trials.at(0).cost == 7, "Compare");
  Check(ListStrategies().at(1).name == "bfs", "ListStrategies");

  int states = 0;
  const TableResult table = Tabulate(Classic(), {}, [&](const State&, int64_t) { ++states; });
  Check(states == 16 && table.amounts.at(4).second == 6, "Tabulate");
}

void Grading() {
  VerifyOptions options;
  options.allow_idle = options.score = options.strict = options.explain = true;
  std::istringstream answer("pour B C\npour A B\n");
  const VerifyResult result = Verify(Classic(), answer, options);
  const Score score = result.score.value();
  Check(score.legal_moves == 2 && score.moves_left == 6 && score.optimal_cost == 7 &&
            score.value == 0.057 && result.explanation.at(1).line == 2,
        "scores");
  Check(ParseWord("count", options.format).status != Status::kError &&
            options.format == AnswerFormat::kCount,
        "ParseWord");

  GenerateOptions generate;
  generate.cases = 4;
  generate.jugs = generate.length = Range{3, 4};
  generate.goal = GoalKind::kAny;
  generate.unsolvable = 0.5;
  generate.exclude = {Classic()};
  int solved = 0;
  const Outcome outcome = Generate(generate, [&](const Puzzle& puzzle) {
    solved += Solve(puzzle).status == Status::kSolved ? 1 : 0;
  });
  Check(outcome.status == Status::kSolved && solved == 2, "Generate");
}

void Formats() {
  Check(Prompt(Classic()).text.find("<answer>") != std::string::npos, "Prompt");
  Check(Export(Classic(), ExportFormat::kPddl).files.at(1).name == "problem.pddl", "Export");
  DrawOptions draw;
  draw.view = View::kSearch;
  draw.strategies = {"bfs"};
  Check(Draw(Classic(), draw).picture.find("<script") != std::string::npos, "Draw");

  CountOptions count;
  count.shard = Shard{.index = 1, .count = 1, .partition = 2};
  const CountResult part = Count(Classic(), count);
  Check(part.count == "16" && part.reliable && !part.has_lengths, "partition 2");
  const ShardResults shards{
      .name = "stored", .open = [] {
        return std::make_unique<std::istringstream>(
            R"({"status":"partial","count":"16","exact":true,"shard":{"index":1,"count":1,)"
            R"("job":"count","puzzle":"p","optimal":false,"by_length":false,"partition":2}})");
      }};
  Check(std::get<CountResult>(Merge({&shards, 1})).count == "16", "Merge");
}

}  // namespace

int main() {
  Rules();
  Searches();
  Grading();
  Formats();
  return failures == 0 ? 0 : 1;
}
