// decant._core: the public C++ API, with results as the JSON that the program prints. The package
// around it gives the names, the types and the documentation.
#include <map>
#include <sstream>

#include "base/failure.h"
#include "base/names.h"
#include "decant/decant.h"
#include "decant/inspect.h"
#include "formats/strategy_name.h"
#include "interpreter.h"
#include "keywords.h"
#include "options/response.h"
#include "pybind11/pybind11.h"
#include "pybind11/stl.h"
#include "solutions.h"

namespace decant::python {
namespace {

// A function from a state to a cost, and whether the user says that it is admissible.
using PythonHeuristic = std::pair<py::object, bool>;

void RequireValid(const Outcome& outcome) {
  if (outcome.status == Status::kError) throw py::value_error(outcome.message);
}

void TranslateFailure(std::exception_ptr thrown) {  // NOLINT(*-unnecessary-value-param)
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Failure& failure) {
    Outcome outcome;
    failure.Describe(outcome);
    PyErr_SetString(failure.IsBadInput()         ? PyExc_ValueError
                    : outcome.reason == "output" ? PyExc_OSError
                                                 : PyExc_RuntimeError,
                    failure.what());
  }
}

// The function must outlive the search.
CostEstimate EstimateBy(py::handle function) {
  if (function.is_none()) return {};
  return [function](const State& state) {
    const GilHeld held;
    // Rounding down keeps a heuristic admissible, and infinity marks a dead end.
    const auto guess = py::float_(CallPython(function, TupleOf(state))).cast<double>();
    return guess > 0 ? static_cast<int64_t>(std::min(guess, 1e18)) : 0;
  };
}

OwnHeuristic HeuristicOf(const PythonHeuristic& given) {
  return {EstimateBy(given.first), given.second};
}

// The line that the program would print with --json --stats.
std::string RespondInJson(Request request, const Callbacks& callbacks = {}) {
  return Search(request, [&] {
    Response response = Respond(request, callbacks);
    auto [fields, long_fields] = JsonOf(request, response);
    fields["stats"] = ToJson(OutcomeOf(response).stats);
    return Dump(fields, long_fields);
  });
}

std::string SolveToJson(const Puzzle& puzzle, const PythonHeuristic& heuristic,
                        const std::optional<std::string>& certificate, const py::dict& keywords) {
  Request request = ReadPythonKeywords(Ask::kSolve, keywords, &puzzle);
  request.certificate = certificate;
  return RespondInJson(std::move(request), {.own_heuristic = HeuristicOf(heuristic)});
}

std::string CountToJson(const Puzzle& puzzle, const py::dict& keywords) {
  Request request = ReadPythonKeywords(Ask::kCount, keywords, &puzzle);
  request.warn = [](const std::string& warning) {
    const GilHeld held;
    WarnCaller(warning);
  };
  return RespondInJson(std::move(request));
}

std::string ExploreToJson(const Puzzle& puzzle, const py::dict& keywords) {
  return RespondInJson(ReadPythonKeywords(Ask::kExplore, keywords, &puzzle));
}

std::string VerifyToJson(const Puzzle& puzzle, const py::bytes& text, const py::dict& keywords) {
  std::istringstream answer(text);
  return RespondInJson(ReadPythonKeywords(Ask::kVerify, keywords, &puzzle), {.answer = &answer});
}

std::unique_ptr<Solutions> StartListing(const Puzzle& puzzle, const py::dict& keywords) {
  Request request = ReadPythonKeywords(Ask::kAll, keywords, &puzzle);
  if (request.summary) throw py::type_error("unexpected keyword argument 'summary'");
  return std::make_unique<Solutions>(std::move(request));
}

auto SurveyToJson(const py::dict& keywords) {
  std::vector<std::tuple<std::string, int64_t, int64_t>> rows;
  const auto keep = [&](const SurveyRow& row) {
    rows.emplace_back(FormatJson(row.puzzle), row.cost, row.length);
  };
  std::string line = RespondInJson(ReadPythonKeywords(Ask::kSurvey, keywords), {.on_row = keep});
  return std::pair(std::move(line), std::move(rows));
}

auto GenerateToJson(const std::vector<Puzzle>& exclude, const py::dict& keywords) {
  Request request = ReadPythonKeywords(Ask::kGenerate, keywords);
  request.exclude = exclude;
  std::vector<std::string> puzzles;
  const auto keep = [&](const Puzzle& puzzle) { puzzles.push_back(FormatJson(puzzle)); };
  std::string line = RespondInJson(std::move(request), {.on_puzzle = keep});
  return std::pair(std::move(line), std::move(puzzles));
}

// The heuristic called "own" is Callbacks::own_heuristic.
auto CompareToJson(const Puzzle& puzzle, const std::map<std::string, PythonHeuristic>& heuristics,
                   const py::dict& own, const py::dict& keywords) {
  Request request = ReadPythonKeywords(Ask::kCompare, keywords, &puzzle);
  Callbacks callbacks;
  for (const auto& [name, heuristic] : heuristics) {
    if (Heuristic built_in{}; ParseWord(name, built_in).status != Status::kError)
      throw BadInput("heuristics: " + Quote(name) + " is the name of a built-in one");
    (name == "own" ? callbacks.own_heuristic : callbacks.named_heuristics[name]) =
        HeuristicOf(heuristic);
  }
  for (const auto& [name, function] : own) {
    callbacks.own_strategies.push_back(
        {name.cast<std::string>(), [solve = function](const StateSpace& space) {
           const GilHeld held;
           return CallPython(solve, py::cast(space)).cast<std::vector<State>>();
         }});
  }
  const auto result =
      std::get<CompareResult>(Search(request, [&] { return Respond(request, callbacks); }));
  std::vector<std::string> rows;
  for (const Trial& trial : result.trials) rows.push_back(Dump(RowOf(request, trial)));
  return std::tuple(FormatJson(result), result.agree, std::move(rows));
}

auto CheckToJson(const Puzzle& puzzle, const py::object& heuristic, const py::dict& keywords) {
  Options options = ReadCommonKeywords(keywords);
  const CostEstimate estimate = EstimateBy(heuristic);
  const HeuristicReport report =
      Search(options, [&] { return CheckHeuristic(puzzle, estimate, options); });
  return std::tuple(FormatJson(report), report.admissible, report.consistent, TupleOf(report.state),
                    report.message);
}

auto DrawToJson(const Puzzle& puzzle, const std::vector<State>& plan, const py::dict& keywords) {
  Request request = ReadPythonKeywords(Ask::kDraw, keywords, &puzzle);
  request.plan = plan;
  const auto result = std::get<DrawResult>(Search(request, [&] { return Respond(request); }));
  return std::pair(FormatJson(static_cast<const Outcome&>(result)), result.picture);
}

auto ExportToFiles(const Puzzle& puzzle, const std::string& name, const py::dict& keywords) {
  const auto format = ParseName<ExportFormat>(name, "format");
  Options options = ReadCommonKeywords(keywords);
  const ExportResult result = Search(options, [&] { return Export(puzzle, format, options); });
  py::dict files;
  for (const auto& [file, text] : result.files) files[py::str(file)] = text;
  return std::pair(FormatJson(result), files);
}

std::string MergeToJson(const std::vector<std::string>& texts) {
  std::vector<ShardResults> shards;
  for (const std::string& text : texts)
    shards.push_back({"text " + std::to_string(shards.size() + 1),
                      [&] { return std::make_unique<std::istringstream>(text); }});
  return std::visit([](const auto& result) { return FormatJson(result); }, Merge(shards));
}

const State& RequireHeld(const StateSpace& space, const State& state) {
  if (!space.Holds(state))
    throw py::value_error("state: it needs an amount that fits for each jug");
  return state;
}

void DefinePuzzle(py::module_& module) {
  py::class_<Puzzle>(module, "Puzzle")
      .def(py::init([](const std::string& json) {
        PuzzleResult result = ParsePuzzle(json);
        RequireValid(result);
        return std::move(result.puzzle);
      }))
      .def("json", [](const Puzzle& puzzle) { return FormatJson(puzzle); })
      .def("goal", [](const Puzzle& puzzle) { return Inspect(puzzle, false).goal; })
      .def("space", [](const Puzzle& puzzle) { return MakeSpace(puzzle).space.value(); })
      .def("prompt", [](const Puzzle& puzzle) {
        const TextResult result = Prompt(puzzle);
        RequireValid(result);
        return result.text;
      });
  py::class_<StateSpace>(module, "Space", "A puzzle as a graph.")
      .def_property_readonly("start",
                             [](const StateSpace& space) { return TupleOf(space.start()); })
      .def("is_goal", [](const StateSpace& space,
                         const State& state) { return space.IsGoal(RequireHeld(space, state)); })
      .def(
          "successors",
          [](const StateSpace& space, const State& state) {
            py::list successors;
            for (const Successor& next : space.Successors(RequireHeld(space, state)))
              successors.append(py::make_tuple(TupleOf(next.state), next.cost));
            return successors;
          },
          "The states one move away, each with the move's cost.");
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  Interruptible::FindMainThread();
  py::register_local_exception_translator(TranslateFailure);
  module.attr("CSV_HEADER") = std::string(kCsvHeader);
  DefinePuzzle(module);
  py::class_<Solutions>(module, "Solutions")
      .def(py::init(&StartListing))
      .def("take", &Solutions::Take)
      .def("result", [](const Solutions& solutions) { return FormatJson(solutions.result()); });
  module.def("solve", SolveToJson)
      .def("count", CountToJson)
      .def("explore", ExploreToJson)
      .def("verify", VerifyToJson)
      .def("survey", SurveyToJson)
      .def("heuristic_of", [](const std::string& name) { return ParseStrategy(name).heuristic; })
      .def("generate", GenerateToJson)
      .def("compare", CompareToJson)
      .def("check_heuristic", CheckToJson)
      .def("draw", DrawToJson)
      .def("export", ExportToFiles)
      .def("merge", MergeToJson)
      .def("strategies", [] {
        std::vector<std::tuple<std::string, std::string, bool>> rows;
        for (const StrategyInfo& strategy : ListStrategies())
          rows.emplace_back(strategy.name, strategy.summary,
                            std::ranges::count(strategy.jobs, Job::kSolve) > 0);
        return rows;
      });
}

}  // namespace decant::python
