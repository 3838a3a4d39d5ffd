// Polynomials with whole coefficients, side by side in one long number, so that GMP can multiply
// them (Kronecker's substitution).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "paths/count/counts.h"

namespace decant {

// The coefficient of each power, from 0, in as many words as its ring gives it.
using Polynomial = Vector<Limb>;

// Powers above `most` are dropped.
class PolynomialRing {
 public:
  // No coefficient that is kept may exceed `bound`. One that is dropped may, since its overflow
  // only reaches higher powers, which are dropped too.
  PolynomialRing(const BigCount& bound, Budget& budget)
      : width_(std::max<size_t>(1, mpz_size(bound.get_mpz_t()))), budget_(budget) {}

  Polynomial Zero() const { return Polynomial(&budget_); }
  void SetTerm(Polynomial& polynomial, size_t power, uint64_t coefficient) const;
  Polynomial FromPowers(std::span<const uint32_t> powers, size_t most) const;
  Polynomial Multiply(const Polynomial& a, const Polynomial& b, size_t most) const;
  void DropBelow(Polynomial& polynomial, size_t power) const {
    std::fill_n(polynomial.begin(), std::min(polynomial.size(), power * width_), 0);
  }
  void AddTo(Polynomial& sum, const Polynomial& other, size_t most) const;
  CountTable Coefficients(Polynomial polynomial) const { return {std::move(polynomial), width_}; }

 private:
  size_t width_;
  Budget& budget_;
};

}  // namespace decant
