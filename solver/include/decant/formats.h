// Puzzles and results as text: JSON, English, models for other tools, and pictures.
#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "decant/puzzle.h"
#include "decant/search.h"
#include "decant/strategy.h"
#include "decant/verify.h"

namespace decant {

struct PuzzleResult : Outcome {
  Puzzle puzzle;
};

// From the JSON of docs/puzzles.md. The puzzle is checked, but may lack a goal.
[[nodiscard]] PuzzleResult ParsePuzzle(std::string_view json);

// One line each, as the program prints with --json --stats.
[[nodiscard]] std::string FormatJson(const Puzzle& puzzle);
[[nodiscard]] std::string FormatJson(const Outcome& outcome);
[[nodiscard]] std::string FormatJson(const SolveResult& result);
[[nodiscard]] std::string FormatJson(const ListResult& result);
[[nodiscard]] std::string FormatJson(const CountResult& result);
[[nodiscard]] std::string FormatJson(const ExploreResult& result);
[[nodiscard]] std::string FormatJson(const TableResult& result);
[[nodiscard]] std::string FormatJson(const VerifyResult& result);
[[nodiscard]] std::string FormatJson(const Trial& trial);

struct TextResult : Outcome {
  std::string text;
};

// The puzzle in plain English, with how to answer so that Verify can read it.
[[nodiscard]] TextResult Prompt(const Puzzle& puzzle);

enum class ExportFormat { kPddl, kPromela, kTla, kMurphi, kEdges };

struct ExportResult : Outcome {
  struct File {
    std::string name;
    std::string text;
  };
  std::vector<File> files;
};

// What a format cannot say is refused with the reason "unsupported".
[[nodiscard]] ExportResult Export(const Puzzle& puzzle, ExportFormat format,
                                  const Options& options = {});

// SVG, SVG, Graphviz's DOT, and a page of HTML.
enum class View { kStrip, kLattice, kGraph, kSearch };

struct DrawOptions : Options {
  View view = View::kStrip;
  std::vector<std::string> strategies;  // For kSearch. By default bfs, dfs, iddfs and astar.
  std::vector<State> plan;              // For the other views. By default one is found.
};

// Without a solution, all views but the strip still have a picture.
struct DrawResult : SolveResult {
  std::string picture;
};

[[nodiscard]] DrawResult Draw(const Puzzle& puzzle, const DrawOptions& options = {});

// Reads the word that the command line takes, such as "all-optimal". For Heuristic, Order, Expect,
// AnswerFormat, Job, GoalKind, ExportFormat and View.
template <class Enum>
[[nodiscard]] Outcome ParseWord(std::string_view word, Enum& value);

struct ShardResults {
  std::string name;  // For messages.
  std::function<std::unique_ptr<std::istream>()> open;
};

// Joins the JSON results of shards. A refusal is a ListResult.
[[nodiscard]] std::variant<ListResult, CountResult> Merge(std::span<const ShardResults> shards,
                                                          const Options& options = {});

}  // namespace decant
