// Runs a call of the library without the GIL, and lets Ctrl-C stop it.
#pragma once

#include <signal.h>

#include <atomic>

#include "decant/decant.h"
#include "pybind11/pybind11.h"

namespace decant::python {

// Python's handler of SIGINT only leaves a note for the interpreter, which is not running. So while
// the main thread is in a search, this handler stands before it.
class Interruptible {
 public:
  explicit Interruptible(Options& options) {
    const pybind11::object main_thread =
        pybind11::module_::import("threading").attr("main_thread")();
    if (main_thread.attr("ident").cast<unsigned long>() != PyThread_get_thread_ident()) return;
    struct sigaction current {};
    sigaction(SIGINT, nullptr, &current);
    if (current.sa_handler == SIG_DFL || current.sa_handler == SIG_IGN ||
        (current.sa_flags & SA_SIGINFO) != 0)
      return;
    options.interrupt = &interrupted_;
    // A callback may search too.
    if (current.sa_handler == Handle) return;
    previous_ = current;
    interrupted_ = false;
    current.sa_handler = Handle;
    is_installed_ = sigaction(SIGINT, &current, nullptr) == 0;
  }
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible() {
    if (is_installed_) sigaction(SIGINT, &previous_, nullptr);
  }

 private:
  static void Handle(int signal) {
    interrupted_ = true;
    previous_.sa_handler(signal);
  }

  static inline std::atomic<bool> interrupted_ = false;
  static inline struct sigaction previous_ {};
  bool is_installed_ = false;
};

inline void RaisePendingSignal() {
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
}

// `call` must use these options.
template <class Call>
auto Search(Options& options, const Call& call) {
  const Interruptible interruptible(options);
  RaisePendingSignal();
  auto result = [&] {
    const pybind11::gil_scoped_release released;
    return call();
  }();
  RaisePendingSignal();
  return result;
}

inline pybind11::tuple TupleOf(std::span<const int64_t> amounts) {
  pybind11::tuple tuple(amounts.size());
  for (size_t jug = 0; jug < amounts.size(); ++jug)
    PyTuple_SET_ITEM(tuple.ptr(), jug, pybind11::int_(amounts[jug]).release().ptr());
  return tuple;
}

}  // namespace decant::python
