#include "api/guard.h"
#include "base/failure.h"
#include "base/text.h"
#include "export/formats.h"
#include "fmt/format.h"
#include "graph/explicit_graph.h"

namespace decant {
namespace {

// A line for each move, with its cost. Every goal leads to one more vertex, "goal".
ExportedFiles WriteEdges(const Model& model, Budget& budget) {
  constexpr size_t kMostStates = 1'000'000;
  if (model.max_moves != kUnbounded) throw Unsupported("edges cannot say max-moves");
  const ExplicitGraph survey = BuildExplicitGraph(model, kMostStates, budget);
  std::string text;
  const auto name = [&](size_t index) { return FormatState(survey.StateAt(index)); };
  Meter meter(budget);
  for (const auto& [from, to, cost] : survey.edges) {
    if (text.size() + 1000 > text.capacity())
      budget.Require(3.0 * static_cast<double>(text.size()));
    text += fmt::format("{} {} {}\n", name(from), name(to), cost);
    meter.Tick();
  }
  for (size_t index = 0; index < survey.size(); ++index) {
    if (MeetsGoal(model, survey.StateAt(index))) text += name(index) + " goal 0\n";
  }
  return {{"jugs.ncol", std::move(text)}};
}

}  // namespace

ExportResult Export(const Puzzle& puzzle, ExportFormat format, const Options& options) {
  ExportResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model =
        format == ExportFormat::kPddl ? MakeModel(puzzle) : MakeModelWithAnyGoal(puzzle);
    result.files = format == ExportFormat::kPddl      ? WritePddl(model)
                   : format == ExportFormat::kPromela ? WritePromela(model)
                   : format == ExportFormat::kTla     ? WriteTla(model)
                   : format == ExportFormat::kMurphi  ? WriteMurphi(model)
                                                      : WriteEdges(model, budget);
    result.status = Status::kSolved;
  });
  return result;
}

}  // namespace decant
