// Numbers, lists and names, as people type them and as decant prints them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "decant/puzzle.h"

namespace decant {

inline constexpr int64_t kLargestNumber = 1'000'000'000'000'000'000;

// In a pattern, any amount.
inline constexpr int64_t kAnyAmount = -1;

// These throw BadInput, naming `what` and the value.
int64_t ParseNumber(std::string_view text, std::string_view what, int64_t least = 0,
                    int64_t most = kLargestNumber);
std::vector<int64_t> ParseAmounts(std::string_view text, std::string_view what);
std::vector<int64_t> ParseCapacities(std::string_view text);  // "inf" is kInfinite.
std::vector<int64_t> ParsePattern(std::string_view text, std::string_view what);
MoveKinds ParseMoveKinds(std::string_view text);

inline bool IsWildcard(std::string_view word) { return word == "_" || word == "*" || word == "?"; }
bool IsInfinite(std::string_view word);

std::string_view Trim(std::string_view text);
std::string Lower(std::string_view text);

// Users' text for a message: quoted, cut short, and with control characters escaped.
std::string Quote(std::string_view text);

std::string FormatDigest(uint64_t digest);
inline char JugName(int jug) { return static_cast<char>('A' + jug); }
std::string FormatState(std::span<const int64_t> amounts);  // "8,0,0" or "_,5"
std::string FormatStates(std::span<const State> states);    // "8,0,0 -> 3,5,0"
std::string FormatMove(const Move& move);                   // "Pour 5 from A to B"

// "1 move", "2 moves".
std::string Plural(uint64_t count, std::string_view noun);

}  // namespace decant
