// A column of numbers, as a page or an explanation uses it.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "alhena/analyzer/column.hpp"
#include "alhena/app/account.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::app::detail {

struct Scores {
  std::string name;
  VertexValues<double> values;  // infinity for none
  bool are_distances = false;
  Account account;

  // Leaders have the most, so the nearest lead. It is minus infinity for a value that has no position.
  double merit(double value) const {
    if (!std::isfinite(value) || (value == 0 && !account.ranks_zeros)) return -HUGE_VAL;
    return are_distances ? -value : value;
  }
};

Scores scores_of(const Graph<>& graph, const Column& column, Account account);

// The edges in and out of each of this rank's vertices.
Scores edge_counts(const Graph<>& graph);

// "repositories" or "developers" if preprocess/github made a graph of only those, and else nothing.
std::string github_kind(const Provenance& provenance);

// The names of the graph's kinds of vertex, which may be only "vertices"; and which of them one of this rank's is.
std::vector<std::string> kinds_of(const Graph<>& graph);
std::size_t kind_of(const Graph<>& graph, VertexId id);

// How many vertices there are of each kind. Collective.
std::vector<std::uint64_t> kind_counts(const Graph<>& graph);

}  // namespace alhena::app::detail
