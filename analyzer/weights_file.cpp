// Apart from the rest of vertex_options.hpp, since it brings in the text readers and their decompressors.
#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/core/io/vertex_files.hpp"

namespace alhena::detail {

VertexValues<double> weights_from_file(const Graph<>& graph, const std::string& path) {
  VertexValues<double> weights{graph.owned(), HostArray<double>(graph.owned().size(), 0)};
  for (const auto [id, weight] : read_vertex_weights(graph.communicator(), path, graph.labels())) weights[id] = weight;
  return weights;
}

}  // namespace alhena::detail
