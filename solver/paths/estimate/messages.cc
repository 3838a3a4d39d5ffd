#include "paths/estimate/messages.h"

#include "runtime/simd.h"

// Processors without AVX2 get the target that the program is built for.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_AVX3 | HWY_SSE4 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "paths/estimate/messages.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace decant::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 8> kTag;
constexpr hn::RebindToUnsigned<decltype(kTag)> kBitsTag;
using Floats = hn::Vec<decltype(kTag)>;
constexpr int kWidth = hn::MaxLanes(kTag);
constexpr int kParts = kLanes / kWidth;

// These take one part of the lanes, which fills a vector.
HWY_INLINE Floats Get(const ByLane<float>& values, int part) {
  return hn::LoadU(kTag, values.data() + ptrdiff_t{part} * kWidth);
}
HWY_INLINE void Put(Floats floats, ByLane<float>& values, int part) {
  hn::StoreU(floats, kTag, values.data() + ptrdiff_t{part} * kWidth);
}
HWY_INLINE auto MaskOf(LaneSet lanes, int part) {
  static constexpr std::array<uint32_t, 8> kBits = {1, 2, 4, 8, 16, 32, 64, 128};
  return hn::RebindMask(kTag, hn::TestBit(hn::Set(kBitsTag, lanes >> (part * kWidth)),
                                          hn::LoadU(kBitsTag, kBits.data())));
}

HWY_INLINE Floats AtLeast(Floats value, float floor) {
  return hn::Max(value, hn::Set(kTag, floor));
}
HWY_INLINE Floats Clamp(Floats message) {
  return hn::Min(AtLeast(message, kLeastMessage), hn::Set(kTag, kMostMessage));
}

// The weights of the choices at one vertex. A path's end is already entered, in one way, and the
// goal needs no way out. Declare it with braces: g++ for Arm cannot compile its implicit
// constructor.
struct Choices {
  Floats in;
  Floats out;
  Floats turning_back;  // The pairs of a way in and a way out that share a neighbour.
  Floats unused;
  hn::Mask<decltype(kTag)> is_free;
  hn::Mask<decltype(kTag)> is_present;

  HWY_INLINE Floats Used() const { return hn::Sub(hn::Mul(in, out), turning_back); }
};

HWY_INLINE void Weigh(const Messages& messages, Vertex vertex, Choices (&choices)[kParts]) {
  Floats in[kParts];
  Floats out[kParts];
  Floats turning_back[kParts];
#pragma GCC unroll 8
  for (int part = 0; part < kParts; ++part)
    in[part] = out[part] = turning_back[part] = hn::Zero(kTag);
  for (const Link& link : messages.links[vertex]) {
    const Inbox& inbox = messages.inboxes[link.number];
#pragma GCC unroll 8
    for (int part = 0; part < kParts; ++part) {
      const Floats tail = Get(inbox.from_tail, part);
      const Floats head = Get(inbox.from_head, part);
      in[part] = hn::Add(in[part], tail);
      out[part] = hn::Add(out[part], head);
      turning_back[part] = hn::Add(turning_back[part], hn::Mul(tail, head));
    }
  }
#pragma GCC unroll 8
  for (int part = 0; part < kParts; ++part) {
    Choices& weights = choices[part];
    const auto is_free = weights.is_free = MaskOf(messages.free[vertex], part);
    weights.is_present = MaskOf(messages.LanesWith(vertex), part);
    weights.in = hn::IfThenElse(is_free, in[part], hn::Set(kTag, 1));
    weights.out = out[part];
    weights.turning_back = hn::IfThenElseZero(is_free, turning_back[part]);
    weights.unused = hn::IfThenElseZero(is_free, Get(messages.weight_if_unused, part));
  }
}

// A message weighs the vertex's choices that use the link against those that do not.
template <bool kLeadsOut, bool kLeadsIn>
HWY_INLINE void Send(const Choices (&choices)[kParts], const Inbox& own, Inbox& twin) {
#pragma GCC unroll 8
  for (int part = 0; part < kParts; ++part) {
    const Choices& all = choices[part];
    const Floats tail = hn::IfThenElseZero(all.is_free, Get(own.from_tail, part));
    const Floats head = Get(own.from_head, part);
    const Floats in = kLeadsIn ? hn::Sub(all.in, tail) : all.in;
    const Floats out = kLeadsOut ? hn::Sub(all.out, head) : all.out;
    const Floats turning_back =
        kLeadsIn && kLeadsOut ? hn::Sub(all.turning_back, hn::Mul(tail, head)) : all.turning_back;
    const Floats used = AtLeast(hn::Sub(hn::Mul(in, out), turning_back), kLeastMessage);
    const Floats scale = hn::Div(hn::Set(kTag, 1), hn::Add(all.unused, used));
    if (kLeadsOut)
      Put(hn::IfThenElseZero(all.is_present, Clamp(hn::Mul(in, scale))), twin.from_tail, part);
    if (kLeadsIn)
      Put(hn::IfThenElseZero(all.is_free, Clamp(hn::Mul(out, scale))), twin.from_head, part);
  }
}

