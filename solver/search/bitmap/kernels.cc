// Moves act on a whole row at once (row_moves.h). Most pieces land on another row, as a shifted OR,
// or on a single state. The rest are scattered a bit at a time.
#include "search/bitmap/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "runtime/simd.h"

// Rows are too short for wider vectors. Other processors get the target that they are built for.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bitmap/kernels.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint64_t, 4>;

class RowExpander {
 public:
  RowExpander(const FaceIndex& index, const Row& row, RowWorker& worker)
      : index_(index),
        cache_(worker.moves),
        lines_done_(worker.lines_done),
        row_(row),
        jugs_(index.model().jugs()),
        next_(worker.reached.words()) {
    std::ranges::copy(index.model().capacities, capacity_.begin());
  }

  void Expand(const Bits& layer, Meter& meter) {
    Load(layer);
    const RowMoves& moves = FindMoves();
    for (const MoveGroup& group : moves.groups) {
      if (group.lines == nullptr || ClaimLines(*group.lines)) Make(group);
    }
    meter.Generated(count_ * moves.count);
    meter.Expanded(count_);
  }

 private:
  static constexpr size_t kRowWords = kLongestRow / kWordBits;

  // Marks the row's lines as done, and returns whether any was not.
  bool ClaimLines(const Lines& lines) {
    const uint64_t line = Weigh(lines.origin, lines.stride);
    if (!lines.cross_rows) {
      if (lines_done_.Test(line)) return false;
      lines_done_.Set(line);
      return true;
    }
    const Words words;
    auto fresh = hn::Zero(words);
    for (size_t word = 0; word <= words_; word += hn::Lanes(words)) {
      const auto done = hn::LoadU(words, lines_done_.words() + line / kWordBits + word);
      fresh = hn::Or(fresh, hn::AndNot(done, ShiftedRow(word, line)));
    }
    if (hn::AllTrue(words, hn::Eq(fresh, hn::Zero(words)))) return false;
    OrRow(lines_done_.words(), line);
    return true;
  }

  int64_t Weigh(int64_t sum, const Levels& stride) const {
#pragma GCC unroll 1
    for (int jug = 0; jug < jugs_; ++jug) sum += row_.held[jug] * stride[jug];
    return sum;
  }

  void Make(const MoveGroup& moves) {
    for (const int number : moves.faces) {
      const FaceIndex::Face& face = index_.faces()[number];
      origins_[number] = Weigh(face.origin, face.stride);
    }
    const int64_t length = row_.length;
    for (const RowMove& move : moves.pours) {
      const int64_t excess = row_.held[move.from] + row_.held[move.to] - capacity_[move.to];
      if (move.slope == 0) {
        LandAll(move, excess < 0 ? move.dry : excess > 0 ? move.full : move.both);
        continue;
      }
      const Landing& first = move.slope > 0 ? move.dry : move.full;
      const Landing& second = move.slope > 0 ? move.full : move.dry;
      // Where the source exactly fills the target, the state counts as one that runs dry.
      const int64_t split = move.slope > 0 ? 1 - excess : excess;
      if (split <= 0 || split >= length) {
        LandAll(move, split <= 0 ? second : first);
      } else {
        const size_t middle = CountBefore(split);
        Land(move, first, 0, middle);
        Land(move, second, middle, count_);
      }
    }
    for (const RowMove& move : moves.others) LandAll(move, move.dry);
  }

  void Load(const Bits& layer) {
    const size_t words = (row_.length + kWordBits - 1) / kWordBits;
    const uint64_t* source = layer.words() + row_.slot / kWordBits;
    const uint64_t shift = row_.slot % kWordBits;
    size_t count = 0;
    for (size_t word = 0; word < words; ++word) {
      uint64_t bits = (source[word] >> shift) | (source[word + 1] << 1 << (kWordBits - 1 - shift));
      if (word + 1 == words) bits &= ~uint64_t{0} >> (words * kWordBits - row_.length);
      bits_[word + 1] = bits;
      before_word_[word] = count;
      // Four at a time, so that the loop's length is easier to predict. The extra ones are unused.
      for (size_t at = count; bits != 0;) {
        for (int unrolled = 0; unrolled < 4; ++unrolled, bits &= bits - 1) {
          steps_[at++] = static_cast<int32_t>(word * kWordBits + std::countr_zero(bits));
        }
      }
      count += std::popcount(bits_[word + 1]);
    }
    std::fill_n(&bits_[words + 1], 4, 0);
    words_ = static_cast<uint32_t>(words);
    count_ = static_cast<uint32_t>(count);
  }

