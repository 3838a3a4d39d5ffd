// Collects the solutions of a range of lengths in bounded memory, giving up the longest when full.
#pragma once

#include <cstddef>
#include <cstdint>

#include "paths/list/order/driver.h"

namespace decant {

class Window final : public PathSink {
 public:
  Window(Lengths lengths, Budget& budget);

  void Add(Path path, size_t unchanged) override;

  // Those that it still holds in full.
  const Lengths& lengths() const { return lengths_; }
  bool Overflowed() const { return lengths_.most < lengths_.least; }

  // Gives the solutions by length, then as they were added. Returns how many have the last length.
  uint64_t Emit(PathSink& sink);

  // The same, but ordered within each length by `precedes`.
  void EmitSorted(PathSink& sink, const std::function<bool(Path, Path)>& precedes);

 private:
  struct Entry {
    uint32_t size;
    uint32_t offset;
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  Path PathOf(Entry entry) const { return Path(vertices_).subspan(entry.offset, entry.size); }
  void DropLongerHalf();

  Lengths lengths_;
  const size_t most_vertices_;
  Vector<Vertex> vertices_;
  Vector<Entry> entries_;
};

}  // namespace decant
