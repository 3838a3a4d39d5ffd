// The billiard diagram: two jugs' amounts on axes 60 degrees apart, so that every move is a
// straight run to the table's edge. A third jug holds the rest of the water.
#include <algorithm>
#include <numbers>
#include <numeric>

#include "base/failure.h"
#include "base/text.h"
#include "draw/pictures.h"
#include "draw/svg.h"
#include "rules/traits.h"

namespace decant::draw {
namespace {

constexpr int64_t kMostUnits = 60;
constexpr double kLineHeight = 17;
constexpr double kKeyWidth = 370;
constexpr double kRise = std::numbers::sqrt3 / 2;

struct Point {
  double x;
  double y;
};

class Lattice {
 public:
  Lattice(const Model& model, const std::vector<int64_t>& sizes)
      : model_(model), unit_(CommonUnit(model)) {
    std::vector<int> by_size(sizes.size());
    std::iota(by_size.begin(), by_size.end(), 0);
    std::ranges::stable_sort(by_size, {}, [&](int jug) { return sizes[jug]; });
    up_ = by_size[0];
    across_ = by_size[1];
    if (model.jugs() == 3) rest_ = by_size[2];
    columns_ = sizes[across_] / unit_;
    rows_ = sizes[up_] / unit_;
    if (columns_ > kMostUnits) {
      throw BadInput(
          fmt::format("the lattice would be {} units wide; the limit is {}", columns_, kMostUnits));
    }
    const double label =
        static_cast<double>(std::to_string(sizes[across_]).size()) * kCharacterWidth;
    spacing_ = std::max(columns_ <= 10 ? 64.0 : 33.0, label + 12);
    margin_ = 64 + label;
  }

  std::string Draw(const std::vector<State>& plan, Budget& budget) const {
    const double width = std::max(At(columns_, rows_).x + margin_, kKeyWidth);
    std::string heading;
    double top = 4;
    for (const std::string& line : HeadingLines(model_, RestNote(), width)) {
      top += kLineHeight;
      heading += Caption(12, top, line);
    }
    heading += Key(top + 24);
    top += 40;
    const std::string table =
        fmt::format(
            R"(<marker id="head" viewBox="0 0 10 10" refX="26" refY="5" markerWidth="4" )"
            R"(markerHeight="4" orient="auto"><path d="M0 0L10 5L0 10z" fill="{}"/></marker>)",
            kPath) +
        Grid() + Goals(budget) + Axes() + Path(plan);
    return Document(
        width, top + At(0, 0).y + 76,
        fmt::format("Jugs {} as a billiard table", CapacityLabels(model_)),
        fmt::format("{}<g transform=\"translate(0 {})\">{}</g>\n", heading, top, table));
  }

 private:
  Point At(int64_t column, int64_t row) const {
    return {margin_ + spacing_ * (static_cast<double>(column) + static_cast<double>(row) / 2),
            48 + spacing_ * kRise * static_cast<double>(rows_ - row)};
  }
  Point At(const State& state) const { return At(state[across_] / unit_, state[up_] / unit_); }

  State StateAt(int64_t column, int64_t row) const {
    State state(model_.jugs());
    state[across_] = column * unit_;
    state[up_] = row * unit_;
    if (rest_ != kOutside) state[rest_] = model_.StartingWater() - (column + row) * unit_;
    return state;
  }

  bool IsOnTable(int64_t column, int64_t row) const {
    if (column < 0 || column > columns_ || row > rows_) return false;
    if (rest_ == kOutside) return true;
    const int64_t left = StateAt(column, row)[rest_];
    return left >= 0 && left <= model_.capacities[rest_];
  }

  static std::string Line(Point from, Point to, std::string_view style) {
    return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)"
                       "\n",
                       from.x, from.y, to.x, to.y, style);
  }

  static std::string Caption(double left, double y, std::string_view text) {
    return fmt::format(R"(<text x="{}" y="{}" text-anchor="start" fill="{}">{}</text>)"
                       "\n",
                       left, y, kInk, text);
  }