  const RowMoves& FindMoves() {
    uint32_t empty = 0;
    uint32_t full = 0;
    for (int jug = 0; jug < jugs_; ++jug) {
      empty |= static_cast<uint32_t>(row_.held[jug] == 0) << jug;
      full |= static_cast<uint32_t>(row_.held[jug] == capacity_[jug]) << jug;
    }
    return cache_.For(row_, empty & ~row_.face->varying, full & ~row_.face->varying);
  }

  // How many of the row's states come before this step, which must be inside the row.
  size_t CountBefore(uint64_t step) const {
    const size_t word = step / kWordBits;
    return before_word_[word] +
           std::popcount(bits_[word + 1] & ((uint64_t{1} << (step % kWordBits)) - 1));
  }

  int64_t SlotOf(const Landing& landing) const {
    return origins_[landing.face] + landing.constant + landing.factor * row_.held[landing.pinned];
  }

  void Set(uint64_t slot) { next_[slot / kWordBits] |= uint64_t{1} << (slot % kWordBits); }

  HWY_INLINE void LandAll(const RowMove& move, const Landing& landing) {
    if (landing.rivals == 0 && landing.stride == 1) return OrRow(next_, SlotOf(landing));
    Land(move, landing, 0, count_);
  }

  // Carries the row's states [begin, end), of which there is at least one, through the move.
  HWY_INLINE void Land(const RowMove& move, const Landing& landing, size_t begin, size_t end) {
    if (landing.rivals != 0) {
      if (LandsElsewhere(move, landing, steps_[begin])) ++begin;
      if (begin < end && LandsElsewhere(move, landing, steps_[end - 1])) --end;
      if (begin == end) return;
    }
    const int64_t slot = SlotOf(landing);
    const int64_t stride = landing.stride;
    if (stride == 0) {
      Set(slot);
    } else if (stride == 1) {
      OrPiece(slot, steps_[begin], steps_[end - 1]);
    } else {
      for (size_t index = begin; index < end; ++index) Set(slot + steps_[index] * stride);
    }
  }

  // If the state at this step lands on a rival's face, marks it there.
  HWY_INLINE bool LandsElsewhere(const RowMove& move, const Landing& landing, int64_t step) {
    const StateInRow before{row_, step};
    const int64_t amount = AmountOf({move.from, move.to}, capacity_, before);
    const auto after = [&](int jug) {
      return before[jug] + (jug == move.to ? amount : jug == move.from ? -amount : 0);
    };
    for (uint32_t rivals = landing.rivals; rivals != 0; rivals &= rivals - 1) {
      const int rival = std::countr_zero(rivals);
      if (const int64_t level = after(rival); level != 0 && level != capacity_[rival]) continue;
      for (int jug = 0; jug < jugs_; ++jug) scratch_[jug] = after(jug);
      Set(index_.Rank(scratch_));
      return true;
    }
    return false;
  }

  // The row from this word on, as it would lie in a bitmap if it began at `slot`.
  HWY_INLINE hn::Vec<Words> ShiftedRow(size_t word, uint64_t slot) const {
    const Words words;
    const auto shift = static_cast<int>(slot % kWordBits);
    return hn::Or(
        hn::ShiftLeftSame(hn::LoadU(words, &bits_[word + 1]), shift),
        hn::ShiftRightSame(hn::ShiftRight<1>(hn::LoadU(words, &bits_[word])), 63 - shift));
  }

