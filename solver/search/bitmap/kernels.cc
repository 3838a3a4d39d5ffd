#include "search/bitmap/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "runtime/simd.h"

// Processors without AVX2 get the target that the program is built for.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_SSE4 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bitmap/kernels.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
#include "hwy/highway.h"
#include "search/bitmap/line_claims-inl.h"
#include "search/bitmap/transposer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

class PlaneExpander {
 public:
  PlaneExpander(const FaceIndex& index, Marks& marks, RowWorker& worker, Meter& meter)
      : index_(index),
        seen_(marks.seen),
        cache_(worker.moves),
        sources_(worker.sources),
        meter_(meter),
        layer_(worker.layer),
        marker_(marks, worker.layer, worker.sources),
        lines_(marks, worker.sources),
        planes_(index),
        jugs_(index.model().jugs()),
        is_cached_(index.slots() <= kCachedSlots) {
    std::ranges::copy(index.model().capacities, capacity_.begin());
  }

  void Expand(size_t task) {
    const uint64_t states = LoadCurrentLayer(task);
    meter_.Tick(kTaskWords / 16);
    if (states == 0) return;
    is_dense_ = states >= kTaskSlots / kSparsestToTranspose;
    const uint64_t begin = task * kTaskSlots;
    planes_.Open(sources_, kWordBits, begin, std::min(begin + kTaskSlots, index_.slots()));
    // States are counted only where their number of moves changes.
    uint64_t counted = kWordBits;
    uint64_t left = states;
    size_t moves_each = 0;
    while (planes_.Next()) {
      const RowMoves& moves = FindMoves();
      if (moves.count != moves_each) {
        const uint64_t first = plane_.spans[0].source + plane_.spans[0].begin;
        const uint64_t passed = sources_.Count(std::exchange(counted, first), first);
        meter_.Generated(passed * std::exchange(moves_each, moves.count));
        left -= passed;
      }
      for (const MoveGroup& group : moves.groups) Make(group);
    }
    meter_.Generated(left * moves_each);
    meter_.Expanded(states);
  }

 private:
  // The part of a plane that one landing takes.
  struct Share {
    const RowMove& move;
    const Landing& landing;
    std::span<const Span> spans;
    bool has_whole_rows = true;
    // If not, it has the states whose excess over the corner's is between these.
    int64_t least = 0;
    int64_t most = 0;
  };

  // Returns how many states it has in this task.
  uint64_t LoadCurrentLayer(size_t task) {
    const Words words;
    const size_t size = std::min(kTaskWords, layer_.size() - task * kTaskWords);
    const uint64_t* const seen = seen_.words() + task * kTaskWords;
    const uint64_t* const layer = layer_.words() + task * kTaskWords;
    uint64_t* const current = sources_.words() + 1;
    --marker_.Own(task * kTaskSlots).unread_tasks;
    auto count = hn::Zero(words);
    for (size_t word = 0; word < size; word += hn::Lanes(words)) {
      const auto bits = hn::And(hn::LoadU(words, seen + word), hn::LoadU(words, layer + word));
      hn::StoreU(bits, words, current + word);
      count = hn::Add(count, hn::PopulationCount(bits));
    }
    marker_.Release();
    return hn::GetLane(hn::SumOfLanes(words, count));
  }

  const RowMoves& FindMoves() {
    uint32_t empty = 0;
    uint32_t full = 0;
    for (int jug = 0; jug < jugs_; ++jug) {
      empty |= static_cast<uint32_t>(plane_.corner[jug] == 0) << jug;
      full |= static_cast<uint32_t>(plane_.corner[jug] == capacity_[jug]) << jug;
    }
    const FaceIndex::Face& face = *plane_.face;
    return cache_.For(face, empty & ~face.varying, full & ~face.varying);
  }

