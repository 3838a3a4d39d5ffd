#include "paths/list/walkers/tails.h"

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/bits.h"
#include "runtime/simd.h"

namespace decant {
namespace {

constexpr uint64_t kBytesPerLink = 2048;  // Generous: the rows of bits dominate.
constexpr uint64_t kMostCells = uint64_t{1} << 23;
constexpr int32_t kLongestTail = 24;

}  // namespace

Tails::Tails(const Graph& graph, uint64_t most_tails, const Labels* labels, Budget& budget)
    : links_(&budget),
      levels_(&budget),
      first_(&budget),
      shorter_than_(&budget),
      link_of_(&budget),
      sums_(&budget),
      rows_(&budget),
      slots_(&budget),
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
  if (labels != nullptr) Spell(*labels, budget);
}

void Tails::Spell(const Labels& labels, Budget& budget) {
  text_.emplace(budget);
  Meter meter(budget);
  std::string text;
  for (uint32_t tail = 0; tail < link_of_.size(); ++tail, meter.Tick()) {
    text.clear();
    ForEachVertex(tail, [&](Vertex vertex) { text += labels.view()[vertex]; });
    text_->Add(text);
  }
}

bool Tails::Contains(uint32_t link, Vertex vertex) const {
  while (link != kEnd && links_[link].vertex != vertex) link = links_[link].rest;
  return link != kEnd;
}

bool Tails::AddLevel(const Graph& graph, size_t most_links, Meter& meter) {
  const Vector<uint32_t>& shorter = levels_.back();
  // Most extensions repeat no vertex, so a level that is far too large need not be tried.
  size_t extensions = 0;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick()) {
    if (graph.from_start[vertex] + longest_ >= graph.max_moves) continue;
    for (const Vertex next : graph.successors[vertex])
      extensions += shorter[next + 1] - shorter[next];
  }
  if (extensions / 2 > most_links - links_.size()) return false;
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
  Vector<uint32_t> row_of(graph.size(), kEnd, &budget);
  Vector<Vertex> others(&budget);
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
    Rows& rows = rows_.emplace_back(Rows{slots_.size(), bits_.size(), 0, (tails + 63) / 64});
    for (uint32_t tail = 0; tail < tails; ++tail, meter.Tick()) {
      ForEachVertex(first_.back() + tail, [&](Vertex other) {
        if (row_of[other] == kEnd) {
          row_of[other] = static_cast<uint32_t>(others.size());
          others.push_back(other);
          bits_.resize(bits_.size() + rows.words_per_row);
        }
        bits_[rows.first_word + size_t{row_of[other]} * rows.words_per_row + tail / 64] |=
            uint64_t{1} << (tail % 64);
      });
    }
    const size_t slots = std::bit_ceil(std::min<size_t>(graph.size(), 3 * others.size()));
    rows.slot_mask = static_cast<uint32_t>(slots - 1);
    slots_.resize(slots_.size() + slots);
    for (const Vertex other : others)
      slots_[SlotOf(rows, other)] = {other, std::exchange(row_of[other], kEnd)};
    others.clear();
  }
}

void FreeTails::Find(Path head, Lengths lengths) {
  end_ = head.back();
  head_moves_ = MovesOf(head);
  const uint32_t begin = tails_->ShorterThan(end_, lengths.least - head_moves_);
  const uint32_t end = tails_->ShorterThan(end_, lengths.most - head_moves_ + 1);
  first_word_ = begin / 64;
  words_ = begin < end ? (end + 63) / 64 - first_word_ : 0;
  if (words_ == 0) return;
  if (rows_.size() < head.size()) rows_.resize(head.size());
  const Tails::Rows all = tails_->rows_[end_];
  const uint64_t* const first_row = tails_->bits_.data() + all.first_word;
  size_t crossed = 0;
  for (const Vertex vertex : head.first(head.size() - 1)) {
    const Tails::Slot slot = tails_->slots_[tails_->SlotOf(all, vertex)];
    rows_[crossed] = first_row + size_t{slot.row} * all.words_per_row + first_word_;
    crossed += slot.other == vertex ? 1 : 0;
  }
  if (free_.size() < words_ + Tails::kSlackWords) free_.resize(words_ + Tails::kSlackWords);
  WithWidestVectors([rows = std::span(rows_).first(crossed), free = free_.data(), words = words_] {
    for (size_t word = 0; word < words; word += Tails::kSlackWords) {
      VectorBlock<uint64_t, Tails::kSlackWords> crossing;
      for (const uint64_t* row : rows) crossing.Or(row + word);
      crossing.StoreInverse(free + word);
    }
  });
  free_[0] &= ~uint64_t{0} << begin % 64;
  free_[words_ - 1] &= ~uint64_t{0} >> (63 - (end - 1) % 64);
  meter_.Tick(8 * words_);
}

uint64_t FreeTails::CountUpTo(int32_t length) const {
  if (words_ == 0) return 0;
  const uint32_t bits = tails_->ShorterThan(end_, length - head_moves_ + 1) - first_word_ * 64;
  // Compiled for AVX2, CountBits is one instruction.
  return WithWidestVectors([&] {
    uint64_t count = CountBits(free_[bits / 64] & ((uint64_t{1} << bits % 64) - 1));
    for (const uint64_t free : std::span(free_).first(bits / 64)) count += CountBits(free);
    return count;
  });
}

}  // namespace decant
