// Inside the library, giving up is an exception, so no search can return it as "nothing found".
// api/engine.h turns it into a result.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "decant/run.h"

namespace decant {

class Failure : public std::runtime_error {
 public:
  Failure(Status status, std::string reason, const std::string& message)
      : std::runtime_error(message), status_(status), reason_(std::move(reason)) {}

  Status status() const { return status_; }

  // Whether one method had too little room, where another might not.
  bool IsOutOfRoom() const { return reason_ == "memory" || reason_ == "size"; }
  bool IsBadInput() const { return reason_ == "input"; }

  void Describe(Outcome& outcome) const {
    outcome.status = status_;
    outcome.reason = reason_;
    outcome.message = what();
  }

 private:
  Status status_;
  std::string reason_;
};

inline Failure BadInput(const std::string& message) { return {Status::kError, "input", message}; }

inline Failure Unsupported(const std::string& message) {
  return {Status::kError, "unsupported", message};
}

// Something passed a size that more memory would not raise.
inline Failure TooLarge(const std::string& message) { return {Status::kLimit, "size", message}; }

inline Failure OwnFault(const std::string& message) {
  return {Status::kError, "internal", message};
}

}  // namespace decant