  void Make(const MoveGroup& moves) {
    spans_ = moves.lines == nullptr ? plane_.spans : lines_.Claim(plane_, *moves.lines);
    if (spans_.empty()) return;
    for (const int number : moves.faces) {
      const FaceIndex::Face& face = index_.faces()[number];
      origins_[number] = plane_.Weigh(face.origin, face.stride);
    }
    whole_ = moves.lines == nullptr ? AsOnePiece(spans_) : Piece();
    for (const RowMove& move : moves.others) LandAll(move, move.landings[0]);
    for (const RowMove& move : moves.even_pours) {
      const int64_t excess = ExcessAtCorner(move);
      LandAll(move, move.landings[1 + (excess > 0) - (excess < 0)]);
    }
    for (const RowMove& move : moves.uneven_pours) PourUnevenly(move);
    marker_.Release();
  }

  int64_t ExcessAtCorner(const RowMove& move) const {
    return plane_.corner[move.flow.from] + plane_.corner[move.flow.to] - capacity_[move.flow.to];
  }

  int64_t CornerAfter(const Landing& landing) const {
    return origins_[landing.face] + landing.constant +
           landing.factor * plane_.corner[landing.pinned];
  }

  // Its slot counts from the corner. It is empty if it would be mostly gaps.
  Piece AsOnePiece(std::span<const Span> spans) const {
    const Span& first = spans.front();
    const uint64_t length = spans.back().source + spans.back().end - first.source - first.begin;
    const int64_t row_length = plane_.face->RowLength();
    if (length > spans.size() * (row_length + kWidestGap)) return {};
    return {static_cast<uint64_t>(first.row * row_length + first.begin),
            static_cast<uint64_t>(first.source + first.begin), length};
  }

  HWY_INLINE void LandAll(const RowMove& move, const Landing& landing) {
    if (landing.keeps_planes && whole_.length > 0) return LandInOnePiece(landing, whole_);
    Land({move, landing, spans_});
  }

  HWY_INLINE void LandInOnePiece(const Landing& landing, Piece piece) {
    piece.slot += CornerAfter(landing);
    for (uint64_t step = 0; !is_cached_ && step < piece.length; step += kCacheLineBits)
      marker_.Prefetch(piece.slot + step);
    marker_.Or(piece);
  }

  void PourUnevenly(const RowMove& move) {
    constexpr int64_t kFar = kUnbounded / 2;
    const int64_t exact = -ExcessAtCorner(move);
    const int64_t along = move.excess_per_step * (plane_.face->RowLength() - 1);
    const auto low = [&](const Span& span) {
      return span.row * move.excess_per_row + std::min<int64_t>(along, 0);
    };
    const int64_t lowest = std::min(low(spans_.front()), low(spans_.back()));
    const int64_t highest = std::max(low(spans_.front()), low(spans_.back())) + std::abs(along);
    const auto land = [&](const Landing& landing, int64_t least, int64_t most) HWY_ATTR {
      if (highest < least || lowest > most) return;
      if (lowest >= least && highest <= most) return LandAll(move, landing);
      std::span<const Span> spans = spans_;
      const auto misses = [&](const Span& span) {
        return low(span) + std::abs(along) < least || low(span) > most;
      };
      while (!spans.empty() && misses(spans.front())) spans = spans.subspan(1);
      while (!spans.empty() && misses(spans.back())) spans = spans.first(spans.size() - 1);
      if (spans.empty()) return;
      const bool is_one_piece = along == 0 && landing.keeps_planes && whole_.length > 0;
      if (const Piece piece = is_one_piece ? AsOnePiece(spans) : Piece(); piece.length > 0)
        return LandInOnePiece(landing, piece);
      Land({move, landing, spans, along == 0, least, most});
    };
    // Where one state of a row exactly fills the target, it is among those that run dry.
    land(move.landings[0], -kFar, move.excess_per_step == 0 ? exact - 1 : exact);
    if (move.excess_per_step == 0) land(move.landings[1], exact, exact);
    land(move.landings[2], exact + 1, kFar);
  }

