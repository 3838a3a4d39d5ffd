// Written from tools/options/option_table.cc by the target decant_option_lists. Do not edit.
#pragma once

#include <array>
#include <string_view>

namespace decant {

// The keys of a line of a batch that are no part of its puzzle. ParsePuzzle passes over them.
// clang-format off
inline constexpr auto kRequestKeys = std::to_array<std::string_view>({
    "allow_idle",
    "amounts",
    "answer",
    "answer_format",
    "ask",
    "by_length",
    "estimate",
    "expect",
    "explain",
    "family",
    "final",
    "heuristic",
    "id",
    "key",
    "limit",
    "longest",
    "memory_limit",
    "optimal",
    "order",
    "sample",
    "samples",
    "score",
    "seed",
    "shortcuts",
    "skip",
    "stats",
    "strategy",
    "strict",
    "summary",
    "threads",
    "time_limit",
    "top",
    "totals",
    "width",
    "within",
});
// clang-format on

}  // namespace decant
