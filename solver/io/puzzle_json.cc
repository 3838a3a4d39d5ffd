// Replaced by tools/options. This goes once nothing includes its header.
#include "io/puzzle_json.h"

#include "base/failure.h"
#include "base/names.h"

namespace decant {

Request RequestFromJson(const Json& object) {
  RequireObject(object);
  Request request;
  for (const auto& [typed, value] : object.items()) {
    const std::string name = Lower(Trim(typed));
    if (std::ranges::count(kQueryKeys, name) == 0) ParseChoice(name, kPuzzleKeys, "key");
    if (value.is_null()) continue;
    if (name == "ask") request.ask = StringOf(value, name);
    if (name == "optimal") request.optimal = BooleanOf(value, name);
    if (name == "by_length") request.by_length = BooleanOf(value, name);
    if (name == "limit") request.limit = WholeNumberOf(value, name);
    if (name == "expect") request.expect = ParseName<Expect>(StringOf(value, name), name);
    if (name == "allow_idle") request.allow_idle = BooleanOf(value, name);
    if (name == "strict") request.strict = BooleanOf(value, name);
    if (name == "answer_format")
      request.answer_format = ParseName<AnswerFormat>(StringOf(value, name), name);
  }
  request.puzzle = PuzzleFromJson(object);
  if (request.puzzle.capacities.empty()) throw BadInput("capacities: none were given");
  return request;
}

}  // namespace decant
