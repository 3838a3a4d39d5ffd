#include "problems/problem.h"

#include <algorithm>
#include <sstream>

#include "base/failure.h"
#include "base/line_reader.h"
#include "base/names.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "problems/catalog/catalog.h"

namespace decant::problems {
namespace {

Case ReadCase(const Problem& problem, Scanner& scanner) {
  if (problem.read != nullptr) return problem.read(scanner);
  Case numbers;
  for (const Field& field : problem.fields)
    numbers.push_back(scanner.Number(field.name, field.most));
  return numbers;
}

Objection CompareWords(const std::string& reference, Scanner& output) {
  for (Scanner expected(reference); !expected.AtEnd();) {
    const std::string wanted = expected.Word("");
    const std::string given = output.Word(Quote(wanted));
    if (!output.Equal(given, wanted))
      return fmt::format("expected {}, got {}", Quote(wanted), Quote(given));
  }
  return std::nullopt;
}

}  // namespace

std::span<const Problem> Problems() {
  static const std::vector<Problem> kProblems = {
      ExercismTwoBucket(), Uva571(),      Uva10603(),     Poj3414(),    Hdu1495(),
      SpojPour1(),         Leetcode365(), UsacoMilk3(),   UsacoPails(), Cses3213(),
      Boj14867(),          Przelewanka(), AllSolutions(), Boj2251()};
  return kProblems;
}

const Problem& FindProblem(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Problem& problem : Problems()) names.push_back(problem.name);
  return Problems()[ParseChoice(name, names, "problem")];
}

Input ReadInput(const Problem& problem, std::string_view text) {
  Scanner scanner(text);
  scanner.SkipTitle();
  Input input;
  if (problem.layout == Layout::kCountFirst) {
    for (int64_t left = scanner.Number("the number of cases"); left > 0; --left)
      input.push_back(ReadCase(problem, scanner));
  } else {
    do {
      input.push_back(ReadCase(problem, scanner));
      if (problem.layout == Layout::kUntilZeros && std::ranges::max(input.back()) == 0) {
        input.pop_back();
        break;
      }
    } while (!scanner.AtEnd());
  }
  if (!scanner.AtEnd())
    throw BadInput(fmt::format("{} follows the last case", Quote(scanner.PeekWord())));
  return input;
}

std::string WriteHeader(const Problem& problem, size_t cases) {
  return problem.layout == Layout::kCountFirst ? fmt::format("{}\n", cases) : "";
}

std::string WriteCase(const Problem& problem, const Case& numbers) {
  return problem.write != nullptr ? problem.write(numbers)
                                  : fmt::format("{}\n", fmt::join(numbers, " "));
}

std::string WriteFooter(const Problem& problem) {
  return problem.layout == Layout::kUntilZeros ? "0 0 0\n" : "";
}

std::string WriteInput(const Problem& problem, const Input& input) {
  std::string text = WriteHeader(problem, input.size());
  for (const Case& numbers : input) text += WriteCase(problem, numbers);
  return text + WriteFooter(problem);
}

std::string AnswerInput(const Problem& problem, const Input& input, const Solver& solver) {
  std::string text;
  for (const Case& numbers : input) text += problem.answer(numbers, solver);
  return text;
}

bool IsWithin(const std::vector<Field>& fields, const Case& numbers) {
  for (size_t index = 0; index < fields.size(); ++index) {
    if (numbers[index] < fields[index].least || numbers[index] > fields[index].most) return false;
  }
  return true;
}

bool IsAllowed(const Problem& problem, const Case& numbers) {
  return IsWithin(problem.fields, numbers) && IsWithin(problem.statement, numbers) &&
         (problem.allows == nullptr || problem.allows(numbers));
}

Ruling CheckOutput(const Problem& problem, const Input& input, std::string_view output,
                   const Solver& solver, LetterCase letter_case) {
  // Outside the `try`: a case that has no answer is the input's fault.
  std::vector<std::string> references;
  for (const Case& numbers : input) references.push_back(problem.answer(numbers, solver));
  std::string where;
  try {
    std::istringstream stream{std::string(output)};
    const std::string text = ReadAll(stream, kLongestOutput);
    Scanner scanner(text, problem.returns_values ? LetterCase::kAny : letter_case);
    for (size_t index = 0; index < input.size(); ++index) {
      if (input.size() > 1) where = fmt::format("case {}: ", index + 1);
      const Objection objection = problem.check != nullptr
                                      ? problem.check(input[index], scanner, solver)
                                      : CompareWords(references[index], scanner);
      if (objection) return {where + *objection};
    }
    if (!scanner.AtEnd())
      return {fmt::format("{} follows the answer", Quote(scanner.PeekWord())), true};
  } catch (const Failure& failure) {
    if (!failure.IsBadInput()) throw;
    return {where + failure.what(), true};
  }
  return {};
}

}  // namespace decant::problems
