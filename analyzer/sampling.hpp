// The options of a measure that searches from every vertex, or estimates from a sample of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/analyzer/call.hpp"

namespace alhena::detail::builtin {

struct Sampling {
  std::optional<std::uint64_t> samples;
  std::uint64_t seed;
  bool has_seed;

  static MeasureOption samples_option() {
    return {"samples", OptionType::count, "K", "estimate from K random sources", 1};
  }
  static MeasureOption seed_option() { return {"seed", OptionType::count, "N", "for choosing the samples (1)"}; }

  explicit Sampling(const Call& call)
      : samples(call.get<std::uint64_t>("samples")),
        seed(call.get<std::uint64_t>("seed").value_or(1)),
        has_seed(call.has("seed")) {}

  void check() const {
    if (has_seed && !samples) refuse_argument("--seed needs --samples");
  }

  std::vector<Setting> settings(const Setting& own) const {
    return {own, {"--samples", samples}, {"--seed", samples ? std::optional(seed) : std::nullopt}};
  }

  // A search follows every edge, and `many_edge_visits` take the measure minutes.
  std::string advice(const Graph<>& graph, double many_edge_visits) const {
    const double visits = static_cast<double>(graph.vertices()) * static_cast<double>(graph.edges());
    if (samples || visits <= many_edge_visits) return "";
    return "a search from every vertex will take long. For an estimate, give --samples 256";
  }
};

}  // namespace alhena::detail::builtin
