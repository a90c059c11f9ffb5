// For the measures that find shortest paths: their common option, and the searches that sssp.cpp compiles for them all.
#pragma once

#include "alhena/algorithms/sssp.hpp"
#include "alhena/analyzer/builtin.hpp"

extern template alhena::VertexValues<double> alhena::sssp(Engine<detail::Backend>&, VertexId, SsspOptions);
extern template alhena::detail::PathTree alhena::detail::bellman_ford(Engine<Backend>&, VertexId, double);

namespace alhena::detail::builtin {

inline MeasureOption weights_option() {
  return {.name = "weights",
          .type = OptionType::choice,
          .help = "what a weight is; a strength w has the length 1/w (length)",
          .choices = {"length", "strength"}};
}

inline WeightMeaning weight_meaning(const Call& call) {
  return call.reads_strengths() ? WeightMeaning::strength : WeightMeaning::length;
}

}  // namespace alhena::detail::builtin
