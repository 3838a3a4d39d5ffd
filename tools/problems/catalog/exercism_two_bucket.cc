// A case is the two sizes, the goal, and the bucket to fill first, from 1.
#include "base/failure.h"
#include "base/json.h"
#include "base/names.h"
#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace exercism_two_bucket {

constexpr std::array<std::string_view, 2> kBuckets = {"one", "two"};

const Json& Member(const Json& object, const char* key) {
  if (!object.is_object()) throw BadInput("the JSON is not an object");
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (Lower(member.key()) == Lower(key)) return *member;
  }
  throw BadInput(fmt::format("the object has no \"{}\"", key));
}

int64_t BucketOf(const Json& object, const char* key) {
  return static_cast<int64_t>(ParseChoice(StringOf(Member(object, key), key), kBuckets, key));
}

// It starts after the first fill, which counts as a move.
Puzzle PuzzleOf(const Case& numbers, std::string goal) {
  Puzzle puzzle = WithTap({numbers[0], numbers[1]}, std::move(goal));
  const State one_full{numbers[0], 0};
  const State two_full{0, numbers[1]};
  puzzle.start = numbers[3] == 1 ? one_full : two_full;
  puzzle.forbid = {FormatState(numbers[3] == 1 ? two_full : one_full)};
  return puzzle;
}

std::optional<SolveResult> Best(const Case& numbers, const Solver& solver) {
  return solver.BestPlan(PuzzleOf(numbers, fmt::format("any:{}", numbers[2])));
}

Case Read(Scanner& input) {
  const Json object = ParseJson(input.JsonObject());
  const auto size = [&](const char* key) {
    return WholeNumberOf(Member(object, key), key, 1, kLargestJug);
  };
  Case numbers{size("bucketOne"), size("bucketTwo"), size("goal"),
               BucketOf(object, "startBucket") + 1};
  if (object.size() > numbers.size())
    throw BadInput("the keys are bucketOne, bucketTwo, goal and startBucket, and no others");
  return numbers;
}

std::string Write(const Case& numbers) {
  return Dump({{"bucketOne", numbers[0]},
               {"bucketTwo", numbers[1]},
               {"goal", numbers[2]},
               {"startBucket", kBuckets.at(numbers[3] - 1)}}) +
         "\n";
}

std::string Answer(const Case& numbers, const Solver& solver) {
  const auto best = Best(numbers, solver);
  if (!best) return Dump({{"error", "impossible"}}) + "\n";
  Replay replay(PuzzleOf(numbers, fmt::format("any:{}", numbers[2])));
  for (const Move& move : best->moves) replay.Play(move.from, move.to);
  const State& end = replay.state();
  const size_t bucket = end[0] == numbers[2] ? 0 : 1;
  return Dump({{"moves", best->length + 1},
               {"goalBucket", kBuckets.at(bucket)},
               {"otherBucket", end[1 - bucket]}}) +
         "\n";
}

// Two end states may tie, and either is right.
Objection Check(const Case& numbers, Scanner& output, const Solver& solver) {
  const Json given = ParseJson(output.JsonObject());
  const auto best = Best(numbers, solver);
  if (given.contains("error") != !best)
    return best ? "the goal can be reached" : "the goal cannot be reached";
  if (!best) return std::nullopt;
  const int64_t moves = WholeNumberOf(Member(given, "moves"), "moves");
  if (moves != best->length + 1)
    return fmt::format("the fewest moves is {}, not {}", best->length + 1, moves);
  State end(2, WholeNumberOf(Member(given, "otherBucket"), "otherBucket"));
  end[BucketOf(given, "goalBucket")] = numbers[2];
  const auto to_end = solver.BestPlan(PuzzleOf(numbers, FormatState(end)));
  if (to_end && to_end->length == best->length) return std::nullopt;
  return fmt::format("no plan of {} ends at {}", Plural(moves, "move"), FormatState(end));
}

}  // namespace exercism_two_bucket

Problem ExercismTwoBucket() {
  using namespace exercism_two_bucket;
  return {.name = "exercism-two-bucket",
          .summary = "two buckets and a tap, with the first fill given",
          .fields = {{"bucketOne", 1, 100},
                     {"bucketTwo", 1, 100},
                     {"goal", 1, 100},
                     {"startBucket", 1, 2}},
          .edges = {{3, 5, 1, 2},
                    {3, 5, 1, 1},
                    {3, 5, 3, 2},
                    {1, 3, 3, 2},
                    {2, 3, 3, 1},
                    {6, 15, 5, 1},
                    {6, 15, 9, 1},
                    {5, 7, 8, 1},
                    {5, 7, 13, 2},
                    {7, 11, 2, 1},
                    {7, 11, 2, 2}},
          .hardest = {{99, 100, 50, 1}},
          .answer = Answer,
          .check = Check,
          .allows = [](const Case& numbers) { return numbers[0] != numbers[1]; },
          .read = Read,
          .write = Write};
}

}  // namespace decant::problems
