// The page is page/search.html, with its scripts and the recorded searches put into it. The types
// of the data are at the top of page/search.js.
#include <map>

#include "absl/strings/str_replace.h"
#include "api/engine.h"
#include "base/failure.h"
#include "base/json.h"
#include "base/options.h"
#include "base/text.h"
#include "draw/pictures.h"
#include "fmt/format.h"
#include "formats/strategy_name.h"
#include "graph/predecessor_graph.h"
#include "schedule/strategy.h"
#include "search_page_text.h"

namespace decant::draw {
namespace {

constexpr size_t kMostPanels = 6;
constexpr size_t kMostExpansions = 20'000;

// The states on the page, which the searches refer to by number.
class PageStates {
 public:
  PageStates(const Model& model, Budget& budget) : model_(model), budget_(budget) {
    const ExplicitGraph graph = BuildExplicitGraph(model, kMostStatesDrawn, budget);
    for (size_t index = 0; index < graph.size(); ++index)
      NumberOf(graph.StateAt(index), graph.depths[index]);
    for (const ExplicitGraph::Edge& edge : graph.edges) json_[edge.from]["next"].push_back(edge.to);
  }

  // A search can generate a state that is one move past max_moves, which the graph leaves out.
  size_t NumberOf(const State& state) { return NumberOf(state, deepest_ + 1, false); }

  Json NumbersOf(const std::vector<State>& states) {
    Json numbers = Json::array();
    for (const State& state : states) numbers.push_back(NumberOf(state));
    return numbers;
  }

  const std::vector<State>& all() const { return all_; }
  const Json& json() const { return json_; }

 private:
  size_t NumberOf(const State& state, int64_t depth, bool is_in_graph = true) {
    const auto [entry, is_new] = numbers_.try_emplace(state, all_.size());
    if (!is_new) return entry->second;
    budget_.Check();
    if (is_in_graph) deepest_ = depth;
    all_.push_back(state);
    json_.push_back({{"amounts", state},
                     {"depth", depth},
                     {"isGoal", MeetsGoal(model_, state)},
                     {"next", Json::array()}});
    return entry->second;
  }

  const Model& model_;
  Budget& budget_;
  std::map<State, size_t> numbers_;
  std::vector<State> all_;
  Json json_ = Json::array();
  int64_t deepest_ = 0;
};

std::string WhyNoSolution(const SolveResult& result, bool is_start_ruled_out) {
  if (result.stats.strategy == "proof") {
    return fmt::format("No solution: {}. That needs no search; --no-shortcuts runs one anyway.",
                       result.message);
  }
  if (!is_start_ruled_out) return fmt::format("No solution: {}.", result.message);
  return fmt::format(
      "No solution: the heuristic rules out the start, so nothing is expanded. It proves that {}.",
      result.reason == "max-moves" ? result.message : "no goal can be reached from there");
}

// Apart from the trace, these are the options that Compare gives a strategy of this name.
Json RecordSearch(const Model& model, const std::string& name, const Options& options,
                  PageStates& states, Budget& budget) {
  auto solve = Extend<SolveOptions>(options, [](SolveOptions& /*more*/) {});
  const Strategy& strategy = ChooseStrategy(ParseStrategy(name), Job::kSolve, solve);
  if (!strategy.is_traceable) {
    throw Unsupported(fmt::format(
        "{} cannot be drawn; bfs, dfs, iddfs, dijkstra, astar and idastar can", strategy.name));
  }
  Json steps = Json::array();
  solve.trace = [&](const Expansion& step) {
    budget.Check();
    if (steps.size() == kMostExpansions) {
      throw BadInput(fmt::format("{} makes more expansions than the limit of {}", strategy.name,
                                 kMostExpansions));
    }
    steps.push_back({{"state", states.NumberOf(step.state)},
                     {"parent", step.parent.empty() ? Json() : Json(states.NumberOf(step.parent))},
                     {"g", step.g},
                     {"h", step.h},
                     {"added", states.NumbersOf(step.added)},
                     {"removed", states.NumbersOf(step.removed)},
                     {"limit", step.limit ? Json(*step.limit) : Json()},
                     {"restart", step.restart}});
  };
  SolveResult result;
  RunSolve(model, strategy, solve, budget, result);
  const bool is_solved = result.status == Status::kSolved;

  Json moves = Json::array();
  for (const Move& move : result.moves) moves.push_back(FormatMove(move));
  return {
      {"name", name},
      {"hasHeuristic", strategy.takes_heuristic},
      {"steps", steps},
      {"plan", is_solved ? states.NumbersOf(StatesOf(result.start, result.moves)) : Json::array()},
      {"moves", moves},
      {"result", !is_solved ? "no solution"
                            : fmt::format("cost {}, {}", result.cost,
                                          result.optimal ? "optimal" : "not proved optimal")},
      {"reason",
       is_solved ? "" : WhyNoSolution(result, strategy.takes_heuristic && steps.empty())}};
}

}  // namespace

std::string DrawSearches(const Puzzle& puzzle, const DrawOptions& options, Budget& budget) {
  const Model model = MakeModel(puzzle);
  std::vector<std::string> names = options.strategies;
  if (names.empty())
    names = model.pricing.IsMoves() ? std::vector<std::string>{"bfs", "dfs", "iddfs", "astar"}
                                    : std::vector<std::string>{"dfs", "dijkstra", "astar"};
  if (names.size() > kMostPanels)
    throw BadInput(fmt::format("strategy: a page shows at most {}", kMostPanels));

  PageStates states(model, budget);
  Json searches = Json::array();
  for (const std::string& name : names) {
    std::string title = Lower(Trim(name));
    // A trace of `auto` is one of `astar`, and the page must say so.
    if (title.starts_with("auto")) title.replace(0, 4, "astar");
    searches.push_back(RecordSearch(model, title, options, states, budget));
  }
  Json vessels = Json::array();
  for (int jug = 0; jug < model.jugs(); ++jug) vessels.push_back(IsVessel(model, jug));
  const Json data = {{"rules", RulesLabel(model)},
                     {"sizes", DrawnSizes(model, states.all())},
                     {"vessels", vessels},
                     {"states", states.json()},
                     {"searches", searches}};
  // Without "<", nothing in the data can end its script element.
  return absl::StrReplaceAll(
      kSearchHtml,
      {{"%TITLE%", "Jugs " + absl::StrReplaceAll(CapacityLabels(model), {{",", ", "}})},
       {"%DATA%", absl::StrReplaceAll(Dump(data), {{"<", "\\u003c"}})},
       {"%GRAPH_SCRIPT%", kGraphScript},
       {"%SEARCH_SCRIPT%", kSearchScript}});
}

}  // namespace decant::draw
