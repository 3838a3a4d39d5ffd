// The plan as a row of frames, each with the jugs as they stand after a move.
#include <algorithm>

#include "base/text.h"
#include "draw/pictures.h"
#include "draw/svg.h"

namespace decant::draw {
namespace {

constexpr double kPageWidth = 800;
constexpr double kTallestJug = 80;
constexpr double kFrameHeight = 160;
constexpr double kGap = 8;

std::string Caption(const std::vector<State>& plan, size_t step) {
  return step == 0
             ? "Start"
             : fmt::format("{}. {}", step, FormatMove(MoveBetween(plan[step - 1], plan[step])));
}

// A vessel has no top, so its walls are dashed.
std::string DrawJug(const Model& model, const std::vector<int64_t>& sizes, int jug, int64_t held,
                    double centre, double floor, double width) {
  const double scale =
      kTallestJug / static_cast<double>(std::max<int64_t>(1, std::ranges::max(sizes)));
  const double height = std::max(2.0, scale * static_cast<double>(sizes[jug]));
  const double water = scale * static_cast<double>(held);
  const double left = centre - width / 2;
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)",
                     left, floor - water, width, water, kWater) +
         fmt::format(
             R"(<path d="M{:.1f} {:.1f}v{:.1f}h{:.1f}v-{:.1f}" fill="none" stroke="{}" stroke-width="1.5"{}/>)",
             left, floor - height, height, width, height, kInk,
             IsVessel(model, jug) ? R"( stroke-dasharray="4 3")" : "") +
         Label(centre, floor - height - 4, std::to_string(held)) +
         Label(centre, floor + 15, fmt::format("{}:{}", JugName(jug), CapacityLabel(model, jug)),
               "#57606a");
}

}  // namespace

std::string DrawStrip(const Model& model, const std::vector<State>& plan) {
  const std::vector<int64_t> sizes = DrawnSizes(model, plan);
  const auto digits = static_cast<double>(std::to_string(std::ranges::max(sizes)).size());
  const double pitch = std::max(40.0, (digits + 2) * kCharacterWidth + kGap);
  double frame_width = pitch * model.jugs();
  for (size_t step = 0; step < plan.size(); ++step) {
    frame_width = std::max(frame_width,
                           static_cast<double>(Caption(plan, step).size()) * kCharacterWidth * 0.9);
  }
  frame_width += 3 * kGap;
  const size_t columns =
      std::clamp<size_t>(static_cast<size_t>(kPageWidth / frame_width), 1, plan.size());
  std::string body;
  double bottom = 0;
  for (size_t step = 0; step < plan.size(); ++step) {
    const size_t row = step / columns;
    const double left = kGap + static_cast<double>(step % columns) * frame_width;
    const double top = kGap + static_cast<double>(row) * kFrameHeight;
    const double centre = left + (frame_width - kGap) / 2;
    bottom = top + kFrameHeight;
    body += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="6" fill="{}"/>)", left,
        top, frame_width - kGap, kFrameHeight - kGap,
        step + 1 == plan.size() ? kGoalColour : "#f3f5f7");
    body += Label(centre, top + 20, Caption(plan, step));
    for (int jug = 0; jug < model.jugs(); ++jug) {
      body += DrawJug(model, sizes, jug, plan[step][jug],
                      centre + (jug - (model.jugs() - 1) / 2.0) * pitch, top + 126, 28);
    }
  }
  return Document(
      kGap + static_cast<double>(columns) * frame_width, bottom,
      fmt::format("Jugs {}: a plan of {}", CapacityLabels(model), Plural(plan.size() - 1, "move")),
      body);
}

}  // namespace decant::draw
