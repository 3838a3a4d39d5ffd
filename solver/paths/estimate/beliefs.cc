#include "paths/estimate/beliefs.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/simd.h"

namespace decant {
namespace {

constexpr LaneSet kEveryLane = ~LaneSet{0};

// A forced arc would have an infinite message. A float can still tell a sum from its largest term
// within these bounds.
constexpr float kLeastMessage = 1e-5F;
constexpr float kMostMessage = 1e5F;

// Floats compare with a positive one as their bits do. The compiler vectorises that far better.
float AtLeast(float value, float floor) {
  return std::bit_cast<float>(
      std::max(std::bit_cast<int32_t>(value), std::bit_cast<int32_t>(floor)));
}
float Clamp(float message) {
  return std::bit_cast<float>(std::clamp(std::bit_cast<int32_t>(message),
                                         std::bit_cast<int32_t>(kLeastMessage),
                                         std::bit_cast<int32_t>(kMostMessage)));
}

// 1 in the lanes of the set, and 0 in the others.
ByLane<float> Indicate(LaneSet lanes) {
  ByLane<float> ones;  // NOLINT(*-member-init)
  for (int lane = 0; lane < kLanes; ++lane)
    ones[lane] = static_cast<float>(static_cast<int>(lanes >> lane & 1));
  return ones;
}

}  // namespace

Links::Links(const Graph& graph, Budget& budget)
    : goal(graph.size()), offsets(size_t{goal} + 2, 0, &budget), links(&budget) {
  struct Pair {
    Vertex from, to;
    bool is_two_way;
  };
  Vector<Pair> pairs(&budget);
  Meter meter(budget);
  for (Vertex from = 0; from < graph.size(); ++from, meter.Tick()) {
    for (const Vertex to : graph.successors[from]) {
      const bool is_two_way = std::ranges::count(graph.successors[to], from) > 0;
      if (is_two_way && to < from) continue;
      pairs.push_back({from, graph.IsGoal(to) ? goal : to, is_two_way});
      ++offsets[from];
      ++offsets[pairs.back().to];
    }
  }
  for (Vertex vertex = 0; vertex <= goal; ++vertex) offsets[vertex + 1] += offsets[vertex];
  links.resize(2 * pairs.size());
  for (const auto& [from, to, is_two_way] : pairs) {
    const uint32_t out = --offsets[from];
    const uint32_t in = --offsets[to];
    links[out] = {to, in, true, is_two_way};
    links[in] = {from, out, is_two_way, true};
  }
}

// The weights of a vertex's ways in and out, and of those pairs of them that share a neighbour.
struct Beliefs::Sums {
  ByLane<float> in{};
  ByLane<float> out{};
  ByLane<float> turning_back{};
};

Beliefs::Beliefs(const Links& links, Budget& budget)
    : links_(links),
      budget_(budget),
      inboxes_(links.links.size(), &budget),
      free_(size_t{links.goal} + 1, kEveryLane, &budget),
      is_end_(free_.size(), 0, &budget),
      reached_(&budget),
      to_spread_(&budget) {
  for (size_t index = 0; index < inboxes_.size(); ++index) {
    inboxes_[index].from_tail.fill(links.links[index].leads_in ? 1 : 0);
    inboxes_[index].from_head.fill(links.links[index].leads_out ? 1 : 0);
  }
  weight_if_unused_.fill(1);
  std::swap(free_[kStart], is_end_[kStart]);
  DropUnreachable();
}

size_t Beliefs::BytesFor(const Links& links) { return links.links.size() * sizeof(Inbox); }

void Beliefs::CopyFrom(const Beliefs& other) {
  inboxes_ = other.inboxes_;
  free_ = other.free_;
  is_end_ = other.is_end_;
  ends_ = other.ends_;
  weight_if_unused_ = other.weight_if_unused_;
}

void Beliefs::Inherit(const ByLane<int>& parents) {
  const auto inherit = [&](auto& values) {
    const auto before = values;
    for (int lane = 0; lane < kLanes; ++lane) values[lane] = before[parents[lane]];
  };
  for (Vertex vertex = 0; vertex <= links_.goal; ++vertex) {
    if ((free_[vertex] | is_end_[vertex]) == 0) continue;
    for (uint32_t link = links_.offsets[vertex]; link < links_.offsets[vertex + 1]; ++link) {
      inherit(inboxes_[link].from_tail);
      inherit(inboxes_[link].from_head);
    }
    for (LaneSet* lanes : {&free_[vertex], &is_end_[vertex]}) {
      const LaneSet before = std::exchange(*lanes, 0);
      for (int lane = 0; lane < kLanes; ++lane) *lanes |= (before >> parents[lane] & 1) << lane;
    }
  }
  inherit(ends_);
  inherit(weight_if_unused_);
}

void Beliefs::set_discounts(const ByLane<float>& discounts) {
  for (int lane = 0; lane < kLanes; ++lane) weight_if_unused_[lane] = 1 / discounts[lane];
}

Beliefs::Sums Beliefs::SumsAt(Vertex vertex) const {
  Sums sums;
  for (uint32_t link = links_.offsets[vertex]; link < links_.offsets[vertex + 1]; ++link) {
    const Inbox& inbox = inboxes_[link];
    for (int lane = 0; lane < kLanes; ++lane) {
      sums.in[lane] += inbox.from_tail[lane];
      sums.out[lane] += inbox.from_head[lane];
      sums.turning_back[lane] += inbox.from_tail[lane] * inbox.from_head[lane];
    }
  }
  return sums;
}

// Each message weighs the vertex's choices that use the link against those that do not. A path's
// end needs no way in, and the goal no way out.
void Beliefs::Update(Vertex vertex) {
  const Sums sums = SumsAt(vertex);
  if (vertex == links_.goal) {
    for (const Links::Link& link : links_[vertex]) {
      const ByLane<float> own = inboxes_[&link - links_.links.data()].from_tail;
      for (int lane = 0; lane < kLanes; ++lane)
        inboxes_[link.twin].from_head[lane] =
            Clamp(1 / AtLeast(sums.in[lane] - own[lane], kLeastMessage));
    }
    return;
  }
  const ByLane<float> is_free = Indicate(free_[vertex]);
  const ByLane<float> is_end = Indicate(is_end_[vertex]);
  const ByLane<float> unused = weight_if_unused_;
  for (const Links::Link& link : links_[vertex]) {
    if ((free_[link.neighbour] | is_end_[link.neighbour]) == 0) continue;
    const auto [tails, heads] = inboxes_[&link - links_.links.data()];
    auto& [as_tail, as_head] = inboxes_[link.twin];
    const float leads_out = link.leads_out ? 1 : 0;
    const float leads_in = link.leads_in ? 1 : 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      const float in = is_free[lane] * (sums.in[lane] - tails[lane]) + is_end[lane];
      const float out = sums.out[lane] - heads[lane];
      const float turning_back = sums.turning_back[lane] - tails[lane] * heads[lane];
      const float used = AtLeast(in * out - is_free[lane] * turning_back, kLeastMessage);
      const float scale = 1 / (is_free[lane] * unused[lane] + used);
      as_tail[lane] = leads_out * (is_free[lane] + is_end[lane]) * Clamp(in * scale);
      as_head[lane] = leads_in * is_free[lane] * Clamp(out * scale);
    }
  }
}

