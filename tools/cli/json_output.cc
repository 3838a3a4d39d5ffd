#include "cli/json_output.h"

#include <algorithm>
#include <string>

#include "base/failure.h"
#include "cli/console.h"

namespace decant::cli {
namespace {

// A field of up to this many items is printed in milliseconds, and never cut.
constexpr size_t kShort = 10'000;

void PrintField(const LongField& field) {
  std::string text = "\"" + std::string(field.name) + "\":" + field.brackets[0];
  for (size_t index = 0; index < field.size; ++index) {
    if (index > 0) text += ',';
    field.append(index, text);
    if (index % 1024 != 1023) continue;
    Print(text);
    text.clear();
    if (WhyStopped()) break;
  }
  Print(text + field.brackets[1]);
}

}  // namespace

void PrintJson(const Json& fields, const std::vector<LongField>& long_fields, Outcome& outcome,
               std::string_view id) {
  Print(id.empty() ? "{" : R"({"id":)" + std::string(id) + ',');
  if (std::ranges::all_of(long_fields,
                          [](const LongField& field) { return field.size <= kShort; })) {
    Print(std::string_view(Dump(fields, long_fields)).substr(1));
    return Print("\n");
  }
  std::string text = Dump(fields);
  // The status comes last, when it is known.
  for (const LongField& field : long_fields) {
    PrintField(field);
    Print(",");
    const std::optional<Failure> stop = WhyStopped();
    if (!stop) continue;
    stop->Describe(outcome);
    outcome.message = "gave up: " + outcome.message + ", while printing the answer";
    text = Dump(ToJson(outcome));
    break;
  }
  Print(text.substr(1) + "\n");
}

}  // namespace decant::cli
