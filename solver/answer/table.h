// Tables, with a row for each step under a header, or with a row for each jug.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answer/prose.h"
#include "answer/record.h"

namespace decant::answer {

class TableReader {
 public:
  explicit TableReader(ProseReader& prose) : prose_(prose) {}

  // False if the line is no part of a table. `ahead` is the text after it.
  bool Read(const Line& line, std::string_view ahead);
  void Finish();

 private:
  struct Column {
    Field field;
    std::string name;
  };

  bool ReadJugRow(const Line& line);
  bool ReadHeader(const Line& line, std::string_view ahead);
  bool ReadRow(const Line& line);
  static std::optional<Record> SplitRow(const std::vector<Column>& columns, std::string_view line);

  ProseReader& prose_;
  std::vector<Token> tokens_;
  std::vector<Column> columns_;
  std::vector<std::vector<Statement>> jug_rows_;
  int64_t last_row_ = 0;
};

}  // namespace decant::answer
