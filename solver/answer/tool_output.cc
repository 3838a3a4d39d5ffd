#include "answer/tool_output.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/text.h"

namespace decant::answer {
namespace {

// In a glob, * is any text, and { } enclose the part of a line that matters.
using Globs = std::vector<std::string_view>;

struct LogFormat {
  Globs banners;                // For the whole text.
  std::string_view banner_end;  // For the banner's last line, if there is more than one.
  Globs lines;                  // The first that fits is used.
  bool may_deny = false;
};

const std::vector<LogFormat>& LogFormats() {
  static const auto& kTlcTrace = *new Globs{"Error: The behavior up to this point is:",
                                            "{State *:} <*>",
                                            "/\\ elapsed = *",
                                            "/\\ {*}",
                                            "* states generated, *",
                                            "Progress(*",
                                            "The depth of the complete state graph *",
                                            "The average outdegree of *",
                                            "Finished in *",
                                            "Trace exploration spec path: *"};
  static const auto& kOwnDenial =
      *new Globs{"{*No solution}: *. The goal was read as *",
                 "{*No solution}: *. No goal was given, so * was assumed*"};
  static const auto& kFormats = *new std::vector<LogFormat>{
      {{"INFO *\n[t=*s, * KB]*", "[t=*s, * KB]*"},
       "*Actual search time: *",
       {"[t=*] {Plan cost: *}", "[t=*", "Peak memory: *", "Remove intermediate file *",
        "search exit code: *", "INFO *"}},
      {{"ff: parsing domain file*", "ff: found legal plan as follows*"},
       "ff: found legal plan as follows",
       {"step", "*: REACH-GOAL", "*.* seconds *"}},
      {{"TLC2 Version *", "Error: Invariant * is violated*"}, "Error: Invariant *", kTlcTrace},
      {{"State 1: <Initial predicate>*"}, "", kTlcTrace},
      {{"Generating the checker...*\nMemory usage:*", "Memory usage:*State Space Explored:*"},
       "invariant * failed",
       {"Startstate * fired.", "Rule \"{*}\" fired.", "elapsed:*", "idle:*",
        "End of the error trace.", "Status:", "1 error(s) found.",
        "State Space Explored:", "* states, * rules fired in *"}},
      // SPIN prints no banner before a trail, but it always ends one with these lines.
      {{"*\nspin: trail ends after * steps\n#processes: *"},
       "",
       {"spin: *", "*:\tproc *", "#processes: *", "* process* created", "\t\t* = *",
        "using statement merging"}},
      {kOwnDenial, "", kOwnDenial, /*may_deny=*/true},
  };
  return kFormats;
}

// The part of the text that the glob keeps, or nothing if it does not fit.
std::optional<std::string_view> FitGlob(std::string_view glob, std::string_view text) {
  size_t at = 0;
  size_t begin = 0;
  size_t end = 0;
  for (bool follows_star = false; !glob.empty();) {
    const std::string_view piece = glob.substr(0, std::max<size_t>(1, glob.find_first_of("*{}")));
    glob.remove_prefix(piece.size());
    if (piece == "{") begin = at;
    if (piece == "}") end = follows_star ? text.size() : at;
    follows_star |= piece == "*";
    if (piece == "*" || piece == "{" || piece == "}") continue;
    const size_t place = text.find(piece, at);
    if (place == std::string_view::npos || (place > at && !follows_star)) return std::nullopt;
    if (end > place) end = place;
    at = place + piece.size();
    follows_star = false;
    if (glob.empty() && at < text.size()) return std::nullopt;
  }
  return text.substr(begin, end - begin);
}

std::string_view KeptPartOf(std::string_view line, const Globs& globs) {
  for (const std::string_view glob : globs) {
    if (const auto kept = FitGlob(glob, glob.starts_with('\t') ? line : Trim(line))) return *kept;
  }
  return line;
}

}  // namespace

std::optional<Log> ReadLog(const std::string& text) {
  const std::string_view from_banner =
      std::string_view(text).substr(std::min(text.find_first_not_of(" \n"), text.size()));
  const auto tool = std::ranges::find_if(LogFormats(), [&](const LogFormat& format) {
    return std::ranges::any_of(format.banners, [&](std::string_view banner) {
      return FitGlob(banner, from_banner).has_value();
    });
  });
  if (tool == LogFormats().end()) return std::nullopt;
  std::string steps;
  bool is_in_banner = !tool->banner_end.empty();
  for (const auto piece : absl::StrSplit(text, '\n')) {
    const std::string_view line(piece.data(), piece.size());
    (steps += is_in_banner ? "" : KeptPartOf(line, tool->lines)) += '\n';
    is_in_banner = is_in_banner && !FitGlob(tool->banner_end, Trim(line));
  }
  return Log{steps, tool->may_deny};
}

}  // namespace decant::answer
