// What the incoming edges of a few vertices show. Parallel edges count as one, with the sum of their weights.
// Everything here is collective, gives the same on every rank, and throws JobError.
#pragma once

#include <cstdint>
#include <vector>

#include "alhena/app/report/scores.hpp"

namespace alhena::app::detail {

struct Neighbour {
  VertexId id;
  double weight;
  double value;
  double share;  // of the vertex's value that it gives, if the scores have an inflow
};

struct Neighbourhood {
  std::uint64_t count = 0;
  double share = 0;                // that they all give
  std::vector<Neighbour> leading;  // those that give most, or else have most merit
};

// One for each of `ids`, with up to `most` leading neighbours.
std::vector<Neighbourhood> find_neighbours(const Graph<>& graph, const Scores& scores, const std::vector<VertexId>& ids,
                                           std::size_t most);

struct Link {
  std::uint32_t from;  // places among the ids
  std::uint32_t to;
  double weight;
};

struct Links {
  std::vector<Link> kept;  // an undirected one appears once
  bool are_all = true;
};

// The links among `ids`, but for loops. Each vertex keeps its `most` heaviest, from earlier ids on a tie.
Links find_links(const Graph<>& graph, const std::vector<VertexId>& ids, std::size_t most);

}  // namespace alhena::app::detail
