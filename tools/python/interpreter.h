// Passes between Python and the library: the GIL, Ctrl-C, and the interpreter's exit.
#pragma once

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include <atomic>
#include <span>

#include "decant/run.h"
#include "pybind11/pybind11.h"

namespace decant::python {

namespace py = pybind11;

[[noreturn]] inline void WaitForProcessExit() {
  for (;;) pause();
}

// Makes a call of Python's C API that may take the GIL. Once the interpreter is exiting, it ends a
// daemon thread there by unwinding its stack, which C++ destructors turn into an abort. The thread
// waits for the end of the process instead, as it does by itself from Python 3.14 on.
template <class Call>
auto WithoutUnwinding(const Call& call) {
  try {
    return call();
  } catch (...) {
    WaitForProcessExit();
  }
}

class GilReleased {
 public:
  GilReleased() : thread_(PyEval_SaveThread()) {}
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased() {
    WithoutUnwinding([&] { PyEval_RestoreThread(thread_); });
  }

 private:
  PyThreadState* thread_;
};

// For a callback, which the library may call from any thread.
class GilHeld {
 public:
  GilHeld() : state_(Take()) {}
  GilHeld(const GilHeld&) = delete;
  GilHeld& operator=(const GilHeld&) = delete;
  ~GilHeld() {
    WithoutUnwinding([&] { PyGILState_Release(state_); });
  }

 private:
  static PyGILState_STATE Take() {
    if (Py_IsInitialized() == 0) WaitForProcessExit();
    return WithoutUnwinding(PyGILState_Ensure);
  }

  PyGILState_STATE state_;
};

// Python code gives up the GIL now and then, so every call of it goes through here.
template <class... Arguments>
py::object CallPython(py::handle function, const Arguments&... arguments) {
  PyObject* result = WithoutUnwinding(
      [&] { return PyObject_CallFunctionObjArgs(function.ptr(), arguments.ptr()..., nullptr); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

// Python's handler of SIGINT only leaves a note for the interpreter, which is not running. So while
// the main thread is in a search, this handler runs first and stops the search.
class Interruptible {
 public:
  // Call it once, with the GIL. After a fork, the thread that forked is the main one.
  static void FindMainThread() {
    main_thread_ =
        py::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
    pthread_atfork(nullptr, nullptr, [] { main_thread_ = PyThread_get_thread_ident(); });
  }

  explicit Interruptible(Options& options) {
    if (PyThread_get_thread_ident() != main_thread_) return;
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

  static inline unsigned long main_thread_ = 0;
  static inline std::atomic<bool> interrupted_ = false;
  static inline struct sigaction previous_ {};
  bool is_installed_ = false;
};

inline void WarnCaller(const std::string& warning) {
  // Level 2 is the caller of the package's function.
  if (WithoutUnwinding([&] { return PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 2); }) != 0)
    throw py::error_already_set();
}

inline void RaisePendingSignal() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// Runs a call of the library without the GIL, and lets Ctrl-C stop it. The call must use `options`.
template <class Call>
auto Search(Options& options, const Call& call) {
  const Interruptible interruptible(options);
  RaisePendingSignal();
  auto result = [&] {
    const GilReleased released;
    return call();
  }();
  RaisePendingSignal();
  return result;
}

inline py::tuple TupleOf(std::span<const int64_t> amounts) {
  py::tuple tuple(amounts.size());
  for (size_t jug = 0; jug < amounts.size(); ++jug)
    PyTuple_SET_ITEM(tuple.ptr(), jug, py::int_(amounts[jug]).release().ptr());
  return tuple;
}

}  // namespace decant::python
