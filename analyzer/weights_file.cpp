// Apart from the rest of vertex_options.hpp, since it brings in the text readers and their decompressors.
#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/vertex_files.hpp"

namespace alhena::detail {

VertexValues<double> weights_from_file(const Graph<>& graph, const std::string& path) {
  VertexValues<double> weights{graph.owned(), HostArray<double>(graph.owned().size(), 0)};
  for (const auto [id, weight] : read_vertex_weights(graph.communicator(), path, graph.labels())) weights[id] = weight;
  return weights;
}

VertexValues<bool> members_from_file(const Graph<>& graph, const std::string& path, const NoticeListener& notice) {
  const Communicator& communicator = graph.communicator();
  std::vector<std::string> warnings;
  const std::vector<std::string> labels = read_vertex_list(communicator, path, graph.labels(), warnings);
  for (const std::string& warning : warnings) notice(Notice::warning, warning);
  if (!communicator.any(!labels.empty())) throw JobError(path + " lists no vertices", ErrorKind::input);
  const std::vector<std::optional<VertexId>> ids = find_vertices(communicator, graph.labels(), labels);
  const auto unknown = static_cast<std::size_t>(std::ranges::find(ids, std::optional<VertexId>()) - ids.begin());
  for (const std::string& label : communicator.all_gather_text(unknown < ids.size() ? labels[unknown] : "")) {
    if (!label.empty()) find_sources(graph, {label}, path);  // which refuses it
  }
  VertexValues<bool> members{graph.owned(), HostArray<bool>(graph.owned().size(), false)};
  const IdRoute route(communicator, graph.owned(), ids.size(), [&](std::size_t i) { return ids[i].value(); });
  for (const VertexId id : route.asked().items) members[id] = true;
  return members;
}

}  // namespace alhena::detail
