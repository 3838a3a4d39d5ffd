#include "paths/list/walkers/tails.h"

#include <algorithm>

namespace decant {
namespace {

constexpr uint64_t kBytesPerLink = 2048;  // Generous: the rows of bits dominate.
constexpr uint64_t kMostCells = uint64_t{1} << 23;
constexpr int32_t kLongestTail = 24;

}  // namespace

Tails::Tails(const Graph& graph, uint64_t most_tails, Budget& budget)
    : links_(&budget),
      levels_(&budget),
      first_(&budget),
      shorter_than_(&budget),
      link_of_(&budget),
      sums_(&budget),
      rows_(&budget),
      bits_(&budget) {
  Vector<uint32_t>& goals = levels_.emplace_back(1, 0);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (graph.IsGoal(vertex)) links_.push_back({vertex, kEnd, 0});
    goals.push_back(static_cast<uint32_t>(links_.size()));
  }
  const size_t most_links =
      links_.size() + std::min(most_tails, budget.free_bytes() / kBytesPerLink);
  Meter meter(budget);
  while (longest_ < std::min(graph.max_moves / 2, kLongestTail) &&
         levels_.size() * graph.size() < kMostCells && AddLevel(graph, most_links, meter)) {
    ++longest_;
  }
  Index(graph, budget);
  bits_.resize(bits_.size() + kSlackWords);
}

Labels Tails::Spell(const Labels& labels, Budget& budget) const {
  Labels spelled(budget);
  Meter meter(budget);
  std::string text;
  for (const uint32_t first : link_of_) {
    text.clear();
    for (uint32_t link = links_[first].rest; link != kEnd; link = links_[link].rest)
      text += labels.view()[links_[link].vertex];
    spelled.Add(text);
    meter.Tick();
  }
  return spelled;
}

bool Tails::Contains(uint32_t link, Vertex vertex) const {
  while (link != kEnd && links_[link].vertex != vertex) link = links_[link].rest;
  return link != kEnd;
}

bool Tails::AddLevel(const Graph& graph, size_t most_links, Meter& meter) {
  const Vector<uint32_t>& shorter = levels_.back();
  Vector<uint32_t> level(1, links_.size(), levels_.get_allocator());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    for (const Vertex next : graph.successors[vertex]) {
      if (graph.from_start[vertex] + longest_ >= graph.max_moves) break;
      for (uint32_t rest = shorter[next]; rest < shorter[next + 1]; ++rest, meter.Tick()) {
        if (Contains(rest, vertex)) continue;
        if (links_.size() == most_links) return false;
        links_.push_back({vertex, rest, links_[rest].sum + graph.Step(vertex, next)});
      }
    }
    level.push_back(static_cast<uint32_t>(links_.size()));
  }
  levels_.push_back(std::move(level));
  return true;
}

void Tails::Index(const Graph& graph, Budget& budget) {
  Meter meter(budget);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick()) {
    first_.push_back(static_cast<uint32_t>(link_of_.size()));
    shorter_than_.push_back(0);
    for (const Vector<uint32_t>& level : levels_) {
      for (uint32_t link = level[vertex]; link < level[vertex + 1]; ++link) {
        link_of_.push_back(link);
        sums_.push_back(links_[link].sum);
      }
      shorter_than_.push_back(static_cast<uint32_t>(link_of_.size()) - first_.back());
    }
    const uint32_t tails = shorter_than_.back();
    for (uint32_t tail = 0; tail < tails; ++tail, meter.Tick()) {
      MakeRoom(rows_, longest_, budget);
      ForEachVertex(vertex, tail, [&](Vertex other) {
        const auto [row, is_new] = rows_.try_emplace(Pair(vertex, other), bits_.size());
        if (is_new) bits_.resize(bits_.size() + (tails + 63) / 64);
        bits_[row->second + tail / 64] |= uint64_t{1} << (tail % 64);
      });
    }
  }
}

}  // namespace decant
