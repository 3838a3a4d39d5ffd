// A table's row or a JSON object, spelled out as a sentence for the parser.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "answer/prose.h"

namespace decant::answer {

// What a column or a key holds. The parts of a step come first, in the order they are spelled.
enum class Field {
  kIndex,
  kBefore,
  kAction,
  kJug,
  kFrom,
  kTo,
  kAmount,
  kLevel,
  kState,
  kUnknown,  // Spelled as "name: value", which the grammar may know.
  kNote,
  kRule,
  kPlan,
  kIgnored,
};

// A name such as "State (5L, 3L)" also sets the parser's order of the jugs.
Field FieldNamed(std::string_view name, Parser& parser);

class Record {
 public:
  void Add(Field field, std::string_view name, std::string_view value);
  const std::string& part(Field field) const { return parts_.at(static_cast<size_t>(field)); }
  bool Has(Field field) const { return !part(field).empty(); }
  void ReadAsStep(int64_t line, ProseReader& prose) const;

 private:
  std::array<std::string, static_cast<size_t>(Field::kNote) + 1> parts_;
};

}  // namespace decant::answer
