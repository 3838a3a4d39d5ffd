// Moves act on a whole row at once (row_moves.h). Most pieces land on another row, as a shifted OR,
// or on a single state. The rest are scattered a bit at a time.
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

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint64_t, 4>;

// Where the set bits of each byte are.
constexpr auto kBitsOfByte = [] {
  std::array<std::array<int16_t, 8>, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) {
    for (size_t bits = byte, at = 0; bits != 0; bits &= bits - 1)
      table[byte][at++] = static_cast<int16_t>(std::countr_zero(bits));
  }
  return table;
}();

constexpr auto kCountOfByte = [] {
  std::array<uint8_t, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = CountBits(byte);
  return table;
}();

class RowExpander {
 public:
  RowExpander(const FaceIndex& index, const Row& row, Marks& marks, RowMoveCache& cache)
      : index_(index),
        cache_(cache),
        row_(row),
        jugs_(index.model().jugs()),
        seen_(marks.seen.words()),
        next_(marks.layer.words()),
        lines_done_(marks.lines_done.words()),
        lines_claimed_(marks.lines_claimed.words()),
        buffer_(marks) {
    std::ranges::copy(index.model().capacities, capacity_.begin());
  }

  // The row's bits lie in `layer` from `first` on.
  void Expand(const Bits& layer, uint64_t first, Meter& meter) {
    Load(layer, first);
    const RowMoves& moves = FindMoves();
    for (const MoveGroup& group : moves.groups) {
      if (group.lines == nullptr || ClaimLines(*group.lines)) Make(group);
    }
    meter.Generated(count_ * moves.count);
    meter.Expanded(count_);
  }

  void Finish() { buffer_.Finish(); }

 private:
  static_assert(kLongestRow <= MarkBuffer::kMostAtOnce);
  static constexpr size_t kRowWords = kLongestRow / kWordBits;

  // Marks the row's lines as done, and returns whether any was not.
  bool ClaimLines(const Lines& lines) {
    const uint64_t line = Weigh(lines.origin, lines.stride);
    uint64_t* const claimed = lines_claimed_ + line / kWordBits;
    if (!lines.cross_rows) return SetShared(*claimed, uint64_t{1} << (line % kWordBits)) != 0;
    const Words words;
    auto undone = hn::Zero(words);
    for (size_t word = 0; word <= words_; word += hn::Lanes(words)) {
      undone = hn::Or(undone, hn::AndNot(hn::LoadU(words, lines_done_ + line / kWordBits + word),
                                         ShiftedRow(word, line)));
    }
    if (hn::AllTrue(words, hn::Eq(undone, hn::Zero(words)))) return false;
    const uint64_t shift = line % kWordBits;
    uint64_t fresh = 0;
    for (size_t word = 0; word <= words_; ++word)
      fresh |=
          SetShared(claimed[word], (bits_[word + 1] << shift) | (bits_[word] >> 1 >> (63 - shift)));
    return fresh != 0;
  }

