#include <map>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/json.h"
#include "certificate/claim.h"
#include "certificate/proof.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "gmock/gmock.h"
#include "rules/traits.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

#define DECANT_CHECK_WITHOUT_MAIN
#include "checker/decant_check.cc"  // NOLINT(bugprone-suspicious-include)

namespace decant::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// What decant-check prints: JSON, or "line N: why".
std::string CheckText(const std::string& certificate, int64_t steps = 3'000'000) {
  std::istringstream input(certificate);
  try {
    return decant_check::Check(input, {.left = steps});
  } catch (const decant_check::Rejection& rejection) {
    return rejection.what();
  }
}

std::string CertificateOf(const Puzzle& puzzle, const SolveOptions& options = {}) {
  std::string text;
  const SolveResult result = Certify(puzzle, options, [&](std::string_view part) { text += part; });
  EXPECT_NE(result.status, Status::kError) << result.message;
  return text;
}

// Holds the checker's output to the oracle, using nothing but that output. False if the oracle
// would take too long.
bool ExpectTrueByTheOracle(const std::string& output) {
  SCOPED_TRACE(output);
  const Json claim = ParseJson(output);
  const PuzzleResult read = ParsePuzzle(Dump(claim["puzzle"]));
  if (read.status == Status::kError) return false;  // The checker takes more than 128 bits.
  const oracle::Oracle oracle(read.puzzle);
  if (!oracle.Layers(300)) return false;
  const auto best = oracle.Best();
  EXPECT_EQ(best.has_value(), claim["status"] == "solved");
  if (best && claim.contains("cost")) {
    EXPECT_LE(best->first, claim["cost"].get<int64_t>());
    EXPECT_GE(best->first, claim.value("lower_bound", claim["cost"].get<int64_t>()));
  }
  return true;
}

enum class Kind { kForward, kSums, kBackward, kPotentials };

