#include "options/response.h"

#include <sstream>

#include "base/failure.h"
#include "base/names.h"
#include "base/options.h"
#include "decant/inspect.h"
#include "files/whole_file.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "formats/puzzle_json.h"

namespace decant {
namespace {

SolveResult RespondToSolve(const Request& request, const Callbacks& callbacks) {
  const auto options = Extend<SolveOptions>(request, [&](auto& own) {
    own.summary = request.summary;
    own.within = request.within;
    own.width = request.width.value_or(own.width);
    own.trace = callbacks.on_expansion;
    own.own_heuristic = callbacks.own_heuristic;
  });
  if (!request.certificate) return Solve(request.puzzle, options);
  files::WholeFile file(*request.certificate, {request.puzzle_file});
  SolveResult result =
      Certify(request.puzzle, options, [&](std::string_view text) { file.Write(text); });
  if (result.status == Status::kSolved || result.status == Status::kUnsolvable) file.Commit();
  return result;
}

ListOptions ListOptionsOf(const Request& request) {
  return Extend<ListOptions>(request, [&](auto& own) {
    own.optimal = request.optimal;
    own.longest = request.longest;
    own.skip = request.skip;
    own.limit = request.limit;
    own.sample = request.sample;
    own.seed = request.seed.value_or(own.seed);
    own.order = request.order.value_or(own.order);
    own.shard = request.shard;
  });
}

ListResult RespondToAll(const Request& request, const Callbacks& callbacks) {
  ListOptions options = ListOptionsOf(request);
  options.is_stored = callbacks.is_stored;
  return callbacks.on_lines
             ? ListLines(request.puzzle, options, callbacks.line_format, callbacks.on_lines)
             : List(request.puzzle, options, callbacks.on_solution);
}

CountOptions CountOptionsOf(const Request& request) {
  return Extend<CountOptions>(request, [&](auto& own) {
    own.optimal = request.optimal;
    own.by_length = request.by_length;
    own.estimate = request.estimate;
    own.samples = request.samples.value_or(own.samples);
    own.seed = request.seed.value_or(own.seed);
    own.shard = request.shard;
  });
}

TableResult RespondToExplore(const Request& request, const Callbacks& callbacks) {
  return request.amounts || request.totals || callbacks.on_state
             ? Tabulate(request.puzzle, request, callbacks.on_state)
             : TableResult{Explore(request.puzzle, request), {}};
}

VerifyResult RespondToVerify(const Request& request, const Callbacks& callbacks) {
  const auto options = Extend<VerifyOptions>(request, [&](auto& own) {
    own.expect = request.expect.value_or(own.expect);
    own.format = request.answer_format.value_or(own.format);
    own.final = request.final;
    own.strict = request.strict;
    own.allow_idle = request.allow_idle;
    own.score = request.score;
    own.explain = request.explain;
  });
  if (callbacks.answer != nullptr) return Verify(request.puzzle, *callbacks.answer, options);
  if (!request.answer) throw BadInput("answer: none was given");
  std::istringstream answer(*request.answer);
  return Verify(request.puzzle, answer, options);
}

Outcome RespondToSurvey(const Request& request, const Callbacks& callbacks) {
  const auto options = Extend<SurveyOptions>(request, [&](auto& own) {
    own.capacities = request.capacity_of_each_jug;
    own.rules = request.puzzle;
    own.goal = request.goal_kind.value_or(own.goal);
    own.top = request.top;
    own.found = callbacks.on_surveyed;
  });
  return Survey(options, callbacks.on_row);
}

CompareResult RespondToCompare(const Request& request, const Callbacks& callbacks) {
  const auto options = Extend<CompareOptions>(request, [&](auto& own) {
    own.job = request.job.value_or(own.job);
    own.strategies = request.strategies;
    own.optimal = request.optimal;
    own.by_length = request.by_length;
    own.within = request.within;
    own.on_trial = callbacks.on_trial;
    own.own_heuristic = callbacks.own_heuristic;
    own.named_heuristics = callbacks.named_heuristics;
    own.own_strategies = callbacks.own_strategies;
  });
  return Compare(request.puzzle, options);
}

DrawResult RespondToDraw(const Request& request) {
  const auto options = Extend<DrawOptions>(request, [&](auto& own) {
    own.view = request.view.value_or(own.view);
    own.strategies = request.strategies;
    own.plan = request.plan;
  });
  return Draw(request.puzzle, options);
}

Outcome RespondToGenerate(const Request& request, const Callbacks& callbacks) {
  const auto options = Extend<GenerateOptions>(request, [&](auto& own) {
    own.seed = request.seed.value_or(own.seed);
    own.cases = request.cases.value_or(own.cases);
    own.jugs = request.jugs.value_or(own.jugs);
    own.length = request.length.value_or(own.length);
    own.capacities = request.capacity_of_any_jug;
    own.moves = request.moves;
    own.goal = request.goal_kind.value_or(own.goal);
    own.cost = request.puzzle.cost;
    own.prices = request.puzzle.prices;
    own.unsolvable = request.unsolvable.value_or(own.unsolvable);
    own.walk = request.walk;
    own.exclude = request.exclude;
  });
  return Generate(options, callbacks.on_puzzle);
}

std::vector<LongField> LongFieldsOf(const Request& request, const Response& response) {
  if (const auto* plan = std::get_if<SolveResult>(&response))
    return request.summary && plan->status == Status::kSolved ? std::vector<LongField>()
                                                              : PlanOf(*plan);
  if (const auto* count = std::get_if<CountResult>(&response)) return LengthsOf(*count);
  if (const auto* tables = std::get_if<TableResult>(&response))
    return TablesOf(*tables, request.amounts, request.totals);
  return {};
}

// What `merge` needs to know of a shard. Empty for a request without one.
std::string ShardLabelOf(const Request& request) {
  if (!request.shard) return "";
  return request.ask == Ask::kAll ? FormatShardLabel(request.puzzle, ListOptionsOf(request))
                                  : FormatShardLabel(request.puzzle, CountOptionsOf(request));
}

}  // namespace

Response Respond(const Request& request, const Callbacks& callbacks) {
  switch (request.ask) {
    case Ask::kSolve:
      return RespondToSolve(request, callbacks);
    case Ask::kAll:
      return RespondToAll(request, callbacks);
    case Ask::kCount:
      return Count(request.puzzle, CountOptionsOf(request));
    case Ask::kExplore:
      return RespondToExplore(request, callbacks);
    case Ask::kVerify:
      return RespondToVerify(request, callbacks);
    case Ask::kSurvey:
      return RespondToSurvey(request, callbacks);
    case Ask::kCompare:
      return RespondToCompare(request, callbacks);
    case Ask::kDraw:
      return RespondToDraw(request);
    case Ask::kGenerate:
      return RespondToGenerate(request, callbacks);
  }
  throw OwnFault("a request has an unknown ask");
}

Outcome& OutcomeOf(Response& response) {
  return std::visit([](Outcome& outcome) -> Outcome& { return outcome; }, response);
}

ResponseJson JsonOf(const Request& request, const Response& response) {
  Json fields = std::visit([](const auto& result) { return ToJson(result); }, response);
  if (const std::string label = ShardLabelOf(request);
      !label.empty() && fields["status"] != "error")
    fields["shard"] = ParseJson(label);
  return {std::move(fields), LongFieldsOf(request, response)};
}

Json ResultOf(const Trial& trial, Job job) {
  Json result = ToJson(trial);
  const bool has_plan = job == Job::kSolve && trial.status == Status::kSolved;
  if (has_plan && trial.optimal) {
    result["lower_bound"] = trial.cost;
  } else if (has_plan || (trial.status == Status::kLimit && trial.stats.lower_bound > 0)) {
    result["lower_bound"] = trial.stats.lower_bound;
  }
  return result;
}

Json RowOf(const Request& request, const Trial& trial) {
  Json row = ResultOf(trial, *request.job);
  if (const auto& within = trial.choice.within)
    row["within"] = within == kAnyFactor ? Json("any") : Json(*within);
  row["job"] = NameOf(*request.job);
  if (request.time_limit > 0) row["time_limit"] = request.time_limit;
  row["puzzle"] = PuzzleToJson(request.puzzle);
  row["ran"] = fmt::to_string(fmt::join(trial.ran, " "));
  row["shortcuts"] = NameOf(trial.shortcuts);
  row["compound_steps"] = trial.has_compound_steps;
  row["threads"] = trial.threads;
  row["version"] = DECANT_VERSION;
  return row;
}

}  // namespace decant
