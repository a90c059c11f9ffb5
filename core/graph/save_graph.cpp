#include "alhena/core/graph/save_graph.hpp"

#include "alhena/core/graph/graph_edges.hpp"
#include "alhena/core/graph/write_graph.hpp"

namespace alhena {

void save_graph(const Graph<>& graph, const std::string& path) {
  const detail::Shard& shard = shard_of(graph);
  const auto edges =
      shard.file ? detail::reopen(graph.communicator(), shard.file, shard.info) : detail::edges_of(shard);
  detail::write_alhena(graph.communicator(), path, *edges);
}

}  // namespace alhena
