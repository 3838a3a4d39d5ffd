#include "paths/count/polynomial.h"

#include <algorithm>
#include <vector>

namespace decant {
namespace {

// GMP cannot be interrupted, and its scratch space is not charged to the Budget. With blocks of
// this size a call takes under a second, and some 60 MB.
constexpr size_t kBlockWords = size_t{1} << 20;
constexpr double kScratchBytesPerWord = 32;
// Blocks are cut where a factor has this many zeros in a row.
constexpr size_t kLongestGap = 4096;

void AddAt(Polynomial& sum, size_t offset, Words other) {
  if (offset >= sum.size() || other.empty()) return;
  const size_t size = std::min(other.size(), sum.size() - offset);
  mpn_add(&sum[offset], &sum[offset], static_cast<mp_size_t>(sum.size() - offset), other.data(),
          static_cast<mp_size_t>(size));
}

// The parts that are not zero. Many factors have just a few terms, far apart.
std::vector<Words> BlocksOf(const Polynomial& polynomial) {
  std::vector<Words> blocks;
  for (const Limb& word : polynomial) {
    if (word == 0) continue;
    const size_t reach = blocks.empty() ? SIZE_MAX : &word - blocks.back().data() + 1;
    if (reach <= kBlockWords && reach - blocks.back().size() <= kLongestGap) {
      blocks.back() = {blocks.back().data(), reach};
    } else {
      blocks.emplace_back(&word, 1);
    }
  }
  return blocks;
}

}  // namespace

void PolynomialRing::SetTerm(Polynomial& polynomial, size_t power, uint64_t coefficient) const {
  polynomial.resize(std::max(polynomial.size(), (power + 1) * width_));
  polynomial[power * width_] = coefficient;
}

Polynomial PolynomialRing::FromPowers(std::span<const uint32_t> powers, size_t most) const {
  Polynomial result((std::min<size_t>(std::ranges::max(powers), most) + 1) * width_, 0, &budget_);
  for (const uint32_t power : powers) {
    if (power <= most) ++result[power * width_];
  }
  return result;
}

void PolynomialRing::AddTo(Polynomial& sum, const Polynomial& other, size_t most) const {
  sum.resize(std::max(sum.size(), std::min(other.size(), (most + 1) * width_)));
  AddAt(sum, 0, other);
}

Polynomial PolynomialRing::Multiply(const Polynomial& a, const Polynomial& b, size_t most) const {
  Polynomial product(std::min(a.size() + b.size() - width_, (most + 1) * width_), 0, &budget_);
  Polynomial part(&budget_);
  const std::vector<Words> blocks_of_b = BlocksOf(b);
  for (const Words of_a : BlocksOf(a)) {
    for (const Words of_b : blocks_of_b) {
      const size_t offset = (of_a.data() - a.data()) + (of_b.data() - b.data());
      if (offset >= product.size()) break;
      const auto [shorter, longer] =
          of_a.size() <= of_b.size() ? std::pair(of_a, of_b) : std::pair(of_b, of_a);
      part.resize(shorter.size() + longer.size());
      budget_.Require(kScratchBytesPerWord * static_cast<double>(2 * shorter.size()));
      mpn_mul(part.data(), longer.data(), std::ssize(longer), shorter.data(), std::ssize(shorter));
      AddAt(product, offset, part);
      budget_.Check();
    }
  }
  return product;
}

}  // namespace decant
