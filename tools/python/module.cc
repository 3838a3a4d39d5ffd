// decant._core: the public C++ API, with results as the JSON that the program prints. The package
// around it gives the names, the types and the documentation.
#include <sstream>

#include "decant/decant.h"
#include "interruptible.h"
#include "pybind11/pybind11.h"
#include "pybind11/stl.h"
#include "solutions.h"

namespace decant::python {
namespace {

namespace py = pybind11;

void RequireValid(const Outcome& outcome) {
  if (outcome.status == Status::kError) throw py::value_error(outcome.message);
}

// Reads the entries of a dict. None leaves the default.
class Settings {
 public:
  explicit Settings(const py::dict& values) : values_(values.attr("copy")()) {}

  template <class Field>
  void Read(const char* name, Field& field) {
    const py::object value = values_.attr("pop")(name, py::none());
    if (value.is_none()) return;
    try {
      if constexpr (std::is_enum_v<Field>) {
        RequireValid(ParseWord(value.cast<std::string>(), field));
      } else {
        field = value.cast<Field>();
      }
    } catch (const py::cast_error&) {
      throw py::value_error(std::string(name) + ": " + py::repr(value).cast<std::string>() +
                            " is not a value that it takes");
    }
  }

  // Call it last: whatever is then left is not an option.
  void ReadLimits(Options& options) {
    Read("strategy", options.strategy);
    Read("threads", options.threads);
    Read("time_limit", options.time_limit);
    Read("memory_limit", options.memory_limit);
    Read("shortcuts", options.shortcuts);
    Read("heuristic", options.heuristic);
    if (!values_.empty())
      throw py::type_error("unexpected keyword argument " +
                           py::repr(values_.begin()->first).cast<std::string>());
  }

