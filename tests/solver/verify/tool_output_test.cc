// Each text is cut down from what the tool printed for an export of the puzzle.
#include <sstream>

#include "base/names.h"
#include "decant/verify.h"
#include "gmock/gmock.h"
#include "support/puzzles.h"

namespace decant::testing {
namespace {

std::string_view VerdictOnOutput(const Puzzle& puzzle, const std::string& text,
                                 bool strict = false) {
  std::istringstream answer(text);
  VerifyOptions options;
  options.strict = strict;
  return NameOf(Verify(puzzle, answer, options).verdict);
}

TEST(ToolOutput, APlanIsReadFromTheWholeOutput) {
  for (const std::string text :
       {"(fill-b-case34 )\n(pour-b-a-case28 )\n; cost = 2 (unit cost)\n",
        "; time 0.01\n0.000: (fill b) [1.000]\n1.000: (pour b a) [1.000]\n",
        "INFO     planner time limit: None\n[t=0.006182s, 6908 KB] g=2, 9 evaluated, 6 expanded\n"
        "[t=0.006244s, 6908 KB] Actual search time: 0.000301s\nfill-b-case34  (1)\n"
        "pour-b-a-case28  (1)\n[t=0.006266s, 6908 KB] Plan cost: 2\n"
        "[t=0.006266s, 6908 KB] Dead ends: 0 state(s).\nSolution found.\nsearch exit code: 0\n",
        "ff: parsing domain file\nno metric specified.\nadvancing to goal distance:    2\n   1\n"
        "ff: found legal plan as follows\nstep    0: FILL-B-CASE34\n        1: POUR-B-A-CASE28\n"
        "plan cost: 2.000000\ntime spent:    0.00 seconds instantiating 46 easy, 0 hard\n",
        "  1:\tproc  0 (jugs:1) jugs.pml:17 (state 81)\t[((b<5))]\n      fill b\n\t\tb = 5\n"
        "      pour b a\nspin: jugs.pml:11, Error: assertion violated\n"
        "spin: trail ends after 3 steps\n#processes: 1\n\t\ta = 3\n\t\tb = 2\n1 process created\n",
        "TLC2 Version 2.20\nStarting... (2026-12-29 09:37:07)\n"
        "Error: Invariant NotAtGoal is violated.\nError: The behavior up to this point is:\n"
        "State 1: <Initial predicate>\n/\\ elapsed = 0\n/\\ a = 0\n/\\ b = 0\n\n"
        "State 2: <Next line 22, col 6 of module Jugs>\n/\\ elapsed = 1\n/\\ a = 0\n/\\ b = 5\n\n"
        "State 3: <Next line 23, col 6 of module Jugs>\n/\\ elapsed = 2\n/\\ a = 3\n/\\ b = 2\n\n"
        "19 states generated, 17 distinct states found\nFinished in 00s at (2026-12-29 09:37:07)\n",
        "Generating the checker...\nMemory usage:\n\n\tinvariant \"not at a goal\" "
        "failed\n\nStartstate 1 fired.\na:0\nb:0\n"
        "----------\n\nRule \"fill b\" fired.\nb:5\n----------\n\nRule \"pour b a\" fired.\na:3\n"
        "b:2\n----------\n\nEnd of the error trace.\n\nStatus:\n\n\t1 error(s) found.\n\n"
        "State Space Explored:\n\n\t6 states, 6 rules fired in 0s.\n"}) {
    EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "2"), text), "accepted") << text;
    EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "4"), text), "goal-missed") << text;
    EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "2"), text + "Then drink it.\n"), "unreadable") << text;
  }
}

TEST(ToolOutput, ALogIsNeverADenial) {
  const std::string downward =
      "[t=0.003057s, 6780 KB] Completely explored state space -- no solution!\n"
      "[t=0.003076s, 6780 KB] Actual search time: 0.000038s\n"
      "Search stopped without finding a solution.\nDriver aborting after search\n";
  const std::string tlc =
      "TLC2 Version 2.20\nModel checking completed. No error has been found.\n"
      "27 states generated\nFinished in 00s at (2026-12-29 09:37:11)\n";
  const std::string pan =
      "(Spin Version 6.5.2)\nState-vector 12 byte, depth reached 3, errors: 0\n"
      "        8 states, stored\npan: elapsed time 0 seconds\n";
  const std::string rumur =
      "Memory usage:\nStatus:\n\n\tNo error found.\n\nState Space Explored:\n\n\t6 states\n";
  for (const std::string& text : std::vector<std::string>{
           pan, downward,
           "ff: parsing domain file\nff: goal can be simplified to FALSE. No plan will solve it\n",
           tlc, rumur}) {
    EXPECT_EQ(VerdictOnOutput(Tap({2, 6}, "3"), text), "unreadable") << text;
    EXPECT_EQ(VerdictOnOutput(Tap({2, 6}, "4"), text), "unreadable") << text;
  }
}

TEST(ToolOutput, ALogIsKnownOnlyByItsBannerAndOnlyAsTheWholeText) {
  const std::string log =
      "ff: parsing domain file\nff: found legal plan as follows\nstep 0: FILL B\n1: POUR B A\n";
  EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "2"), log), "accepted");
  EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "2"), log, /*strict=*/true), "unreadable");
  EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "2"), "fill A\nfill A\n" + log), "unreadable");
  EXPECT_EQ(VerdictOnOutput(Tap({3, 5}, "4"), "<answer>" + log + "</answer>"), "unreadable");
}

}  // namespace
}  // namespace decant::testing
