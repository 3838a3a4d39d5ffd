#include "answer/layout.h"

#include "answer/json_answer.h"
#include "answer/table.h"
#include "base/text.h"

namespace decant::answer {
namespace {

// Such as the line under a table's header. Bytes e2 94 and e2 95 begin the box-drawing characters.
bool IsRuledLine(std::string_view line) {
  for (size_t at = 0; (at = line.find_first_not_of("-=+|:_*# \t", at)) != std::string_view::npos;
       at += 3) {
    if (!line.substr(at).starts_with("\xe2\x94") && !line.substr(at).starts_with("\xe2\x95"))
      return false;
  }
  return true;
}

// In YAML, a move's jugs are on the lines after its verb.
bool GoesOnWithMove(std::string_view ahead) {
  if (!ahead.starts_with(' ')) return false;
  const std::string_view key =
      Trim(ahead.substr(0, ahead.substr(0, 30).find_first_of(":\n")).substr(0, 30));
  return key == "jug" || key == "from" || key == "to" || key == "source" || key == "target";
}

}  // namespace

bool IsFence(std::string_view line) {
  line = Trim(line);
  return (line.starts_with("```") || line.starts_with("~~~")) &&
         line.find_first_of(" `~", line.find_first_not_of("`~ ")) == std::string_view::npos;
}

void ReadSentences(Lines& lines, const Model& model, const SentenceSink& sink) {
  ProseReader prose(model, sink);
  TableReader tables(prose);
  Line line;
  while (lines.Next(line)) {
    if (GoesOnWithMove(lines.ahead())) line.is_cut = true;
    if (prose.is_mid_line()) {
      prose.Read(line);
    } else if (Trim(line.text).empty() || IsFence(line.text)) {
      prose.MarkGap();
    } else if (!IsRuledLine(line.text) && !tables.Read(line, lines.ahead())) {
      tables.Finish();
      for (size_t json = 0;
           (json = FindJson(line.text, lines.ahead())) != std::string_view::npos;) {
        prose.Read({line.number, line.text.substr(0, json)});
        line.text.remove_prefix(json);
        ReadJson(line, lines, prose);
      }
      prose.Read(line);
    }
  }
  prose.Read({line.number});
  tables.Finish();
}

}  // namespace decant::answer
