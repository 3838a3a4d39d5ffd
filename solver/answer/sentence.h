// What an answer says, before any of it is believed. answer/ reads it, and verify/ judges it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/options.h"

namespace decant::answer {

struct JugMention {
  enum class Kind : uint8_t {
    kNone,      // The tap or the drain.
    kLetter,    // A, B, C
    kVariable,  // X, Y, Z
    kNumber,    // It may count from 0 or from 1, or be a capacity.
    kOrdinal,   // "the first jug". The value is the jug's index.
    kCapacity,  // "the 5-litre jug" or "the big jug". The value is the capacity.
    kSource,    // The two sides of the last move. Only a claim has these, never a move.
    kTarget,
  };
  bool operator==(const JugMention&) const = default;

  Kind kind = Kind::kNone;
  int64_t value = 0;
};

struct Statement {
  enum class Kind : uint8_t {
    kMove,        // From `jug` to `other`.
    kState,       // `value` is where its amounts begin in the sentence's.
    kHolding,     // `jug` holds `value`.
    kAlias,       // `jug` and `other` are the same jug.
    kOtherOrder,  // The jugs are restated in another order than the puzzle's.
    kHeading,     // A plan begins here.
    kDenial,
    kBareDenial,  // "No", which could answer any question.
    kAffirmation,
    kMoved,      // The last move shifted `value`.
    kSomewhere,  // An amount that names no jug.
    // Counts.
    kMoves,
    kSteps,   // The writer may have counted the start.
    kLength,  // It may count moves or states.
    kCost,
    kVague,   // Its label, such as "depth", does not say what it counts.
    kNumber,  // It has no label.
    kSolutions,
    kDigest,
  };
  // Which moment a move, a state or a holding is about.
  enum class Time : uint8_t {
    kNext,  // It is a step.
    kNow,   // It is a step, unless it repeats the last one.
    kStart,
    kEnd,
    kSame,     // It is no step, and only describes the last one.
    kEarlier,  // Likewise, but it may be about the state before that step.
  };

  // As the value of a holding.
  static constexpr int64_t kFull = INT64_MIN;
  static constexpr int64_t kGoalAmount = INT64_MIN + 1;

  bool is_count() const { return kind >= Kind::kMoves; }

  Kind kind = Kind::kState;
  Time time = Time::kNext;
  bool follows_arrow = false;
  bool is_least = false;  // Of a count: it is said to be the least there can be.
  int64_t value = 0;
  JugMention jug{};
  JugMention other{};
};

// What can be told of a sentence that was not understood, by the rules of the same names.
struct Signs {
  bool holds_step = false;
  bool holds_denial = false;
  bool has_negation = false;
  bool names_jug = false;
  bool may_be_step = false;
};

struct Sentence {
  enum class Form : uint8_t {
    kSetup,  // A prompt, or the puzzle's own numbers under their labels. It is plain too.
    kPlain,
    kProse,
    kUnknown,  // Only its label, its counts and its signs are known.
  };

  bool Has(Statement::Kind kind) const {
    return std::ranges::count(statements, kind, &Statement::kind) > 0;
  }
  bool is_denial() const {
    return Has(Statement::Kind::kDenial) || Has(Statement::Kind::kBareDenial);
  }
  // An item of a JSON list or a row of a table is a step, and is never passed over.
  bool must_be_step() const { return structure_line > 0 && !is_member; }
  bool has_count() const { return std::ranges::any_of(statements, &Statement::is_count); }

  int64_t line = 0;
  std::string_view text{};
  Form form = Form::kPlain;
  bool follows_gap = false;    // A blank line, or the opening of a JSON list.
  int64_t structure_line = 0;  // Where its JSON value or its row of a table begins; else 0.
  bool is_member = false;      // Of a JSON object that is no step.
  bool is_outside = false;     // It stands beside the last plan, which must bear out its claims.
  bool has_step = false;
  std::optional<int64_t> label{};  // Its step number.
  std::vector<Statement> statements{};
  std::vector<int64_t> amounts{};
  std::vector<JugMention> order{};  // Whose the amounts of a state are, if that was declared.
  std::string_view digits{};        // Of its last claim, which may outgrow an integer.
  std::string problem{};            // Why it was not understood.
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

}  // namespace decant::answer
