// The testlib checker and Kattis output-validator protocols. Their exit codes replace decant's own.
#include <filesystem>
#include <iterator>
#include <sstream>

#include "base/line_reader.h"
#include "base/names.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "files/whole_file.h"
#include "judge/report.h"
#include "pugixml.hpp"

namespace decant::cli {
namespace {

struct Result {
  const char* testlib_word;
  const char* testlib_outcome;
  int testlib_code;
  int kattis_code;
};

constexpr Result kOk{"ok", "accepted", 0, 42};
constexpr Result kWrong{"wrong answer", "wrong-answer", 1, 43};
constexpr Result kMalformed{"wrong output format", "presentation-error", 2, 43};
constexpr Result kFail{"FAIL", "fail", 3, 3};

// Stops just past the limit, so that CheckOutput can hold that against the contestant.
std::string ReadBytes(const std::string& path) {
  const auto stream = OpenInput(path);
  std::string bytes;
  for (std::istreambuf_iterator<char> byte(*stream), end;
       byte != end && bytes.size() <= problems::kLongestOutput; ++byte)
    bytes += *byte;
  return bytes;
}

std::pair<Result, std::string> Check(const Arguments& arguments, bool is_kattis) {
  const std::vector<std::string>& words = arguments.words;
  try {
    const problems::Problem& problem = ReadProblem(arguments, is_kattis ? words.size() : 5);
    if (!is_kattis && !arguments.unknown_flags.empty())
      throw BadInput(Quote(arguments.unknown_flags[0]) + " is not a flag; see --help");
    if (!is_kattis && arguments.Has("--appes") && words.size() < 5)
      throw BadInput("-appes needs a REPORT before it");
    if (words.size() < 4)
      throw BadInput("give INPUT OUTPUT ANSWER [REPORT], or INPUT ANSWER FEEDBACK_FOLDER");
    if (is_kattis && words[3].empty()) throw BadInput("the name of the feedback folder is empty");
    // Kattis's own validator ignores case unless told otherwise.
    const bool ignores_case =
        is_kattis && std::find(words.begin() + 4, words.end(), "case_sensitive") == words.end();
    const auto letter_case =
        ignores_case ? problems::LetterCase::kAny : problems::LetterCase::kExact;
    const problems::Solver solver = ReadSolver(arguments);
    const problems::Input input =
        ReadInput(problem, ReadAll(*OpenInput(words[1]), problems::kLongestInput));
    // decant needs no answer from the jury, but a wrong one should not go unnoticed.
    const std::string jury = ReadBytes(words[is_kattis ? 2 : 3]);
    if (const auto objection =
            Trim(jury).empty() ? std::nullopt
                               : CheckOutput(problem, input, jury, solver, letter_case).objection) {
      return {kFail, "the jury's answer is wrong: " + *objection};
    }
    if (std::error_code ignored;
        !is_kattis && words[2] != "-" && !std::filesystem::exists(words[2], ignored))
      return {kMalformed, "there is no output file " + Quote(words[2])};
    const problems::Ruling ruling =
        CheckOutput(problem, input, ReadBytes(is_kattis ? "-" : words[2]), solver, letter_case);
    if (!ruling.objection) return {kOk, Plural(input.size(), "case")};
    return {ruling.is_malformed ? kMalformed : kWrong, judge::Printable(*ruling.objection)};
  } catch (const Failure& failure) {
    return {kFail, failure.what()};
  }
}

std::string AsXml(const Result& result, const std::string& message) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("result");
  root.append_attribute("outcome") = result.testlib_outcome;
  root.text() = judge::Printable(message).c_str();
  std::ostringstream xml;
  document.save(xml);
  return xml.str();
}

int RunCheckerCommand(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.words;
  constexpr std::array<std::string_view, 2> kProtocols = {"testlib", "kattis"};
  const std::optional<std::string> protocol = arguments.Text("--protocol");
  std::error_code ignored;
  const bool is_kattis = protocol
                             ? ParseChoice(*protocol, kProtocols, "--protocol") == 1
                             : words.size() > 3 && std::filesystem::is_directory(words[3], ignored);
  const auto [result, message] = Check(arguments, is_kattis);
  if (arguments.json())
    Print(Dump({{"outcome", result.testlib_outcome}, {"message", message}}) + "\n");
  Tell(fmt::format("{} {}", result.testlib_word, message));
  try {
    if (is_kattis && words.size() > 3 && !words[3].empty()) {
      files::WriteWholeFile(
          std::filesystem::path(words[3]) /
              (result.kattis_code == kFail.kattis_code ? "judgeerror.txt" : "judgemessage.txt"),
          message + "\n", {words[1], words[2], "-"});
    } else if (!is_kattis && words.size() == 5) {
      files::WriteWholeFile(words[4], arguments.Has("--appes") ? AsXml(result, message) : message,
                            {words[1], words[2], words[3]});
    }
  } catch (const Failure& failure) {
    Tell(fmt::format("FAIL {}", failure.what()));
    return kFail.testlib_code;
  }
  return is_kattis ? result.kattis_code : result.testlib_code;
}

}  // namespace

Command CheckerCommand() {
  return {"checker",
          "act as a testlib checker or a Kattis output validator",
          "the problem; then INPUT OUTPUT ANSWER [REPORT], or INPUT ANSWER FEEDBACK_FOLDER",
          WithLimitFlags(
              {{"--protocol", "NAME", "testlib or kattis; default: kattis if given a folder"},
               {"--testset", "NAME", "as testlib takes it; not used"},
               {"--group", "NAME", "as testlib takes it; not used"},
               {"--appes", "", "write testlib's report as XML; also spelled -appes"}}),
          "  decant generate poj-3414 --cases 1 --out cases\n"
          "  decant checker poj-3414 cases/001.in cases/001.ans cases/001.ans",
          RunCheckerCommand};
}

}  // namespace decant::cli
