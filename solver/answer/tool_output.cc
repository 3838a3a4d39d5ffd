#include "answer/tool_output.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace decant::answer {
namespace {

// In a glob, * is any text. In a sentence, $1 and $2 are what the first two of those matched.
struct LineRule {
  std::string_view glob;
  std::string_view sentence{};
};

struct ToolFormat {
  std::string_view signature;      // A glob for the whole text.
  std::string_view banner_end;     // A glob for the banner's last line, if there is a banner.
  std::vector<LineRule> verdicts;  // The only lines of the banner that matter.
  std::vector<LineRule> rules;     // For the lines after it. The first that fits is used.
};

const std::vector<ToolFormat>& ToolFormats() {
  static const auto& kPlanFile =
      *new std::vector<LineRule>{{"; cost = * (*)", "cost $1"}, {";*"}, {"*: (*)*[*]", "$2"}};
  static const auto& kTlcTrace =
      *new std::vector<LineRule>{{"Error: The behavior up to this point is:"},
                                 {"State *: <*>", "State $1:"},
                                 {"/\\ elapsed = *"},
                                 {"/\\ *", "$1"},
                                 {"* states generated, *"},
                                 {"Progress(*"},
                                 {"The depth of the complete state graph *"},
                                 {"The average outdegree of *"},
                                 {"Finished in *"},
                                 {"Trace exploration spec path: *"}};
  static const auto& kFormats = *new std::vector<ToolFormat>{
      {"*[t=*s, * KB]*",
       "*Actual search time: *",
       {{"*Completely explored state space -- no solution!", "impossible"}},
       {{"[t=*] Plan cost: *", "cost $2"},
        {"[t=*"},
        {"Search stopped without finding a solution."},
        {"Task is provably unsolvable."},
        {"Peak memory: *"},
        {"Remove intermediate file *"},
        {"search exit code: *"},
        {"Driver aborting after search"},
        {"INFO *"}}},
      {"*ff: *",
       "ff: found legal plan as follows",
       {{"*problem proven unsolvable*", "impossible"},
        {"ff: goal can be simplified to FALSE*", "impossible"},
        {"ff: goal can be simplified to TRUE*", "0 moves"}},
       {{"step"}, {"*: REACH-GOAL"}, {"plan cost: *.000000", "cost $1"}, {"*.* seconds *"}}},
      {"*)\n; *", "", {}, kPlanFile},
      {"; *", "", {}, kPlanFile},
      {"*0: (*)*[*", "", {}, kPlanFile},
      // pan, which is SPIN's verifier. "No errors" is a proof only if the search was complete.
      {"*(Spin Version *",
       "pan: elapsed time *",
       {{"State-vector *, errors: 0", "impossible"},
        {"*Search not completed*", "a solution exists"},
        {"*max search depth too small*", "a solution exists"},
        {"Bit statespace search*", "a solution exists"}},
       {{"pan: *"}}},
      {"*spin: trail ends after*",
       "",
       {},
       {{"spin: *"},
        {"*:\tproc *"},
        {"#processes: *"},
        {"* process* created"},
        {"\t\t* = *"},
        {"using statement merging"}}},
      {"*Error: Invariant * is violated*", "Error: Invariant * is violated*", {}, kTlcTrace},
      {"*State 1: <Initial predicate>*", "", {}, kTlcTrace},
      {"*Model checking completed. No error has been found.*",
       "Finished in *",
       {{"Model checking completed. No error has been found.", "impossible"}},
       {}},
      {"*State Space Explored:*",
       "invariant * failed",
       {{"No error found.", "impossible"}},
       {{"Startstate * fired."},
        {"Rule \"*\" fired.", "$1"},
        {"Rule * fired."},
        {"elapsed:*"},
        {"idle:*"},
        {"End of the error trace."},
        {"Status:"},
        {"1 error(s) found."},
        {"State Space Explored:"},
        {"* states, * rules fired in *"}}},
      {"*No solution: *",
       "",
       {},
       {{"No solution: *. The goal was read as *", "impossible"},
        {"No solution: *. No goal was given, so * was assumed*", "impossible"}}},
  };
  return kFormats;
}

using Wildcards = std::array<std::string_view, 2>;

bool FitsGlob(std::string_view glob, std::string_view text, Wildcards& matched) {
  size_t star = glob.find('*');
  if (star == std::string_view::npos) return text == glob;
  if (!text.starts_with(glob.substr(0, star))) return false;
  text.remove_prefix(star);
  for (size_t index = 0; star != std::string_view::npos; ++index) {
    glob.remove_prefix(star + 1);
    star = glob.find('*');
    const std::string_view piece = glob.substr(0, star);
    const size_t place = star != std::string_view::npos ? text.find(piece)
                         : text.ends_with(piece)        ? text.size() - piece.size()
                                                        : std::string_view::npos;
    if (place == std::string_view::npos) return false;
    if (index < matched.size()) matched[index] = text.substr(0, place);
    text.remove_prefix(place + piece.size());
  }
  return true;
}

std::optional<std::string> RewriteLine(const std::vector<LineRule>& rules, std::string_view line) {
  for (const auto& [glob, sentence] : rules) {
    Wildcards matched;
    if (!FitsGlob(glob, glob.starts_with('\t') ? line : Trim(line), matched)) continue;
    return absl::StrReplaceAll(std::string(sentence),
                               {{"$1", std::string(matched[0])}, {"$2", std::string(matched[1])}});
  }
  return std::nullopt;
}

}  // namespace

void RewriteToolOutput(std::string& text) {
  for (const ToolFormat& tool : ToolFormats()) {
    Wildcards unused;
    if (!FitsGlob(tool.signature, text, unused)) continue;
    std::string rewritten;
    bool is_in_banner = !tool.banner_end.empty();
    for (const auto piece : absl::StrSplit(text, '\n')) {
      const std::string_view line(piece.data(), piece.size());
      rewritten += is_in_banner ? RewriteLine(tool.verdicts, line).value_or("")
                                : RewriteLine(tool.rules, line).value_or(std::string(line));
      rewritten += '\n';
      is_in_banner = is_in_banner && !FitsGlob(tool.banner_end, Trim(line), unused);
    }
    // Output that was cut short within the banner is not an empty plan.
    if (!Trim(rewritten).empty() || !is_in_banner) text = std::move(rewritten);
  }
}

}  // namespace decant::answer
