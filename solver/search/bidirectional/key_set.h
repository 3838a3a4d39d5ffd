// A set of packed states for a BfsLayers: linear probing on the top bits of a
// cheap hash. It has no control bytes, so a lookup is one cache miss, and it grows in one
// sequential pass.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "absl/numeric/int128.h"
#include "runtime/tables.h"

namespace decant {

// A Bloom filter with two bits of one word for each key: small enough to stay in the cache.
template <class Key>
class KeyFilter {
 public:
  KeyFilter(std::span<const Key> keys, Budget& budget)
      : shift_(64 - static_cast<int>(std::bit_width(keys.size() / 6 + 1))),
        words_(Zeroed<uint64_t>(size_t{1} << (64 - shift_), budget)) {
    Meter meter(budget);
    for (const Key key : keys) {
      words_[HashKey(key) >> shift_] |= BitsOf(HashKey(key));
      meter.Tick();
    }
  }

  void Prefetch(Key key) const { __builtin_prefetch(&words_[HashKey(key) >> shift_]); }

  bool MayContain(Key key) const {
    const uint64_t hash = HashKey(key);
    return (~words_[hash >> shift_] & BitsOf(hash)) == 0;
  }

 private:
  static uint64_t BitsOf(uint64_t hash) {
    return (uint64_t{1} << ((hash >> 20) % 64)) | (uint64_t{1} << ((hash >> 26) % 64));
  }

  int shift_;
  Vector<uint64_t> words_;
};

template <class Key>
class KeySet {
 public:
  KeySet(int key_bits, bool keeps_depths, Budget& budget)
      : key_bits_(key_bits),
        budget_(budget),
        slots_(size_t{1} << (64 - shift_), &budget),
        depths_(keeps_depths ? slots_.size() : 0, &budget),
        bits_(&budget) {}

  void Prefetch(std::span<const Key> keys) const {
    if (!bits_.empty()) return;
    for (const Key key : keys) __builtin_prefetch(&slots_[Home(key)]);
  }

  bool Contains(Key key) const {
    if (!bits_.empty()) return (bits_[WordOf(key)] & BitOf(key)) != 0;
    return key == 0 ? has_zero_ : slots_[Probe(key)] == key;
  }

  // The keys inserted from now on have this depth.
  void set_depth(uint16_t depth) { depth_ = depth; }

  // Only if it keeps depths.
  std::optional<uint16_t> DepthOf(Key key) const {
    if (key == 0) return has_zero_ ? std::optional(depth_of_zero_) : std::nullopt;
    const size_t index = Probe(key);
    return slots_[index] == key ? std::optional(depths_[index]) : std::nullopt;
  }

  // Moves the keys that were new to the front, with their tags, and returns how many they are.
  size_t InsertAll(std::span<Key> keys, uint32_t* tags) {
    while (bits_.empty() && (size_ + keys.size()) * 8 > slots_.size() * 5) Grow();
    // No branch on `keeps`: whether a key is new is close to a coin's toss.
    const auto filter = [&](const auto& keeps) {
      size_t kept = 0;
      for (size_t index = 0; index < keys.size(); ++index) {
        tags[kept] = tags[index];
        keys[kept] = keys[index];
        kept += keeps(keys[kept]) ? 1 : 0;
      }
      keys = keys.first(kept);
    };
    if (uint64_t* const words = bits_.data(); !bits_.empty()) {
      filter([words](Key key) {
        const uint64_t word = words[WordOf(key)];
        words[WordOf(key)] = word | BitOf(key);
        return (word & BitOf(key)) == 0;
      });
    } else {
      // Most repeats are in their home slot, and go without a probe.
      filter([&](Key key) { return key == 0 || slots_[Home(key)] != key; });
      filter([&](Key key) { return Insert(key); });
    }
    return keys.size();
  }

 private:
  static size_t WordOf(Key key) { return static_cast<size_t>(key) / 64; }
  static uint64_t BitOf(Key key) { return uint64_t{1} << (static_cast<size_t>(key) % 64); }

  bool Insert(Key key) {
    if (key == 0) {
      if (!has_zero_) depth_of_zero_ = depth_;
      return !std::exchange(has_zero_, true);
    }
    const size_t index = Probe(key);
    if (slots_[index] == key) return false;
    slots_[index] = key;
    if (!depths_.empty()) depths_[index] = depth_;
    ++size_;
    return true;
  }

  size_t Home(Key key) const { return HashKey(key) >> shift_; }

  size_t Probe(Key key) const {
    size_t index = Home(key);
    while (slots_[index] != key && slots_[index] != 0) index = (index + 1) & (slots_.size() - 1);
    return index;
  }

  void Grow() {
    // A bit for every possible key is soon both smaller and faster, if keys are short.
    if (depths_.empty() && key_bits_ <= kMostDenseBits &&
        slots_.size() >= (size_t{1} << key_bits_) / 1024) {
      bits_ = Zeroed<uint64_t>((size_t{1} << key_bits_) / 64 + 1, budget_);
      for (const Key key : slots_) bits_[WordOf(key)] |= key != 0 || has_zero_ ? BitOf(key) : 0;
      Vector<Key>(&budget_).swap(slots_);
      return;
    }
    // Small tables take larger steps, since each step costs more than their memory does.
    const int doublings = slots_.size() < (size_t{1} << 15) ? 2 : 1;
    Vector<Key> old = Zeroed<Key>(slots_.size() << doublings, budget_);
    Vector<uint16_t> old_depths = Zeroed<uint16_t>(depths_.size() << doublings, budget_);
    old.swap(slots_);
    old_depths.swap(depths_);
    shift_ -= doublings;
    Meter meter(budget_);
    for (size_t from = 0; from < old.size(); ++from, meter.Tick()) {
      if (old[from] == 0) continue;
      const size_t to = Probe(old[from]);
      slots_[to] = old[from];
      if (!depths_.empty()) depths_[to] = old_depths[from];
    }
  }

  static constexpr int kMostDenseBits = 27;

  int key_bits_;
  Budget& budget_;
  int shift_ = 55;
  Vector<Key> slots_;  // 0 marks a free one.
  Vector<uint16_t> depths_;
  Vector<uint64_t> bits_;  // Once in use, it replaces the slots.
  size_t size_ = 0;
  uint16_t depth_ = 0;
  uint16_t depth_of_zero_ = 0;
  bool has_zero_ = false;
};

}  // namespace decant
