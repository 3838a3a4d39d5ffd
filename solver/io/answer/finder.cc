#include "io/answer/finder.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"
#include "model/answer.h"

namespace decant {
namespace {

// Gives each tag a line of its own, so that an element is a run of lines.
void SplitAtTags(std::deque<TextLine>& lines) {
  constexpr std::array<std::string_view, 6> kTags = {"<answer>", "</answer>",  "<think>",
                                                     "</think>", "<thinking>", "</thinking>"};
  std::deque<TextLine> split;
  for (TextLine& line : lines) {
    size_t begin = 0;
    for (size_t at = 0; (at = line.text.find('<', at)) != std::string::npos; ++at) {
      const auto* tag = std::ranges::find_if(kTags, [&](std::string_view known) {
        return Lower(line.text.substr(at, known.size())) == known;
      });
      if (tag == kTags.end()) continue;
      split.push_back({line.number, line.text.substr(begin, at - begin)});
      split.push_back({line.number, std::string(*tag)});
      begin = at + tag->size();
    }
    line.text.erase(0, begin);
    split.push_back(std::move(line));
  }
  lines = std::move(split);
}

void LeaveOutThinking(std::deque<TextLine>& lines) {
  // Some models print only the closing tag.
  const auto first = std::ranges::find_if(lines, [](const TextLine& line) {
    return line.text.starts_with("<think") || line.text.starts_with("</think");
  });
  bool is_thinking = first != lines.end() && first->text[1] == '/';
  for (TextLine& line : lines) {
    is_thinking |= line.text.starts_with("<think");
    line.is_outside = is_thinking;
    is_thinking &= !line.text.starts_with("</think");
  }
  if (is_thinking) throw Unreadable(lines.back().number, "the <think> element is never closed");
}

void KeepOnly(std::deque<TextLine>& lines, size_t opening, size_t closing) {
  for (size_t index = 0; index < lines.size(); ++index)
    lines[index].is_outside |= index <= opening || index >= closing;
}

template <class Test>
std::vector<size_t> FindLines(const std::deque<TextLine>& lines, const Test& test) {
  std::vector<size_t> found;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (!lines[index].is_outside && test(lines[index].text)) found.push_back(index);
  }
  return found;
}

}  // namespace

bool IsFence(std::string_view line) {
  line = Trim(line);
  return (line.starts_with("```") || line.starts_with("~~~")) &&
         line.find_first_of(" `~", line.find_first_not_of("`~ ")) == std::string_view::npos;
}

void FindAnswer(std::deque<TextLine>& lines,
                const std::function<bool(std::deque<TextLine>)>& holds_plan) {
  if (std::ranges::any_of(
          lines, [](const TextLine& line) { return line.text.find('<') != std::string::npos; })) {
    SplitAtTags(lines);
    LeaveOutThinking(lines);
  }
  const auto tags = FindLines(
      lines, [](const std::string& text) { return text == "<answer>" || text == "</answer>"; });
  if (tags.size() > 2)
    throw Unreadable(lines[tags[2]].number, "there is more than one <answer> element");
  if (!tags.empty()) {
    if (tags.size() < 2 || lines[tags[0]].text != "<answer>" || lines[tags[1]].text != "</answer>")
      throw Unreadable(lines[tags[0]].number, "the <answer> element lacks a tag");
    return KeepOnly(lines, tags[0], tags[1]);
  }
  const auto fences = FindLines(lines, IsFence);
  std::vector<size_t> plans;
  for (size_t index = 0; index + 1 < fences.size(); index += 2) {
    const auto at = [&](size_t fence) {
      return lines.begin() + static_cast<ptrdiff_t>(fences[fence]);
    };
    if (holds_plan({at(index) + 1, at(index + 1)})) plans.push_back(index);
  }
  if (plans.size() == 1) KeepOnly(lines, fences[plans[0]], fences[plans[0] + 1]);
}

}  // namespace decant