// Vertices are numbered from the start outward, so one pass out and one back carry news far.
void Beliefs::Sweep() {
  WithWidestVectors([&] {
    for (Vertex step = 0; step <= 2 * links_.goal; ++step) {
      const Vertex vertex = step < links_.goal ? step : 2 * links_.goal - step;
      if ((free_[vertex] | is_end_[vertex]) != 0) Update(vertex);
    }
  });
  budget_.Tick(kLanes * links_.links.size());
}

// The message that Update would send. Sweeps may be some moves old, and what the path has done
// since matters most here.
float Beliefs::Favour(int lane, Vertex next) const {
  float in = 0;
  float out = 0;
  float turning_back = 0;
  for (const Links::Link& link : links_[next]) {
    const Inbox& inbox = inboxes_[&link - links_.links.data()];
    const float from_tail = link.neighbour == ends_[lane] ? 0 : inbox.from_tail[lane];
    in += from_tail;
    out += inbox.from_head[lane];
    turning_back += from_tail * inbox.from_head[lane];
  }
  return Clamp(out / (weight_if_unused_[lane] + AtLeast(in * out - turning_back, 0)));
}

void Beliefs::Silence(Vertex vertex, LaneSet lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    for (const Links::Link& link : links_[vertex])
      inboxes_[link.twin].from_tail[lane] = inboxes_[link.twin].from_head[lane] = 0;
  }
}

