#include "paths/list/output/output.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace decant {
namespace {

constexpr size_t kChunkBytes = size_t{96} << 10;
constexpr uint64_t kChunkSolutions = 2048;

}  // namespace

Labels::Labels(const Graph& graph, const Spelling& spell, Budget& budget)
    : bytes_(&budget), offsets_(1, 0, &budget) {
  Meter meter(budget);
  std::string label;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick()) {
    label.clear();
    spell(graph, vertex, label);
    bytes_.insert(bytes_.end(), label.begin(), label.end());
    offsets_.push_back(bytes_.size());
    longest_ = std::max(longest_, label.size());
  }
  bytes_.resize(bytes_.size() + kOverrun);
}

Output::Output(Writer write, bool one_by_one, std::optional<uint64_t> limit, ListResult& result)
    : write_(std::move(write)),
      one_by_one_(one_by_one),
      limit_(limit),
      // One solution past the limit shows that the list is incomplete.
      solutions_per_chunk_(std::min(kChunkSolutions - 1, limit.value_or(kChunkSolutions)) + 1),
      result_(result) {}

Output::~Output() {
  result_.count = tally_.count;
  result_.digest = tally_.digest;
}

void Output::Deliver(Chunk& chunk) {
  RethrowEnding();
  try {
    Write(chunk);
  } catch (...) {
    ending_ = std::current_exception();
    throw;
  }
}

void Output::RethrowEnding() const {
  if (ending_) std::rethrow_exception(ending_);
}

void Output::Write(Chunk& chunk) {
  const size_t wanted =
      std::min<uint64_t>(chunk.solutions.size(), limit_.value_or(UINT64_MAX) - tally_.count);
  size_t written = 0;
  for (size_t index = 0; index < wanted; ++index) {
    const auto [end, sum_of_steps] = chunk.solutions[index];
    const bool is_written = labels_ != nullptr && (one_by_one_ || index + 1 == wanted);
    const bool goes_on = !is_written || write_({&chunk.bytes[written], end - written});
    tally_.AddSolution(sum_of_steps);
    if (!goes_on) throw ListingStopped();
    if (is_written) written = end;
  }
  if (wanted < chunk.solutions.size()) throw ListingStopped();
  chunk.solutions.clear();
}

Encoder::Encoder(const Graph& graph, const Output& output, std::function<void(Chunk&)> submit,
                 Budget& budget)
    : graph_(graph),
      labels_(output.labels()),
      solutions_per_chunk_(output.solutions_per_chunk()),
      submit_(std::move(submit)),
      meter_(budget),
      chunk_(budget),
      line_(&budget),
      prefixes_(&budget) {}

Encoder::Encoder(const Graph& graph, Output& output, Budget& budget)
    : Encoder(
          graph, output, [&output](Chunk& chunk) { output.Deliver(chunk); }, budget) {}

void Encoder::Add(Path path, size_t unchanged) {
  if (prefixes_.size() <= path.size()) {
    prefixes_.resize(path.size() + 1);
    if (labels_ != nullptr) line_.resize(path.size() * labels_->longest() + Labels::kOverrun);
  }
  auto [end, sum] = prefixes_[unchanged];
  for (size_t index = unchanged; index < path.size(); ++index) {
    if (index > 0) sum += graph_.Step(path[index - 1], path[index]);
    if (labels_ != nullptr) {
      const std::string_view label = (*labels_)[path[index]];
      for (size_t copied = 0; copied < label.size(); copied += Labels::kOverrun) {
        std::memcpy(&line_[end + copied], &label[copied], Labels::kOverrun);
      }
      end += label.size();
    }
    prefixes_[index + 1] = {end, sum};
  }
  const size_t used = chunk_.solutions.empty() ? 0 : chunk_.solutions.back().end;
  if (end > 0) {
    if (chunk_.bytes.size() < used + end) chunk_.bytes.resize(used + end + used / 4);
    std::memcpy(&chunk_.bytes[used], line_.data(), end);
  }
  chunk_.solutions.push_back({used + end, sum});
  if (used + end >= kChunkBytes || chunk_.solutions.size() >= solutions_per_chunk_) Flush();
}

void Encoder::Flush() {
  if (chunk_.solutions.empty()) return;
  // A slow reader must not keep the limits from being checked.
  meter_.Tick(chunk_.solutions.back().end);
  submit_(chunk_);
}

}  // namespace decant
