#include "heuristics/potentials_kernels.h"

#include <bit>
#include <vector>

#include "runtime/simd.h"

// Processors without AVX2 get the target that the program is built for.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_SSE4 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heuristics/potentials_kernels.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using EntryTag = hn::CappedTag<Potential, 8>;

void LowerEntries(Potential* target, const Potential* source, int count, Potential addend,
                  Potential slope) {
  const EntryTag tag;
  const auto width = static_cast<int>(hn::Lanes(tag));
  auto addends = hn::Add(hn::Set(tag, addend), hn::Mul(hn::Iota(tag, 0), hn::Set(tag, slope)));
  const auto stride = hn::Set(tag, slope * width);
  const auto lowest = hn::Set(tag, kLowestEntry);
  int done = 0;
  for (; done + width <= count; done += width, addends = hn::Add(addends, stride)) {
    const auto offer = hn::Max(hn::Add(hn::LoadU(tag, source + done), addends), lowest);
    hn::StoreU(hn::Min(hn::LoadU(tag, target + done), offer), tag, target + done);
  }
  if (done >= count) return;
  const auto offer = hn::Max(hn::Add(hn::LoadU(tag, source + done), addends), lowest);
  const auto old = hn::LoadU(tag, target + done);
  hn::StoreU(hn::IfThenElse(hn::FirstN(tag, count - done), hn::Min(old, offer), old), tag,
             target + done);
}

bool SettleEntries(Potential* entries, Potential* last, int count) {
  const EntryTag tag;
  auto differences = hn::Zero(tag);
  for (int done = 0; done < count; done += static_cast<int>(hn::Lanes(tag))) {
    const auto raw = hn::LoadU(tag, entries + done);
    const auto settled = hn::IfThenElse(hn::Gt(raw, hn::Set(tag, kDeadEnd)), hn::Set(tag, kNoEntry),
                                        hn::Min(raw, hn::Set(tag, kHighestEntry)));
    differences = hn::Or(differences, hn::Xor(settled, hn::LoadU(tag, last + done)));
    hn::StoreU(settled, tag, entries + done);
    hn::StoreU(settled, tag, last + done);
  }
  return !hn::AllTrue(tag, hn::Eq(differences, hn::Zero(tag)));
}

// The lane in which the sum of the two is greatest, in the low bits, below that sum.
HWY_INLINE int32_t StrongestLane(const Potentials::Lanes& one, const Potentials::Lanes& other) {
  const EntryTag tag;
  auto best = hn::Set(tag, INT32_MIN);
  for (int lane = 0; lane < Potentials::kLanes; lane += static_cast<int>(hn::Lanes(tag))) {
    const auto sum = hn::Min(hn::Add(hn::Load(tag, &one[lane]), hn::Load(tag, &other[lane])),
                             hn::Set(tag, kDeadEnd));
    best = hn::Max(best, hn::Or(hn::ShiftLeft<5>(sum), hn::Iota(tag, lane)));
  }
  return hn::GetLane(hn::MaxOfLanes(tag, best));
}

// One lane rules out most of a run, a vector of states at a time. Only the rest meet all the lanes.
int ScanRun(const Potentials& potentials, const StateRun& run, const Potentials::Lanes& floor,
            RunHit* hits) {
  const EntryTag tag;
  const auto width = static_cast<int>(hn::Lanes(tag));
  constexpr int kBits = StateRun::kFractionBits;
  const int32_t strongest = StrongestLane(run.rest, floor);
  if ((strongest >> 5) == kDeadEnd ||
      (strongest >> 5) > (run.most - std::min(0, run.slope * (run.count - 1))) >> kBits)
    return -1;
  const Potential* entries = potentials.Lane(strongest & 31).data();
  auto most = hn::Sub(hn::Set(tag, run.most - run.rest[strongest & 31] * StateRun::kFraction),
                      hn::Mul(hn::Iota(tag, 0), hn::Set(tag, run.slope)));
  const auto stride = hn::Set(tag, run.slope * width);
  int found = 0;
  for (int done = 0; done < run.count; done += width, most = hn::Sub(most, stride)) {
    const Potential* other = entries + run.other_row;
    const auto others = run.other_step < 0
                            ? hn::Reverse(tag, hn::LoadU(tag, other - done - (width - 1)))
                        : run.other_step > 0 ? hn::LoadU(tag, other + done)
                                             : hn::Set(tag, *other);
    const auto too_high = hn::Gt(hn::Add(hn::LoadU(tag, entries + run.row + done), others),
                                 hn::ShiftRight<kBits>(most));
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Not(too_high), bits.data());
    for (unsigned left = bits[0]; left != 0; left &= left - 1) {
      const int index = done + std::countr_zero(left);
      if (index >= run.count) break;
      const Potentials::Lanes& first = potentials.Row(run.row + index);
      const Potentials::Lanes& second = potentials.Row(run.other_row + run.other_step * index);
      auto greatest = hn::Set(tag, INT32_MIN);
      auto total = hn::Zero(tag);
      for (int lane = 0; lane < Potentials::kLanes; lane += width) {
        const auto sum = hn::Add(hn::Add(hn::Load(tag, &first[lane]), hn::Load(tag, &second[lane])),
                                 hn::Load(tag, &run.rest[lane]));
        greatest = hn::Max(greatest, sum);
        total = hn::Add(total, sum);
      }
      if (!hn::AllFalse(tag,
                        hn::Gt(greatest, hn::Set(tag, (run.most - run.slope * index) >> kBits))))
        continue;
      const Potential potential = hn::GetLane(hn::MaxOfLanes(tag, greatest));
      if (potential < kDeadEnd)
        hits[found++] = {index, potential, hn::GetLane(hn::SumOfLanes(tag, total))};
    }
  }
  return found;
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

std::span<const PotentialKernels> SupportedPotentialKernels() {
  static const std::vector<PotentialKernels> kSupported = [] {
    std::vector<PotentialKernels> supported;
#if HWY_TARGETS & HWY_AVX2
    if (HasAvx2())
      supported.push_back({"avx2", N_AVX2::LowerEntries, N_AVX2::SettleEntries, N_AVX2::ScanRun});
#endif
    supported.push_back({"baseline", HWY_STATIC_DISPATCH(LowerEntries),
                         HWY_STATIC_DISPATCH(SettleEntries), HWY_STATIC_DISPATCH(ScanRun)});
    return supported;
  }();
  return kSupported;
}

}  // namespace decant
#endif
