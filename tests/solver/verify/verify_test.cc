#include <sstream>

#include "base/names.h"
#include "base/text.h"
#include "gmock/gmock.h"
#include "model/model.h"
#include "support/cross_check.h"
#include "support/oracle.h"
#include "support/puzzles.h"
#include "support/random_puzzle.h"

namespace decant::testing {
namespace {

using ::testing::HasSubstr;

VerifyResult Judge(const Puzzle& puzzle, const std::string& text, Expect expect = Expect::kAny,
                   AnswerFormat format = AnswerFormat::kAuto) {
  std::istringstream answer(text);
  VerifyOptions options;
  options.expect = expect;
  options.format = format;
  return Verify(puzzle, answer, options);
}

std::string_view VerdictOn(const Puzzle& puzzle, const std::string& text,
                           Expect expect = Expect::kAny) {
  const VerifyResult result = Judge(puzzle, text, expect);
  return result.status == Status::kSolved ? NameOf(result.verdict) : NameOf(result.status);
}

// Its one best plan is A to B, then B to C.
Puzzle Small() { return Pouring({7, 5, 3}, "2,2,3"); }
Puzzle Two() { return Tap({3, 5}, "any:2"); }

TEST(Verify, ReadsManyFormsOfAPlan) {
  for (const char* text :
       {"7,0,0 -> 2,5,0 -> 2,2,3",
        "2,5,0 => 2,2,3",
        "7 0 0\n2 5 0\n2 2 3\n",
        "7-0-0,2-5-0,2-2-3",
        "7/0/0 2/5/0 2/2/3",
        "[(7, 0, 0), (2, 5, 0), (2, 2, 3)]",
        "[\n [7,0,0],\n [2,5,0],\n [2,2,3]\n]",
        "0 7 0 0\n1 2 5 0\n2 2 2 3",
        "\ufeffHomework 3\r\n\r\nSTEP 1: (2, 5, 0)  \r\nStep 2: (2, 2, 3)",
        "Water jugs 7 5 3\nGoal: 2 2 3\n2 5 0\r2 2 3",
        "A=7 B=0 C=0\nA=2 B=5 C=0\nA: 2, B: 2, C: 3",
        "7,0,0 -> 2,5,0\n2,5,0 -> 2,2,3",
        "7,0,0 ->\n2,5,0 ->\n2,2,3",
        "a->b, b->c",
        "\x1b[1;32mA->B\x1b[0m\nB->C (2.0, 2.0, 3.0)",
        "A B\nB C",
        "1) pour A into B\n2) pour B into C\nDone in 2 moves!",
        "0 1\n1 2",
        "1→2\n2→3",
        "7>5 5>3",
        "2\nPOUR(1,2)\nPOUR(2,3)",
        "Pour from jug 1 to jug 2\nPour jug 2 to jug 3\nFinal state: (2, 2, 3)",
        "- Pour the 7-litre jug into the 5-litre jug.\n- Pour 3 litres from 5L to 3L.",
        "(7,0,0) pour A to B (2,5,0)\n(2,5,0) pour B to C (2,2,3)",
        "(2,5,0) A->B\n(2,2,3) B->C",
        "Fill B from A\nFill C from B",
        "pour A B\n(2,5,0)\npour B C\n(2,2,3)\nTotal steps: 2",
        "```\n| 1 | 2 | 5 | 0 |\n| 2 | 2 | 2 | 3 |\n```",
        R"(["pour A B", "B->C"])",
        R"({"moves":[{"from":"A","to":"B"},{"from":"B","to":"C","amount":3}],"length":2})"}) {
    EXPECT_EQ(VerdictOn(Small(), text, Expect::kOptimal), "accepted")
        << text << "\n"
        << Judge(Small(), text).message;
  }
  for (const char* text : {"FILL B\nMOVE B A", "0 0\n0 5\n3 2", "0 5\n3 2", "fill(2), pour(2,1)",
                           "Fill the 5-gallon jug\npour 5 -> 3\nsuccess"}) {
    EXPECT_EQ(VerdictOn(Two(), text), "accepted") << text << "\n" << Judge(Two(), text).message;
  }
}

TEST(Verify, TextWithNoPlaceNeverMakesAnAnswerRight) {
  for (const char* text :
       {"A->B\nspill C\nB->C", "spill C\nA->B\nB->C", "A->B\nB->C\nthen drink it",
        "A->B\nB->C\nSegmentation fault", "pour half of A into C\nA->B\nB->C",
        "do not pour A B\nB->C", "7,0,0 -> 4,3 -> 2,5,0 -> 2,2,3", "7 0 0\n4 3\n2 5 0\n2 2 3",
        "7,0,0,1\n2,5,0\n2,2,3", "7,0,0 -> 2.5,5,0 -> 2,2,3", "A->B\nB<-C",

        "drink from C first\nA->B\nB->C", "teleport to 1,3,3\n2,5,0\n2,2,3", "2",
        "impossible\nA->B\nB->C", R"({"states":[[7,0,0],[2,5,0],[2,2,3]],"extra":[[0,0,0]]})",
        R"(["spill", "A->B", "B->C"])", ""}) {
    EXPECT_EQ(VerdictOn(Small(), text), "unreadable") << text;
  }
  EXPECT_EQ(VerdictOn(Small(), std::string("A->B, B->C\0", 11)), "unreadable");
  EXPECT_EQ(VerdictOn(Pouring({2, 1}, "2,0"), "Segmentation fault"), "unreadable");
  EXPECT_EQ(VerdictOn(Pouring({7, 4, 3}), "timed out: no solution yet"), "unreadable");
  EXPECT_EQ(VerdictOn(Pouring({7, 4, 3}), R"({"status":"limit","reason":"time"})"), "unreadable");
}

TEST(Verify, NamesTheStepAndTheRule) {
  Puzzle forbidding = Small();
  forbidding.forbid = {"_,5,_"};
  for (const auto& [puzzle, text, step, rule] :
       std::vector<std::tuple<Puzzle, const char*, int, const char*>>{
           {Small(), "A->B\nC->A", 2, "C is empty"},
           {Small(), "A->B\nA->B", 2, "B is full"},
           {Small(), "fill B", 1, "no fill"},
           {Small(), "A->B\nB->D", 2, "does not have"},
           {Small(), "7,0,0 -> 3,4,0", 1, "gives 2,5,0, not 3,4,0"},
           {Small(), "7,0,0 -> 2,2,3", 1, "no one move"},
           {Small(), "2,5,0 -> 2,5,0 -> 2,2,3", 2, "nothing moves"},
           {Small(), "A->B (2,4,1)", 1, "not 2,4,1"},
           {Small(), "7,0,0 -> 8,-1,0", 1, "cannot hold 8"},
           {Bounded(Small(), 1), "A->B\nB->C", 2, "at most 1 move"},
           {forbidding, "A->B\nB->C", 1, "forbidden"}}) {
    const VerifyResult result = Judge(puzzle, text);
    EXPECT_EQ(result.verdict, Verdict::kIllegalStep) << text;
    EXPECT_EQ(result.step, step) << text;
    EXPECT_THAT(result.message, HasSubstr(rule));
  }
}

TEST(Verify, GivesTheFirstVerdictThatApplies) {
  EXPECT_EQ(VerdictOn(Small(), "No solution."), "false-impossible");
  EXPECT_EQ(VerdictOn(Small(), "pour 4 from A to B\nC->A"), "illegal-step");
  EXPECT_EQ(VerdictOn(Small(), "pour 4 from A to B"), "goal-missed");
  for (const char* text : {"pour 4 from A to B\nB->C", "3 moves\nA->B\nB->C", "A->B\nB->C\ncost 5",
                           "A->B\nB->C\nMinimum moves: 1"}) {
    EXPECT_EQ(VerdictOn(Small(), text), "wrong-claim") << text;
  }
  const char* detour = "7,0,0 -> 4,0,3 -> 7,0,0 -> 2,5,0 -> 2,2,3";
  EXPECT_EQ(VerdictOn(Small(), detour), "accepted");
  EXPECT_EQ(VerdictOn(Small(), detour, Expect::kAll), "not-simple");
  EXPECT_EQ(VerdictOn(Two(), "0,0 -> 0,5 -> 3,2 -> 0,2", Expect::kAll), "not-simple");
  EXPECT_EQ(FormatStates(Judge(Small(), detour, Expect::kOptimal).example),
            "7,0,0 -> 2,5,0 -> 2,2,3");
}

TEST(Verify, AsksWhereTwoReadingsAreLegal) {
  const Puzzle puzzle = Tap({2, 1}, "any:2");
  EXPECT_THAT(Judge(puzzle, "fill 1").message, HasSubstr("--answer-format"));
  EXPECT_EQ(Judge(puzzle, "fill 1", Expect::kAny, AnswerFormat::kFromOne).verdict,
            Verdict::kAccepted);
  EXPECT_EQ(Judge(puzzle, "fill 1", Expect::kAny, AnswerFormat::kCapacities).verdict,
            Verdict::kGoalMissed);
  EXPECT_EQ(Judge(Small(), "0->1\n1->2").reading, AnswerFormat::kFromZero);
}

TEST(Verify, GivesNoVerdictWithoutFinishingItsSearch) {
  std::istringstream answer("impossible");
  VerifyOptions options;
  options.memory_limit = 100;
  EXPECT_EQ(Verify(Tartaglia(), answer, options).status, Status::kLimit);
  EXPECT_THAT(Judge(Small(), std::string("\xff\xfe"
                                         "7\0,\0",
                                         6))
                  .message,
              HasSubstr("UTF-16"));
}

TEST(Verify, TreatsAVesselAsUnbounded) {
  EXPECT_EQ(VerdictOn(Tap({3, kInfinite}, "2,_"), "impossible"), "accepted");
  EXPECT_EQ(VerdictOn(Tap({3, kInfinite}, "_,3"), "fill B"), "illegal-step");
  EXPECT_EQ(VerdictOn(Tap({600'000'000, kInfinite}, "_,1200000000"), "fill A, A->B, fill A, A->B"),
            "accepted");
  VerifyOptions options;
  options.score = true;
  std::istringstream answer("fill A");
  const VerifyResult result = Verify(Bounded(Tap({3, kInfinite}, "_,30"), 2), answer, options);
  EXPECT_EQ(result.score.value().moves_left, 19);
  EXPECT_EQ(result.score.value().value, 0);
}

TEST(Verify, TakesAnyAlternativeOfAGoal) {
  for (const char* text : {"fill B, pour B A", "fill A, fill B"})
    EXPECT_EQ(VerdictOn(Tap({3, 5}, "any:2|total:8"), text), "accepted") << text;
  EXPECT_EQ(VerdictOn(Tap({3, 5}, "any:2|total:8"), "fill B"), "goal-missed");
}

TEST(Verify, SaysWhatAListLacks) {
  const auto all = oracle::Oracle(Classic()).AllSolutions(300).value();
  const VerifyResult result = Judge(Classic(), FormatStates(all[1]), Expect::kAll);
  EXPECT_EQ(result.listed, 1);
  EXPECT_EQ(result.solutions, "16");
  EXPECT_THAT(result.missing, ::testing::ElementsAre(all[0], all[2], all[3]));
}

TEST(Verify, ChecksANumberOfSolutions) {
  const auto verdict = [](const Puzzle& puzzle, const char* text, Expect expect) {
    return NameOf(Judge(puzzle, text, expect, AnswerFormat::kCount).verdict);
  };
  EXPECT_EQ(verdict(Classic(), "There are 16 solutions.", Expect::kAll), "accepted");
  EXPECT_EQ(verdict(Classic(), "16", Expect::kAllOptimal), "wrong-claim");
  EXPECT_EQ(verdict(Classic(), "1", Expect::kAllOptimal), "accepted");
  EXPECT_EQ(verdict(Classic(), "18446744073709551632", Expect::kAll), "wrong-claim");
  EXPECT_EQ(verdict(Classic(), "16 moves", Expect::kAll), "unreadable");
  EXPECT_EQ(verdict(Classic(), "0", Expect::kAll), "false-impossible");
  EXPECT_EQ(verdict(Pouring({6, 4, 2}), "0", Expect::kAll), "accepted");
}

std::string Spell(const std::vector<oracle::Solution>& solutions, int form) {
  std::string text;
  for (const oracle::Solution& states : solutions) {
    if (form == 0) text += FormatStates(states) + "\n";
    if (form == 2) text += "\n";
    for (size_t step = 0; step < states.size(); ++step) {
      if (form == 1) text += "(" + FormatState(states[step]) + ")\n";
      if (form == 2 && step > 0)
        text += FormatMove(MoveBetween(states[step - 1], states[step])) + "\n";
    }
  }
  return text;
}

TEST(Verify, JudgesTheOraclesListsInAnyOrder) {
  int judged = 0;
  for (uint64_t seed = 0; seed < 900; ++seed) {
    const Puzzle puzzle = RandomPuzzle(seed);
    const oracle::Oracle oracle(puzzle);
    auto all = oracle.AllSolutions(300).value_or(std::vector<oracle::Solution>());
    if (all.size() < 2 || puzzle.capacities.size() == 1) continue;
    SCOPED_TRACE(Describe(puzzle));
    const auto form = static_cast<int>(seed % 3);
    const auto optimal = oracle.OnlyOptimal(all);
    std::ranges::reverse(all);
    ASSERT_EQ(VerdictOn(puzzle, Spell(all, form), Expect::kAll), "accepted") << Spell(all, form);
    ASSERT_EQ(VerdictOn(puzzle, Spell(optimal, form), Expect::kAllOptimal), "accepted");
    ASSERT_EQ(VerdictOn(puzzle, Spell(all, form), Expect::kAllOptimal),
              all.size() == optimal.size() ? "accepted" : "not-optimal");
    const bool is_cheapest = oracle.Measure(all[0]).first == oracle.Measure(optimal[0]).first;
    ASSERT_EQ(VerdictOn(puzzle, Spell({all[0]}, form), Expect::kOptimal),
              is_cheapest ? "accepted" : "not-optimal");
    const oracle::Solution dropped = std::exchange(all[0], all[1]);
    ASSERT_EQ(VerdictOn(puzzle, Spell(all, form), Expect::kAll), "duplicate");
    all.erase(all.begin());
    ASSERT_EQ(Judge(puzzle, Spell(all, form), Expect::kAll).example, dropped);
    ++judged;
  }
  EXPECT_GT(judged, 100);
}

}  // namespace
}  // namespace decant::testing
