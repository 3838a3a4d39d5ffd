#pragma once

#include <string>
#include <string_view>

#include "fmt/format.h"

namespace decant::draw {

inline constexpr std::string_view kInk = "#24292f";
inline constexpr std::string_view kWater = "#7cc0f0";
inline constexpr std::string_view kPath = "#c2410c";
inline constexpr std::string_view kGoalColour = "#bbf7d0";

// The width of a character of a label, with some to spare.
inline constexpr double kCharacterWidth = 7.8;

// Centred on x. `text` must need no escaping.
inline std::string Label(double x, double y, std::string_view text,
                         std::string_view colour = kInk) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}">{}</text>)"
                     "\n",
                     x, y, colour, text);
}

inline std::string Document(double width, double height, std::string_view title,
                            std::string_view body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(font-family="sans-serif" font-size="12" text-anchor="middle">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="100%" height="100%" fill="white"/>)"
      "\n{3}</svg>\n",
      width, height, title, body);
}

}  // namespace decant::draw
