// Turns List, which calls back, into an iterator: a thread lists into one batch while Python takes
// from another.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "options/request.h"
#include "pybind11/pybind11.h"

namespace decant::python {

class Solutions {
 public:
  explicit Solutions(Request request);
  Solutions(const Solutions&) = delete;
  Solutions& operator=(const Solutions&) = delete;
  ~Solutions();

  // The next plans, each a tuple of states. None at the end, when `result` is set.
  pybind11::list Take();
  const ListResult& result() const { return shared_->result; }

 private:
  struct Shared {
    bool Add(std::span<const State> states);

    std::mutex mutex;
    std::condition_variable changed;
    // For each plan: how many states it shares with the last, how many more it has, and those.
    std::vector<int64_t> batch;
    std::vector<State> last;
    std::atomic<bool> is_dropped = false;
    bool is_done = false;
    std::string warning;
    ListResult result;
    std::thread thread;
  };

  std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
  const size_t jugs_;
  const pid_t process_;
  std::vector<pybind11::object> last_;
};

}  // namespace decant::python
