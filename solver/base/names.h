// The words for the public enums, on the command line and in JSON. Released: never change one.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "decant/decant.h"

namespace decant {

// In the order of the enumerators.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kNames{};

template <>
inline constexpr auto kNames<Cost> =
    std::to_array<std::string_view>({"moves", "poured", "drawn", "moved"});

template <>
inline constexpr auto kNames<Heuristic> =
    std::to_array<std::string_view>({"auto", "receivers", "sums", "potentials"});

template <>
inline constexpr auto kNames<Order> = std::to_array<std::string_view>({"shortest", "any"});

template <>
inline constexpr auto kNames<Expect> =
    std::to_array<std::string_view>({"any", "optimal", "all", "all-optimal"});

template <>
inline constexpr auto kNames<AnswerFormat> = std::to_array<std::string_view>(
    {"auto", "states", "letters", "from-0", "from-1", "capacities", "count"});

template <>
inline constexpr auto kNames<Status> = std::to_array<std::string_view>(
    {"solved", "explored", "partial", "unsolvable", "limit", "error"});

template <>
inline constexpr auto kNames<Verdict> = std::to_array<std::string_view>(
    {"unreadable", "false-impossible", "illegal-step", "goal-missed", "wrong-claim", "not-simple",
     "duplicate", "not-optimal", "incomplete", "accepted"});

template <>
inline constexpr auto kNames<Job> =
    std::to_array<std::string_view>({"solve", "all", "count", "explore"});
template <>
inline constexpr auto kNames<Shortcuts> =
    std::to_array<std::string_view>({"none", "common", "any"});
template <>
inline constexpr auto kNames<GoalKind> =
    std::to_array<std::string_view>({"state", "jug", "any", "total", "split"});
template <>
inline constexpr auto kNames<ExportFormat> =
    std::to_array<std::string_view>({"pddl", "promela", "tla", "murphi", "edges"});
template <>
inline constexpr auto kNames<View> =
    std::to_array<std::string_view>({"strip", "lattice", "graph", "search"});

template <class Enum>
std::string_view NameOf(Enum value) {
  return kNames<Enum>.at(static_cast<size_t>(value));
}

// Ignores letter case. Throws BadInput, naming `what` and the choices.
size_t ParseChoice(std::string_view text, std::span<const std::string_view> choices,
                   std::string_view what);

template <class Enum>
Enum ParseName(std::string_view text, std::string_view what) {
  return static_cast<Enum>(ParseChoice(text, kNames<Enum>, what));
}

}  // namespace decant
