// A positive number with a double's precision and an exponent that cannot run out. Counts of shortest paths need one:
// across a 1000 by 1000 grid there are about 10^600.
#pragma once

#include <cstdint>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// fraction × 2^(256 × scale), where the fraction is 0, or from 1 up to 2^256.
struct WideNumber {
  static constexpr double kStep = 0x1p256;

  double fraction = 0;
  std::int64_t scale = 0;

  // For a fraction within one step of its range.
  ALHENA_HD static WideNumber normal(double fraction, std::int64_t scale) {
    if (fraction >= kStep) return {fraction / kStep, scale + 1};
    return fraction < 1 ? WideNumber{fraction * kStep, scale - 1} : WideNumber{fraction, scale};
  }

  friend constexpr bool operator==(const WideNumber&, const WideNumber&) = default;

  ALHENA_HD friend WideNumber operator+(WideNumber a, WideNumber b) {
    if (a.fraction == 0 || b.fraction == 0) return a.fraction == 0 ? b : a;
    const WideNumber larger = a.scale >= b.scale ? a : b;
    const WideNumber smaller = a.scale >= b.scale ? b : a;
    const std::int64_t apart = larger.scale - smaller.scale;
    return normal(larger.fraction + (apart == 0   ? smaller.fraction
                                     : apart == 1 ? smaller.fraction / kStep
                                                  : 0),
                  larger.scale);
  }

  // `a` is from 1 up to 2^256.
  ALHENA_HD friend WideNumber operator/(double a, WideNumber b) { return normal(a / b.fraction, -b.scale); }

  // For a product below 2^256.
  ALHENA_HD friend double operator*(WideNumber a, WideNumber b) {
    double product = a.fraction * b.fraction;
    for (std::int64_t steps = a.scale + b.scale; steps < 0 && product > 0; ++steps) product /= kStep;
    return product;
  }
};

}  // namespace alhena::detail