  HWY_INLINE void OrRow(uint64_t* bitmap, uint64_t slot) const {
    const Words words;
    uint64_t* target = bitmap + slot / kWordBits;
    for (size_t word = 0; word <= words_; word += hn::Lanes(words)) {
      hn::StoreU(hn::Or(hn::LoadU(words, target + word), ShiftedRow(word, slot)), words,
                 target + word);
    }
  }

  // The steps first to last only. `slot`, where step 0 would land, may lie before the index.
  HWY_INLINE void OrPiece(int64_t slot, size_t first, size_t last) {
    const int64_t shift = slot & 63;
    for (size_t word = first / kWordBits; word <= last / kWordBits; ++word) {
      uint64_t bits = bits_[word + 1];
      if (word == first / kWordBits) bits &= ~uint64_t{0} << (first % kWordBits);
      if (word == last / kWordBits) bits &= ~uint64_t{0} >> (kWordBits - 1 - last % kWordBits);
      const int64_t index = (slot >> 6) + static_cast<int64_t>(word);
      if (index >= 0) next_[index] |= bits << shift;
      next_[index + 1] |= bits >> 1 >> (63 - shift);
    }
  }

  const FaceIndex& index_;
  RowMoveCache& cache_;
  Bits& lines_done_;
  const Row& row_;
  const int jugs_;
  uint64_t* const next_;
  Levels capacity_{};
  Levels scratch_{};
  std::array<int64_t, size_t{2} * kMaxJugs> origins_{};  // Where the row would lie on each face.

  // Narrow, so that the compiler knows that no store to a bitmap changes them.
  uint32_t words_ = 0;
  uint32_t count_ = 0;
  std::array<uint64_t, kRowWords + 8> bits_{};  // The row, from word 1, with zeros on both sides.
  std::array<size_t, kRowWords> before_word_{};
  std::array<int32_t, kLongestRow + 4> steps_{};  // Where its set bits are.
};

HWY_FLATTEN void ExpandRows(const FaceIndex& index, const Bits& layer, uint64_t begin, uint64_t end,
                            RowWorker& worker, Meter& meter) {
  RowReader rows(index, layer, begin, end);
  if (!rows.Next()) return;
  RowExpander expander(index, rows.row(), worker);
  do {
    expander.Expand(layer, meter);
  } while (rows.Next());
}

uint64_t SettleLayer(std::span<RowWorker> workers, Bits& seen, Bits& layer, size_t begin,
                     size_t end) {
  const Words words;
  const auto zero = hn::Zero(words);
  uint64_t* const seen_words = seen.words();
  uint64_t* const layer_words = layer.words();
  auto count = zero;
  for (size_t word = begin; word < end; word += hn::Lanes(words)) {
    auto fresh = zero;
    for (RowWorker& worker : workers) {
      fresh = hn::Or(fresh, hn::LoadU(words, worker.reached.words() + word));
      hn::StoreU(zero, words, worker.reached.words() + word);
    }
    const auto old = hn::LoadU(words, seen_words + word);
    fresh = hn::AndNot(old, fresh);
    hn::StoreU(fresh, words, layer_words + word);
    hn::StoreU(hn::Or(old, fresh), words, seen_words + word);
    count = hn::Add(count, hn::PopulationCount(fresh));
  }
  return hn::GetLane(hn::SumOfLanes(words, count));
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

std::span<const Kernels> SupportedKernels() {
  static const std::vector<Kernels> kSupported = [] {
    std::vector<Kernels> supported;
#if HWY_TARGETS & HWY_AVX2
    if (HasAvx2()) supported.push_back({"avx2", N_AVX2::ExpandRows, N_AVX2::SettleLayer});
#endif
#if HWY_TARGETS & HWY_SSE4
    if (HasSse4()) supported.push_back({"sse4", N_SSE4::ExpandRows, N_SSE4::SettleLayer});
#endif
    supported.push_back(
        {"baseline", HWY_STATIC_DISPATCH(ExpandRows), HWY_STATIC_DISPATCH(SettleLayer)});
    return supported;
  }();
  return kSupported;
}

}  // namespace decant
#endif
