#include "alhena/core/graph/save_graph.hpp"

#include "alhena/core/graph/graph_edges.hpp"
#include "alhena/core/graph/write_graph.hpp"

namespace alhena {

std::vector<std::string> save_graph(const Graph<>& graph, const std::string& path) {
  const detail::Destination destination = detail::destination_of(path, detail::Contents::graph);
  const detail::Shard& shard = shard_of(graph);
  const std::unique_ptr<detail::EdgeSource> edges =
      shard.file ? detail::reopen(graph.communicator(), shard.file, shard.info)
      : destination.format == detail::OutputFormat::alhena ? detail::edges_of(shard)
                                                           : detail::sorted_edges_of(shard);
  return detail::write_graph(graph.communicator(), destination, *edges).warnings;
}

}  // namespace alhena
