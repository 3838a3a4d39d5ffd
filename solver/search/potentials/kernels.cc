#include "search/potentials/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "runtime/simd.h"

// Processors without AVX2 get the target that the program is built for.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_SSE4 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/potentials/kernels.cc"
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

// The lane with the greatest value. Each value carries its lane in its low bits.
HWY_INLINE int StrongestLane(const Potentials::Lanes& values) {
  constexpr int kLaneBits = std::bit_width(unsigned{Potentials::kLanes - 1});
  const EntryTag tag;
  auto best = hn::Set(tag, INT32_MIN);
  for (int lane = 0; lane < Potentials::kLanes; lane += static_cast<int>(hn::Lanes(tag))) {
    best = hn::Max(
        best, hn::Or(hn::ShiftLeft<kLaneBits>(hn::Load(tag, &values[lane])), hn::Iota(tag, lane)));
  }
  return hn::GetLane(hn::MaxOfLanes(tag, best)) & (Potentials::kLanes - 1);
}

// Holds one state of a run to all the lanes.
HWY_INLINE bool IsHit(const Potentials& potentials, const StateRun& run, int index, RunHit& hit) {
  const EntryTag tag;
  const Potentials::Lanes& first = potentials.Row(run.row + index);
  const Potentials::Lanes& second = potentials.Row(run.other_row + run.other_step * index);
  auto greatest = hn::Set(tag, INT32_MIN);
  auto total = hn::Zero(tag);
  for (int lane = 0; lane < Potentials::kLanes; lane += static_cast<int>(hn::Lanes(tag))) {
    const auto sum = hn::Add(hn::Add(hn::Load(tag, &first[lane]), hn::Load(tag, &second[lane])),
                             hn::Load(tag, &run.rest[lane]));
    greatest = hn::Max(greatest, sum);
    total = hn::Add(total, sum);
  }
  const Potential most = std::min(run.most - run.slope * index, kDeadEnd - 1);
  if (!hn::AllFalse(tag, hn::Gt(greatest, hn::Set(tag, most)))) return false;
  hit = {index, hn::GetLane(hn::MaxOfLanes(tag, greatest)),
         hn::GetLane(hn::SumOfLanes(tag, total))};
  return true;
}

// One lane rules out most of a run, a vector of states at a time. Only the rest meet all the lanes.
template <int kOtherStep>
int ScanWithLane(const Potentials& potentials, const StateRun& run, int lane, RunHit* hits) {
  const EntryTag tag;
  const auto width = static_cast<int>(hn::Lanes(tag));
  const Potential* const entries = potentials.Lane(lane).data() + run.row;
  const Potential* const other = potentials.Lane(lane).data() + run.other_row;
  const int count = run.count;
  auto most = hn::Sub(hn::Set(tag, run.most - run.rest[lane]),
                      hn::Mul(hn::Iota(tag, 0), hn::Set(tag, run.slope)));
  const auto stride = hn::Set(tag, run.slope * width);
  int found = 0;
  for (int done = 0; done < count; done += width, most = hn::Sub(most, stride)) {
    const auto others = kOtherStep < 0
                            ? hn::Reverse(tag, hn::LoadU(tag, other - done - (width - 1)))
                            : hn::Set(tag, *other);
    const auto too_high = hn::Gt(hn::Add(hn::LoadU(tag, entries + done), others), most);
    if (hn::AllTrue(tag, too_high)) continue;
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Not(too_high), bits.data());
    for (unsigned left = bits[0]; left != 0; left &= left - 1) {
      const int index = done + std::countr_zero(left);
      if (index < count && IsHit(potentials, run, index, hits[found])) ++found;
    }
  }
  return found;
}

int ScanRun(const Potentials& potentials, const StateRun& run, RunHit* hits) {
  const int lane = StrongestLane(run.rest);
  return run.other_step == 0 ? ScanWithLane<0>(potentials, run, lane, hits)
                             : ScanWithLane<-1>(potentials, run, lane, hits);
}

}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

std::span<const PotentialKernels> SupportedPotentialKernels() {
  // Never destroyed, since another thread may still be searching while the process exits.
  static const auto& kSupported = *new std::vector<PotentialKernels>([] {
    std::vector<PotentialKernels> supported;
#if HWY_TARGETS & HWY_AVX2
    if (HasAvx2())
      supported.push_back({"avx2", N_AVX2::LowerEntries, N_AVX2::SettleEntries, N_AVX2::ScanRun});
#endif
    supported.push_back({"baseline", HWY_STATIC_DISPATCH(LowerEntries),
                         HWY_STATIC_DISPATCH(SettleEntries), HWY_STATIC_DISPATCH(ScanRun)});
    return supported;
  }());
  return kSupported;
}

}  // namespace decant
#endif
