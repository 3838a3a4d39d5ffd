#include "io/answer/reader.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "io/answer/finder.h"
#include "io/answer/json_answer.h"
#include "io/answer/tables.h"

namespace decant {
namespace {

// Where a piece of a long line can end without cutting a step in two.
size_t SafeEnd(std::string_view piece) {
  constexpr size_t kLongestStep = 1000;
  const size_t from = piece.size() - std::min(piece.size(), kLongestStep);
  const auto last = [&](const auto& ends_step) {
    size_t end = piece.size() - 2;
    while (end > from + 1 && !ends_step(piece[end - 1], piece[end], piece[end + 1])) --end;
    return end > from + 1 ? end : 0;
  };
  const auto before_verb = [&](char before, char here, char next) {
    return std::string_view(",;.").find(before) != std::string_view::npos && here == ' ' &&
           absl::ascii_isalpha(next);
  };
  const auto after_bracket = [](char before, char /*here*/, char /*next*/) {
    return before == ')' || before == ']';
  };
  const auto before_arrow = [](char before, char here, char next) {
    return absl::ascii_isdigit(before) && (here == ' ' || here == '-') &&
           (next == '-' || next == '=' || next == '>');
  };
  for (const size_t end :
       {last(before_verb), last(after_bracket), last(before_arrow), piece.rfind(' ') + 1}) {
    if (end > from) return end;
  }
  return piece.size();
}

// Without markup, such as <br>, and the place in its source that TLC gives for each step.
std::string_view WithoutMarkup(std::string& text) {
  for (size_t open = 0; (open = text.find('<', open)) != std::string::npos;) {
    const size_t close = text.find_first_of("<>", open + 1);
    if (close == std::string::npos) break;
    const std::string tag = Lower(text.substr(open + 1, close - open - 1));
    constexpr auto kMarkup = std::to_array<std::string_view>({"br",
                                                              "br/",
                                                              "p",
                                                              "b",
                                                              "i",
                                                              "li",
                                                              "ol",
                                                              "ul",
                                                              "em",
                                                              "strong",
                                                              "code",
                                                              "pre",
                                                              "table",
                                                              "tr",
                                                              "td",
                                                              "th",
                                                              "step",
                                                              "steps",
                                                              "move",
                                                              "moves",
                                                              "plan",
                                                              "solution",
                                                              "initial predicate"});
    const bool is_markup =
        std::ranges::count(kMarkup, tag.substr(tag.starts_with('/') ? 1 : 0)) > 0 ||
        tag.find(" of module ") != std::string::npos;
    if (is_markup && text[close] == '>') std::fill_n(&text[open], close - open + 1, ' ');
    open = close;
  }
  return Trim(text);
}

std::optional<Unreadable> ReadLines(AnswerLines& lines, const Model& model,
                                    const VerifyOptions& options, const LineSink& add) {
  Interpreter interpreter(model, options, add);
  TableReader tables(model, lines, interpreter);
  for (bool is_whole = true; TextLine* line = lines.Take();) {
    if (line->is_outside) {
      interpreter.Pass(line->number, line->text, "outside the answer");
      continue;
    }
    if (is_whole && ReadJsonAnswer(model, *line, lines, interpreter)) continue;
    if (!is_whole) interpreter.Continue();
    is_whole = !line->is_cut;
    if (line->is_cut && lines.Peek() != nullptr) {
      const size_t end = SafeEnd(line->text);
      lines.Peek()->text.insert(0, line->text, end);
      line->text.resize(end);
    }
    const std::string_view text = WithoutMarkup(line->text);
    if (IsFence(text) || IsRule(text)) {
      interpreter.Pass(line->number, text, "a rule");
    } else if (text.starts_with('[') && is_whole && !interpreter.has_steps() &&
               std::ranges::count(text, '[') > std::ranges::count(text, ']') &&
               lines.Peek() == nullptr) {
      throw Unreadable(line->number, "a bracket is never closed");
    } else if (options.strict || !tables.Read(*line)) {
      interpreter.Read(line->number, text);
    }
  }
  interpreter.Finish();
  return interpreter.doubt();
}

std::string Spell(const JugMention& jug) {
  using Kind = JugMention::Kind;
  if (jug.kind == Kind::kOther) return "the other";
  if (jug.kind == Kind::kNumber) return fmt::format("jug {}", jug.value);
  if (jug.kind == Kind::kCapacity) return fmt::format("the jug of {}", jug.value);
  return {JugName(static_cast<int>(jug.value))};
}

std::string Spell(const Statement& statement, const AnswerLine& line, int jugs) {
  const auto& [from, to, amount, may_be_cost, may_restate] = statement.move;
  if (statement.is_move()) {
    const std::string move = from.kind == JugMention::Kind::kNone ? "fill " + Spell(to)
                             : to.kind == JugMention::Kind::kNone
                                 ? "empty " + Spell(from)
                                 : fmt::format("pour {} to {}", Spell(from), Spell(to));
    return amount ? fmt::format("{} ({})", move, *amount) : move;
  }
  const auto amounts =
      std::span(line.amounts).subspan(statement.amounts_at, statement.is_state() ? jugs : 1);
  if (statement.names_at < 0) return "state " + FormatState(amounts);
  std::vector<std::string> parts;
  for (size_t index = 0; index < amounts.size(); ++index)
    parts.push_back(
        fmt::format("{} holds {}", Spell(line.names[statement.names_at + index]), amounts[index]));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::optional<Unreadable> ReadAnswer(std::istream& stream, const Model& model,
                                     const VerifyOptions& options, Budget& budget,
                                     const LineSink& add) {
  AnswerLines lines(stream, budget);
  if (lines.Whole() != nullptr && !options.strict) {
    FindAnswer(*lines.Whole(), [&](std::deque<TextLine> block) {
      AnswerLines inside(std::move(block));
      size_t weight = 0;  // A move is a plan, but one state is not.
      try {
        ReadLines(inside, model, options, [&](const AnswerLine& line) {
          for (const Statement& statement : line.statements)
            weight += statement.is_move() ? 2 : statement.is_state() ? 1 : 0;
        });
      } catch (const Unreadable&) {
        // What came before the fault decides.
      }
      return weight > 1;
    });
  }
  return ReadLines(lines, model, options, add);
}

std::string Explain(const AnswerLine& line, int jugs) {
  constexpr auto kClaims = std::to_array<std::string_view>(
      {"moves", "fewest moves", "length", "cost", "solutions", "digest", "number"});
  std::vector<std::string> parts;
  if (line.begins_plan) parts.emplace_back("a plan begins");
  for (const Statement& statement : line.statements) parts.push_back(Spell(statement, line, jugs));
  for (const auto& [kind, value] : line.claims) {
    parts.push_back(
        fmt::format("claims {} {}", kClaims.at(static_cast<size_t>(kind)),
                    kind == Claim::Kind::kDigest ? FormatDigest(value) : std::to_string(value)));
  }
  if (line.says_impossible) parts.emplace_back("no solution");
  if (parts.empty())
    return line.remark.empty() ? "passed over" : fmt::format("passed over: {}", line.remark);
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace decant
