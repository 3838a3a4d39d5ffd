// What an answer says, line by line, before any of it is believed. io/answer reads it; verify/
// replays it.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "decant/verify.h"

namespace decant {

struct JugMention {
  enum class Kind {
    kNone,      // The tap or the drain.
    kLetter,    // A, B, C
    kUnknown,   // X, Y, Z, taken in the jugs' order.
    kNumber,    // What it means depends on the reading.
    kCapacity,  // "the 5-litre jug"
    kRank,      // "the big jug" or "the first jug". The value counts jugs from 0.
    kOther,     // Of two jugs, the one that the move does not name.
  };
  friend bool operator==(const JugMention&, const JugMention&) = default;

  Kind kind = Kind::kNone;
  int64_t value = 0;
};

struct StatedMove {
  JugMention from{};
  JugMention to{};
  std::optional<int64_t> amount{};
  bool may_be_cost = false;  // The amount, as in a planner's "fill a (1)".
  bool may_restate = false;  // It has no number of its own, among steps that have.
};

struct Statement {
  enum class Kind { kState, kMove, kHolding };  // A holding is the amount in one jug.
  bool is_state() const { return kind == Kind::kState; }
  bool is_move() const { return kind == Kind::kMove; }

  Kind kind = Kind::kState;
  bool begins_plan = false;
  bool restates = false;    // As in "Final state: 4,4,0": no step, if it is the state of play.
  bool may_be_aim = false;  // As in "Goal: 4,4,0": no step, if the plan is yet to come.
  size_t amounts_at = 0;    // Where a state or a holding is in the line's amounts,
  ptrdiff_t names_at = -1;  // and in its names, if it names its jugs.
  StatedMove move{};
};

struct Claim {
  // kSize may count moves or states. kNumber has no word to say what it counts.
  enum class Kind { kLength, kLeastLength, kSize, kCost, kSolutions, kDigest, kNumber };
  Kind kind;
  uint64_t value;
};

struct AnswerLine {
  void Clear() {
    begins_plan = retells = ends_plan = says_impossible = is_prose = false;
    label.reset();
    statements.clear();
    amounts.clear();
    names.clear();
    claims.clear();
    remark = {};
  }

  int64_t number = 0;
  std::string_view text{};
  std::string_view remark{};  // Why it says nothing, for --explain.
  bool after_blank = false;
  bool continues = false;    // The line before ended in an arrow.
  bool begins_plan = false;  // A heading, such as "Solution 2".
  bool retells = false;      // The last plan begins again, in another form.
  bool ends_plan = false;    // Such as "success".
  bool says_impossible = false;
  bool is_prose = false;
  std::optional<int64_t> label{};  // Its step number.
  std::vector<Statement> statements{};
  std::vector<int64_t> amounts{};
  std::vector<JugMention> names{};
  std::vector<Claim> claims{};
};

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

}  // namespace decant