  int64_t Weigh(int64_t sum, const Levels& stride) const {
    // Jugs that do not exist have no stride. A fixed number of terms needs no loop.
    constexpr int kFewJugs = 6;
    for (int jug = 0; jug < kFewJugs; ++jug) sum += row_.held[jug] * stride[jug];
    for (int jug = kFewJugs; jug < jugs_; ++jug) sum += row_.held[jug] * stride[jug];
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

  void Load(const Bits& layer, uint64_t first) {
    const size_t words = (row_.length + kWordBits - 1) / kWordBits;
    const uint64_t* source = layer.words() + first / kWordBits;
    const uint64_t shift = first % kWordBits;
    size_t count = 0;
    for (size_t word = 0; word < words; ++word) {
      uint64_t bits = (source[word] >> shift) | (source[word + 1] << 1 << (kWordBits - 1 - shift));
      if (word + 1 == words) bits &= ~uint64_t{0} >> (words * kWordBits - row_.length);
      bits_[word + 1] = bits;
      before_word_[word] = count;
      // A byte at a time from a table, since a loop over the set bits would be mispredicted.
      for (int byte = 0; byte < 8; ++byte, bits >>= 8) {
        using Steps = int16_t __attribute__((vector_size(16), aligned(2), may_alias));
        *reinterpret_cast<Steps*>(&steps_[count]) =
            *reinterpret_cast<const Steps*>(kBitsOfByte[bits & 255].data()) +
            static_cast<int16_t>(word * kWordBits + 8 * byte);
        count += kCountOfByte[bits & 255];
      }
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

  HWY_INLINE void Mark(uint64_t word, uint64_t bits) {
    if (buffer_.is_alone()) {
      next_[word] |= bits & ~seen_[word];
    } else if ((bits &= ~seen_[word]) != 0) {
      buffer_.AddWord(next_[word], bits);
    }
  }

  void Set(uint64_t slot) {
    *buffer_.FreeSlots() = slot;
    buffer_.KeepSlots(1);
  }

  HWY_INLINE void Scatter(int64_t origin, int64_t stride, size_t begin, size_t end) {
    uint64_t* slots = buffer_.FreeSlots();
    // Eight at a time, so that the loop's length is easier to predict.
    for (size_t index = begin; index < end; index += 8, slots += 8) {
      for (size_t lane = 0; lane < 8; ++lane) slots[lane] = origin + steps_[index + lane] * stride;
    }
    buffer_.KeepSlots(end - begin);
  }

  HWY_INLINE void LandAll(const RowMove& move, const Landing& landing) {
    if (landing.rivals == 0 && landing.stride == 1) return MarkRow(SlotOf(landing));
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
      Scatter(slot, stride, begin, end);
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

  HWY_INLINE void MarkRow(uint64_t slot) {
    const Words words;
    uint64_t* const next = next_ + slot / kWordBits;
    const auto unseen = [&](size_t word) HWY_ATTR {
      return hn::AndNot(hn::LoadU(words, seen_ + slot / kWordBits + word), ShiftedRow(word, slot));
    };
    if (buffer_.is_alone()) {
      for (size_t word = 0; word <= words_; word += hn::Lanes(words))
        hn::StoreU(hn::Or(hn::LoadU(words, next + word), unseen(word)), words, next + word);
      return;
    }
    uint64_t touched = 0;
    for (size_t word = 0; word <= words_; word += hn::Lanes(words)) {
      const auto bits = unseen(word);
      hn::StoreU(bits, words, &unseen_[word]);
      std::array<uint8_t, 8> mask{};
      hn::StoreMaskBits(words, hn::Ne(bits, hn::Zero(words)), mask.data());
      touched |= uint64_t{mask[0]} << word;
    }
    for (; touched != 0; touched &= touched - 1)
      buffer_.AddWord(next[std::countr_zero(touched)], unseen_[std::countr_zero(touched)]);
  }

  // The steps first to last only. `slot`, where step 0 would land, may lie before the index.
  HWY_INLINE void OrPiece(int64_t slot, size_t first, size_t last) {
    const int64_t shift = slot & 63;
    for (size_t word = first / kWordBits; word <= last / kWordBits; ++word) {
      uint64_t bits = bits_[word + 1];
      if (word == first / kWordBits) bits &= ~uint64_t{0} << (first % kWordBits);
      if (word == last / kWordBits) bits &= ~uint64_t{0} >> (kWordBits - 1 - last % kWordBits);
      const int64_t index = (slot >> 6) + static_cast<int64_t>(word);
      if (index >= 0) Mark(index, bits << shift);
      Mark(index + 1, bits >> 1 >> (63 - shift));
    }
  }

  const FaceIndex& index_;
  RowMoveCache& cache_;

  const Row& row_;
  const int jugs_;
  const uint64_t* const seen_;
  uint64_t* const next_;
  const uint64_t* const lines_done_;
  uint64_t* const lines_claimed_;
  MarkBuffer buffer_;
  Levels capacity_{};
  Levels scratch_{};
  std::array<int64_t, size_t{2} * kMaxJugs> origins_{};  // Where the row would lie on each face.

  // Narrow, so that the compiler knows that no store to a bitmap changes them.
  uint32_t words_ = 0;
  uint32_t count_ = 0;
  std::array<uint64_t, kRowWords + 8> bits_{};  // The row, from word 1, with zeros on both sides.
  std::array<uint64_t, kRowWords + 8> unseen_{};
  std::array<size_t, kRowWords> before_word_{};
  std::array<int16_t, kLongestRow + 8> steps_{};  // Where its set bits are.
};

HWY_FLATTEN void ExpandRows(const FaceIndex& index, Marks& marks, size_t task, RowWorker& worker,
                            Meter& meter) {
  const size_t words = std::min(kTaskWords, marks.layer.size() - task * kTaskWords);
  const uint64_t* const seen = marks.seen.words() + task * kTaskWords;
  uint64_t* const layer = marks.layer.words() + task * kTaskWords;
  uint64_t* const current = worker.current.words();
  for (size_t word = 0; word < words; ++word) current[word] = seen[word] & ReadShared(layer[word]);

  const uint64_t base = task * kTaskSlots;
  RowReader rows(index, worker.current, base, std::min(base + kTaskSlots, index.slots()), base);
  if (!rows.Next()) return;
  RowExpander expander(index, rows.row(), marks, worker.moves);
  do {
    expander.Expand(worker.current, rows.row().slot - base, meter);
  } while (rows.Next());
  expander.Finish();
}

uint64_t SettleLayer(Marks& marks, size_t begin, size_t end) {
  const Words words;
  uint64_t* const seen = marks.seen.words();
  uint64_t* const layer = marks.layer.words();
  auto count = hn::Zero(words);
  for (size_t word = begin; word < end; word += hn::Lanes(words)) {
    const auto old = hn::LoadU(words, seen + word);
    const auto fresh = hn::AndNot(old, hn::LoadU(words, layer + word));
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
  static const std::vector<Kernels> kSupported = [] {
    std::vector<Kernels> supported;
#if HWY_TARGETS & HWY_AVX2
    if (HasAvx2()) supported.push_back({"avx2", N_AVX2::ExpandRows, N_AVX2::SettleLayer});
#endif
    supported.push_back(
        {"baseline", HWY_STATIC_DISPATCH(ExpandRows), HWY_STATIC_DISPATCH(SettleLayer)});
    return supported;
  }();
  return kSupported;
}

}  // namespace decant
#endif
