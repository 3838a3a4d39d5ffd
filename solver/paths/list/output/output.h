// How solutions leave a listing. A walker hands paths to its thread's Encoder, which turns them
// into bytes a Chunk at a time. The one Output applies the limit, keeps the tally (the count and
// the digest) and writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "graph/graph.h"
#include "paths/prefixes.h"

namespace decant {

class PathSink {
 public:
  virtual ~PathSink() = default;

  // The first `unchanged` vertices are those of the path added before.
  virtual void Add(Path path, size_t unchanged) = 0;
};

// A solution's bytes are those of its vertices, joined. Each vertex is spelled once.
class Labels {
 public:
  // Appends a vertex's bytes.
  using Spelling = std::function<void(const Graph&, Vertex, std::string&)>;

  // A copy may read and write this far past the label's end.
  static constexpr size_t kOverrun = 32;

  explicit Labels(Budget& budget) : bytes_(kOverrun, &budget), offsets_(1, 0, &budget) {}
  Labels(const Graph& graph, const Spelling& spell, Budget& budget);

  // Gives the next number this label.
  void Add(std::string_view label);

  struct View {
    std::string_view operator[](size_t number) const {
      return {bytes + offsets[number], offsets[number + 1] - offsets[number]};
    }

    const char* bytes = nullptr;
    const size_t* offsets = nullptr;
  };

  View view() const { return {bytes_.data(), offsets_.data()}; }
  size_t longest() const { return longest_; }

 private:
  Vector<char> bytes_;
  Vector<size_t> offsets_;
  size_t longest_ = 0;
};

struct Chunk {
  struct Solution {
    size_t end;
    uint64_t sum_of_steps;
  };

  explicit Chunk(Budget& budget) : bytes(&budget), solutions(&budget) {}

  Vector<char> bytes;  // Only ever grows; the last solution says how much is in use.
  Vector<Solution> solutions;
};

// Unwinds a listing that reached its limit, or whose reader has had enough.
struct ListingStopped : std::exception {};

class Output {
 public:
  // Takes some whole solutions, and returns whether to go on.
  using Writer = std::function<bool(std::string_view)>;

  // Without labels nothing is written. With `one_by_one`, `write` gets a single solution a call.
  // However the listing ends, what was delivered is added to the count and digest of `result`.
  Output(Writer write, bool one_by_one, std::optional<uint64_t> limit, ListResult& result);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  // Drops the next solutions that are delivered. Call it at most once, before any is.
  void PassOver(uint64_t solutions);
  uint64_t passed_over() const { return passed_over_; }

  // Empties the chunk. One thread at a time. Throws ListingStopped or what the writer throws, and
  // the same again on every later call, so that whichever thread reports first gives the true
  // cause.
  void Deliver(Chunk& chunk);

  const Labels* labels() const { return labels_; }
  // For the solutions of another graph. Not while an Encoder exists.
  void set_labels(const Labels* labels) { labels_ = labels; }
  bool WantsOnlyTally() const { return labels_ == nullptr && !limit_; }

  const std::optional<uint64_t>& limit() const { return limit_; }
  size_t solutions_per_chunk() const { return solutions_per_chunk_; }

  // Its count includes the solutions that were passed over, and its digest does not.
  Tally& tally() { return tally_; }

 private:
  void Write(Chunk& chunk);

  const Labels* labels_ = nullptr;
  Writer write_;
  bool one_by_one_;
  std::optional<uint64_t> limit_;
  size_t solutions_per_chunk_;
  uint64_t passed_over_ = 0;
  ListResult& result_;
  Tally tally_;
  std::exception_ptr ending_;
};

class Encoder final : public PathSink {
 public:
  // `submit` must leave the chunk empty.
  Encoder(const Graph& graph, const Output& output, std::function<void(Chunk&)> submit,
          Budget& budget);

  // Delivers straight to the output.
  Encoder(const Graph& graph, Output& output, Budget& budget);

  void Add(Path path, size_t unchanged) override;
  // Adds `head` with each of the chosen endings, which have these bytes and sums of steps.
  void AddEach(Path head, size_t unchanged, std::span<const uint32_t> chosen, const Labels& endings,
               const uint64_t* sums);
  void Flush();

 private:
  // Brings line_ up to date.
  Chunk::Solution Spell(Path path, size_t unchanged);
  size_t BytesInUse() const { return chunk_.solutions.empty() ? 0 : chunk_.solutions.back().end; }
  char* RoomFor(size_t used, size_t more);
  bool IsFull(size_t used) const;

  const Graph& graph_;
  const Labels* labels_;
  size_t solutions_per_chunk_;
  std::function<void(Chunk&)> submit_;
  Budget& budget_;
  Meter meter_;
  Chunk chunk_;
  // The last path's bytes, and for each of its prefixes where they end and its steps' sum.
  Vector<char> line_;
  Vector<Chunk::Solution> prefixes_;
};

}  // namespace decant
