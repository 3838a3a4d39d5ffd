#include <filesystem>
#include <fstream>

#include "base/options.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/suite.h"
#include "decant/formats.h"
#include "files/whole_file.h"
#include "formats/puzzle_json.h"
#include "options/response.h"
#include "problems/case_folder.h"
#include "problems/problem.h"

namespace decant::cli {
namespace {

// Writes the lines of a set. Their ids are 1, 2, 3... or, with a prefix, PREFIX-1, PREFIX-2...
class SetLines {
 public:
  explicit SetLines(const Arguments& arguments)
      : prefix_(arguments.Text("--id-prefix")), has_keys_(arguments.Has("--keys")) {
    if (prefix_ && prefix_->empty())
      throw BadInput("--id-prefix: it is empty; is a variable unset?");
  }

  bool has_keys() const { return has_keys_; }

  std::string Line(int64_t number, const Json& fields) const {
    Json line = {{"id", IdOf(number)}};
    line.update(fields);
    return Dump(line) + "\n";
  }

  // `best` is read only if the lines have keys.
  std::string PuzzleLine(int64_t number, const Puzzle& puzzle, const SolveResult& best) const {
    Json fields = PuzzleToJson(puzzle);
    if (has_keys_) {
      fields["key"] = best.status == Status::kSolved
                          ? Json{{"status", "solved"}, {"cost", best.cost}}
                          : Json{{"status", "unsolvable"}};
    }
    return Line(number, fields);
  }

  // Whether a file that begins with this line is from a set that the new one may replace.
  bool BeginsASet(const std::string& line) const {
    return line.starts_with(R"({"id":1,)") || line.starts_with(R"({"id":)" + Dump(IdOf(1)) + ",");
  }

 private:
  Json IdOf(int64_t number) const {
    return prefix_ ? Json(fmt::format("{}-{}", *prefix_, number)) : Json(number);
  }

