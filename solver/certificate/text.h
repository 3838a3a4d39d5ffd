// A part of a certificate, and the limits on a whole one. docs/certificates.md has the format.
#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <string_view>

#include "runtime/tables.h"

namespace decant {

struct CertificateTooLarge : std::exception {};

// What a certificate may still use. The defaults are decant-check's limits, but for a margin on its
// steps, which it counts a little differently.
struct CertificateRoom {
  int64_t lines = 5'000'000;
  int64_t bytes = int64_t{256} << 20;
  int64_t steps = 10'000'000'000;
};

// Throws CertificateTooLarge as soon as it outgrows its room.
class CertificateText {
 public:
  CertificateText(CertificateRoom room, Budget& budget)
      : room_(room), budget_(budget), text_(&budget) {}

  void Add(std::string_view text);
  // kUnbounded is written as "inf".
  void AddNumbers(std::span<const int64_t> numbers);
  void EndLine();
  void AddLine(std::string_view text) {
    Add(text);
    EndLine();
  }
  // Accounts for work that the checker will do.
  void Spend(int64_t steps) {
    if ((room_.steps -= steps) < 0) throw CertificateTooLarge();
  }

  const CertificateRoom& room() const { return room_; }
  std::string_view view() const { return {text_.data(), text_.size()}; }

 private:
  CertificateRoom room_;
  Budget& budget_;
  Vector<char> text_;
};

}  // namespace decant
