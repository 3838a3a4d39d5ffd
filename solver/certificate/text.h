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
// steps, some of which depend on its hash table.
struct CertificateRoom {
  int64_t lines = 5'000'000;
  int64_t bytes = int64_t{256} << 20;
  int64_t steps = 10'000'000'000;
};

// No puzzle of so many jugs has more moves for the checker to look at.
inline int64_t MostMoves(int64_t jugs) { return jugs * (jugs + 1); }

// Throws CertificateTooLarge as soon as it outgrows its room. The work of writing a proof follows
// its bytes and the checker's steps, so this is also where the run's limits are checked.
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
    Tick(steps);
  }

  const CertificateRoom& room() const { return room_; }
  std::string_view view() const { return {text_.data(), text_.size()}; }

 private:
  void Tick(int64_t work) {
    constexpr int64_t kWorkBetweenChecks = 1 << 16;
    if ((unchecked_work_ += work) < kWorkBetweenChecks) return;
    unchecked_work_ = 0;
    budget_.Check();
  }

  CertificateRoom room_;
  int64_t unchecked_work_ = 0;
  Budget& budget_;
  Vector<char> text_;
};

}  // namespace decant
