#include "search/bitmap/row_moves.h"

#include <algorithm>
#include <bit>

namespace decant {
namespace {

constexpr size_t kMostCachedMoves = 40'000;

class Planner {
 public:
  Planner(const FaceIndex& index, const LineIndex& lines, const FaceIndex::Face& face,
          uint32_t empty, uint32_t full)
      : index_(index),
        lines_(lines),
        model_(index.model()),
        face_(face),
        empty_(empty),
        full_(full) {}

  RowMoves Plan() {
    model_.moves.ForEach(empty_, full_, [&](Flow flow) {
      const auto [from, to] = flow;
      if (flow.kind() == MoveKind::kPour) {
        Add({flow,
             static_cast<int>(face_.second_slope[from] + face_.second_slope[to]),
             static_cast<int>(face_.slope[from] + face_.slope[to]),
             {Land(from, false, to, false), Land(from, false, to, true),
              Land(to, true, from, false)}});
      } else {
        const bool is_fill = flow.kind() == MoveKind::kFill;
        Add({flow, 0, 0, {Land(is_fill ? to : from, is_fill, kOutside, false), {}, {}}});
      }
    });
    return std::move(moves_);
  }

 private:
  void Add(const RowMove& move) {
    const Lines* lines = lines_.Find(face_, move.flow.from, move.flow.to);
    auto group = std::ranges::find(moves_.groups, lines, &MoveGroup::lines);
    if (group == moves_.groups.end()) group = moves_.groups.insert(group, {lines, {}, {}, {}, {}});
    const bool is_even = move.excess_per_row == 0 && move.excess_per_step == 0;
    (move.flow.kind() != MoveKind::kPour ? group->others
     : is_even                           ? group->even_pours
                                         : group->uneven_pours)
        .push_back(move);
    for (const Landing& landing : move.landings) {
      if (std::ranges::count(group->faces, landing.face) == 0) group->faces.push_back(landing.face);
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

    Landing landing{.face = static_cast<int16_t>(2 * home + (is_full ? 1 : 0)),
                    .pinned = static_cast<int8_t>(pinned)};
    landing.factor = (other == kOutside ? 0 : face.stride[other]) - face.stride[pinned];
    landing.constant = ends_full ? -model_.capacities[pinned] * landing.factor : 0;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      const auto after = [&](const Levels& slope) {
        return jug == pinned ? 0 : slope[jug] + (jug == other ? slope[pinned] : 0);
      };
      landing.stride += after(face_.slope) * face.stride[jug];
      landing.row_stride += after(face_.second_slope) * face.stride[jug];
      if (after(face_.slope) != 0 && jug < home) landing.rivals |= Only(jug);
    }
    landing.keeps_planes =
        landing.stride == 1 && landing.row_stride == face_.RowLength() && landing.rivals == 0;
    return landing;
  }

  const FaceIndex& index_;
  const LineIndex& lines_;
  const Model& model_;
  const FaceIndex::Face& face_;
  uint32_t empty_;
  uint32_t full_;
  RowMoves moves_;
};

}  // namespace

// The first jug in the masks names the face, and so the slopes.
const RowMoves& RowMoveCache::Find(const FaceIndex::Face& face, uint64_t key) {
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  if (known_.size() * index_.model().MostMovesFromAState() > kMostCachedMoves) known_.clear();
  return known_[key] = Planner(index_, lines_, face, static_cast<uint32_t>(key), key >> 32).Plan();
}

}  // namespace decant