  std::optional<std::string> prefix_;
  bool has_keys_;
};

// Any other file of that name may be the user's own.
files::OutputFile OpenInSet(files::Drafts& drafts, const std::filesystem::path& path,
                            const SetLines& lines) {
  if (std::error_code ignored; is_regular_file(path, ignored)) {
    std::string first_line;
    std::getline(std::ifstream(path), first_line);
    if (!first_line.empty() && !lines.BeginsASet(first_line)) {
      throw BadInput(
          fmt::format("{} is not part of a generated set with these ids; move it away, or choose "
                      "another folder",
                      Quote(path.string())));
    }
  }
  return drafts.Open(path);
}

SolveResult SolveForKey(const Puzzle& puzzle, const Request& request) {
  SolveResult best = Solve(puzzle, Extend<SolveOptions>(request, [](auto&) {}));
  problems::RequireAnswer(best);
  return best;
}

void ForEachGeneratedPuzzle(const Request& request,
                            const std::function<void(const Puzzle&)>& visit) {
  problems::RequireAnswer(std::get<Outcome>(Respond(request, {.on_puzzle = visit})));
}

void WritePuzzleSet(const Request& request, const SetLines& lines, const std::string& folder,
                    const files::Inputs& inputs) {
  const files::LockedFolder locked(folder);
  files::Drafts drafts(inputs);
  files::OutputFile puzzles = OpenInSet(drafts, locked.PathOf("puzzles.jsonl"), lines);
  files::OutputFile keys = OpenInSet(drafts, locked.PathOf("keys.jsonl"), lines);
  files::OutputFile prompts = OpenInSet(drafts, locked.PathOf("prompts.jsonl"), lines);
  int64_t number = 0;
  ForEachGeneratedPuzzle(request, [&](const Puzzle& puzzle) {
    const SolveResult best = SolveForKey(puzzle, request);
    Json key = ParseJson(FormatJson(best));
    key.erase("stats");
    puzzles.Write(lines.PuzzleLine(++number, puzzle, best));
    keys.Write(lines.Line(number, key));
    prompts.Write(lines.Line(number, {{"prompt", Prompt(puzzle).text}}));
  });
  for (files::OutputFile* file : {&puzzles, &keys, &prompts}) file->Close();
  drafts.Commit();
}

void GeneratePuzzles(const Arguments& arguments, Request request) {
  const files::Inputs excluded =
      arguments.Has("--exclude") ? arguments.flags.at("--exclude") : files::Inputs();
  for (const std::string& path : excluded) {
    for (SuiteEntry& entry : ReadSuite(path)) request.exclude.push_back(std::move(entry.puzzle));
  }
  const SetLines lines(arguments);
  if (const auto folder = arguments.Text("--out"))
    return WritePuzzleSet(request, lines, *folder, excluded);
  int64_t number = 0;
  ForEachGeneratedPuzzle(request, [&](const Puzzle& puzzle) {
    const SolveResult best = lines.has_keys() ? SolveForKey(puzzle, request) : SolveResult();
    Print(lines.PuzzleLine(++number, puzzle, best));
  });
}

// Prints all the cases as one input. They are generated twice rather than held, since their number
// must be known first. If there are too many for one input, the hardest are among those kept.
void PrintAsOneInput(const problems::Problem& problem, int64_t inputs, uint64_t seed) {
  const auto for_each_case = [&](const auto& visit) {
    GenerateInputs(problem, inputs, seed, [&](const problems::Input& input) {
      ThrowIfStopped();
      std::ranges::for_each(input, visit);
      return true;
    });
  };
  size_t cases = 0;
  if (problem.layout == problems::Layout::kCountFirst || problem.most_cases != SIZE_MAX)
    for_each_case([&](const problems::Case&) { ++cases; });
  if (cases > problem.most_cases) {
    Tell(fmt::format("decant: an input of {} has at most {} cases; --out writes them all",
                     problem.name, problem.most_cases));
  }
  Print(WriteHeader(problem, std::min(cases, problem.most_cases)));
  size_t with_hardest = problem.hardest.size();
  for_each_case([&](const problems::Case& numbers) {
    ++with_hardest;
    if (with_hardest <= problem.most_cases || with_hardest > cases)
      Print(WriteCase(problem, numbers));
  });
  Print(WriteFooter(problem));
}

void GenerateForProblem(const Arguments& arguments, const Request& request) {
  for (const char* flag : {"--jugs", "--length", "--capacities", "--moves", "--goal", "--cost",
                           "--unsolvable", "--walk", "--exclude", "--keys", "--id-prefix"}) {
    if (arguments.Has(flag))
      throw BadInput(fmt::format("give a problem, or flags such as {}, not both", flag));
  }
  const problems::Problem& problem = ReadProblem(arguments, 1);
  const problems::Solver solver = ReadSolver(arguments);
  const int64_t cases = request.cases.value_or(problems::kDefaultCases);
  const uint64_t seed = request.seed.value_or(problems::kDefaultSeed);
  std::optional<problems::CaseFolder> folder;
  if (const auto path = arguments.Text("--out")) folder.emplace(*path);
  if (!folder && !arguments.json()) return PrintAsOneInput(problem, cases, seed);
  int64_t number = 0;
  GenerateInputs(problem, cases, seed, [&](const problems::Input& input) {
    ThrowIfStopped();
    const std::string text = WriteInput(problem, input);
    const std::string answer = AnswerInput(problem, input, solver);
    ++number;
    if (folder) {
      folder->Add(text, answer);
    } else {
      Print(Dump({{"case", number}, {"input", text}, {"output", answer}}) + "\n");
    }
    return true;
  });
  if (!folder) return;
  folder->Commit();
  if (arguments.json()) Print(Dump({{"problem", problem.name}, {"cases", number}}) + "\n");
}

int RunGenerateCommand(const Arguments& arguments) {
  const Request request = ReadRequest(arguments, Ask::kGenerate);
  if (arguments.words.empty()) {
    GeneratePuzzles(arguments, request);
  } else {
    GenerateForProblem(arguments, request);
  }
  return kAnswered;
}

}  // namespace

Command GenerateCommand() {
  return {"generate",
          "write seeded inputs for a problem, or distinct puzzles as JSON",
          "the problem; leave it out for puzzles",
          FlagsOf(Ask::kGenerate,
                  {{"--out", "FOLDER",
                    "write 001.in, 001.ans...; or puzzles.jsonl, keys.jsonl and prompts.jsonl"},
                   {"--keys", "", "give each puzzle a key with its status and optimal cost"},
                   {"--id-prefix", "NAME",
                    "make the ids NAME-1, NAME-2..., so that sets can be joined"},
                   {"--exclude", "FILE",
                    "puzzles to keep out, as decant batch reads them; repeatable", true}}),
          "  decant generate spoj-pour1 --cases 5\n"
          "  decant generate --jugs 4 --length 9 --cases 3 | decant batch --summary",
          RunGenerateCommand};
}

}  // namespace decant::cli
