#include "alhena/core/graph/simple_graph.hpp"

#include "alhena/core/graph/graph_edges.hpp"
#include "alhena/core/io/simplify.hpp"

namespace alhena {

Graph<> simple_undirected(const Graph<>& graph, const LoadOptions& options) {
  const detail::Shard& shard = shard_of(graph);
  detail::SourcePointer edges = detail::edges_of(shard);
  edges->amend().directed = false;
  detail::set_weights(edges->amend(), detail::EdgeData::none);
  edges = detail::simplify(graph.communicator(), std::move(edges));
  edges->amend().simplified = true;
  LoadOptions loading = options;
  loading.tuning.paths = shard.tuning.paths;
  return Graph<>(detail::load_shard(graph.communicator(), *edges, loading, &shard.census.partition));
}

}  // namespace alhena
