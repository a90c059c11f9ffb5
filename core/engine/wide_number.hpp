// A number of 0 or more, with a double's precision and an exponent that cannot run out. Counts of shortest paths need
// one: across a 1000 by 1000 grid there are about 10^600.
#pragma once

#include <bit>
#include <cstdint>

#include "alhena/core/base/types.hpp"

namespace alhena {

// The default one is 0, so it serves as a message under Sum.
class WideNumber {
 public:
  WideNumber() = default;

  // For a finite number of 0 or more.
  ALHENA_HD static WideNumber from(double number) {
    WideNumber wide{number, 0};
    if (number >= 1 && number < kStep) return wide;
    for (int step = 0; step < kStepsInADouble; ++step) wide = normal(wide.fraction_, wide.scale_);
    return number > 0 ? wide : WideNumber();
  }

  friend constexpr bool operator==(const WideNumber&, const WideNumber&) = default;

  // With no branch on which is the larger, or on 0.
  ALHENA_HD friend WideNumber operator+(WideNumber a, WideNumber b) {
    const std::int64_t larger = a.scale_ > b.scale_ ? a.scale_ : b.scale_;
    const double sum = a.fraction_ * shrink(larger - a.scale_) + b.fraction_ * shrink(larger - b.scale_);
    return sum >= kStep ? WideNumber{sum / kStep, larger + 1} : WideNumber{sum, larger};
  }

  // `a` is from 1 up to 2^256, and `b` is not 0.
  ALHENA_HD friend WideNumber operator/(double a, WideNumber b) { return normal(a / b.fraction_, -b.scale_); }

  // The way back to a double. A product beyond a double is infinite, and one below 2^-512 may be 0.
  ALHENA_HD friend double operator*(WideNumber a, WideNumber b) {
    const std::int64_t scale = a.scale_ + b.scale_;
    const double product = a.fraction_ * b.fraction_;
    return scale <= 0 ? product * shrink(-scale) : product / shrink(scale);
  }

  // A sign can mark a number, but must come off before any arithmetic.
  ALHENA_HD WideNumber operator-() const { return {-fraction_, scale_}; }
  ALHENA_HD bool is_negative() const { return fraction_ < 0; }

 private:
  static constexpr double kStep = 0x1p256;
  static constexpr int kStepsInADouble = 5;  // from 1 to the smallest

  ALHENA_HD WideNumber(double fraction, std::int64_t scale) : fraction_(fraction), scale_(scale) {}

  // Takes the fraction one step towards its range.
  ALHENA_HD static WideNumber normal(double fraction, std::int64_t scale) {
    if (fraction >= kStep) return {fraction / kStep, scale + 1};
    return fraction < 1 ? WideNumber{fraction * kStep, scale - 1} : WideNumber{fraction, scale};
  }

  // kStep to the power of minus `steps`, which are 0 or more. Beyond three it is 0.
  ALHENA_HD static double shrink(std::int64_t steps) {
    const std::int64_t exponent = 1023 - 256 * steps;
    return std::bit_cast<double>((exponent & ~(exponent >> 63)) << 52);
  }

  // The number is fraction × 2^(256 × scale), where the fraction is 0, or from 1 up to 2^256.
  double fraction_ = 0;
  std::int64_t scale_ = -(std::int64_t{1} << 48);  // 0 has a scale below any other number's
};

}  // namespace alhena