  static std::string Disc(Point at, std::string_view colour) {
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="12.5" fill="{}" stroke="{}"/>)", at.x,
                       at.y, colour, kPath);
  }

  static std::string Key(double y) {
    return Disc({24, y}, kWater) + Caption(42, y + 4, "start") + Disc({102, y}, kGoalColour) +
           Caption(120, y + 4, "goal") + Disc({178, y}, "white") + Label(178, y + 4, "n", kPath) +
           Caption(196, y + 4, "the plan after n moves");
  }

  std::string RestNote() const {
    return rest_ == kOutside ? "" : fmt::format("{} holds the rest of the water.", JugName(rest_));
  }

  std::string Grid() const {
    std::string lines;
    for (int64_t row = 0; row <= rows_; ++row) {
      for (int64_t column = 0; column <= columns_; ++column) {
        for (const auto& [right, up] : {std::pair{1, 0}, {0, 1}, {-1, 1}}) {
          if (!IsOnTable(column, row) || !IsOnTable(column + right, row + up)) continue;
          // The table has no edge where a vessel's axis ends.
          if ((IsVessel(model_, across_) && column == columns_ && right == 0) ||
              (IsVessel(model_, up_) && row == rows_))
            continue;
          lines += Line(At(column, row), At(column + right, row + up), R"(stroke="#c4ccd4")");
        }
      }
    }
    return lines;
  }

  // Only those on an edge of the table, since no move ends anywhere else.
  std::string Goals(Budget& budget) const {
    std::string dots;
    for (int64_t row = 0; row <= rows_; ++row, budget.Check()) {
      for (int64_t column = 0; column <= columns_; ++column) {
        const State state = StateAt(column, row);
        if (!IsOnTable(column, row) || !IsOnAFace(model_, state) || !MeetsGoal(model_, state))
          continue;
        dots += fmt::format(
            R"(<circle class="goal" cx="{:.1f}" cy="{:.1f}" r="7" fill="{}" stroke="{}"/>)"
            "\n",
            At(column, row).x, At(column, row).y, kGoalColour, kInk);
      }
    }
    return dots;
  }

  std::string AxisName(int jug) const {
    return fmt::format("amount in {}{}", JugName(jug), IsVessel(model_, jug) ? " (inf)" : "");
  }

  std::string Axes() const {
    std::string labels;
    for (int64_t column = 0; column <= columns_; ++column) {
      labels += Label(At(column, 0).x - 8, At(column, 0).y + 30, std::to_string(column * unit_));
    }
    for (int64_t row = 0; row <= rows_; ++row) {
      labels +=
          Label(At(0, row).x - margin_ / 2 + 10, At(0, row).y + 4, std::to_string(row * unit_));
    }
    return labels +
           Label((At(0, 0).x + At(columns_, 0).x) / 2, At(0, 0).y + 56, AxisName(across_)) +
           Label(At(0, rows_).x - 20, 22, AxisName(up_));
  }

  std::string Path(const std::vector<State>& plan) const {
    std::string lines;
    std::string stops;
    for (size_t step = 0; step < plan.size(); ++step) {
      const Point here = At(plan[step]);
      if (step > 0)
        lines +=
            Line(At(plan[step - 1]), here,
                 fmt::format(R"x(stroke="{}" stroke-width="2" marker-end="url(#head)")x", kPath));
      const std::string_view colour = step + 1 == plan.size() ? kGoalColour
                                      : step == 0             ? kWater
                                                              : "white";
      stops += Disc(here, colour) + Label(here.x, here.y + 4, std::to_string(step), kPath);
    }
    return lines + stops;
  }

  const Model& model_;
  int64_t unit_;
  int across_ = 0;
  int up_ = 0;
  int rest_ = kOutside;
  int64_t columns_ = 0;
  int64_t rows_ = 0;
  double spacing_ = 0;
  double margin_ = 0;
};

}  // namespace

std::string DrawLattice(const Model& model, const std::vector<State>& plan, Budget& budget) {
  if (model.jugs() != 2 && !(model.jugs() == 3 && ConservesWater(model))) {
    throw BadInput("the lattice view takes two jugs, or three that only pour");
  }
  return Lattice(model, DrawnSizes(model, plan)).Draw(plan, budget);
}

}  // namespace decant::draw
