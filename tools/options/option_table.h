// Each option is described once, as a row of this table. The flags and their help, the keys of a
// line of JSON and Python's keywords all come from it.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "options/option_value.h"
#include "options/request.h"

namespace decant {

template <class Enum>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) bits_ |= 1U << static_cast<int>(member);
  }

  constexpr bool Has(Enum member) const { return ((bits_ >> static_cast<int>(member)) & 1) != 0; }

 private:
  unsigned bits_ = 0;
};

// The heading that an option has in --help.
enum class OptionGroup { kOwn, kPuzzle, kSearch };

struct OptionSpec {
  // As a user of that interface writes it: "--max-moves" or "max_moves".
  std::string Spelled(Interface interface) const;

  std::string_view name;   // In JSON and Python. Two rows share one only if their asks differ.
  std::string_view value;  // The kind of value, for the help and Python's type. Empty for a switch.
  std::string_view help;
  EnumSet<Ask> asks;  // Those that take it.
  // Null for what a line says about itself, and for a part of the puzzle, which is read whole.
  void (*set)(const OptionValue&, Request&) = nullptr;
  // Where the answer could be misread if the option had no effect. There it is refused, and
  // elsewhere it is named in a warning.
  EnumSet<Ask> misleads{};
  // For an ask that takes it: empty if it has an effect, and else why not, as in "without
  // estimate".
  std::string (*why_no_effect)(const Request&, Interface) = nullptr;
  EnumSet<Interface> interfaces{Interface::kFlag, Interface::kLine, Interface::kKeyword};
  OptionGroup group = OptionGroup::kOwn;
  std::string_view flag{};  // Only if it is not the name with dashes.
  bool repeats = false;     // Whether the flag may be given several times.
};

std::span<const OptionSpec> OptionTable();

// The row for this ask, or else for another. Null if the interface has no option of that name.
const OptionSpec* FindOption(std::string_view name, Ask ask, Interface interface);

}  // namespace decant
