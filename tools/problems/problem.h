// A public problem, as a mapping onto decant's one model. Each has a file in catalog/.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "problems/scanner.h"
#include "problems/solver.h"

namespace decant::problems {

// One question, as its numbers. An input holds one or more.
using Case = std::vector<int64_t>;
using Input = std::vector<Case>;

// Why an output is wrong; nothing if it is right.
using Objection = std::optional<std::string>;

enum class Layout { kOneCase, kUntilEnd, kCountFirst, kUntilZeros };

struct Field {
  std::string_view name;
  int64_t least;  // For generating; reading takes 0 too.
  int64_t most;
};

struct Problem {
  std::string_view name;
  std::string_view summary;
  Layout layout = Layout::kOneCase;
  std::vector<Field> fields{};
  std::vector<Field>
      statement{};            // The statement's limits, where they are narrower than what is read.
  std::vector<Case> edges{};  // The published sample, and then cases that trip programs up.
  std::vector<Case> hardest{};   // Among the slowest that the limits allow.
  size_t most_cases = SIZE_MAX;  // In one input.
  std::string_view file_stem{};  // Where the original judge has files: NAME.in and NAME.out.
  bool returns_values = false;   // The original judge sees no text, so letter case cannot matter.

  std::string (*answer)(const Case&, const Solver&) = nullptr;

  // By default an output must have the reference's words. May throw BadInput if it is malformed.
  Objection (*check)(const Case&, Scanner& output, const Solver&) = nullptr;
  // Whether the statement allows a case whose fields are in range. By default it does.
  bool (*allows)(const Case&) = nullptr;
  // These three are needed unless a case is its fields on one line.
  Case (*read)(Scanner&) = nullptr;
  std::string (*write)(const Case&) = nullptr;
  Case (*random)(Random&, int64_t size) = nullptr;
};

std::span<const Problem> Problems();
const Problem& FindProblem(std::string_view name);

// Throws BadInput. A problem of one case may be given several, one after another.
Input ReadInput(const Problem& problem, std::string_view text);
std::string WriteInput(const Problem& problem, const Input& input);
// The parts of WriteInput, for an input that is too long to hold.
std::string WriteHeader(const Problem& problem, size_t cases);
std::string WriteCase(const Problem& problem, const Case& numbers);
std::string WriteFooter(const Problem& problem);

std::string AnswerInput(const Problem& problem, const Input& input, const Solver& solver);

bool IsWithin(const std::vector<Field>& fields, const Case& numbers);
// Whether the statement allows this case, so that a program may be judged on it.
bool IsAllowed(const Problem& problem, const Case& numbers);

struct Ruling {
  Objection objection;
  bool is_malformed = false;
};

Ruling CheckOutput(const Problem& problem, const Input& input, std::string_view output,
                   const Solver& solver, LetterCase letter_case = LetterCase::kExact);

inline constexpr int64_t kDefaultCases = 100;
inline constexpr int64_t kDefaultSeed = 1;

// Seeded inputs, the same on every platform: edge cases, small ones, random ones of growing size,
// and then the hardest. It stops once `visit` returns false.
void GenerateInputs(const Problem& problem, int64_t count, uint64_t seed,
                    const std::function<bool(const Input&)>& visit);

}  // namespace decant::problems