  HWY_NOINLINE HWY_FLATTEN void Land(const Share& share) {
    const Landing& landing = share.landing;
    if (landing.stride == 1) return LandOnRows(share);
    if (landing.stride == 0) return LandOnStates(share);
    const bool is_worth_transposing = share.spans.size() >= kFewestRowsToTranspose && is_dense_ &&
                                      spans_.data() == plane_.spans.data() &&
                                      plane_.face->RowLength() <= Transposer::kLongestRow;
    if (is_worth_transposing && std::abs(landing.row_stride) == 1) return LandOnColumns(share);
    Scatter(share);
  }

  void LandOnRows(const Share& share) {
    ForEachPiece(share, [&](Piece piece, int64_t /*row*/, int64_t /*step*/) HWY_ATTR {
      if (!is_cached_) {
        for (uint64_t step = 0; step < std::min(piece.length + kCacheLineBits, kMostFetchedOfARow);
             step += kCacheLineBits)
          marker_.Prefetch(piece.slot + kRowsAhead * share.landing.row_stride + step);
      }
      marker_.Or(piece);
    });
  }

  void LandOnStates(const Share& share) {
    ForEachPiece(share, [&](Piece piece, int64_t /*row*/, int64_t /*step*/) HWY_ATTR {
      // Only a piece that a rival has cut can be without a state.
      const uint64_t end = piece.source + piece.length;
      if (share.landing.rivals == 0 || sources_.First(piece.source, end) < end)
        marker_.Set(piece.slot);
    });
  }

  HWY_NOINLINE HWY_FLATTEN void LandOnColumns(const Share& share) {
    const int64_t flip = share.landing.row_stride > 0 ? 0 : share.spans.back().row;
    ForEachPiece(share, [&](Piece piece, int64_t row, int64_t step) HWY_ATTR {
      transposer_.Add(sources_, std::abs(row - flip),
                      {static_cast<uint64_t>(step), piece.source, piece.length});
    });
    transposer_.Empty(CornerAfter(share.landing) - flip, share.landing.stride, marker_);
  }

  void Scatter(const Share& share) {
    const int64_t stride = share.landing.stride;
    Piece fetched;
    ForEachPiece(share, [&](Piece piece, int64_t /*row*/, int64_t /*step*/) HWY_ATTR {
      if (!is_cached_ && piece.length > kWordBits) {
        // Each state is a cache miss, so a row waits while the next is fetched.
        ForEachStep(sources_, piece,
                    [&](uint64_t step) HWY_ATTR { marker_.Prefetch(piece.slot + step * stride); });
        std::swap(piece, fetched);
      }
      if (piece.length > 0) marker_.Scatter(piece, stride);
    });
    if (fetched.length > 0) marker_.Scatter(fetched, stride);
  }

  // Calls visit(piece, row, first step) for the share's part of each row.
  template <class Visit>
  HWY_INLINE void ForEachPiece(const Share& share, const Visit& visit) {
    const auto& [move, landing, spans, has_whole_rows, least, most] = share;
    const int64_t corner = CornerAfter(landing);
    for (const Span& span : spans) {
      auto [row, source, begin, end] = span;
      if (!has_whole_rows) {
        const int64_t at_row = row * move.excess_per_row;
        begin = std::max(begin, move.excess_per_step > 0 ? least - at_row : at_row - most);
        end = std::min(end, (move.excess_per_step > 0 ? most - at_row : at_row - least) + 1);
        if (begin >= end) continue;
      }
      if (landing.rivals != 0) {
        if (SettleEnd(share, span, begin)) ++begin;
        if (begin < end && SettleEnd(share, span, end - 1)) --end;
        if (begin == end) continue;
      }
      visit(Piece{static_cast<uint64_t>(corner + row * landing.row_stride + begin * landing.stride),
                  static_cast<uint64_t>(source + begin), static_cast<uint64_t>(end - begin)},
            row, begin);
    }
  }

