#include "answer/selection.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "answer/layout.h"
#include "answer/tool_output.h"
#include "base/text.h"

namespace decant::answer {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

int64_t LineAt(std::string_view text, size_t place) {
  return 1 + std::ranges::count(text.substr(0, place), '\n');
}

struct Element {
  size_t begin;
  size_t end;
  bool is_closed = true;
};

// The contents of each <answer> element, and of each \boxed{} outside them, in order.
std::vector<Element> FindElements(std::string_view lower) {
  constexpr std::string_view kOpen = "<answer>", kClose = "</answer>", kBox = "\\boxed{";
  std::vector<Element> elements;
  for (size_t at = 0; (at = lower.find_first_of("<\\", at)) != kNowhere;) {
    Element element{at + 1, at + 1};
    if (lower.substr(at).starts_with(kOpen)) {
      element.begin = at + kOpen.size();
      const size_t next = std::min(lower.find(kOpen, element.begin), lower.size());
      element.end = std::min(lower.substr(0, next).find(kClose, element.begin), next);
      element.is_closed = element.end < next;
      // An opening tag that another follows was only mentioned.
      if (element.is_closed || next == lower.size()) elements.push_back(element);
    } else if (lower.substr(at).starts_with(kBox)) {
      element.begin = element.end = at + kBox.size();
      for (int depth = 0; element.end < lower.size() && (lower[element.end] != '}' || depth > 0);
           ++element.end)
        depth += (lower[element.end] == '{' ? 1 : 0) - (lower[element.end] == '}' ? 1 : 0);
      element.is_closed = element.end < lower.size();
      elements.push_back(element);
    }
    at = element.end;
  }
  return elements;
}

// Where the last heading such as "Final answer:" begins.
size_t FindFinalHeading(std::string_view lower) {
  constexpr std::string_view kStyle = " \t*_#";
  for (size_t at = lower.size(); at-- > 0;) {
    for (const std::string_view words :
         {"final answer", "final solution", "final plan", "my answer", "answer"}) {
      if (lower[at] != words[0] || !lower.substr(at).starts_with(words)) continue;
      const size_t before = at == 0 ? kNowhere : lower.find_last_not_of(kStyle, at - 1);
      const std::string_view after =
          lower.substr(std::min(lower.find_first_not_of(kStyle, at + words.size()), lower.size()));
      const bool begins_line = before == kNowhere || lower[before] == '\n';
      // After a question, "Answer:" may only answer that.
      const size_t last = lower.substr(0, at).find_last_not_of(" \t\n*_#");
      const bool is_final =
          words.starts_with("final") ||
          ((begins_line || words != "answer") && (last == kNowhere || lower[last] != '?'));
      if (is_final && (after.starts_with(':') || (after.starts_with('\n') && begins_line)))
        return at;
    }
  }
  return kNowhere;
}

// Words that are not understood may be an answer too. A single state or number is not a plan.
bool HoldsAnswer(std::string_view text, const Model& model, bool is_count, Budget& budget) {
  if (text.find_first_not_of(". \n") == kNowhere) return false;
  using Kind = Statement::Kind;
  int64_t amounts = 0;
  bool holds = false;
  // A plan shows itself within its first lines.
  for (const size_t size : {text.find('\n', text.find_first_not_of(" \n")), text.size()}) {
    Lines lines(text.substr(0, size), 1, budget);
    amounts = 0;
    ReadSentences(lines, model, [&](const Sentence& sentence) {
      holds |= (sentence.form == Sentence::Form::kUnknown && size >= text.size()) ||
               sentence.is_denial() || (is_count && sentence.has_count());
      for (const Statement& statement : sentence.statements) {
        amounts += statement.kind == Kind::kState     ? model.jugs()
                   : statement.kind == Kind::kHolding ? 1
                                                      : 0;
        holds |= statement.kind == Kind::kMove || amounts >= 2 * int64_t{model.jugs()};
      }
    });
    if (holds) return true;
  }
  return false;
}

std::string WithoutSpace(std::string_view text) {
  std::string bare(text);
  std::erase_if(bare, absl::ascii_isspace);
  return bare;
}

// Replaces each <think> element with spaces.
void LeaveOutThinking(std::string& text) {
  if (text.find('<') == kNowhere) return;
  const std::string lower = Lower(text);
  for (const auto& [open, close] :
       {std::pair<std::string_view, std::string_view>("<think>", "</think>"),
        {"<thinking>", "</thinking>"}}) {
    // Some models print only the closing tag.
    size_t begin = lower.find(close) < lower.find(open) ? 0 : lower.find(open);
    for (size_t end = 0; begin != kNowhere; begin = lower.find(open, end)) {
      end = lower.find(close, begin);
      if (end == kNowhere)
        throw Unreadable(LineAt(text, begin), "the <think> element is never closed");
      for (end += close.size(); begin < end; ++begin)
        text[begin] = text[begin] == '\n' ? '\n' : ' ';
    }
  }
}

std::optional<Selection> SelectElement(std::string_view text, const Model& model,
                                       const VerifyOptions& options, Budget& budget) {
  const std::vector<Element> elements = FindElements(Lower(text));
  std::optional<Selection> chosen;
  for (auto element = elements.rbegin(); element != elements.rend(); ++element) {
    const std::string_view content = text.substr(element->begin, element->end - element->begin);
    if (!HoldsAnswer(content, model, options.format == AnswerFormat::kCount, budget)) continue;
    if (!chosen) chosen = {std::string(content), LineAt(text, element->begin)};
    if (options.final) break;
    if (!element->is_closed) throw Unreadable(chosen->first_line, "the element is never closed");
    if (WithoutSpace(content) != WithoutSpace(chosen->text))
      throw Unreadable(chosen->first_line, "this answer differs from an earlier one");
  }
  return chosen;
}

}  // namespace

Selection SelectAnswer(std::string text, const Model& model, const VerifyOptions& options,
                       Budget& budget) {
  if (options.strict) return {std::move(text)};
  LeaveOutThinking(text);
  if (auto element = SelectElement(text, model, options, budget)) return *std::move(element);
  if (auto log = ReadLog(text))
    return {.text = std::move(log->steps), .needs_plan = !log->may_deny};
  if (!options.final) return {std::move(text)};

  const bool is_count = options.format == AnswerFormat::kCount;
  const size_t heading = FindFinalHeading(Lower(text));
  if (heading != kNowhere && HoldsAnswer(text.substr(heading), model, is_count, budget)) {
    const size_t first_word = text.find_first_not_of(" \t\n*_#");
    return {text.substr(heading), LineAt(text, heading),
            first_word < heading ? LineAt(text, first_word) : 0};
  }
  Selection selection{std::move(text)};
  NarrowToLastPlan(selection, model, is_count, budget);
  return selection;
}

}  // namespace decant::answer
