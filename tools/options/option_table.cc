#include "options/option_table.h"

#include <algorithm>
#include <array>

#include "base/options.h"
#include "formats/puzzle_json.h"
#include "options/no_effect.h"

namespace decant {
namespace option_rows {

using enum Ask;
using enum Interface;
using enum OptionGroup;
using Given = const OptionValue&;

constexpr int64_t kMostDrawn = 10'000'000;
constexpr int64_t kMostPuzzles = 1'000'000;

constexpr EnumSet<Ask> kEvery = {kSolve,  kAll,     kCount, kExplore, kVerify,
                                 kSurvey, kCompare, kDraw,  kGenerate};
constexpr EnumSet<Ask> kWithRules = {kSolve,  kAll,    kCount,   kExplore,
                                     kVerify, kSurvey, kCompare, kDraw};
constexpr EnumSet<Ask> kWithPuzzle = {kSolve, kAll, kCount, kExplore, kVerify, kCompare, kDraw};
constexpr EnumSet<Ask> kWithSearch = {kSolve,  kAll,     kCount, kExplore,
                                      kVerify, kCompare, kDraw,  kGenerate};
constexpr EnumSet<Ask> kWithStrategy = {kSolve, kAll, kCount, kExplore, kVerify, kDraw};
constexpr EnumSet<Ask> kAboutSolutions = {kSolve, kAll, kCount, kVerify, kCompare};

GoalKind SurveyGoal(Given value) {
  constexpr std::array kKinds = {GoalKind::kAny, GoalKind::kTotal, GoalKind::kState};
  const std::array names = {NameOf(kKinds[0]), NameOf(kKinds[1]), NameOf(kKinds[2])};
  return kKinds.at(ParseChoice(value.Text(), names, "goal"));
}

// clang-format off
constexpr auto kRows = std::to_array<OptionSpec>({
    // What a line of JSON says about itself.
    {.name = "id", .value = "ANY", .help = "repeated in the result",
     .asks = kEvery, .interfaces = {kLine}},
    {.name = "family", .value = "ANY", .help = "groups a suite's puzzles in reports",
     .asks = kEvery, .interfaces = {kLine}},
    {.name = "key", .value = "OBJECT", .help = "the known answer",
     .asks = kEvery, .interfaces = {kLine}},
    {.name = "ask", .value = "JOB", .help = "what to do with the puzzle",
     .asks = kEvery, .interfaces = {kLine}},

    // The puzzle.
    {.name = "capacities", .value = "LIST", .help = "the size of each jug",
     .asks = kWithPuzzle, .interfaces = {kLine}, .group = kPuzzle},
    {.name = "goal", .value = "GOAL",
     .help = "4,4,0; _,_,3 (_ is any amount); any:4 (in some jug); total:4 (in all together); or "
             "split:2 (equal shares). Repeat it, or join goals by |, if any of them will do",
     .asks = kWithPuzzle, .why_no_effect = GoalOfExplore, .group = kPuzzle, .repeats = true},
    {.name = "moves", .value = "KINDS",
     .help = "pour (the default), fill and empty, joined by commas; or all",
     .asks = kWithRules, .group = kPuzzle},
    {.name = "start", .value = "STATE",
     .help = "what each jug holds at first; default: the largest is full, or with fill all are "
             "empty",
     .asks = kWithRules, .group = kPuzzle},
    {.name = "forbid", .value = "STATE", .help = "a state that may not be entered; repeatable",
     .asks = kWithRules, .group = kPuzzle, .repeats = true},
    {.name = "max_moves", .value = "N", .help = "longer plans are not solutions",
     .asks = kWithRules, .group = kPuzzle},
    {.name = "cost", .value = "COST",
     .help = "moves (the default); the water poured, drawn from the tap, or moved in any way; or "
             "prices, as in fill=3,fill:A=5,pour:A:B=2,empty=1+4/unit",
     .asks = kWithRules, .why_no_effect = CostOfExplore, .group = kPuzzle},
    {.name = "deny", .value = "MOVE",
     .help = "a move that does not exist: pour:A:B, fill:A or empty:A, with _ for any jug; "
             "repeatable",
     .asks = kWithRules, .group = kPuzzle, .repeats = true},
    {.name = "puzzle", .value = "FILE", .help = "read the puzzle from JSON; other flags override it",
     .asks = kWithPuzzle, .set = [](Given v, Request& r) { r.puzzle_file = v.Text(); },
     .interfaces = {kFlag}, .group = kPuzzle},

    // Any search.
    {.name = "strategy", .value = "NAME",
     .help = "how to search; default: auto; see decant strategies",
     .asks = kWithStrategy, .set = [](Given v, Request& r) { r.strategy = v.Text(); },
     .group = kSearch},
    {.name = "heuristic", .value = "NAME",
     .help = "the estimate of the cost still to come: auto (the default), receivers, sums or "
             "potentials; see decant strategies",
     .asks = kWithSearch, .set = [](Given v, Request& r) { r.heuristic = v.Word<Heuristic>(); },
     .why_no_effect = HeuristicOfBlindSearch, .group = kSearch},
    {.name = "shortcuts", .value = "",
     .help = "search the puzzle as it is stated, without simplifying it or trying quick proofs",
     .asks = kWithSearch, .set = [](Given v, Request& r) { r.shortcuts = v.Switch(); },
     .group = kSearch, .flag = "--no-shortcuts"},
    {.name = "threads", .value = "N", .help = "default: the cores that the process may use",
     .asks = kEvery,
     .set = [](Given v, Request& r) { r.threads = static_cast<int>(v.Number(1, kMostThreads)); },
     .group = kSearch},
    {.name = "time_limit", .value = "SECONDS", .help = "give up after this long",
     .asks = kEvery, .set = [](Given v, Request& r) { r.time_limit = v.Seconds(); },
     .group = kSearch},
    {.name = "memory_limit", .value = "SIZE",
     .help = "such as 512M; default: 3/4 of what the process may use",
     .asks = kEvery, .set = [](Given v, Request& r) { r.memory_limit = v.Bytes(); },
     .group = kSearch},
    {.name = "stats", .value = "",
     .help = "report the strategy, states, time and memory, and the work of each search tried",
     .asks = kWithRules, .set = [](Given v, Request& r) { r.stats = v.Switch(); },
     .interfaces = {kFlag, kLine}, .group = kSearch},

    // solve, all and count.
    {.name = "summary", .value = "", .help = "leave out the plan or the solutions",
     .asks = {kSolve, kAll}, .set = [](Given v, Request& r) { r.summary = v.Switch(); }},
    {.name = "within", .value = "FACTOR",
     .help = "accept a plan that is proved to cost at most this many times the optimum, such as "
             "1.5; any accepts every plan",
     .asks = {kSolve, kCompare},
     .set = [](Given v, Request& r) { r.within = v.Factor(); },
     .misleads = {kAll, kCount, kVerify}, .why_no_effect = FactorInStrategy},
    {.name = "width", .value = "N",
     .help = "how many states --strategy beam keeps at each depth; by default this grows",
     .asks = {kSolve}, .set = [](Given v, Request& r) { r.width = v.Number(1); },
     .why_no_effect = WidthWithoutBeam},
    {.name = "certificate", .value = "FILE",
     .help = "write a proof of the answer, which the program decant-check verifies",
     .asks = {kSolve}, .set = [](Given v, Request& r) { r.certificate = v.Text(); },
     .interfaces = {kFlag}},
    {.name = "trace", .value = "",
     .help = "print each state that the search expands, and then the result, as lines of JSON",
     .asks = {kSolve}, .set = [](Given v, Request& r) { r.trace = v.Switch(); },
     .interfaces = {kFlag}},
    {.name = "optimal", .value = "", .help = "only the optimal solutions",
     .asks = {kAll, kCount, kCompare},
     .set = [](Given v, Request& r) { r.optimal = v.Switch(); },
     .misleads = {kAll, kCount, kVerify}},
    {.name = "longest", .value = "", .help = "only the solutions with the most moves",
     .asks = {kAll}, .set = [](Given v, Request& r) { r.longest = v.Switch(); },
     .misleads = kAboutSolutions},
    {.name = "skip", .value = "N", .help = "begin after the first N solutions",
     .asks = {kAll}, .set = [](Given v, Request& r) { r.skip = v.Digits(); },
     .misleads = kAboutSolutions},
    {.name = "limit", .value = "N", .help = "stop after N solutions",
     .asks = {kAll}, .set = [](Given v, Request& r) { r.limit = v.Unsigned(); },
     .misleads = {kVerify}},
    {.name = "sample", .value = "N", .help = "N different solutions, drawn uniformly at random",
     .asks = {kAll}, .set = [](Given v, Request& r) { r.sample = v.Number(1); },
     .misleads = kAboutSolutions},
    {.name = "order", .value = "ORDER", .help = "shortest (the default), or any, which is faster",
     .asks = {kAll}, .set = [](Given v, Request& r) { r.order = v.Word<Order>(); }},
    {.name = "steps", .value = "", .help = "give each move in words",
     .asks = {kAll}, .set = [](Given v, Request& r) { r.steps = v.Switch(); },
     .why_no_effect = StepsOfSummary, .interfaces = {kFlag}},
    {.name = "by_length", .value = "", .help = "also count the solutions of each length",
     .asks = {kCount, kCompare},
     .set = [](Given v, Request& r) { r.by_length = v.Switch(); }},
    {.name = "estimate", .value = "", .help = "estimate by sampling, with a standard error",
     .asks = {kCount}, .set = [](Given v, Request& r) { r.estimate = v.Switch(); }},
    {.name = "samples", .value = "N", .help = "how many samples --estimate takes; default: 100",
     .asks = {kCount},
     .set = [](Given v, Request& r) { r.samples = static_cast<int>(v.Number(2, kMostDrawn)); },
     .why_no_effect = WithoutRandomChoices},
    {.name = "seed", .value = "N", .help = "fixes the random choices; default: 1",
     .asks = {kAll, kCount, kGenerate},
     .set = [](Given v, Request& r) { r.seed = v.Unsigned(); },
     .why_no_effect = WithoutRandomChoices},
    {.name = "shard", .value = "I/N",
     .help = "do part I of N parts of the work; decant merge joins their results",
     .asks = {kAll, kCount}, .set = [](Given v, Request& r) { r.shard = v.OneShard(); },
     .interfaces = {kFlag}},

    // explore.
    {.name = "amounts", .value = "", .help = "the least cost of each amount that some jug can hold",
     .asks = {kExplore}, .set = [](Given v, Request& r) { r.amounts = v.Switch(); }},
    {.name = "totals", .value = "", .help = "the same for what the jugs can hold together",
     .asks = {kExplore}, .set = [](Given v, Request& r) { r.totals = v.Switch(); }},
    {.name = "states", .value = "", .help = "print every state with the fewest moves that reach it",
     .asks = {kExplore}, .set = [](Given v, Request& r) { r.states = v.Switch(); },
     .interfaces = {kFlag}},

    // verify.
    {.name = "answer", .value = "FILE", .help = "the answer to judge; default: standard input",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.answer_file = v.Text(); },
     .interfaces = {kFlag}},
    {.name = "answer", .value = "TEXT", .help = "the answer to judge, as text or as a plan in JSON",
     .asks = {kVerify},
     .set = [](Given v, Request& r) { r.answer = v.json().is_string() ? v.Text() : Dump(v.json()); },
     .misleads = {kSolve, kAll, kCount, kExplore, kSurvey}, .interfaces = {kLine}},
    {.name = "expect", .value = "WHAT",
     .help = "any plan (the default), an optimal one, all solutions, or all-optimal",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.expect = v.Word<Expect>(); },
     .misleads = {kVerify}},
    {.name = "answer_format", .value = "FORMAT",
     .help = "how the answer is written: states; moves with the jugs named by letters, from-0, "
             "from-1 or capacities; or count, for the optimal cost or the number of solutions alone",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.answer_format = v.Word<AnswerFormat>(); }},
    {.name = "final", .value = "", .help = "judge only the last answer, in a reply that thinks aloud",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.final = v.Switch(); }},
    {.name = "strict", .value = "", .help = "judge the whole text, and pass over none of it",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.strict = v.Switch(); }},
    {.name = "allow_idle", .value = "", .help = "a move that shifts no water is legal, and counts",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.allow_idle = v.Switch(); }},
    {.name = "score", .value = "", .help = "give partial credit, from 0 to 1",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.score = v.Switch(); }},
    {.name = "explain", .value = "", .help = "show each line with what was read from it",
     .asks = {kVerify}, .set = [](Given v, Request& r) { r.explain = v.Switch(); }},

    // survey.
    {.name = "capacities", .value = "RANGES", .help = "a number or a range for each jug",
     .asks = {kSurvey}, .set = [](Given v, Request& r) { r.capacity_of_each_jug = v.Spans(); },
     .interfaces = {kLine, kKeyword}},
    {.name = "goal", .value = "KIND",
     .help = "what to reach: any (an amount in some jug; the default), total (an amount in all "
             "together) or state",
     .asks = {kSurvey}, .set = [](Given v, Request& r) { r.goal_kind = SurveyGoal(v); }},
    {.name = "top", .value = "K", .help = "only the K hardest puzzles, hardest first",
     .asks = {kSurvey}, .set = [](Given v, Request& r) { r.top = v.Number(1); }},

    // compare and draw.
    {.name = "job", .value = "JOB",
     .help = "all (the default), solve, count or explore; in a suite, each line's ask",
     .asks = {kCompare}, .set = [](Given v, Request& r) { r.job = v.Word<Job>(); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "strategies", .value = "NAMES",
     .help = "such as bfs,astar:sums,astar:1.5,beam:1000; default: all that do the job",
     .asks = {kCompare}, .set = [](Given v, Request& r) { r.strategies = v.Names(); },
     .interfaces = {kFlag, kKeyword}, .flag = "--strategy"},
    {.name = "strategies", .value = "NAMES", .help = "those that the search view shows",
     .asks = {kDraw}, .set = [](Given v, Request& r) { r.strategies = v.Names(); },
     .why_no_effect = StrategiesOfPicture, .interfaces = {kKeyword}},
    {.name = "view", .value = "VIEW",
     .help = "strip (the plan; the default), lattice (the billiard diagram), graph (of the states) "
             "or search (strategies at work, with a list for --strategy)",
     .asks = {kDraw}, .set = [](Given v, Request& r) { r.view = v.Word<View>(); },
     .interfaces = {kFlag, kKeyword}},

    // generate.
    {.name = "cases", .value = "N", .help = "how many; default: 100 inputs, or 1 puzzle",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.cases = v.Number(1, kMostPuzzles); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "jugs", .value = "RANGE", .help = "such as 4 or 2-4; default: 3",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.jugs = v.Span(); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "length", .value = "RANGE", .help = "the moves in an optimal plan; default: 7",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.length = v.Span(); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "capacities", .value = "RANGE", .help = "default: as small as will do",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.capacity_of_any_jug = v.Span(); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "moves", .value = "KINDS", .help = "default: pour, or all for under 3 jugs",
     .asks = {kGenerate},
     .set = [](Given v, Request& r) { r.moves = PuzzleFromJson({{"moves", v.json()}}).moves; },
     .interfaces = {kFlag, kKeyword}},
    {.name = "goal", .value = "KIND",
     .help = "state (the default), jug (an amount in one named jug), any, total or split",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.goal_kind = v.Word<GoalKind>(); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "cost", .value = "COST", .help = "as for decant solve",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { SetCost(v.Text(), r.puzzle); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "unsolvable", .value = "SHARE",
     .help = "how many have no solution, such as 0.2 or 20%; default: 0",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.unsolvable = v.Share(); },
     .interfaces = {kFlag, kKeyword}},
    {.name = "walk", .value = "", .help = "always find goals by random walks, as is done for large puzzles",
     .asks = {kGenerate}, .set = [](Given v, Request& r) { r.walk = v.Switch(); },
     .interfaces = {kFlag, kKeyword}},
});
// clang-format on

}  // namespace option_rows

std::string OptionSpec::Spelled(Interface interface) const {
  if (interface != Interface::kFlag) return std::string(name);
  if (!flag.empty()) return std::string(flag);
  std::string dashed = "--" + std::string(name);
  std::ranges::replace(dashed, '_', '-');
  return dashed;
}

std::span<const OptionSpec> OptionTable() { return option_rows::kRows; }

const OptionSpec* FindOption(std::string_view name, Ask ask, Interface interface) {
  const OptionSpec* for_another = nullptr;
  for (const OptionSpec& row : option_rows::kRows) {
    if (row.name != name || !row.interfaces.Has(interface)) continue;
    if (row.asks.Has(ask)) return &row;
    if (for_another == nullptr) for_another = &row;
  }
  return for_another;
}

}  // namespace decant
