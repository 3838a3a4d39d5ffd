#include "search/bitmap/line_index.h"

#include <algorithm>
#include <utility>

namespace decant {
namespace {

using Face = FaceIndex::Face;

// The first of each pair is the smaller jug. The face's own jug is in none: moving it leaves the
// face.
std::vector<std::pair<int, int>> PairsOn(const Face& face, const Model& model) {
  std::vector<std::pair<int, int>> pairs;
  const auto add = [&](int one, int other) {
    if (model.moves.Allows({one, other}) || model.moves.Allows({other, one}))
      pairs.emplace_back(one, other);
  };
  for (int first = 0; first < model.jugs(); ++first) {
    if (first == face.jug) continue;
    for (int second = first + 1; second < model.jugs(); ++second) {
      if (second != face.jug) add(first, second);
    }
    add(first, kOutside);
  }
  return pairs;
}

// The face's digits, with the first jug's added to the second's, or dropped if that is no digit.
// Returns how many lines there are.
int64_t NumberLines(const Face& face, int jugs, Lines& lines) {
  int64_t count = 1;
  for (int jug = jugs - 1; jug >= 0; --jug) {
    if (jug == face.jug || jug == face.implied || jug == lines.first) continue;
    lines.stride[jug] = count;
    if (jug == lines.second) lines.stride[lines.first] = count;
    count *= face.extent[jug] + (jug == lines.second ? face.extent[lines.first] - 1 : 0);
  }
  for (int jug = 0; jug < jugs; ++jug) lines.origin -= face.least[jug] * lines.stride[jug];
  lines.cross_rows = lines.stride[face.axis] != 0;
  return count;
}

}  // namespace

LineIndex::LineIndex(const FaceIndex& index) : index_(index) {
  for (const Face& face : index.faces()) {
    std::vector<Lines>& kept = by_face_.emplace_back();
    if (face.size == 0 || face.axis == FaceIndex::kNoJug) continue;
    const auto pairs = PairsOn(face, index.model());
    for (const auto& [first, second] : pairs) {
      Lines lines{.first = first, .second = second, .origin = static_cast<int64_t>(size_)};
      const uint64_t count = NumberLines(face, index.model().jugs(), lines);
      if (count > face.size / (3 * pairs.size())) continue;
      kept.push_back(lines);
      size_ += count;
    }
  }
}

const Lines* LineIndex::Find(const Face& face, int from, int to) const {
  const std::vector<Lines>& all = by_face_[&face - index_.faces().data()];
  const auto found = std::ranges::find_if(all, [&](const Lines& lines) {
    return std::minmax(lines.first, lines.second) == std::minmax(from, to);
  });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace decant
