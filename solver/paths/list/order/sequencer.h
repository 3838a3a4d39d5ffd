// Delivers the chunks of numbered tasks, which threads finish in any order, in task order.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <mutex>
#include <vector>

#include "paths/list/output/output.h"

namespace decant {

class Sequencer {
 public:
  // Without `in_order`, chunks are only kept from being delivered at the same time.
  Sequencer(Output& output, bool in_order, Budget& budget);

  // Leaves `chunk` empty. Waits if too much is held back for later tasks already.
  void Submit(size_t task, Chunk& chunk);

  // Every task from 0 must be finished, even one that submits nothing.
  void Finish(size_t task);

 private:
  struct Held {
    std::vector<Chunk> chunks;
    bool is_finished = false;
  };

  Output& output_;
  const bool in_order_;
  Budget& budget_;
  const size_t most_held_bytes_;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  size_t turn_ = 0;
  size_t held_bytes_ = 0;
  std::map<size_t, Held> held_;
  std::vector<Chunk> spare_;
};

}  // namespace decant
