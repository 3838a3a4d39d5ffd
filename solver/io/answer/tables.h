// Tables are spelled out as lines that name their jugs, so that one grammar reads them all.
//
//   | # | Move | B | A |                             5 L:  0  5
//   | 1 | fill B | 5 | 0 |   1: fill B ; B=5, A=0    3 L:  0  0    5 L=0, 3 L=0  and  5 L=5, 3 L=0
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/answer/interpreter.h"
#include "io/answer/lines.h"

namespace decant {

class TableReader {
 public:
  TableReader(const Model& model, AnswerLines& lines, Interpreter& interpreter)
      : model_(model), lines_(lines), interpreter_(interpreter) {}

  // If the line just taken is part of a table, reads it, and any others that it needs.
  bool Read(const TextLine& line);

 private:
  struct Column {
    enum class Use { kJug, kLabel, kSource, kTarget, kOther };
    Use use;
    std::string head;
  };

  bool ReadHeader(const TextLine& line);
  bool ReadRow(const TextLine& line);
  bool ReadRowForEachJug(const TextLine& line);

  const Model& model_;
  AnswerLines& lines_;
  Interpreter& interpreter_;
  std::vector<Column> columns_;
  std::string_view delimiter_;
};

// Such as "|---|---|" or "=====".
bool IsRule(std::string_view line);

}  // namespace decant
