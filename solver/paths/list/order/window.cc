#include "paths/list/order/window.h"

#include <algorithm>
#include <vector>

namespace decant {
namespace {

constexpr size_t kMostSolutions = size_t{1} << 15;
constexpr uint64_t kMostVertices = uint64_t{1} << 24;

}  // namespace

Window::Window(Lengths lengths, Budget& budget)
    : lengths_(lengths),
      most_vertices_(std::min(kMostVertices, budget.free_bytes() / 8 / sizeof(Vertex))),
      vertices_(&budget),
      entries_(&budget) {}

void Window::Add(Path path, size_t /*unchanged*/) {
  if (MovesOf(path) > lengths_.most) return;
  entries_.push_back({static_cast<uint32_t>(path.size()), static_cast<uint32_t>(vertices_.size())});
  vertices_.insert(vertices_.end(), path.begin(), path.end());
  if (entries_.size() > 1 &&
      (entries_.size() > kMostSolutions || vertices_.size() > most_vertices_)) {
    DropLongerHalf();
  }
}

void Window::DropLongerHalf() {
  std::vector<Entry> sorted(entries_.begin(), entries_.end());
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  lengths_.most = MovesOf(PathOf(*middle)) - 1;
  // With nothing left to collect, a negative bound ends the walk at once.
  if (Overflowed()) lengths_.most = -1;
  std::erase_if(entries_, [&](Entry entry) { return MovesOf(PathOf(entry)) > lengths_.most; });
  uint32_t kept = 0;
  for (Entry& entry : entries_) {
    if (entry.offset != kept) std::ranges::copy(PathOf(entry), vertices_.begin() + kept);
    entry.offset = kept;
    kept += entry.size;
  }
  vertices_.resize(kept);
}

uint64_t Window::Emit(PathSink& sink) {
  std::ranges::sort(entries_);
  uint64_t in_last_length = 0;
  for (const Entry entry : entries_) {
    sink.Add(PathOf(entry), 0);
    if (MovesOf(PathOf(entry)) == lengths_.most) ++in_last_length;
  }
  return in_last_length;
}

void Window::EmitSorted(PathSink& sink, const std::function<bool(Path, Path)>& precedes) {
  std::ranges::sort(entries_, [&](Entry a, Entry b) {
    return a.size != b.size ? a.size < b.size : precedes(PathOf(a), PathOf(b));
  });
  for (const Entry entry : entries_) sink.Add(PathOf(entry), 0);
}

}  // namespace decant
