#include "api/engine.h"
#include "base/failure.h"
#include "base/text.h"
#include "export/formats.h"
#include "fmt/format.h"
#include "graph/predecessor_graph.h"

namespace decant {
namespace {

// A line for each move, with its cost. Every goal leads to one more vertex, "goal".
ExportedFiles WriteEdges(const Model& model, Budget& budget) {
  constexpr size_t kMostStates = 1'000'000;
  if (model.max_moves != kUnbounded) throw Unsupported("edges cannot say max-moves");
  const ExplicitGraph graph = BuildExplicitGraph(model, kMostStates, budget);
  std::string text;
  const auto name = [&](size_t index) { return FormatState(graph.StateAt(index)); };
  Meter meter(budget);
  for (const auto& [from, to, cost] : graph.edges) {
    AppendToExport(text, fmt::format("{} {} {}\n", name(from), name(to), cost), budget);
    meter.Tick();
  }
  for (size_t index = 0; index < graph.size(); ++index) {
    meter.Tick(model.goal.alternatives().size());
    if (MeetsGoal(model, graph.StateAt(index)))
      AppendToExport(text, name(index) + " goal 0\n", budget);
  }
  return {{"jugs.ncol", std::move(text)}};
}

}  // namespace

void AppendToExport(std::string& text, std::string_view piece, Budget& budget) {
  // A string that doubles holds both buffers for a moment.
  if (text.size() + piece.size() > text.capacity())
    budget.Require(3.0 * static_cast<double>(text.size()));
  text += piece;
}

void RequireBoundedVessels(const Model& model, std::string_view format, int64_t most) {
  ForEachJug(model.vessels, [&](int jug) {
    if (!model.may_overflow && model.capacities[jug] <= most) return;
    throw Unsupported(fmt::format(
        "{} cannot say inf where it could come to hold more than {}; give a capacity in its place, "
        "or a max-moves that bounds the water, or use tla",
        format, most));
  });
}

ExportResult Export(const Puzzle& puzzle, ExportFormat format, const Options& options) {
  ExportResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model =
        format == ExportFormat::kPddl ? MakeModel(puzzle) : MakeModelWithAnyGoal(puzzle);
    result.files = format == ExportFormat::kPddl      ? WritePddl(model, budget)
                   : format == ExportFormat::kPromela ? WritePromela(model, budget)
                   : format == ExportFormat::kTla     ? WriteTla(model, budget)
                   : format == ExportFormat::kMurphi  ? WriteMurphi(model, budget)
                                                      : WriteEdges(model, budget);
    result.status = Status::kSolved;
  });
  return result;
}

}  // namespace decant
