// Abseil's hash tables and growing arrays, drawing on a Budget.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/numeric/int128.h"
#include "runtime/budget.h"

namespace decant {

// A cheap hash for the searches' own tables. It has two rounds, since reachable states lie on
// lattices that one multiplication maps to clusters. Use the top bits.
inline uint64_t HashKey(uint64_t key) {
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  return std::rotr(key * kMultiplier, 29) * kMultiplier;
}

inline uint64_t HashKey(absl::uint128 key) {
  return HashKey(absl::Uint128Low64(key) + HashKey(absl::Uint128High64(key)));
}

template <class Key, class Value>
using HashMap = absl::flat_hash_map<Key, Value, absl::Hash<Key>, std::equal_to<>,
                                    std::pmr::polymorphic_allocator<std::pair<const Key, Value>>>;

template <class Key>
using HashSet = absl::flat_hash_set<Key, absl::Hash<Key>, std::equal_to<>,
                                    std::pmr::polymorphic_allocator<Key>>;

// Call before inserting up to `more` entries. A table that fails to allocate while growing by
// itself is left corrupt, and its rehash cannot be interrupted, so it is moved into a new one here.
template <class Table>
void MakeRoom(Table& table, size_t more, Budget& budget) {
  const size_t needed = table.size() + more;
  if (needed <= table.capacity() / 8 * 7) [[likely]] {
    return;
  }
  Table larger(std::max<size_t>(needed + needed / 7 + 8, 2 * table.capacity()),
               table.get_allocator());
  Meter meter(budget);
  for (auto& entry : table) {
    larger.insert(std::move(entry));
    meter.Tick();
  }
  table.swap(larger);
}

// The same for an array that may reach gigabytes, whose copying must not outlast a time limit.
template <class T>
void MakeRoom(Vector<T>& array, size_t more, Budget& budget) {
  if (array.size() + more <= array.capacity()) [[likely]] {
    return;
  }
  constexpr size_t kPiece = size_t{1} << 20;
  Vector<T> larger(array.get_allocator());
  larger.reserve(std::max(array.size() + more, 2 * array.capacity()));
  for (size_t done = 0; done < array.size(); done += kPiece) {
    const T* piece = array.data() + done;
    larger.insert(larger.end(), piece, piece + std::min(kPiece, array.size() - done));
    budget.Check();
  }
  array.swap(larger);
}

// A large array of zeros, filled a piece at a time for the same reason.
template <class T>
Vector<T> Zeroed(size_t size, Budget& budget) {
  constexpr size_t kPiece = size_t{1} << 20;
  Vector<T> array(&budget);
  array.reserve(size);
  for (; array.size() < size; budget.Check()) array.resize(std::min(size, array.size() + kPiece));
  return array;
}

}  // namespace decant
