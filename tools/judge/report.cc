#include "judge/report.h"

#include <algorithm>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/json.h"
#include "fmt/format.h"
#include "pugixml.hpp"

namespace decant::judge {

namespace {

std::string Section(std::string_view heading, const std::string& text) {
  std::string section = fmt::format("{}:\n", heading);
  const std::string shown(Trim(Printable(text)));
  for (const auto line : absl::StrSplit(shown, '\n')) section += "  " + std::string(line) + "\n";
  return section;
}

}  // namespace

std::string CaseName(const Json& id) {
  return Printable(id.is_string() ? id.get<std::string>() : "case " + Dump(id));
}

std::string RepeatCommand(const Mark& mark) {
  std::vector<std::string> words = absl::StrSplit(mark.input, '\n');
  if (words.back().empty()) words.pop_back();
  words.insert(words.begin(), {"printf", "%s\\n"});
  return ShellQuote(words) + " | " + ShellQuote(mark.command);
}

std::string DescribeFailure(const Mark& mark) {
  return Section("input", mark.input) +
         (mark.expected.text.empty() ? "" : Section(mark.expected.heading, mark.expected.text)) +
         Section("got", mark.run.output) +
         (mark.run.errors.empty() ? "" : Section("standard error", mark.run.errors)) +
         Section("to repeat this input", RepeatCommand(mark)) +
         (mark.original_input.empty() ? ""
                                      : Section("shrunk from " + CaseName(mark.id),
                                                mark.original_input + mark.original_message));
}

std::string ToJunit(const std::vector<Mark>& marks, const std::vector<Json>& ids,
                    const std::string& suite) {
  const size_t cases = ids.size();
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  pugi::xml_node tests = root.append_child("testsuite");
  const auto add_time = [](pugi::xml_node node, double seconds) {
    node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  };
  tests.append_attribute("name") = Printable(suite).c_str();
  tests.append_attribute("tests") = cases;
  tests.append_attribute("failures") = std::ranges::count(marks, false, &Mark::passed);
  tests.append_attribute("errors") = 0;
  tests.append_attribute("skipped") = cases - marks.size();
  double seconds = 0;
  for (size_t index = 0; index < cases; ++index) {
    pugi::xml_node test = tests.append_child("testcase");
    const Mark* mark = index < marks.size() ? &marks[index] : nullptr;
    test.append_attribute("classname") = Printable(suite).c_str();
    test.append_attribute("name") = CaseName(ids[index]).c_str();
    add_time(test, mark != nullptr ? mark->seconds : 0);
    if (mark == nullptr) {
      test.append_child("skipped");
      continue;
    }
    seconds += mark->seconds;
    if (mark->passed()) continue;
    pugi::xml_node failure = test.append_child("failure");
    failure.append_attribute("type") = mark->verdict.c_str();
    failure.append_attribute("message") = Printable(mark->message).c_str();
    // Some viewers, such as GitLab's, show only the text.
    failure.text() =
        fmt::format("{}: {}\n{}", mark->verdict, Printable(mark->message), DescribeFailure(*mark))
            .c_str();
  }
  add_time(tests, seconds);
  add_time(root, seconds);
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

std::string ShellQuote(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char byte) {
      return absl::ascii_isalnum(byte) ||
             std::string_view("_-./,:+").find(byte) != std::string_view::npos;
    });
    if (!line.empty()) line += ' ';
    line += is_plain ? word : "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
  }
  return line;
}

std::string Printable(std::string_view text) {
  std::string valid =
      absl::StrReplaceAll(Json::parse(Dump(text)).get<std::string>(),
                          {{"\r\n", "\n"}, {"\xef\xbf\xbe", "?"}, {"\xef\xbf\xbf", "?"}});
  std::ranges::replace_if(
      valid, [](char byte) { return absl::ascii_iscntrl(byte) && byte != '\n' && byte != '\t'; },
      '?');
  return valid;
}

}  // namespace decant::judge