HWY_INLINE void SendFromGoal(const Choices (&choices)[kParts], const Inbox& own, Inbox& twin) {
  for (int part = 0; part < kParts; ++part) {
    const Floats others = hn::Sub(choices[part].in, Get(own.from_tail, part));
    Put(Clamp(hn::Div(hn::Set(kTag, 1), AtLeast(others, kLeastMessage))), twin.from_head, part);
  }
}

// Vertices are numbered from the start outward, so one pass out and one back carry news far.
void Sweep(Messages& messages) {
  const Vertex goal = messages.links.goal();
  Inbox* const inboxes = messages.inboxes.data();
  for (Vertex step = 0; step <= 2 * goal; ++step) {
    const Vertex vertex = step < goal ? step : 2 * goal - step;
    if (messages.LanesWith(vertex) == 0) continue;
    Choices choices[kParts]{};
    Weigh(messages, vertex, choices);
    for (const Link& link : messages.links[vertex]) {
      const Inbox& own = inboxes[link.number];
      Inbox& twin = inboxes[link.twin];
      if (vertex == goal) {
        SendFromGoal(choices, own, twin);
      } else if (!link.leads_in) {
        Send<true, false>(choices, own, twin);
      } else if (!link.leads_out) {
        Send<false, true>(choices, own, twin);
      } else {
        Send<true, true>(choices, own, twin);
      }
    }
  }
}

// Multiplies `shared` by the weight of a link's choices: no arc, or one of its two.
HWY_INLINE void WeighLink(const Inbox& here, const Inbox& there, Floats (&shared)[kParts]) {
  // This keeps the quotient of a vertex within the range of a float.
  constexpr float kMostShared = 1e25F;
#pragma GCC unroll 8
  for (int part = 0; part < kParts; ++part) {
    const Floats arcs = hn::Add(hn::Mul(Get(here.from_tail, part), Get(there.from_head, part)),
                                hn::Mul(Get(here.from_head, part), Get(there.from_tail, part)));
    shared[part] =
        hn::Min(hn::Mul(shared[part], hn::Add(arcs, hn::Set(kTag, 1))), hn::Set(kTag, kMostShared));
  }
}

// Bethe's formula: the product of each vertex's choices, divided by those of each link, which both
// of its vertices have counted.
ByLane<Magnitude> GuessWaysToFinish(const Messages& messages) {
  constexpr int kExponentShift = 23;
  constexpr uint32_t kExponentBias = 127;
  constexpr uint32_t kFractionBits = (1U << kExponentShift) - 1;
  const Floats one = hn::Set(kTag, 1);
  ByLane<float> mantissas;  // NOLINT(*-member-init)
  mantissas.fill(1);
  ByLane<uint32_t> exponents{};
  for (Vertex vertex = 0; vertex <= messages.links.goal(); ++vertex) {
    if (messages.LanesWith(vertex) == 0) continue;
    Choices choices[kParts]{};
    Weigh(messages, vertex, choices);
    Floats shared[kParts];
    for (Floats& product : shared) product = one;
    for (const Link& link : messages.links[vertex]) {
      if (link.neighbour < vertex)
        WeighLink(messages.inboxes[link.number], messages.inboxes[link.twin], shared);
    }
#pragma GCC unroll 8
    for (int part = 0; part < kParts; ++part) {
      const Choices& weights = choices[part];
      const Floats if_free =
          hn::Add(one, hn::Div(AtLeast(weights.Used(), 0), Get(messages.weight_if_unused, part)));
      const Floats all = vertex == messages.links.goal()
                             ? weights.in
                             : hn::IfThenElse(weights.is_free, if_free, weights.out);
      const Floats product =
          hn::Mul(Get(mantissas, part),
                  hn::IfThenElse(weights.is_present, hn::Div(all, shared[part]), one));
      // The float's exponent moves to a sum of its own, which leaves 0 or a number from 1 to 2.
      const auto bits = hn::BitCast(kBitsTag, product);
      const Floats fraction = hn::BitCast(kTag, hn::And(bits, hn::Set(kBitsTag, kFractionBits)));
      Put(hn::IfThenElseZero(hn::Gt(product, hn::Zero(kTag)), hn::Or(fraction, one)), mantissas,
          part);
      uint32_t* const sums = exponents.data() + ptrdiff_t{part} * kWidth;
      const auto exponent =
          hn::Sub(hn::ShiftRight<kExponentShift>(bits), hn::Set(kBitsTag, kExponentBias));
      hn::StoreU(hn::Add(hn::LoadU(kBitsTag, sums), exponent), kBitsTag, sums);
    }
  }
  ByLane<Magnitude> guesses;
  for (int lane = 0; lane < kLanes; ++lane)
    guesses[lane] = {mantissas[lane], static_cast<int32_t>(exponents[lane])};
  return guesses;
}

}  // namespace
}  // namespace decant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace decant {

MessageKernels FastestMessageKernels() {
#if HWY_TARGETS & HWY_AVX2
  if (HasAvx2()) return {N_AVX2::Sweep, N_AVX2::GuessWaysToFinish};
#endif
  return BaselineMessageKernels();
}

MessageKernels BaselineMessageKernels() {
  return {HWY_STATIC_DISPATCH(Sweep), HWY_STATIC_DISPATCH(GuessWaysToFinish)};
}

}  // namespace decant
#endif
