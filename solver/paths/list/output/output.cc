#include "paths/list/output/output.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace decant {
namespace {

constexpr size_t kChunkBytes = size_t{128} << 10;
constexpr uint64_t kChunkSolutions = 2048;

// Labels are so short that copying fixed blocks inline is faster than a call to memcpy.
char* CopyWithOverrun(std::string_view text, char* target) {
  size_t copied = 0;
  do {
    std::memcpy(target + copied, text.data() + copied, Labels::kOverrun);
  } while ((copied += Labels::kOverrun) < text.size());
  return target + text.size();
}

}  // namespace

Labels::Labels(const Graph& graph, const Spelling& spell, Budget& budget) : Labels(budget) {
  Meter meter(budget);
  std::string label;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex, meter.Tick()) {
    label.clear();
    spell(graph, vertex, label);
    Add(label);
  }
}

void Labels::Add(std::string_view label) {
  const size_t end = offsets_.back() + label.size();
  if (bytes_.size() < end + kOverrun) bytes_.resize(end + end / 2 + kOverrun);
  std::ranges::copy(label, &bytes_[offsets_.back()]);
  offsets_.push_back(end);
  longest_ = std::max(longest_, label.size());
}

Output::Output(Writer write, bool one_by_one, std::optional<uint64_t> limit, ListResult& result)
    : write_(std::move(write)),
      one_by_one_(one_by_one),
      limit_(limit),
      // One solution past the limit shows that the list is incomplete.
      solutions_per_chunk_(std::min(kChunkSolutions - 1, limit.value_or(kChunkSolutions)) + 1),
      result_(result) {}

Output::~Output() {
  result_.count += tally_.count - std::min(tally_.count, passed_over_);
  result_.digest += tally_.digest;
}

void Output::PassOver(uint64_t solutions) {
  passed_over_ = solutions;
  solutions_per_chunk_ = std::min(kChunkSolutions, solutions_per_chunk_ + solutions);
}

void Output::Deliver(Chunk& chunk) {
  if (ending_) std::rethrow_exception(ending_);
  try {
    Write(chunk);
  } catch (...) {
    ending_ = std::current_exception();
    throw;
  }
}

void Output::Write(Chunk& chunk) {
  size_t first = 0;
  for (; first < chunk.solutions.size() && tally_.count < passed_over_; ++first) ++tally_.count;
  const uint64_t room =
      limit_.value_or(UINT64_MAX) - (std::max(tally_.count, passed_over_) - passed_over_);
  const size_t wanted = first + std::min<uint64_t>(chunk.solutions.size() - first, room);
  size_t written = first == 0 ? 0 : chunk.solutions[first - 1].end;
  for (size_t index = first; index < wanted; ++index) {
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
      budget_(budget),
      meter_(budget),
      chunk_(budget),
      line_(&budget),
      prefixes_(&budget) {}

Encoder::Encoder(const Graph& graph, Output& output, Budget& budget)
    : Encoder(
          graph, output, [&output](Chunk& chunk) { output.Deliver(chunk); }, budget) {}

Chunk::Solution Encoder::Spell(Path path, size_t unchanged) {
  if (prefixes_.size() <= path.size()) {
    prefixes_.resize(path.size() + 1);
    if (labels_ != nullptr) line_.resize(path.size() * labels_->longest() + Labels::kOverrun);
  }
  auto [end, sum] = prefixes_[unchanged];
  // A store through a char* may alias any member, so the compiler would reload these in the loop.
  Chunk::Solution* const prefixes = prefixes_.data();
  char* const line = line_.data();
  const uint64_t* const hash = graph_.hash.data();
  const Labels::View labels = labels_ == nullptr ? Labels::View() : labels_->view();
  for (size_t index = unchanged; index < path.size(); ++index) {
    const Vertex vertex = path[index];
    if (index > 0) sum += StepHash(hash[path[index - 1]], hash[vertex]);
    if (line != nullptr) end = CopyWithOverrun(labels[vertex], line + end) - line;
    prefixes[index + 1] = {end, sum};
  }
  return {end, sum};
}

char* Encoder::RoomFor(size_t used, size_t more) {
  if (chunk_.bytes.size() < used + more + Labels::kOverrun)
    chunk_.bytes.resize(used + more + used / 4 + Labels::kOverrun);
  return &chunk_.bytes[used];
}

bool Encoder::IsFull(size_t used) const {
  return used >= kChunkBytes || chunk_.solutions.size() >= solutions_per_chunk_;
}

void Encoder::Add(Path path, size_t unchanged) {
  const auto [size, sum] = Spell(path, unchanged);
  const size_t used = BytesInUse();
  if (size > 0) std::memcpy(RoomFor(used, size), line_.data(), size);
  chunk_.solutions.push_back({used + size, sum});
  if (IsFull(used + size)) Flush();
}

void Encoder::AddEach(Path head, size_t unchanged, std::span<const uint32_t> chosen,
                      const Labels& endings, const uint64_t* sums) {
  const auto [size, sum] = Spell(head, unchanged);
  const std::string_view beginning(line_.data(), size);
  const Labels::View spelled = endings.view();
  const size_t longest = size + endings.longest();
  while (!chosen.empty()) {
    size_t used = BytesInUse();
    const size_t before = chunk_.solutions.size();
    const size_t count = std::min(
        {chosen.size(), solutions_per_chunk_ - before, (kChunkBytes - used) / longest + 1});
    char* const bytes = RoomFor(used, count * longest) - used;
    chunk_.solutions.resize(before + count);
    Chunk::Solution* solution = &chunk_.solutions[before];
    for (const uint32_t index : chosen.first(count)) {
      used = CopyWithOverrun(spelled[index], CopyWithOverrun(beginning, bytes + used)) - bytes;
      *solution++ = {used, sum + sums[index]};
    }
    chosen = chosen.subspan(count);
    if (IsFull(used)) Flush();
  }
}

void Encoder::Flush() {
  if (chunk_.solutions.empty()) return;
  // Counting each byte as a step has the limits checked at every chunk, however slow the reader.
  meter_.Tick(chunk_.solutions.back().end);
  budget_.AddSolutions(chunk_.solutions.size());
  submit_(chunk_);
}

}  // namespace decant
