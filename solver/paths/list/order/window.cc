#include "paths/list/order/window.h"

#include <algorithm>
#include <vector>

namespace decant {
namespace {

constexpr uint64_t kMostVertices = uint64_t{1} << 25;

}  // namespace

Window::Window(Lengths lengths, Budget& budget, int windows, size_t most_solutions)
    : lengths_(lengths),
      most_solutions_(most_solutions),
      most_vertices_(std::min(kMostVertices, budget.free_bytes() / 8 / sizeof(Vertex)) / windows),
      vertices_(&budget),
      entries_(&budget) {}

void Window::Add(Path path, size_t /*unchanged*/) {
  if (MovesOf(path) > lengths_.most) return;
  entries_.push_back(
      {static_cast<uint32_t>(path.size()), static_cast<uint32_t>(vertices_.size()), task_});
  vertices_.insert(vertices_.end(), path.begin(), path.end());
  if (entries_.size() > 1 &&
      (entries_.size() > most_solutions_ || vertices_.size() > most_vertices_)) {
    DropLongerHalf();
  }
}

void Window::DropLongerHalf() {
  std::vector<Entry> sorted(entries_.begin(), entries_.end());
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  lengths_.most = MovesOf(PathOf(*middle)) - 1;
  // Even the first length did not fit. A negative bound makes the walk end at once.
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

void Window::Gather(int32_t most, Vector<Solution>& solutions) const {
  for (const Entry entry : entries_) {
    if (MovesOf(PathOf(entry)) <= most) solutions.push_back({entry.task, PathOf(entry)});
  }
}

}  // namespace decant
