// A graph of groups, and the way to carry values between it and the graph that it was made from.
#pragma once

#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/contracted.hpp"
#include "alhena/core/graph/look_up.hpp"

namespace alhena {

struct Contraction {
  Graph<> graph;
  VertexValues<VertexId> vertex_of;  // for each old vertex, the new one that holds it
  VertexValues<VertexId> origin;     // for each new vertex, the old one that named its group
};

// Makes each group one vertex. A group is named by any vertex's id, and takes that vertex's label. The edges from one
// group to another become one edge with the sum of their weights, and those within a group become a loop. Collective;
// throws JobError.
inline Contraction contract(const Graph<>& graph, const VertexValues<VertexId>& groups,
                            const ContractOptions& contracting = {}, const LoadOptions& options = {}) {
  graph.communicator().agree([&] {
    if (groups.ids != graph.owned())
      throw Error("contract needs the groups of this rank's own vertices", ErrorKind::argument);
  });
  detail::Contracted made = detail::contract_shard(shard_of(graph), groups.values, contracting, options);
  const IdRange owned = made.shard->owned();
  return {Graph<>(std::move(made.shard)), {graph.owned(), std::move(made.vertex_of)}, {owned, std::move(made.origin)}};
}

// table[ids[v]] for each v, whichever rank holds it. Collective; throws JobError for an id that the table lacks.
template <class T>
VertexValues<T> look_up(const Communicator& communicator, const VertexValues<T>& table,
                        const VertexValues<VertexId>& ids) {
  VertexValues<T> found{ids.ids, HostArray<T>(ids.values.size())};
  detail::look_up(communicator, table.ids, table.values.data(), sizeof(T), ids.values, found.values.data());
  return found;
}

}  // namespace alhena
