#include "answer/table.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"

namespace decant::answer {
namespace {

// What may stand between cells, in the order in which they are tried.
constexpr std::array<std::string_view, 6> kCellSeparators = {"|", "\t", "  ", ",", ";", " "};
constexpr size_t kLongestRow = 2000;

std::string WithPlainBars(std::string_view text) {
  return absl::StrReplaceAll(std::string(text), {{"&", "|"},
                                                 {"│", "|"},
                                                 {"║", "|"},
                                                 {"</td>", "|"},
                                                 {"</th>", "|"},
                                                 {"<td>", ""},
                                                 {"<th>", ""},
                                                 {"<tr>", "|"},
                                                 {"<table>", ""},
                                                 {"</table>", ""},
                                                 {"</tr>", ""},
                                                 {"\\\\", ""},
                                                 {"\\hline", ""}});
}

// A separator within brackets or quotes is part of its cell.
std::vector<std::string_view> SplitCells(std::string_view text, std::string_view separator) {
  text = Trim(text);
  if (text.starts_with('|')) text = text.substr(1, text.size() - (text.ends_with('|') ? 2 : 1));
  std::vector<std::string_view> cells;
  int depth = 0;
  bool is_quoted = false;
  for (size_t begin = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size()) {
      depth += (text[at] == '(' || text[at] == '[' ? 1 : 0) -
               (text[at] == ')' || text[at] == ']' ? 1 : 0);
      is_quoted ^= text[at] == '"';
      if (depth > 0 || is_quoted || !text.substr(at).starts_with(separator)) continue;
    }
    const std::string_view cell = Trim(text.substr(begin, at - begin));
    if (!cell.empty() || !Trim(separator).empty()) cells.push_back(cell);
    begin = at + 1;
  }
  return cells;
}

// The first line that says anything.
std::string_view NextLine(std::string_view text) {
  text = text.substr(0, kLongestRow);
  const size_t first = std::ranges::find_if(text, absl::ascii_isalnum) - text.begin();
  text.remove_prefix(text.substr(0, first).rfind('\n') + 1);
  return text.substr(0, text.find('\n'));
}

}  // namespace

bool TableReader::Read(const Line& line, std::string_view ahead) {
  if (line.is_cut || line.text.size() > kLongestRow) return false;
  // A header or a jug's row names a jug within its first cells, and is no sentence.
  const bool may_name_jugs = !Trim(line.text).ends_with('.') &&
                             std::ranges::any_of(line.text.substr(0, 40), [](char byte) {
                               return absl::ascii_isalpha(byte) || !absl::ascii_isascii(byte);
                             });
  tokens_.clear();
  if (may_name_jugs) Tokenize(line.text, tokens_);
  if (!tokens_.empty() && columns_.empty() && ReadJugRow(line)) return true;
  Finish();
  return (!tokens_.empty() && ReadHeader(line, ahead)) || (!columns_.empty() && ReadRow(line));
}

void TableReader::Finish() {
  if (jug_rows_.empty()) return;
  jug_rows_.clear();
  prose_.Send({last_row_}, {}, "the table needs a row of the same length for each jug");
}

bool TableReader::ReadJugRow(const Line& line) {
  static const Pattern& kRow = Grammar().Rule("JugRow");
  Sentence row;
  if (!prose_.parser().ParseAs(kRow, line.text, tokens_, row, /*joins_tuples=*/false)) return false;
  if (!jug_rows_.empty() && jug_rows_[0].size() != row.statements.size()) Finish();
  jug_rows_.push_back(std::move(row.statements));
  last_row_ = line.number;
  if (std::ssize(jug_rows_) < prose_.parser().jugs()) return true;
  std::vector<Statement> by_column;
  for (size_t column = 0; column < jug_rows_[0].size(); ++column) {
    for (const auto& statements : jug_rows_) by_column.push_back(statements[column]);
  }
  jug_rows_.clear();
  prose_.Send(line, std::move(by_column));
  return true;
}

bool TableReader::ReadHeader(const Line& line, std::string_view ahead) {
  // "B A" and "move B A" may be moves.
  const bool has_bars = std::ranges::count(tokens_, Marks().bar, &Token::word) > 0;
  const bool may_be_move = !has_bars && (tokens_.size() == 2 || Marks().verbs[tokens_[0].word]);
  if (may_be_move && prose_.parser().has_steps()) return false;
  static const Pattern& kNoHeader = Grammar().Rule("NoHeader");
  if (std::ranges::count(tokens_, kUnknownWord, &Token::word) > 0 || kNoHeader.Match(tokens_))
    return false;
  const std::string text = WithPlainBars(line.text);
  Parser& parser = prose_.parser();
  for (const std::string_view separator : kCellSeparators) {
    const std::vector<std::string_view> cells = SplitCells(text, separator);
    if (cells.size() < 2) continue;
    std::vector<Column> columns;
    std::vector<JugMention> order;
    for (const std::string_view cell : cells) {
      Field field = FieldNamed(cell, parser);
      if (field == Field::kPlan) field = Field::kAction;
      if (field == Field::kLevel) order.push_back(parser.last_jug());
      if ((field == Field::kUnknown && Lower(cell) != "cost") ||
          (separator == " " && (field == Field::kJug || (field == Field::kTo && !order.empty()))))
        break;
      columns.push_back({field, std::string(cell)});
    }
    const auto has = [&](Field field) {
      return std::ranges::count(columns, field, &Column::field) > 0;
    };
    // Otherwise it could be a sentence, such as "Current state".
    const bool is_clear = std::ssize(order) == parser.jugs() ||
                          (order.empty() && separator != " " &&
                           (has(Field::kState) || has(Field::kAction) || has(Field::kFrom)));
    if (columns.size() < cells.size() || !is_clear) continue;
    if (may_be_move && !SplitRow(columns, NextLine(ahead))) continue;
    parser.SetOrder(std::move(order));
    columns_ = std::move(columns);
    prose_.Send(line, {{.kind = Statement::Kind::kHeading}});
    return true;
  }
  return false;
}

std::optional<Record> TableReader::SplitRow(const std::vector<Column>& columns,
                                            std::string_view line) {
  const std::string text = WithPlainBars(line);
  for (const std::string_view separator : kCellSeparators) {
    const std::vector<std::string_view> cells = SplitCells(text, separator);
    if (cells.size() != columns.size()) continue;
    Record record;
    bool fits = true;
    for (size_t index = 0; index < cells.size(); ++index) {
      const auto& [field, name] = columns[index];
      const std::string_view cell = cells[index];
      fits &= field != Field::kLevel || absl::ascii_isdigit(cell.empty() ? ' ' : cell[0]) ||
              separator == "|";
      if (cell != "-" && cell != "–" && cell != "—") record.Add(field, name, cell);
    }
    // Only bars and tabs show that a line of words is a row.
    if (!fits || (!record.Has(Field::kLevel) && separator != "|" && separator != "\t" &&
                  !record.Has(Field::kIndex) && !record.Has(Field::kTo)))
      continue;
    return record;
  }
  return std::nullopt;
}

bool TableReader::ReadRow(const Line& line) {
  const std::optional<Record> row = SplitRow(columns_, line.text);
  if (!row) return false;
  prose_.set_structure_line(line.number);
  row->ReadAsStep(line.number, prose_);
  prose_.set_structure_line(0);
  return true;
}

}  // namespace decant::answer
