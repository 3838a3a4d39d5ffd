// Answers a request, for the commands, `batch`, `judge` and Python alike, and gives the result as
// JSON.
#pragma once

#include <functional>
#include <istream>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formats/result_json.h"
#include "options/request.h"

namespace decant {

// The caller's side of a request: where its streams go and come from, and its own code. Any may be
// left out, unless the request is for a survey or for puzzles, whose results are only streamed.
struct Callbacks {
  std::function<void(const Expansion&)> on_expansion{};  // solve
  SolutionVisitor on_solution{};                         // all
  std::function<bool(std::string_view)> on_lines{};      // all, as it is printed
  LineFormat line_format = LineFormat::kText;
  bool is_stored = false;                                 // all, as in ListOptions
  std::function<void(const State&, int64_t)> on_state{};  // explore
  std::istream* answer = nullptr;                         // verify, in place of Request::answer
  std::function<void(const SurveyRow&)> on_row{};         // survey
  std::function<void(const SurveyRow&)> on_surveyed{};    // survey, even of rows that `top` drops
  std::function<void(const Trial&)> on_trial{};           // compare
  std::function<void(const Puzzle&)> on_puzzle{};         // generate

  OwnHeuristic own_heuristic{};                            // solve and compare
  std::map<std::string, OwnHeuristic> named_heuristics{};  // compare
  std::vector<OwnStrategy> own_strategies{};               // compare
};

// The library's result for the ask. That of a survey and of generate is a plain Outcome.
using Response = std::variant<Outcome, SolveResult, ListResult, CountResult, TableResult,
                              VerifyResult, CompareResult, DrawResult>;

// Throws a Failure if there is no answer to verify, or a certificate cannot be written. Every other
// fault is in the response.
[[nodiscard]] Response Respond(const Request& request, const Callbacks& callbacks = {});

Outcome& OutcomeOf(Response& response);

// A response as JSON, without its stats. The long fields refer to the response.
struct ResponseJson {
  Json fields;
  std::vector<LongField> long_fields{};
};

ResponseJson JsonOf(const Request& request, const Response& response);

// The columns of a comparison's rows. Released: columns are only added, at the end.
inline constexpr std::string_view kCsvHeader =
    "id,family,strategy,status,reason,optimal,cost,length,count,digest,expanded,generated,seconds,"
    "peak_bytes,lower_bound,within,job,time_limit,puzzle,ran,shortcuts,compound_steps,threads,"
    "version\n";

// The trial's result, with its lower bound.
Json ResultOf(const Trial& trial, Job job);

// That result, and enough of what was run to make a report from the rows alone. The request must
// have its job.
Json RowOf(const Request& request, const Trial& trial);

}  // namespace decant
