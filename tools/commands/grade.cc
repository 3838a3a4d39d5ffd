#include <filesystem>
#include <map>
#include <optional>

#include "base/failure.h"
#include "base/options.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "cli/suite.h"
#include "fmt/format.h"
#include "judge/gradebook.h"
#include "judge/judge.h"

namespace decant::cli {
namespace {

constexpr size_t kLongestReplyLine = size_t{32} << 20;

// Null if the line has no such field, in any letter case.
const Json* FindField(const Json& line, const std::string& name) {
  for (auto field = line.begin(); field != line.end(); ++field) {
    if (Lower(field.key()) == Lower(name)) return &*field;
  }
  return nullptr;
}

class Grader {
 public:
  Grader(const Arguments& arguments, const std::string& set)
      : arguments_(arguments), defaults_(ReadDefaults(arguments, {Ask::kVerify})) {
    std::vector<SuiteEntry> suite = ReadSuite(set);
    judge::CheckOptionsForVerifying(suite, defaults_);
    for (SuiteEntry& entry : suite) {
      const std::string name = entry.Name();
      if (!puzzles_.emplace(name, GradedPuzzle{std::move(entry)}).second)
        throw BadInput(fmt::format("{} has two puzzles with the id {}", set, Quote(name)));
    }
  }

  void Grade(const Json& line) {
    if (!line.is_object()) throw BadInput(R"(it is not an object such as {"id":1,"reply":"..."})");
    GradedPuzzle& puzzle = PuzzleFor(line);
    const std::string reply = ReplyIn(line);
    const Json group = GroupOf(line);
    if (!puzzle.best) {
      puzzle.best =
          Solve(puzzle.entry.puzzle,
                Extend<SolveOptions>(defaults_, [](auto& solve) { solve.summary = true; }));
    }
    VerifyResult result;
    if (puzzle.best->status == Status::kSolved || puzzle.best->status == Status::kUnsolvable) {
      result = judge::VerifyAnswer(puzzle.entry, reply, defaults_);
    } else {
      static_cast<Outcome&>(result) = *puzzle.best;
    }
    ThrowIfStopped();
    Json grade = ToJson(result);
    if (result.status == Status::kLimit) {
      ++ungraded_;
    } else {
      problems::RequireAnswer(result);
      const std::optional<int64_t> length = puzzle.best->status == Status::kSolved
                                                ? std::optional(puzzle.best->length)
                                                : std::nullopt;
      book_.Add(group, length, result);
      grade["score"] = judge::ScoreOf(result);
      grade["optimal_length"] = length ? Json(*length) : Json();
    }
    if (!arguments_.json()) return;
    Json graded = line;
    graded["grade"] = std::move(grade);
    Print(Dump(graded) + "\n");
  }

  int Conclude() const {
    const auto unanswered = static_cast<uint64_t>(
        std::ranges::count_if(puzzles_, [](const auto& named) { return !named.second.best; }));
    if (unanswered == puzzles_.size()) throw BadInput(arguments_.words[1] + " has no replies");
    Print(
        arguments_.json()
            ? Dump({{"rows", book_.Rows()}, {"unanswered", unanswered}, {"ungraded", ungraded_}}) +
                  "\n"
            : book_.Table());
    if (unanswered > 0)
      Tell(fmt::format("decant: the table leaves out {} with no reply",
                       Plural(unanswered, "puzzle")));
    if (ungraded_ == 0) return kAnswered;
    Tell(
        fmt::format("decant: gave up: a limit was reached on {} of the replies, which the table "
                    "leaves out",
                    ungraded_));
    return kStopped;
  }

 private:
  struct GradedPuzzle {
    SuiteEntry entry;
    std::optional<SolveResult> best{};  // From its first reply on.
  };

  GradedPuzzle& PuzzleFor(const Json& line) {
    const Json* id = FindField(line, "id");
    if (id == nullptr) throw BadInput(R"(it has no "id" to say which puzzle it answers)");
    const auto found = puzzles_.find(NameOfId(*id));
    if (found == puzzles_.end())
      throw BadInput(fmt::format("no puzzle of the set has the id {}", Quote(NameOfId(*id))));
    return found->second;
  }

  std::string ReplyIn(const Json& line) const {
    const std::string field = arguments_.Text("--field").value_or("reply");
    const Json* reply = FindField(line, field);
    if (reply == nullptr) {
      throw BadInput(fmt::format("it has no {}; name the field that holds the reply with --field",
                                 Quote(field)));
    }
    // A request that failed is often stored as null.
    if (reply->is_null()) return "";
    return IsNumber(*reply) ? Dump(*reply) : StringOf(*reply, field);
  }

  Json GroupOf(const Json& line) const {
    const bool is_chosen = arguments_.Has("--by");
    Json group = Json::object();
    for (const std::string& field :
         is_chosen ? arguments_.List("--by") : std::vector<std::string>{"model"}) {
      if (const Json* value = FindField(line, field)) {
        group[field] = *value;
      } else if (is_chosen && field != "none") {
        throw BadInput(fmt::format("--by: the line has no field {}", Quote(field)));
      }
    }
    return group;
  }

  const Arguments& arguments_;
  const Request defaults_;
  std::map<std::string, GradedPuzzle> puzzles_;
  judge::Gradebook book_;
  int64_t ungraded_ = 0;
};

int RunGradeCommand(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != 2) throw BadInput("give a set of puzzles and a file of replies; see --help");
  if (words[0] == "-" && words[1] == "-")
    throw BadInput("the puzzles and the replies cannot both be on standard input");
  std::error_code ignored;
  const std::filesystem::path set = words[0];
  Grader grader(arguments, is_directory(set, ignored) ? set / "puzzles.jsonl" : set);
  ForEachJsonLine(words[1], kLongestReplyLine,
                  [&](const Json& line, int64_t /*number*/) { grader.Grade(line); });
  return grader.Conclude();
}

}  // namespace

Command GradeCommand() {
  return {"grade",
          "score a file of replies to a set of puzzles, by the optimal plan's length",
          "the folder from decant generate --out, or a file of puzzles; then the replies, as JSON "
          "Lines with an id and a reply",
          WithTimeAndMemoryFlags(WithVerifyFlags(
              {{"--field", "NAME", "the field that holds the reply; default: reply"},
               {"--by", "FIELDS",
                "your fields to group by, such as model,step, or none; default: model"}})),
          "  decant generate --jugs 2 --length 4 --cases 1 --out set\n"
          R"(  echo '{"id":1,"model":"small","reply":"fill A"}' | decant grade set -)",
          RunGradeCommand,
          /*limits_each_case=*/true};
}

}  // namespace decant::cli
