#include "fuzz/targets.h"

#include <array>
#include <cstdlib>
#include <sstream>
#include <string>

#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "cli/command.h"
#include "cli/flags.h"
#include "decant/inspect.h"
#include "formats/result_json.h"
#include "formats/shards.h"
#include "options/request.h"
#include "problems/catalog/catalog.h"
#include "support/puzzles.h"

namespace decant::fuzz {
namespace {

template <class JobOptions>
JobOptions Briefly() {
  auto options = testing::Using<JobOptions>("auto");
  options.time_limit = 0.05;
  options.memory_limit = 8 << 20;
  return options;
}

void SolveBriefly(const Puzzle& puzzle) {
  if (Solve(puzzle, Briefly<SolveOptions>()).reason == "internal") std::abort();
}

// A word a line.
void Arguments(std::string_view input) {
  const cli::Invocation invocation =
      cli::ParseCommandLine(absl::StrSplit(std::string(input), '\n'));
  if (invocation.arguments.Has("--puzzle")) return;
  for (const Ask ask : {Ask::kSolve, Ask::kAll, Ask::kCount, Ask::kVerify})
    cli::ReadDefaults(invocation.arguments, {ask});
  static_cast<void>(Inspect(cli::ReadPuzzle(invocation.arguments)));
}

// A puzzle as JSON, or a goal as text.
void Goals(std::string_view input) {
  SolveBriefly(input.starts_with('{') ? ReadLine(ParseJson(input)).puzzle
                                      : testing::Pouring({8, 5, 3}, std::string(input)));
}

// The first byte chooses the puzzle, what is expected and which text is judged.
void Answers(std::string_view input) {
  const std::array puzzles = {testing::Classic(), testing::Tap({3, 5}, "4"), testing::Tap({2}, "2"),
                              testing::Pouring({6, 4, 2})};
  const auto choice = static_cast<unsigned char>(input[0]);
  auto options = Briefly<VerifyOptions>();
  options.expect = static_cast<Expect>(choice / 4 % 4);
  const bool is_one_plan = options.expect == Expect::kAny || options.expect == Expect::kOptimal;
  options.final = is_one_plan && choice / 16 % 2 == 1;
  options.strict = !options.final && choice / 32 % 4 == 2;
  std::istringstream answer{std::string(input.substr(1))};
  const VerifyResult result = Verify(puzzles.at(choice % 4), answer, options);
  if (result.reason == "internal") std::abort();
  Dump(ToJson(result));
}

// The first byte chooses the problem. An output may follow a "~".
void ProblemInputs(std::string_view input) {
  const problems::Solver solver(Briefly<Options>(), [] {});
  const auto& problem =
      problems::Problems()[static_cast<unsigned char>(input[0]) % problems::Problems().size()];
  const size_t mark = std::min(input.find('~', 1), input.size());
  problems::Input cases = ReadInput(problem, input.substr(1, mark - 1));
  cases.resize(std::min<size_t>(cases.size(), 1));
  CheckOutput(problem, cases, input.substr(std::min(mark + 1, input.size())), solver);
  if (ReadInput(problem, WriteInput(problem, cases)) != cases) std::abort();
}

void Shards(std::string_view input) {
  std::istringstream stream{std::string(input)};
  Budget budget{Options()};
  ShardMerger merger(budget);
  merger.Read(stream, "input");
  Dump(merger.run().job == "all" ? ToJson(merger.MergeLists()) : ToJson(merger.MergeCounts()));
}

constexpr auto kTargets = std::to_array<Target>({{"arguments", Arguments},
                                                 {"goals", Goals},
                                                 {"answers", Answers},
                                                 {"problems", ProblemInputs},
                                                 {"shards", Shards}});

}  // namespace

std::span<const Target> Targets() { return kTargets; }

void Run(const Target& target, std::string_view input) {
  try {
    if (!input.empty()) target.run(input);
  } catch (const Failure& failure) {
    if (!failure.IsBadInput() && failure.status() != Status::kLimit) std::abort();
  }
}

}  // namespace decant::fuzz
