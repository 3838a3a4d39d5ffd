// What an answer says, before any of it is believed. answer/ reads it, and verify/ judges it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "decant/verify.h"

namespace decant::answer {

struct JugMention {
  enum class Kind : uint8_t {
    kNone,      // The tap or the drain.
    kLetter,    // A, B, C
    kVariable,  // X, Y, Z
    kNumber,    // It may count from 0 or from 1, or be a capacity.
    kCapacity,  // "the 5-litre jug"
    kRank,      // "the big jug". The value is the jug's index.
    kOrdinal,   // "the first jug", likewise.
    kOther,     // Of two jugs, the one that the move does not name.
    kSource,    // The two sides of the last move.
    kTarget,
  };

  Kind kind = Kind::kNone;
  int64_t value = 0;
};

struct Statement {
  enum class Kind : uint8_t {
    kMove,       // From `jug` to `other`.
    kState,      // `value` is where its amounts begin in the sentence's.
    kHolding,    // `jug` holds `value`.
    kAlias,      // `jug` and `other` are the same jug.
    kCapacity,   // The puzzle is restated with a jug of this size.
    kHeading,    // A plan may begin here.
    kRestart,    // A plan begins here.
    kRetelling,  // The last plan begins again, in another form.
    kDenial,
    kAffirmation,
    // Claims about the last move.
    kMoved,
    kMovedOrHeld,  // "Pour the 5 litres": what moved, or what the source held.
    kSomewhere,    // An amount that names no jug.
    kRoom,         // "It takes 1 more": what moved, or what a jug still has room for.
    kInTwoJugs,
    // Claims about a plan.
    kMoves,
    kSteps,   // The writer may have counted the start.
    kLength,  // It may count moves or states.
    kCost,
    // Claims about the whole answer.
    kFewestMoves,
    kSolutions,
    kDigest,
    kNumber,  // No word says what it counts.
  };
  // Which moment a state or a holding is about. A move is kNow if it may only describe the last.
  enum class Time : uint8_t { kNext, kNow, kEarlier, kStart, kEnd, kGoal };

  // As the value of a holding.
  static constexpr int64_t kFull = INT64_MIN;
  static constexpr int64_t kGoalAmount = INT64_MIN + 1;

  Kind kind = Kind::kState;
  Time time = Time::kNext;
  // The words might mean something else. If it is false, the answer is unreadable and not wrong.
  bool is_loose = false;
  bool follows_arrow = false;
  int64_t value = 0;
  JugMention jug{};
  JugMention other{};
};

// What can be told of a sentence that was not understood, by the rules of the same names.
struct Signs {
  bool holds_step = false;
  bool holds_denial = false;
  bool has_negation = false;
  bool has_action = false;
  bool may_be_step = false;
};

struct Sentence {
  bool Has(Statement::Kind kind) const {
    return std::ranges::count(statements, kind, &Statement::kind) > 0;
  }

  int64_t line = 0;
  std::string_view text{};
  bool follows_gap = false;      // A blank line, or the opening of a JSON list.
  bool is_in_structure = false;  // In JSON or a table.
  bool is_outside = false;       // It is beside the answer, and has only loose claims.
  bool has_step = false;
  std::optional<int64_t> label{};  // Its step number.
  std::vector<Statement> statements{};
  std::vector<int64_t> amounts{};
  std::vector<JugMention> order{};  // Whose the amounts of a state are, if that was declared.
  std::string_view digits{};        // Of its last claim, which may outgrow an integer.
  // Why the reading is a guess, if so. A guess may be accepted, but never rejected.
  std::string guess{};

  // Why it was not understood, if so. Then only its label, a count of moves, and these are known.
  std::string problem{};
  Signs signs{};
};

using SentenceSink = std::function<void(Sentence&)>;

class Unreadable : public std::runtime_error {
 public:
  Unreadable(int64_t line, const std::string& message) : std::runtime_error(message), line_(line) {}
  int64_t line() const { return line_; }

 private:
  int64_t line_;
};

inline bool IsList(Expect expect) {
  return expect == Expect::kAll || expect == Expect::kAllOptimal;
}

}  // namespace decant::answer
