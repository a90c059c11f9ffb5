// A positive number with a double's precision and an exponent that cannot run out. Counts of shortest paths need one:
// across a 1000 by 1000 grid there are about 10^600.
#pragma once

#include <bit>
#include <cstdint>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// fraction × 2^(256 × scale), where the fraction is 0, or from 1 up to 2^256.
struct WideNumber {
  static constexpr double kStep = 0x1p256;

  double fraction = 0;
  std::int64_t scale = -(std::int64_t{1} << 48);  // 0 has a scale below any other number's

  // For a finite number of 1 or more.
  ALHENA_HD static WideNumber from(double number) {
    WideNumber wide{number, 0};
    while (wide.fraction >= kStep) wide = normal(wide.fraction, wide.scale);
    return wide;
  }

  // For a fraction within one step of its range.
  ALHENA_HD static WideNumber normal(double fraction, std::int64_t scale) {
    if (fraction >= kStep) return {fraction / kStep, scale + 1};
    return fraction < 1 ? WideNumber{fraction * kStep, scale - 1} : WideNumber{fraction, scale};
  }

  friend constexpr bool operator==(const WideNumber&, const WideNumber&) = default;

  // With no branch on which is the larger, or on 0.
  ALHENA_HD friend WideNumber operator+(WideNumber a, WideNumber b) {
    const std::int64_t larger = a.scale > b.scale ? a.scale : b.scale;
    const double sum = a.fraction * shrink(larger - a.scale) + b.fraction * shrink(larger - b.scale);
    return sum >= kStep ? WideNumber{sum / kStep, larger + 1} : WideNumber{sum, larger};
  }

  // `a` is from 1 up to 2^256.
  ALHENA_HD friend WideNumber operator/(double a, WideNumber b) { return normal(a / b.fraction, -b.scale); }

  // For a product below 2^256.
  ALHENA_HD friend double operator*(WideNumber a, WideNumber b) {
    return a.fraction * b.fraction * shrink(-a.scale - b.scale);
  }

 private:
  // kStep to the power of minus `steps`, which are 0 or more. Beyond three it is 0.
  ALHENA_HD static double shrink(std::int64_t steps) {
    const std::int64_t exponent = 1023 - 256 * steps;
    return std::bit_cast<double>((exponent & ~(exponent >> 63)) << 52);
  }
};

}  // namespace alhena::detail
