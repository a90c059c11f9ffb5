// Steele, Lea and Flood's SplitMix64. Unlike the standard library's distributions, it is the same everywhere.
#pragma once

#include <cstdint>

#include "alhena/core/base/types.hpp"

namespace alhena::detail {

// The finaliser, which also serves as a hash. It takes 0 to 0.
ALHENA_HD inline std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class SplitMix {
 public:
  explicit SplitMix(std::uint64_t state) : state_(state) {}

  std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  std::uint64_t below(std::uint64_t bound) { return bits() % bound; }
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace alhena::detail
