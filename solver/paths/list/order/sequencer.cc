#include "paths/list/order/sequencer.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace decant {
namespace {

constexpr size_t kHeldBytesPerThread = size_t{4} << 20;
constexpr std::chrono::milliseconds kBetweenChecks{10};

size_t Bytes(const Chunk& chunk) {
  return chunk.bytes.capacity() + chunk.solutions.capacity() * sizeof(Chunk::Solution);
}

}  // namespace

Sequencer::Sequencer(Output& output, bool in_order, Budget& budget)
    : output_(output),
      in_order_(in_order),
      budget_(budget),
      most_held_bytes_(
          std::min<uint64_t>(kHeldBytesPerThread * budget.threads(), budget.free_bytes() / 4)) {}

void Sequencer::Submit(size_t task, Chunk& chunk) {
  std::unique_lock lock(mutex_);
  while (in_order_ && task != turn_ && held_bytes_ > most_held_bytes_) {
    turn_changed_.wait_for(lock, kBetweenChecks);
    budget_.Check();
  }
  if (!in_order_ || task == turn_) return output_.Deliver(chunk);
  if (spare_.empty()) spare_.emplace_back(budget_);
  held_bytes_ += Bytes(chunk);
  held_[task].chunks.push_back(std::exchange(chunk, std::move(spare_.back())));
  spare_.pop_back();
}

void Sequencer::Finish(size_t task) {
  if (!in_order_) return;
  const std::lock_guard lock(mutex_);
  held_[task].is_finished = true;
  for (auto held = held_.begin(); held != held_.end() && held->first == turn_;) {
    for (Chunk& chunk : held->second.chunks) {
      output_.Deliver(chunk);
      held_bytes_ -= Bytes(chunk);
      spare_.push_back(std::move(chunk));
    }
    if (held->second.is_finished) ++turn_;
    held = held_.erase(held);
  }
  turn_changed_.notify_all();
}

}  // namespace decant