// A certificate of this kind, with tables that `spoil` may change. Empty if the kind does not
// apply.
std::string CertificateOfKind(const Puzzle& puzzle, const SolveResult& answer, Kind kind,
                              const std::function<void(ProofTables&)>& spoil = {},
                              int64_t* forecast = nullptr) {
  Budget budget({});
  Model model = MakeModel(puzzle);
  constexpr CertificateRoom kRoom{.lines = 2000, .bytes = 50'000, .steps = 1'000'000};
  CertificateText text(kRoom, budget);
  try {
    int64_t bound = answer.cost;
    WriteClaim(puzzle, model, answer, bound, text);
    if (answer.status == Status::kUnsolvable) {
      model.pricing = Pricing();
      bound = model.max_moves == kUnbounded ? kUnbounded : model.max_moves + 1;
    }
    const bool is_forward = kind == Kind::kForward || kind == Kind::kSums;
    const auto goals = ListGoalStates(model, budget);
    if (kind == Kind::kSums ? CountSumsEntries(model) > 2000 : !is_forward && !goals) return "";
    if (kind == Kind::kPotentials &&
        MostWaterIn(model, AllOf(model.jugs())) > 60 * CommonUnit(model))
      return "";
    ProofTables tables = kind == Kind::kSums ? MakeSumsTables(model, bound, budget)
                         : kind == Kind::kPotentials
                             ? MakePotentialTables(model, bound, *goals, budget)
                             : ProofTables();
    if (kind == Kind::kPotentials && tables.potentials.empty()) return "";
    if (spoil) spoil(tables);
    is_forward ? WriteForwardProof(model, bound, tables, budget, text)
               : WriteBackwardProof(model, bound, *goals, tables, budget, text);
  } catch (const CertificateTooLarge&) {
    return "";
  }
  if (forecast != nullptr) *forecast = kRoom.steps - text.room().steps;
  return std::string(text.view());
}

constexpr std::array kEveryKind = {Kind::kForward, Kind::kSums, Kind::kBackward, Kind::kPotentials};

TEST(Certificate, ProvesTheAnswerToThePuzzleThatWasAsked) {
  int judged = 0;
  for (uint64_t seed = 0; seed < 160; ++seed) {
    const Puzzle puzzle = RandomPuzzle(seed);
    SCOPED_TRACE(FormatJson(puzzle));
    const std::string output = CheckText(CertificateOf(puzzle));
    ASSERT_THAT(output, StartsWith("{"));
    EXPECT_THAT(output, ::testing::Not(HasSubstr("lower_bound")));
    const Puzzle printed = ParsePuzzle(Dump(ParseJson(output)["puzzle"])).puzzle;
    EXPECT_EQ(CanonicalName(MakeModel(printed)), CanonicalName(MakeModel(puzzle)));
    judged += ExpectTrueByTheOracle(output) ? 1 : 0;
  }
  EXPECT_GT(judged, 100);
}

// Changes a number, or drops, repeats or swaps lines. The puzzle is hit most, since a proof that
// survives a change to it is the likeliest to be false.
std::string Damage(const std::string& certificate, Random& random) {
  std::vector<std::string> lines = absl::StrSplit(certificate, '\n', absl::SkipEmpty());
  const auto pick = [&] {
    const int64_t last = std::ssize(lines) - 1;
    return lines.begin() + random.Between(1, random.OneIn(2) ? std::min<int64_t>(last, 9) : last);
  };
  for (int64_t blows = random.Between(1, 2); blows > 0; --blows) {
    const auto line = pick();
    const size_t first = line->find_first_of("0123456789", random.Next() % line->size());
    if (first != std::string::npos && !random.OneIn(4)) {
      const size_t size = line->find_first_not_of("0123456789", first) - first;
      const int64_t number = std::stoll(line->substr(first, size)) + random.Between(-2, 2);
      line->replace(first, size,
                    random.OneIn(10) ? random.OneIn(2) ? "_" : "inf" : std::to_string(number));
    } else if (line->starts_with("moves") || line->starts_with("cost")) {
      *line = line->starts_with("cost") ? random.OneIn(2) ? "cost moves" : "cost poured"
                                        : "moves pour,fill,empty";
    } else if (random.OneIn(4)) {
      std::swap(*line, *pick());
    } else {
      lines.erase(line);
    }
  }
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

TEST(Certificate, EveryKindIsAcceptedAndWhatSurvivesDamageIsTrue) {
  std::map<Kind, int> written;
  int rejected = 0;
  int judged = 0;
  for (uint64_t seed = 0; seed < 120; ++seed) {
    const Puzzle puzzle = RandomPuzzle(seed);
    const SolveResult answer = Solve(puzzle);
    Random random(seed);
    std::set<std::string> outputs;
    for (const Kind kind : kEveryKind) {
      const std::string certificate = CertificateOfKind(puzzle, answer, kind);
      if (certificate.empty()) continue;
      ++written[kind];
      ASSERT_THAT(CheckText(certificate), StartsWith("{")) << certificate;
      for (int round = 0; round < 10; ++round) {
        const std::string damaged = Damage(certificate, random);
        const std::string output = CheckText(damaged);
        SCOPED_TRACE(damaged);
        if (output.starts_with("line ")) {
          ++rejected;
        } else if (outputs.insert(output).second) {
          judged += ExpectTrueByTheOracle(output) ? 1 : 0;
        }
      }
    }
  }
  for (const Kind kind : kEveryKind) EXPECT_GE(written[kind], 5) << static_cast<int>(kind);
  EXPECT_GT(rejected, 800);
  EXPECT_GT(judged, 100);
}

TEST(Certificate, TakesTheCheckerNoMoreStepsThanTheWritersMarginAllows) {
  const int64_t margin = decant_check::Steps().left / CertificateRoom().steps;
  int written = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Puzzle puzzle = RandomPuzzle(seed);
    const SolveResult answer = Solve(puzzle);
    for (const Kind kind : kEveryKind) {
      int64_t forecast = 0;
      const std::string certificate = CertificateOfKind(puzzle, answer, kind, {}, &forecast);
      if (certificate.empty()) continue;
      ++written;
      EXPECT_THAT(CheckText(certificate, margin * forecast), StartsWith("{")) << certificate;
    }
  }
  EXPECT_GT(written, 300);
}

std::string Repeated(const std::string& text, int times, const char* separator = "") {
  return fmt::to_string(fmt::join(std::vector(times, text), separator));
}

TEST(Certificate, EveryLoopOfTheCheckerCountsTowardItsLimit) {
  const std::string zeros = Repeated("0", 10, ",");
  const std::string no_room =
      fmt::format("capacities {0}\nmoves pour,fill,empty\nstart {0}\ngoal any:1\n", zeros);
  const std::string unsolvable = "cost moves\nclaim unsolvable\nforward\n";
  const std::string start = "state " + zeros + " 0\n";
  const std::string one_jug = "capacities 1\nmoves fill,empty\nstart 0\n";
  const std::map<std::string, std::string> bodies = {
      {"sets of jugs", no_room + unsolvable + "sums\n" + Repeated("inf\n", 1024)},
      {"denials", no_room + Repeated("deny fill:A\n", 900) + unsolvable + start},
      {"moves that are not legal", no_room + unsolvable + Repeated(start, 190)},
      {"goals for each table", one_jug + Repeated("goal any:2\n", 300) + unsolvable +
                                   Repeated("sums\ninf\ninf,inf\n", 300)},
      {"forbidden states for each move of the plan",
       one_jug + "goal 0\n" + Repeated("forbid 2\n", 300) + "cost moves\nclaim between 0 300\n" +
           Repeated("plan 1\nplan 0\n", 150) + "forward\n"}};
  for (const auto& [loop, body] : bodies) {
    const std::string certificate = "decant-certificate 1\n" + body + "end\n";
    EXPECT_THAT(CheckText(certificate), StartsWith("{")) << loop;
    EXPECT_THAT(CheckText(certificate, 20'000), HasSubstr("too much work")) << loop;
  }
}

// A* with this heuristic, said to be admissible, calls a plan of more than 6 moves optimal.
SolveOptions MisledByAHeuristic() {
  SolveOptions options;
  options.own_heuristic = {[](const State& state) { return state == State{0, 5} ? 100 : 0; }, true};
  return options;
}

TEST(Certificate, IsNotWrittenForAWrongAnswer) {
  const SolveResult result =
      Certify(Tap({3, 5}, "any:4"), MisledByAHeuristic(), [](std::string_view) { ADD_FAILURE(); });
  EXPECT_EQ(result.reason, "internal");
}

TEST(Certificate, FromAnInadmissibleHeuristicIsRejected) {
  const Puzzle puzzle = Tap({3, 5}, "3,4");
  const SolveResult wrong = Solve(puzzle, MisledByAHeuristic());
  ASSERT_TRUE(wrong.optimal);
  ASSERT_GT(wrong.cost, 6);
  // With the same fault in its own tables, the writer misses the better plan too.
  const auto exaggerate = [](ProofRows& rows) {
    for (auto& row : rows) {
      for (int64_t& entry : row) entry = entry == kUnbounded ? entry : 3 * entry;
    }
  };
  const auto spoil = [&](ProofTables& tables) {
    std::ranges::for_each(tables.sums, exaggerate);
    std::ranges::for_each(tables.potentials, exaggerate, &ProofPotential::rows);
  };
  EXPECT_THAT(CheckText(CertificateOfKind(puzzle, wrong, Kind::kSums, spoil)),
              HasSubstr("a move lowers these sums"));
  EXPECT_THAT(CheckText(CertificateOfKind(puzzle, wrong, Kind::kPotentials, spoil)),
              HasSubstr("a move raises this potential"));
}

TEST(Certificate, CheapProofsListNothingHoweverLargeTheJugs) {
  constexpr int64_t kLarge = 1'000'000'000;
  Puzzle forbidden = Tap({kLarge, kLarge - 1}, "any:7");
  forbidden.forbid = {"7,_", "_,7"};
  Puzzle few_fills = Bounded(Tap({kLarge, kLarge - 1, kInfinite}, "_,_,1000000000001"), 1000);
  for (const Puzzle& puzzle :
       {Tap({kLarge, kLarge - 2}, "any:1"), Tap({kLarge, kLarge - 1}, "total:2000000000"),
        Tap({kLarge, kLarge - 1}, "any:1,2"), Tap({3, kInfinite}, "2,_"),
        Pouring({kLarge, kLarge - 1, 3}, "any:600000000,600000000"),
        Pouring({kLarge, kLarge - 1, 3}, "total:5"), Pouring({kLarge - 1, 7, 3}, "split:2"),
        Tap({kLarge, kLarge - 2}, "any:1|2,2|_,1000000000"), forbidden, few_fills}) {
    const std::string certificate = CertificateOf(puzzle);
    EXPECT_THAT(certificate, ::testing::EndsWith("claim unsolvable\nbackward\nend\n"));
    EXPECT_THAT(CheckText(certificate), HasSubstr(R"("status":"unsolvable")"));
  }
}

TEST(Certificate, OfAPlanThatIsNotProvedOptimalGivesBothBounds) {
  const std::string output = CheckText(CertificateOf(Tartaglia(), Using<SolveOptions>("dfs")));
  EXPECT_THAT(output, HasSubstr(R"("optimal":false,"lower_bound":)"));
  ExpectTrueByTheOracle(output);
}

TEST(Certificate, ThatWouldBeTooLargeIsALimitAndNothingIsWritten) {
  const SolveResult result = Certify(Pouring({1'000'000'000, 500'000'001, 499'999'999}), {},
                                     [](std::string_view) { ADD_FAILURE(); });
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_EQ(result.reason, "size");
  EXPECT_TRUE(result.optimal);
  EXPECT_THAT(result.message, HasSubstr("5000000 lines"));
}

TEST(Certificate, EachFalseStepIsNamedByItsLine) {
  const std::string sound =
      "decant-certificate 1\ncapacities 2,3\nmoves pour,fill\nstart 0,0\ngoal any:1\ncost moves\n"
      "claim optimal 2\nplan 0,3\nplan 2,1\nforward\nstate 0,0 0\nstate 2,0 1\nstate 0,3 1\nend\n";
  ASSERT_THAT(CheckText(sound), StartsWith("{"));
  const std::string detour = "claim optimal 3\nplan 0,3\nplan 2,1\nplan 0,3\n";
  const std::string plan = "claim optimal 2\nplan 0,3\nplan 2,1\n";
  const std::vector<std::array<std::string, 3>> faults = {
      {"plan 0,3", "plan 0,2", "line 8: no legal move"},
      {"cost", "forbid 0,3\ncost", "line 9: no legal move"},
      {"cost", "deny pour:B:_\ncost", "line 10: no legal move"},
      {"cost", "max_moves 1\ncost", "line 10: the plan is longer"},
      {"cost", "forbid _,0\ncost", "line 6: the start is forbidden"},
      {"cost moves", "cost fill:B=1/unit", "line 7: the plan has another cost"},
      {"cost moves", "cost fill:A=0,pour:A:B=0", "line 11: 2,0 must be listed at cost 0"},
      {"cost moves", "cost pour:A:_=1,pour:_:B=2", "line 6: a move has two prices"},
      {"cost moves", "cost fill:C=1", "line 6: expected a jug's letter"},
      {"cost moves", "cost fill=1+2", "line 6: expected '/unit'"},
      {"2,3", "2,inf", "line 8: no legal move"},
      {plan, detour, "line 11: the plan has ended"},
      {"optimal 2", "optimal 1", "line 7: the plan has another cost"},
      {"optimal 2", "between 3 2", "line 7: expected a number from 3"},
      {"any:1", "any:1\ngoal 2,_", "line 12: this leads to a plan"},
      {"state 0,0 0\n", "", "line 10: 0,0 must be listed at cost 0"},
      {"state 2,0 1", "state 2,0 2", "line 11: 2,0 must be listed at cost 1"},
      {"forward", "backward", "line 10: a goal is not a single state"},
      {"forward", "forward\nsums\n9\n9,9,9\n9,9,9,9\n9,9,9,9,9,9", "line 11: these sums are not 0"},
      {"forward", "backward\npotential 1\n0,0,0,0,0,0\ninf,0,0\n0,0,0,0",
       "line 11: the potential is infinite"},
      {"0,0 0", "0,0 99999999999999999999", "line 11: expected a number"},
      {"end\n", "", "line 14: the file is cut short"},
      {"end\n", "end\nend\n", "line 15: there is text after the end"}};
  for (const auto& [before, after, message] : faults)
    EXPECT_THAT(CheckText(absl::StrReplaceAll(sound, {{before, after}})), StartsWith(message));
}

TEST(Certificate, UnderMaxMovesACheaperLabelDoesNotStandInForAShorterOne) {
  const std::string certificate =
      "decant-certificate 1\ncapacities 2,3\nmoves pour,fill\nstart 0,0\ngoal any:1\nmax_moves 2\n"
      "cost moves\nclaim unsolvable\nforward\nstate 0,0 0 0\nstate 2,0 1 2\nstate 0,3 1 2\nend\n";
  EXPECT_THAT(CheckText(certificate), StartsWith("line 10: 2,0 must be listed"));
}

}  // namespace
}  // namespace decant::testing