void Beliefs::Extend(int lane, Vertex next) {
  const LaneSet only = LaneSet{1} << lane;
  Silence(ends_[lane], only);
  is_end_[std::exchange(ends_[lane], next)] &= ~only;
  if (next == links_.goal) return;
  free_[next] &= ~only;
  is_end_[next] |= only;
  for (const Links::Link& link : links_[next]) inboxes_[link.twin].from_head[lane] = 0;
}

// Leaves in reached_ the free vertices that the paths' ends lead to, or that lead to the goal.
void Beliefs::Flood(bool goes_forward) {
  reached_.assign(free_.size(), 0);
  reached_[links_.goal] = kEveryLane;
  to_spread_ = goes_forward ? is_end_ : reached_;
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (Vertex step = 0; step <= links_.goal; ++step) {
      const Vertex vertex = goes_forward ? step : links_.goal - step;
      const LaneSet lanes = std::exchange(to_spread_[vertex], 0);
      if (lanes == 0) continue;
      has_spread = true;
      for (const Links::Link& link : links_[vertex]) {
        const LaneSet passing = lanes * LaneSet{goes_forward ? link.leads_out : link.leads_in};
        const LaneSet fresh = passing & free_[link.neighbour] & ~reached_[link.neighbour];
        reached_[link.neighbour] |= fresh;
        to_spread_[link.neighbour] |= fresh;
      }
    }
  }
}

void Beliefs::DropUnreachable() {
  for (const bool goes_forward : {false, true}) {
    Flood(goes_forward);
    for (Vertex vertex = 0; vertex < links_.goal; ++vertex) {
      Silence(vertex, free_[vertex] & ~reached_[vertex]);
      free_[vertex] = reached_[vertex];
    }
  }
}

// Bethe's formula: the product of each vertex's choices, divided by those of each link, which both
// of its vertices have counted.
ByLane<Magnitude> Beliefs::GuessWaysToFinish() const {
  ByLane<Magnitude> guesses;
  guesses.fill({1, 0});
  WithWidestVectors([&] {
    ByLane<double> product;  // NOLINT(*-member-init)
    product.fill(1);
    for (Vertex vertex = 0; vertex <= links_.goal; ++vertex) {
      const LaneSet present = free_[vertex] | is_end_[vertex];
      if (present == 0) continue;
      const Sums sums = SumsAt(vertex);
      const ByLane<float> is_free = Indicate(free_[vertex]);
      const ByLane<float> is_end = Indicate(is_end_[vertex]);
      const ByLane<float> is_present = Indicate(present);
      ByLane<float> choices = sums.in;
      for (int lane = 0; lane < kLanes && vertex != links_.goal; ++lane) {
        const float used = AtLeast(sums.in[lane] * sums.out[lane] - sums.turning_back[lane], 0);
        choices[lane] = (1 - is_end[lane]) + is_end[lane] * sums.out[lane] +
                        is_free[lane] * used / weight_if_unused_[lane];
      }
      ByLane<double> shared;  // NOLINT(*-member-init)
      shared.fill(1);
      for (const Links::Link& link : links_[vertex]) {
        if (link.neighbour > vertex || (free_[link.neighbour] | is_end_[link.neighbour]) == 0)
          continue;
        const Inbox& here = inboxes_[&link - links_.links.data()];
        const Inbox& there = inboxes_[link.twin];
        for (int lane = 0; lane < kLanes; ++lane) {
          shared[lane] *= 1 + is_present[lane] * (here.from_tail[lane] * there.from_head[lane] +
                                                  here.from_head[lane] * there.from_tail[lane]);
        }
      }
      bool is_extreme = vertex == links_.goal;
      for (int lane = 0; lane < kLanes; ++lane) {
        product[lane] *= choices[lane] / shared[lane];
        is_extreme |= product[lane] > 1e100 || (product[lane] < 1e-100 && product[lane] > 0);
      }
      for (int lane = 0; lane < kLanes && is_extreme; ++lane) {
        int exponent = 0;
        guesses[lane].mantissa = product[lane] = std::frexp(product[lane], &exponent);
        guesses[lane].exponent += exponent;
      }
    }
  });
  return guesses;
}

}  // namespace decant
