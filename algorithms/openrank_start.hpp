// The value that a vertex starts a month of OpenRank with, and the share r of it that the vertex keeps.
#pragma once

#include <cmath>
#include <cstdint>

#include "alhena/core/engine/engine.hpp"

namespace alhena {

// What a vertex brings to a month.
struct OpenRankVertex {
  bool is_developer = false;
  double last_value = 0;           // from the last month in which it took part, if any
  std::uint32_t months_since = 1;  // that month
};

namespace detail {

// The share r.
inline constexpr double kKeptByDeveloper = 0.5;
inline constexpr double kKeptByRepository = 0.3;

struct OpenRankTerms {
  double kept;   // r * start
  double taken;  // 1 - r
};

// A vertex starts with its last value, faded. A developer adds up to 1 for the month's points.
struct StartOpenRank {
  View<const OpenRankVertex> vertices;
  OutWeightView points;
  View<OpenRankTerms> terms;
  View<double> value;

  ALHENA_HD double operator()(Vertex vertex) const {
    const OpenRankVertex given = vertices[vertex];
    const double faded = given.last_value * std::pow(0.85, static_cast<double>(given.months_since));
    const double earned = given.is_developer ? 1 / (1 + std::exp(0.10425 * (44.08 - points[vertex]))) : 0;
    const double start = (faded > 0.01 ? faded : 0) + earned;
    const double retention = given.is_developer ? kKeptByDeveloper : kKeptByRepository;
    terms[vertex] = {retention * start, 1 - retention};
    return value[vertex] = start;
  }
};

}  // namespace detail
}  // namespace alhena