  // Whether this end of a piece is done with. Its state is marked here if it lands on a rival's
  // face; and an end with no state may have no slot either.
  bool SettleEnd(const Share& share, const Span& span, int64_t step) {
    if (!sources_.Test(span.source + step)) return true;
    const Flow flow = share.move.flow;
    const StateInPlane before{plane_, span.row, step};
    const int64_t amount = AmountOf(flow, capacity_, before);
    const auto after = [&](int jug) {
      return before[jug] + (jug == flow.to ? amount : jug == flow.from ? -amount : 0);
    };
    for (uint32_t rivals = share.landing.rivals; rivals != 0; rivals &= rivals - 1) {
      const int rival = std::countr_zero(rivals);
      if (const int64_t level = after(rival); level != 0 && level != capacity_[rival]) continue;
      for (int jug = 0; jug < jugs_; ++jug) scratch_[jug] = after(jug);
      marker_.Set(index_.Rank(scratch_));
      return true;
    }
    return false;
  }

  static constexpr uint64_t kSparsestToTranspose = 128;
  static constexpr size_t kFewestRowsToTranspose = 16;
  static constexpr int64_t kRowsAhead = 6;
  static constexpr uint64_t kWidestGap = 512;
  static constexpr uint64_t kMostFetchedOfARow = 2048;
  static constexpr uint64_t kCacheLineBits = 512;

  const FaceIndex& index_;
  const Bits& seen_;
  RowMoveCache& cache_;
  Bits& sources_;
  Meter& meter_;
  const Bits& layer_;
  Marker marker_;
  Transposer transposer_;
  LineClaims lines_;
  PlaneReader planes_;
  const Plane& plane_ = planes_.plane();
  std::span<const Span> spans_;  // Those of its states that the moves in hand are made from.
  Piece whole_;                  // The same, unless it is empty.
  const int jugs_;
  const bool is_cached_;
  bool is_dense_ = false;
  Levels capacity_{};
  Levels scratch_{};
  std::array<int64_t, size_t{2} * kMaxJugs> origins_{};  // The plane's corner, ranked on each face.
};

HWY_FLATTEN void ExpandRows(const FaceIndex& index, Marks& marks, size_t begin, size_t end,
                            RowWorker& worker, Meter& meter) {
  PlaneExpander expander(index, marks, worker, meter);
  for (size_t task = begin; task < end; ++task) expander.Expand(task);
}

uint64_t SettleLayer(Marks& marks, size_t begin, size_t end) {
  const Words words;
  uint64_t* const seen = marks.seen.words();
  uint64_t* const layer = marks.layer.words();
  uint64_t* const twin = marks.twin ? marks.twin->words() : layer;
  auto count = hn::Zero(words);
  for (size_t word = begin; word < end; word += hn::Lanes(words)) {
    const auto old = hn::LoadU(words, seen + word);
    const auto fresh =
        hn::AndNot(old, hn::Or(hn::LoadU(words, layer + word), hn::LoadU(words, twin + word)));
    hn::StoreU(fresh, words, layer + word);
    hn::StoreU(hn::Or(old, fresh), words, seen + word);
    count = hn::Add(count, hn::PopulationCount(fresh));
  }
  return hn::GetLane(hn::SumOfLanes(words, count));
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

std::span<const Kernels> SupportedKernels() {
  // Never destroyed, since another thread may still be searching as the process exits.
  static const auto& kSupported = *new std::vector<Kernels>([] {
    std::vector<Kernels> supported;
#if HWY_TARGETS & HWY_AVX2
    if (HasAvx2()) supported.push_back({"avx2", N_AVX2::ExpandRows, N_AVX2::SettleLayer});
#endif
    supported.push_back(
        {"baseline", HWY_STATIC_DISPATCH(ExpandRows), HWY_STATIC_DISPATCH(SettleLayer)});
    return supported;
  }());
  return kSupported;
}

}  // namespace decant
#endif
