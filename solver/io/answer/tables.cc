#include "io/answer/tables.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "fmt/format.h"
#include "io/answer/names.h"

namespace decant {
namespace {

constexpr std::array<std::string_view, 7> kDelimiters = {"|", "│", "&", "\t", ",", "  ", " "};

std::vector<std::string> CellsOf(std::string_view line, std::string_view delimiter) {
  std::vector<std::string> cells;
  for (const auto cell : absl::StrSplit(std::string(Trim(line)), std::string(delimiter))) {
    cells.emplace_back(Trim({cell.data(), cell.size()}));
  }
  if (delimiter[0] == ' ' || delimiter[0] == '\t') std::erase(cells, "");
  return cells;
}

// Its amount, if the text is just that.
std::optional<int64_t> AmountIn(const Model& model, std::string_view cell) {
  std::vector<Token> tokens;
  Tokenize(cell, tokens);
  BindNames(model, tokens);
  if (tokens.size() != 1 || !tokens[0].Is(Role::kNumber)) return std::nullopt;
  return tokens[0].value;
}

struct RowOfNumbers {
  std::string head;
  std::vector<int64_t> numbers;
};

// A head, and then nothing but three or more numbers. A jug's name may end in a number itself.
std::optional<RowOfNumbers> SplitRow(const Model& model, std::string_view line) {
  std::vector<Token> tokens;
  Tokenize(line, tokens);
  BindNames(model, tokens);
  std::erase_if(tokens, [](const Token& token) {
    return token.Is(Role::kSeparator, Role::kColon, Role::kArrow);
  });
  if (tokens.size() < 4 || (tokens[0].Is(Role::kNumber) && !tokens[0].has_unit))
    return std::nullopt;
  RowOfNumbers row{std::string(tokens[0].text) + (tokens[0].has_unit ? "L" : ""), {}};
  for (const Token& token : std::span(tokens).subspan(1)) {
    if (!token.Is(Role::kNumber)) return std::nullopt;
    row.numbers.push_back(token.value);
  }
  return row;
}

}  // namespace

bool IsRule(std::string_view line) {
  const auto is_mark = [](char byte) {
    return std::string_view("-=+|:_* \t").find(byte) != std::string_view::npos;
  };
  return line.size() > 2 && std::ranges::all_of(line, is_mark);
}

bool TableReader::Read(const TextLine& line) {
  if (!columns_.empty() && ReadRow(line)) return true;
  // Only the first table of a list needs to be found, and lists must be read quickly.
  return !interpreter_.has_steps() && (ReadRowForEachJug(line) || ReadHeader(line));
}

bool TableReader::ReadHeader(const TextLine& line) {
  if (line.text.empty() || line.text.ends_with('.')) return false;
  const TextLine* below = lines_.Peek();
  if (below != nullptr && (IsRule(below->text) || Trim(below->text).empty()))
    below = lines_.Peek(1);
  if (below == nullptr || std::ranges::none_of(below->text, absl::ascii_isdigit)) return false;
  for (const std::string_view delimiter : kDelimiters) {
    std::vector<Column> columns;
    std::vector<JugMention> jugs;
    bool has_amount = false;
    for (const std::string& head : CellsOf(line.text, delimiter)) {
      const Role role = LookUp(head).role;
      const std::optional<JugMention> jug = JugNamedBy(model_, head);
      using Use = Column::Use;
      columns.push_back({jug                                  ? Use::kJug
                         : role == Role::kStep || head == "#" ? Use::kLabel
                         : role == Role::kFrom                ? Use::kSource
                         : role == Role::kTo                  ? Use::kTarget
                                                              : Use::kOther,
                         head});
      if (jug && std::ranges::count(jugs, *jug) == 0) jugs.push_back(*jug);
      has_amount |= !jug && std::ranges::any_of(head, absl::ascii_isdigit);
    }
    const auto named = std::ranges::count(columns, Column::Use::kJug, &Column::use);
    // "pour A B" and "from A to B" are moves, but "From  To  A  B" is not.
    const auto is_of_a_move = [](const Column& column, const Column& next) {
      const Role role = LookUp(column.head).role;
      return role == Role::kPour || role == Role::kFill || role == Role::kEmpty ||
             (column.use == Column::Use::kJug &&
              (next.use == Column::Use::kTarget || next.head.ends_with('>') || next.head == "→"));
    };
    const bool may_be_move = std::ranges::adjacent_find(columns, is_of_a_move) != columns.end();
    const auto labels = std::ranges::count(columns, Column::Use::kLabel, &Column::use);
    // Its steps' numbers would pass for the missing jug.
    if (labels == 1 && named > 0 && named + labels == model_.jugs() &&
        std::ssize(columns) == model_.jugs() &&
        CellsOf(below->text, delimiter).size() == columns.size())
      throw Unreadable(line.number, "the table lacks a column for one of the jugs");
    const bool is_prose = delimiter == " " && std::ssize(columns) > model_.jugs() + 4 &&
                          CellsOf(below->text, delimiter).size() != columns.size();
    if (has_amount || may_be_move || is_prose || std::ssize(jugs) != model_.jugs() ||
        named != model_.jugs() || columns.size() < 2)
      continue;
    columns_ = std::move(columns);
    delimiter_ = delimiter;
    interpreter_.Pass(line.number, line.text, "the head of a table");
    return true;
  }
  return false;
}

bool TableReader::ReadRow(const TextLine& line) {
  std::vector<std::string> cells = CellsOf(line.text, delimiter_);
  if (cells.size() != columns_.size()) cells = CellsOf(line.text, " ");
  if (cells.size() != columns_.size()) return false;
  std::string label;
  std::string words;
  std::string state;
  for (size_t index = 0; index < cells.size(); ++index) {
    const std::string& cell = cells[index];
    const Column& column = columns_[index];
    const std::optional<int64_t> amount = AmountIn(model_, cell);
    if (column.use == Column::Use::kJug) {
      if (!amount) return false;
      state += fmt::format("{} = {}; ", column.head, *amount);
    } else if (cell.empty() || cell == "-" || cell == "—") {
      continue;
    } else if (column.use == Column::Use::kSource || column.use == Column::Use::kTarget) {
      words += fmt::format("{} {} ", column.head, cell);
    } else if (amount && (column.use == Column::Use::kLabel || index == 0)) {
      label = cell + ": ";
    } else if (!amount) {
      words += cell + ' ';
    }
  }
  // A move may stand beside the state that it leads to, or the one that it leaves.
  interpreter_.Read(line.number, label + state + words);
  return true;
}

bool TableReader::ReadRowForEachJug(const TextLine& line) {
  std::vector<RowOfNumbers> rows;
  size_t taken = 0;
  for (const TextLine* next = &line; std::ssize(rows) < model_.jugs();
       next = lines_.Peek(taken++)) {
    if (next == nullptr) return false;
    if (IsRule(next->text) && taken > 0 && taken < 2 * rows.size() + 3) continue;
    std::optional<RowOfNumbers> row = SplitRow(model_, next->text);
    if (!row) return false;
    if (JugNamedBy(model_, row->head)) {
      if (!rows.empty() && row->numbers.size() != rows[0].numbers.size()) return false;
      rows.push_back(*std::move(row));
    } else if (next != &line ||
               row->numbers.back() - row->numbers[0] + 1 != std::ssize(row->numbers)) {
      return false;  // Only the steps' numbers may come first.
    }
  }
  if (model_.jugs() < 2) return false;
  const int64_t number = line.number;
  for (; taken > 1; --taken) lines_.Take();
  for (size_t step = 0; step < rows[0].numbers.size(); ++step) {
    std::string state;
    for (const RowOfNumbers& row : rows)
      state += fmt::format("{} = {}; ", row.head, row.numbers[step]);
    interpreter_.Read(number, state);
  }
  return true;
}

}  // namespace decant
