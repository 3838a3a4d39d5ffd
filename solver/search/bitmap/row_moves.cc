#include "search/bitmap/row_moves.h"

#include <algorithm>
#include <bit>

namespace decant {
namespace {

constexpr size_t kMostCachedMoves = 40'000;

class Planner {
 public:
  Planner(const FaceIndex& index, const LineIndex& lines, const Row& row, uint32_t empty,
          uint32_t full)
      : index_(index),
        lines_(lines),
        model_(index.model()),
        row_(row),
        empty_(empty),
        full_(full) {}

  RowMoves Plan() {
    model_.moves.ForEach(empty_, full_, [&](Flow flow) {
      const auto [from, to] = flow;
      if (flow.kind() == MoveKind::kPour) {
        Add({from, to, row_.Slope(from) + row_.Slope(to), Land(from, false, to, false),
             Land(to, true, from, false), Land(from, false, to, true)});
      } else {
        const bool is_fill = flow.kind() == MoveKind::kFill;
        Add({from, to, 0, Land(is_fill ? to : from, is_fill, kOutside, false), {}, {}});
      }
    });
    return std::move(moves_);
  }

 private:
  void Add(const RowMove& move) {
    const Lines* lines = lines_.Find(*row_.face, move.from, move.to);
    auto group = std::ranges::find(moves_.groups, lines, &MoveGroup::lines);
    if (group == moves_.groups.end()) group = moves_.groups.insert(group, {lines, {}, {}, {}});
    const bool is_pour = KindOf(move.from, move.to) == MoveKind::kPour;
    (is_pour ? group->pours : group->others).push_back(move);
    for (const int face : {move.dry.face, move.full.face, move.both.face}) {
      if (std::ranges::count(group->faces, face) == 0) group->faces.push_back(face);
    }
    ++moves_.count;
  }

  // `pinned` ends full or empty, and `other` holds the rest of their water.
  Landing Land(int pinned, bool ends_full, int other, bool other_ends_full) const {
    const uint32_t moved = Only(pinned) | Only(other);
    const uint32_t full =
        (full_ & ~moved) | (ends_full ? Only(pinned) : 0) | (other_ends_full ? Only(other) : 0);
    const int home = std::countr_zero((empty_ & ~moved) | full | Only(pinned));
    const bool is_full =
        (full & ~(empty_ & ~moved) & Only(home)) != 0;  // A jug of capacity 0 counts as empty.
    const FaceIndex::Face& face = index_.face(home, is_full);

    Landing landing{.face = 2 * home + (is_full ? 1 : 0), .pinned = pinned};
    landing.factor = (other == kOutside ? 0 : face.stride[other]) - face.stride[pinned];
    landing.constant = ends_full ? -model_.capacities[pinned] * landing.factor : 0;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      const int64_t slope =
          jug == pinned ? 0 : row_.Slope(jug) + (jug == other ? row_.Slope(pinned) : 0);
      landing.stride += slope * face.stride[jug];
      if (slope != 0 && jug < home) landing.rivals |= Only(jug);
    }
    return landing;
  }

  const FaceIndex& index_;
  const LineIndex& lines_;
  const Model& model_;
  const Row& row_;
  uint32_t empty_;
  uint32_t full_;
  RowMoves moves_;
};

}  // namespace

// The first jug in the masks names the face, and so the slopes.
const RowMoves& RowMoveCache::Find(const Row& row, uint64_t key) {
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  if (known_.size() * index_.model().MostMovesFromAState() > kMostCachedMoves) known_.clear();
  return known_[key] = Planner(index_, lines_, row, static_cast<uint32_t>(key), key >> 32).Plan();
}

}  // namespace decant
