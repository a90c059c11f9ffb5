// What a BucketedFrontier weighs to choose its width. Buckets that are too wide make vertices signal again and again.
// Those that are too narrow take many rounds, and many passes over the pile.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "alhena/core/base/split_mix.hpp"
#include "alhena/core/engine/piles.hpp"

namespace alhena::detail {

// In vertices and edges.
struct BucketCosts {
  EdgeCount fresh = 0;     // of those that signal for the first time in their bucket
  EdgeCount repeated = 0;  // and of the others
  EdgeCount overhead = 0;

  ALHENA_HD BucketCosts operator+(BucketCosts other) const {
    return {fresh + other.fresh, repeated + other.repeated, overhead + other.overhead};
  }

  // So much is repeated that the bucket should be cut short.
  bool is_overspent() const { return repeated > fresh + overhead; }
  bool is_wasteful() const { return 3 * repeated > 2 * fresh; }
  bool has_room() const { return 4 * repeated <= fresh; }
  bool is_thin() const { return fresh + repeated < overhead; }
};

struct CostOfSignal {
  View<const std::uint8_t> state;
  const std::uint32_t* degrees;
  EdgeCount weight;  // the rounds that this one stands for

  ALHENA_HD BucketCosts operator()(Vertex vertex) const {
    const EdgeCount cost = weight * (EdgeCount{1} + degrees[vertex.index]);
    const EdgeCount repeated = (state[vertex] & kRepeated) != 0 ? cost : 0;
    return {cost - repeated, repeated};
  }
};

// Counting a short round costs a good part of running it, so only some are counted, at no fixed interval.
class RoundSampler {
 public:
  // How many rounds the next one stands for, or 0.
  EdgeCount weight_of_next(VertexId vertices) {
    constexpr VertexId kLongRound = 1 << 14;
    constexpr EdgeCount kOneIn = 8;
    return vertices >= kLongRound ? 1 : scramble(++rounds_) % kOneIn == 0 ? kOneIn : 0;
  }

 private:
  std::uint64_t rounds_ = 0;
};

// The geometric mean of some positive numbers, to within a factor of 2. Unlike their mean, it heeds no outlier.
struct TypicalSize {
  std::uint64_t exponents = 0;
  std::uint64_t count = 0;

  ALHENA_HD TypicalSize operator+(TypicalSize other) const {
    return {exponents + other.exponents, count + other.count};
  }
  double value() const { return count > 0 ? std::bit_cast<double>(exponents / count << 52) : INFINITY; }
};

template <class Function>
struct HeightAbove {
  Function priority;
  double floor;

  ALHENA_HD TypicalSize operator()(Vertex vertex) const {
    const double height = static_cast<double>(priority(vertex)) - floor;
    if (!(height > 0 && height < Min::identity<double>())) return {};
    return {std::bit_cast<std::uint64_t>(height) >> 52, 1};
  }
};

}  // namespace alhena::detail
