// Collects the solutions of a range of lengths in bounded memory, dropping the longest when full.
#pragma once

#include <cstddef>
#include <cstdint>

#include "paths/list/order/driver.h"

namespace decant {

class Window final : public PathSink {
 public:
  struct Solution {
    uint32_t task;
    Path path;
  };

  static constexpr size_t kMostSolutions = size_t{1} << 15;

  // `windows` is how many of them share the memory.
  Window(Lengths lengths, Budget& budget, int windows = 1, size_t most_solutions = kMostSolutions);

  // Tags the solutions added from now on.
  void set_task(size_t task) { task_ = static_cast<uint32_t>(task); }

  void Add(Path path, size_t unchanged) override;

  // The lengths of which it has dropped no solution.
  const Lengths& lengths() const { return lengths_; }
  bool Overflowed() const { return lengths_.most < lengths_.least; }

  // Appends those of up to `most` moves, as they were added.
  void Gather(int32_t most, Vector<Solution>& solutions) const;

 private:
  struct Entry {
    uint32_t size;
    uint32_t offset;
    uint32_t task;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  Path PathOf(Entry entry) const { return Path(vertices_).subspan(entry.offset, entry.size); }
  void DropLongerHalf();

  Lengths lengths_;
  uint32_t task_ = 0;
  const size_t most_solutions_;
  const size_t most_vertices_;
  Vector<Vertex> vertices_;
  Vector<Entry> entries_;
};

}  // namespace decant
