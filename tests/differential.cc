// The long differential run: decant_differential FIRST_SEED PUZZLES [FAMILY [HEURISTIC]]
#include <cstdio>
#include <exception>
#include <map>
#include <string>

#include "base/names.h"
#include "fmt/format.h"
#include "support/cross_check.h"

int main(int argc, char** argv) try {
  constexpr size_t kMostPaths = 400;
  namespace testing = decant::testing;
  const std::map<std::string, decant::Puzzle (*)(uint64_t)> families = {
      {"general", testing::RandomPuzzle},
      {"equal", testing::RandomEqualPuzzle},
      {"inf", testing::RandomVesselPuzzle},
      {"planar", testing::RandomPlanarPuzzle},
      {"prices", testing::RandomPricedPuzzle}};
  const auto family = families.find(argc > 3 ? argv[3] : "general");
  if (argc < 3 || argc > 5 || family == families.end())
    throw std::invalid_argument(
        "usage: decant_differential FIRST_SEED PUZZLES [general|equal|inf|planar|prices "
        "[HEURISTIC]]");
  std::optional<decant::Heuristic> heuristic;
  if (argc > 4) heuristic = decant::ParseName<decant::Heuristic>(argv[4], "heuristic");
  const uint64_t first = std::stoull(argv[1]);
  const uint64_t puzzles = std::stoull(argv[2]);
  uint64_t runs = 0;
  uint64_t listed = 0;
  uint64_t solvable = 0;
  uint64_t faults = 0;
  for (uint64_t seed = first; seed < first + puzzles; ++seed) {
    const auto report =
        testing::CrossCheckRandomPuzzle(seed, kMostPaths, family->second, heuristic);
    for (const auto& [name, count] : report.runs) runs += count;
    listed += report.was_listed ? 1 : 0;
    solvable += report.is_solvable ? 1 : 0;
    faults += report.faults.size();
    for (const std::string& fault : report.faults) fmt::print(stderr, "seed {}: {}\n", seed, fault);
  }
  fmt::print("{} puzzles ({} solvable, {} listed and counted), {} runs, {} faults\n", puzzles,
             solvable, listed, runs, faults);
  return faults == 0 && runs > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
