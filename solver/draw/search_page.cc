// The page is page/search.html, with page/search.js and the searches put into it.
#include <map>

#include "absl/strings/str_replace.h"
#include "api/engine.h"
#include "base/failure.h"
#include "base/json.h"
#include "base/names.h"
#include "base/options.h"
#include "base/text.h"
#include "draw/pictures.h"
#include "fmt/format.h"
#include "graph/explicit_graph.h"
#include "search_page_text.h"

namespace decant::draw {
namespace {

constexpr size_t kMostPanels = 6;
constexpr size_t kMostExpansions = 20'000;

Json RecordSearch(const Model& model, const std::string& name,
                  const std::map<State, size_t>& numbers, const Options& options, Budget& budget) {
  const StrategyChoice choice = ParseStrategyChoice(name);
  if (choice.is_own) throw BadInput("strategy: a heuristic of your own cannot be drawn");
  Json steps = Json::array();
  const auto solve = Extend<SolveOptions>(options, [&](SolveOptions& more) {
    more.heuristic = choice.heuristic.value_or(options.heuristic);
    more.trace = [&](const Expansion& step) {
      if (steps.size() == kMostExpansions)
        throw BadInput(fmt::format("{} makes more expansions than the limit of {}",
                                   choice.strategy->name, kMostExpansions));
      steps.push_back({{"state", numbers.at(step.state)},
                       {"parent", step.parent.empty() ? Json() : Json(numbers.at(step.parent))},
                       {"g", step.g},
                       {"h", step.h},
                       {"frontier", step.frontier}});
    };
  });
  SolveResult result;
  RunSolve(model, FindStrategy(choice.strategy->name, Job::kSolve), solve, budget, result);
  Json plan = Json::array();
  if (result.status == Status::kSolved) {
    for (const State& state : StatesOf(result.start, result.moves))
      plan.push_back(numbers.at(state));
  }
  // Only decant's own words, so that nothing can end the script element.
  const std::string title =
      fmt::format("{}{}{}", choice.strategy->name, choice.heuristic ? ":" : "",
                  choice.heuristic ? NameOf(*choice.heuristic) : "");
  return {{"name", title},
          {"steps", steps},
          {"plan", plan},
          {"cost", result.cost},
          {"optimal", result.optimal}};
}

}  // namespace

std::string DrawSearches(const Model& model, const DrawOptions& options, Budget& budget) {
  std::vector<std::string> names = options.strategies;
  if (names.empty())
    names = model.pricing.IsMoves() ? std::vector<std::string>{"bfs", "dfs", "iddfs", "astar"}
                                    : std::vector<std::string>{"dfs", "dijkstra", "astar"};
  if (names.size() > kMostPanels)
    throw BadInput(fmt::format("strategy: a page shows at most {}", kMostPanels));

  const ExplicitGraph survey = BuildExplicitGraph(model, kMostStatesDrawn, budget);
  std::map<State, size_t> numbers;
  Json states = Json::array();
  std::vector<State> all;
  for (size_t index = 0; index < survey.size(); ++index) {
    const State& state = all.emplace_back(survey.StateAt(index));
    numbers[state] = index;
    states.push_back({{"amounts", state},
                      {"depth", survey.depths[index]},
                      {"isGoal", MeetsGoal(model, state)},
                      {"next", Json::array()}});
  }
  for (const ExplicitGraph::Edge& edge : survey.edges) states[edge.from]["next"].push_back(edge.to);
  Json searches = Json::array();
  for (const std::string& name : names)
    searches.push_back(RecordSearch(model, name, numbers, options, budget));

  const Json data = {{"sizes", DrawnSizes(model, all)}, {"states", states}, {"searches", searches}};
  const std::string title = fmt::format("Jugs {}", CapacityLabels(model));
  return absl::StrReplaceAll(
      kSearchHtml, {{"%TITLE%", title}, {"%DATA%", Dump(data)}, {"%SCRIPT%", kSearchScript}});
}

}  // namespace decant::draw
