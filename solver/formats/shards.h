// Shard results: the label that each carries, and their merging.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "decant/search.h"
#include "runtime/budget.h"

namespace decant {

// What all the shards of one run have in common.
struct ShardedRun {
  std::string job;     // "all" or "count".
  std::string puzzle;  // Its CanonicalName.
  bool optimal = false;
  bool by_length = false;
  int64_t shards = 0;
  int64_t partition = 0;

  friend bool operator==(const ShardedRun&, const ShardedRun&) = default;
};

Json ShardLabel(const ShardedRun& run, int index);

// Every call throws BadInput, naming the shard or file at fault.
class ShardMerger {
 public:
  explicit ShardMerger(Budget& budget) : budget_(budget), by_length_(&budget) {}

  // Takes JSON values, each on one line or indented over several, and skips the solutions among
  // them.
  void Read(std::istream& stream, const std::string& name);

  const ShardedRun& run() const;
  ListResult MergeLists() const;
  CountResult MergeCounts() const;

 private:
  struct Part {
    std::string source;
    Outcome proof;  // Its reason is empty unless the puzzle has no solution.
    std::string count;
    uint64_t digest = 0;
  };

  struct LengthTotal {
    // In decimal. There may be millions, and GMP's own memory is outside the limit.
    std::pmr::string count;
    size_t shards_before = 0;  // How many shards had been read when it was last added to.
  };

  void Add(const Json& result, const std::string& source);
  void AddLength(const std::string& length, const Json& count);
  mpz_class Total() const;
  Outcome MergeOutcomes() const;

  Budget& budget_;
  std::pmr::map<int64_t, LengthTotal> by_length_;
  std::optional<ShardedRun> run_;
  std::map<int64_t, Part> parts_;
};

}  // namespace decant
