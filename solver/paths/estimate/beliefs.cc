#include "paths/estimate/beliefs.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace decant {
namespace {

constexpr LaneSet kEveryLane = ~LaneSet{0};

}  // namespace

Beliefs::Beliefs(const Graph& graph, Budget& budget, MessageKernels kernels)
    : budget_(budget),
      kernels_(kernels),
      messages_{Links(graph, budget),
                Vector<Inbox>(&budget),
                Vector<LaneSet>(size_t{graph.size()} + 1, kEveryLane, &budget),
                Vector<LaneSet>(size_t{graph.size()} + 1, 0, &budget),
                {}} {
  messages_.inboxes.resize(links().size());
  for (Vertex vertex = 0; vertex <= links().goal(); ++vertex) {
    for (const Link& link : links()[vertex]) {
      messages_.inboxes[link.number].from_tail.fill(link.leads_in ? 1 : 0);
      messages_.inboxes[link.number].from_head.fill(link.leads_out ? 1 : 0);
    }
  }
  messages_.weight_if_unused.fill(1);
  std::swap(messages_.free[kStart], messages_.is_end[kStart]);
  DropUnreachable();
}

Beliefs::Beliefs(const Beliefs& other, Budget& budget)
    : budget_(budget),
      kernels_(other.kernels_),
      messages_{Links(other.links(), budget),
                {other.messages_.inboxes, &budget},
                {other.messages_.free, &budget},
                {other.messages_.is_end, &budget},
                other.messages_.weight_if_unused},
      ends_(other.ends_) {}

void Beliefs::Inherit(const ByLane<int>& parents) {
  const auto inherit = [&](auto& values) {
    const auto before = values;
    for (int lane = 0; lane < kLanes; ++lane) values[lane] = before[parents[lane]];
  };
  for (Vertex vertex = 0; vertex <= links().goal(); ++vertex) {
    for (const Link& link : links()[vertex]) {
      if (link.leads_in) inherit(messages_.inboxes[link.number].from_tail);
      if (link.leads_out) inherit(messages_.inboxes[link.number].from_head);
    }
    for (LaneSet* lanes : {&messages_.free[vertex], &messages_.is_end[vertex]}) {
      if (*lanes == 0 || *lanes == kEveryLane) continue;
      LaneSet after = 0;
      for (int lane = 0; lane < kLanes; ++lane) after |= (*lanes >> parents[lane] & 1) << lane;
      *lanes = after;
    }
  }
  inherit(ends_);
  inherit(messages_.weight_if_unused);
}

void Beliefs::set_discounts(const ByLane<float>& discounts) {
  for (int lane = 0; lane < kLanes; ++lane) messages_.weight_if_unused[lane] = 1 / discounts[lane];
}

void Beliefs::Sweep() {
  kernels_.sweep(messages_);
  budget_.Tick(kLanes * links().size());
}

// The message that a sweep would send. Sweeps may be some moves old, and what the path has done
// since matters most here.
float Beliefs::Favour(int lane, Vertex next) const {
  float in = 0;
  float out = 0;
  float turning_back = 0;
  for (const Link& link : links()[next]) {
    const Inbox& inbox = messages_.inboxes[link.number];
    const float from_tail = link.neighbour == ends_[lane] ? 0 : inbox.from_tail[lane];
    in += from_tail;
    out += inbox.from_head[lane];
    turning_back += from_tail * inbox.from_head[lane];
  }
  const float used = std::max(in * out - turning_back, 0.0F);
  return std::clamp(out / (messages_.weight_if_unused[lane] + used), kLeastMessage, kMostMessage);
}

void Beliefs::Silence(Vertex vertex, LaneSet lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    for (const Link& link : links()[vertex]) {
      Inbox& twin = messages_.inboxes[link.twin];
      twin.from_tail[lane] = twin.from_head[lane] = 0;
    }
  }
}

void Beliefs::Extend(int lane, Vertex next) {
  const LaneSet only = LaneSet{1} << lane;
  Silence(ends_[lane], only);
  messages_.is_end[std::exchange(ends_[lane], next)] &= ~only;
  if (next == links().goal()) return;
  messages_.free[next] &= ~only;
  messages_.is_end[next] |= only;
  for (const Link& link : links()[next]) messages_.inboxes[link.twin].from_head[lane] = 0;
}

// Leaves in reached_ the free vertices that the paths' ends lead to, or that lead to the goal.
void Beliefs::Flood(bool goes_forward) {
  const Vertex goal = links().goal();
  reached_.assign(size_t{goal} + 1, 0);
  reached_[goal] = kEveryLane;
  to_spread_ = goes_forward ? messages_.is_end : reached_;
  for (bool has_spread = true; std::exchange(has_spread, false);) {
    for (Vertex step = 0; step <= goal; ++step) {
      const Vertex vertex = goes_forward ? step : goal - step;
      const LaneSet lanes = std::exchange(to_spread_[vertex], 0);
      if (lanes == 0) continue;
      has_spread = true;
      for (const Link& link : links()[vertex]) {
        const LaneSet passing = lanes * LaneSet{goes_forward ? link.leads_out : link.leads_in};
        const LaneSet fresh = passing & messages_.free[link.neighbour] & ~reached_[link.neighbour];
        reached_[link.neighbour] |= fresh;
        to_spread_[link.neighbour] |= fresh;
      }
    }
  }
}

void Beliefs::DropUnreachable() {
  for (const bool goes_forward : {false, true}) {
    Flood(goes_forward);
    for (Vertex vertex = 0; vertex < links().goal(); ++vertex) {
      Silence(vertex, messages_.free[vertex] & ~reached_[vertex]);
      messages_.free[vertex] = reached_[vertex];
      if (messages_.LanesWith(vertex) == 0) messages_.links.Isolate(vertex);
    }
  }
}

}  // namespace decant