 private:
  py::dict values_;
};

// The function must outlive the search.
CostEstimate EstimateBy(py::handle function) {
  if (function.is_none()) return {};
  return [function](const State& state) {
    const py::gil_scoped_acquire held;
    // Rounding down keeps a heuristic admissible, and infinity marks a dead end.
    const auto guess = py::float_(function(TupleOf(state))).cast<double>();
    return guess > 0 ? static_cast<int64_t>(std::min(guess, 1e18)) : 0;
  };
}

std::string SolveToJson(const Puzzle& puzzle, const py::object& heuristic, const py::dict& values) {
  SolveOptions options;
  Settings settings(values);
  settings.Read("summary", options.summary);
  settings.Read("admissible", options.own_heuristic.admissible);
  settings.ReadLimits(options);
  options.own_heuristic.estimate = EstimateBy(heuristic);
  return Search(options, [&] { return FormatJson(Solve(puzzle, options)); });
}

std::string CountToJson(const Puzzle& puzzle, const py::dict& values) {
  CountOptions options;
  Settings settings(values);
  settings.Read("optimal", options.optimal);
  settings.Read("by_length", options.by_length);
  settings.Read("estimate", options.estimate);
  settings.Read("seed", options.seed);
  settings.Read("samples", options.samples);
  settings.ReadLimits(options);
  return Search(options, [&] { return FormatJson(Count(puzzle, options)); });
}

std::string ExploreToJson(const Puzzle& puzzle, bool amounts, const py::dict& values) {
  Options options;
  Settings(values).ReadLimits(options);
  return Search(options, [&] {
    return amounts ? FormatJson(Tabulate(puzzle, options)) : FormatJson(Explore(puzzle, options));
  });
}

std::string VerifyToJson(const Puzzle& puzzle, const py::bytes& text, const py::dict& values) {
  VerifyOptions options;
  Settings settings(values);
  settings.Read("expect", options.expect);
  settings.Read("answer_format", options.format);
  settings.Read("allow_idle", options.allow_idle);
  settings.Read("score", options.score);
  settings.Read("strict", options.strict);
  settings.Read("explain", options.explain);
  settings.ReadLimits(options);
  std::istringstream answer(text);
  return Search(options, [&] { return FormatJson(Verify(puzzle, answer, options)); });
}

std::unique_ptr<Solutions> StartListing(const Puzzle& puzzle, const py::dict& values) {
  ListOptions options;
  Settings settings(values);
  settings.Read("optimal", options.optimal);
  settings.Read("order", options.order);
  settings.Read("limit", options.limit);
  settings.ReadLimits(options);
  return std::make_unique<Solutions>(puzzle, options);
}

// `rules` lends its moves and its cost.
auto GenerateToJson(const Puzzle& rules, bool has_moves, const std::vector<Puzzle>& exclude,
                    const py::dict& values) {
  GenerateOptions options;
  Settings settings(values);
  const auto read_range = [&](const char* name) {
    std::optional<std::pair<int64_t, int64_t>> ends;
    settings.Read(name, ends);
    return ends ? std::optional(Range{ends->first, ends->second}) : std::nullopt;
  };
  options.jugs = read_range("jugs").value_or(options.jugs);
  options.length = read_range("length").value_or(options.length);
  options.capacities = read_range("capacities");
  settings.Read("cases", options.cases);
  settings.Read("seed", options.seed);
  settings.Read("goal", options.goal);
  settings.Read("unsolvable", options.unsolvable);
  settings.ReadLimits(options);
  if (has_moves) options.moves = rules.moves;
  options.cost = rules.cost;
  options.prices = rules.prices;
  options.exclude = exclude;
  std::vector<std::string> puzzles;
  const Outcome outcome = Search(options, [&] {
    return Generate(options, [&](const Puzzle& puzzle) { puzzles.push_back(FormatJson(puzzle)); });
  });
  return std::pair(FormatJson(outcome), puzzles);
}

auto CompareToJson(const Puzzle& puzzle, const py::object& heuristic, const py::dict& own,
                   const py::dict& values) {
  CompareOptions options;
  Settings settings(values);
  settings.Read("job", options.job);
  settings.Read("strategies", options.strategies);
  settings.Read("optimal", options.optimal);
  settings.Read("admissible", options.own_heuristic.admissible);
  settings.ReadLimits(options);
  options.own_heuristic.estimate = EstimateBy(heuristic);
  for (const auto& [name, function] : own) {
    options.own_strategies.push_back(
        {name.cast<std::string>(), [solve = function](const StateSpace& space) {
           const py::gil_scoped_acquire held;
           return solve(space).cast<std::vector<State>>();
         }});
  }
  const CompareResult result = Search(options, [&] { return Compare(puzzle, options); });
  std::vector<std::string> rows;
  for (const Trial& trial : result.trials) rows.push_back(FormatJson(trial));
  return std::tuple(FormatJson(result), result.agree, rows);
}

auto CheckToJson(const Puzzle& puzzle, const py::object& heuristic, const py::dict& values) {
  Options options;
  Settings(values).ReadLimits(options);
  const CostEstimate estimate = EstimateBy(heuristic);
  const HeuristicReport report =
      Search(options, [&] { return CheckHeuristic(puzzle, estimate, options); });
  return std::tuple(FormatJson(report), report.admissible, report.consistent, TupleOf(report.state),
                    report.message);
}

auto DrawToJson(const Puzzle& puzzle, const py::dict& values) {
  DrawOptions options;
  Settings settings(values);
  settings.Read("view", options.view);
  settings.Read("strategies", options.strategies);
  settings.Read("plan", options.plan);
  settings.ReadLimits(options);
  const DrawResult result = Search(options, [&] { return Draw(puzzle, options); });
  return std::pair(FormatJson(static_cast<const Outcome&>(result)), result.picture);
}

py::dict ExportToFiles(const Puzzle& puzzle, const std::string& name) {
  ExportFormat format{};
  RequireValid(ParseWord(name, format));
  const ExportResult result = Export(puzzle, format);
  if (result.status != Status::kSolved) throw py::value_error(result.message);
  py::dict files;
  for (const auto& [file, text] : result.files) files[py::str(file)] = text;
  return files;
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
  DefinePuzzle(module);
  py::class_<Solutions>(module, "Solutions")
      .def(py::init(&StartListing))
      .def("take", &Solutions::Take)
      .def("result", [](const Solutions& solutions) { return FormatJson(solutions.result()); });
  module.def("solve", SolveToJson)
      .def("count", CountToJson)
      .def("explore", ExploreToJson)
      .def("verify", VerifyToJson)
      .def("generate", GenerateToJson)
      .def("compare", CompareToJson)
      .def("check_heuristic", CheckToJson)
      .def("draw", DrawToJson)
      .def("export", ExportToFiles)
      .def("merge", MergeToJson)
      .def("strategies", [] {
        std::vector<std::pair<std::string, std::string>> rows;
        for (const StrategyInfo& strategy : ListStrategies())
          rows.emplace_back(strategy.name, strategy.summary);
        return rows;
      });
}

}  // namespace decant::python
