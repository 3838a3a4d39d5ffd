// A function that can pause anywhere, however deep its stack. It has a thread of its own, but that
// thread and its caller never run at the same time.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace decant {

class Coroutine {
 public:
  // `body` must not throw, and must have returned before this object is destroyed.
  explicit Coroutine(std::function<void()> body) : body_(std::move(body)) {}

  // Runs the body until it pauses or returns. The first call throws std::system_error if the thread
  // cannot start.
  void Resume() {
    if (!thread_.joinable()) {
      thread_ = std::jthread([this] {
        WaitFor(Side::kBody);
        body_();
        HandTo(Side::kCaller);
      });
    }
    HandTo(Side::kBody);
    WaitFor(Side::kCaller);
  }

  // Called by the body.
  void Pause() {
    HandTo(Side::kCaller);
    WaitFor(Side::kBody);
  }

 private:
  enum class Side { kCaller, kBody };

  void HandTo(Side side) {
    const std::lock_guard lock(mutex_);
    running_ = side;
    changed_.notify_one();
  }
  void WaitFor(Side side) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return running_ == side; });
  }

  const std::function<void()> body_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Side running_ = Side::kCaller;
  std::jthread thread_;
};

}  // namespace decant
