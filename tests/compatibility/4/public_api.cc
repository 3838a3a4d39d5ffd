// Uses what the fourth release added to the public headers. Never edit it.
#include <decant/decant.h>

#include <cstdio>
#include <string>
#include <vector>

namespace {

using namespace decant;

int failures = 0;

void Check(bool holds, const char* what) {
  if (!holds) std::fprintf(stderr, "no longer holds: %s\n", what);
  failures += holds ? 0 : 1;
}

Puzzle FourJugs() {
  return {.capacities = {23, 13, 7, 5}, .moves = {true, true, true}, .goal = "11,6,3,0"};
}

void Comparing() {
  CompareOptions options;
  options.strategies = {"bfs", "astar:1.5:sums", "beam:100"};
  options.threads = 1;
  const std::vector<Trial> trials = Compare(FourJugs(), options).trials;
  Check(trials.size() == 3, "a trial for each strategy");
  if (trials.size() != 3) return;
  Check(trials[0].ran == std::vector<std::string>{"bfs"}, "what ran");
  Check(trials[0].shortcuts == Shortcuts::kCommon, "the shortcuts that were taken");
  Check(trials[0].threads == 1 && !trials[0].has_compound_steps, "the conditions");
  const StrategyChoice& choice = trials[1].choice;
  Check(choice.strategy == "astar" && choice.heuristic == "sums" && choice.within == 1.5,
        "a name taken apart");
  Check(trials[2].choice.width == 100, "a width in a name");
}

void PricesForEachMove() {
  Puzzle puzzle{.capacities = {4, 7}, .moves = {true, true, true}, .goal = "any:5"};
  puzzle.prices = Prices{.entries = {{.moves = "fill:A", .per_move = 2},
                                     {.moves = "fill:B", .per_move = 7},
                                     {.moves = "empty", .per_move = 1, .per_unit = 4}}};
  Check(Solve(puzzle).cost == 39, "a price for each move and each unit");
  Check(ParsePuzzle(FormatJson(puzzle)).puzzle.prices == puzzle.prices, "prices as JSON");
}

void TooManySolutions() {
  const Puzzle huge{.capacities = {13, 12, 10, 7}, .goal = "3,10,0,0"};
  int warnings = 0;
  ListOptions listing;
  listing.is_stored = true;
  listing.warn = [&](const std::string&) { ++warnings; };
  const ListResult list = List(huge, listing, [](auto) { return true; });
  Check(list.reason == "size" && list.count == 100 && warnings == 1, "a list that is too long");
  CountOptions counting;
  counting.strategy = "walk";
  const CountResult count = Count(huge, counting);
  Check(count.estimate.ends_with("e49") && count.exact_up_to > 4 && count.by_length[0].first == 2,
        "what a count knew");
  Check(!count.stats.share_done, "the share done is for lists");
}

void Stages() {
  uint64_t steps = 0;
  for (const StageStats& stage : Solve(FourJugs()).stats.stages) steps += stage.steps;
  Check(steps > 0, "the steps of the stages");
}

}  // namespace

int main() {
  Comparing();
  PricesForEachMove();
  Stages();
  TooManySolutions();
  return failures == 0 ? 0 : 1;
}
