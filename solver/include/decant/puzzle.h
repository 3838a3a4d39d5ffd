// A water-jug puzzle, as plain data. docs/puzzles.md defines each field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace decant {

// The amount in each jug.
using State = std::vector<int64_t>;

enum class Cost {
  kMoves,   // One for each move.
  kPoured,  // Water poured between jugs.
  kDrawn,   // Water drawn by fills.
  kMoved,   // Water poured, drawn or emptied.
};

struct MoveKinds {
  bool pour = true;
  bool fill = false;
  bool empty = false;
};

// What some moves cost, as in "pour:A:_=1+4/unit". Each number is from 0 to a million.
struct MovePrice {
  std::string moves{};  // As in Puzzle::deny, or just "pour", "fill" or "empty".
  int64_t per_move = 0;
  int64_t per_unit = 0;  // For each unit of water that the move shifts.

  friend bool operator==(const MovePrice&, const MovePrice&) = default;
};

struct Prices {
  // What each kind of move costs. Any but 1 counts as an entry such as "fill=3".
  int64_t pour = 1;
  int64_t fill = 1;
  int64_t empty = 1;
  // A move takes the entry that names the most of its jugs. Two that tie must agree.
  std::vector<MovePrice> entries{};

  friend bool operator==(const Prices&, const Prices&) = default;
};

// The capacity of a vessel that is never full. The tap cannot fill it, and a pour into it always
// empties the source.
inline constexpr int64_t kInfinite = INT64_MAX;

struct Puzzle {
  std::vector<int64_t> capacities{};
  MoveKinds moves{};
  // By default all empty if jugs can be filled, else the first largest jug full.
  std::optional<State> start{};
  // "4,4,0", "_,_,3", "any:4", "any:4,1", "total:4" or "split:2", the default without fills.
  // Alternatives are joined by "|", as in "any:4|total:4".
  std::optional<std::string> goal{};
  // States that may never be entered, such as "0,5" or "_,5".
  std::vector<std::string> forbid{};
  std::optional<int64_t> max_moves{};
  Cost cost = Cost::kMoves;
  std::optional<Prices> prices{};  // Only with Cost::kMoves.
  // Moves that do not exist: "pour:A:B", "fill:A" or "empty:A", where "_" is any jug.
  std::vector<std::string> deny{};
};

// The source of a fill, and the target of an empty.
inline constexpr int kOutside = -1;

struct Move {
  int from = kOutside;  // Jugs count from 0.
  int to = kOutside;
  int64_t amount = 0;

  friend bool operator==(const Move&, const Move&) = default;
};

}  // namespace decant
