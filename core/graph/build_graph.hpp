// A graph from edges that the caller holds in memory.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>

#include "alhena/core/graph/columns.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena {

// Data that is a float or a double is the edge's weight. Any other type reaches a rule's `along` as it is.
template <class Data = void>
struct Edge {
  VertexId source;
  VertexId target;
  Data data;
};

template <>
struct Edge<void> {
  VertexId source;
  VertexId target;
};

// The same on every rank.
struct BuildOptions {
  std::optional<VertexId> vertices;  // ids run from 0 to one less; if unset, to the largest that an edge has
  bool directed = true;              // give an undirected edge once

  // Drops loops and merges parallel edges. Only weights can be merged.
  bool simplify = false;
  MergeWeights merge = MergeWeights::sum;
};

namespace detail {

// An array of Edge<Data>, with the type erased.
struct EdgeRecords {
  std::size_t count;
  std::size_t stride;
  const std::byte* ends = nullptr;  // the first edge's source and target
  const std::byte* data = nullptr;  // and its data
  EdgeData kind = EdgeData::none;
  std::size_t data_bytes = 0;
};

std::shared_ptr<const Shard> build_shard(const Communicator& communicator, const EdgeRecords& edges,
                                         const BuildOptions& building, const LoadOptions& options);

template <class Data>
EdgeRecords records_of(std::span<const Edge<Data>> edges) {
  EdgeRecords records{edges.size(), sizeof(Edge<Data>)};
  if (!edges.empty()) records.ends = reinterpret_cast<const std::byte*>(&edges[0].source);
  if constexpr (!std::is_void_v<Data>) {
    if (!edges.empty()) records.data = reinterpret_cast<const std::byte*>(&edges[0].data);
    records.kind = std::is_same_v<Data, float>    ? EdgeData::float_weight
                   : std::is_same_v<Data, double> ? EdgeData::double_weight
                                                  : EdgeData::custom;
    records.data_bytes = sizeof(Data);
  }
  return records;
}

template <class Data>
Graph<std::conditional_t<std::is_void_v<Data> || std::is_same_v<Data, float>, Weight, Data>> graph_of(Edge<Data>);

}  // namespace detail

// `edges` is a vector, array or span of Edge<Data>, and each rank gives any part of the graph's edges, or none. They
// are copied. Gives a Graph<> for weights or no data, and otherwise a Graph<Data>. Collective; throws JobError.
template <class Edges, class Result = decltype(detail::graph_of(*std::data(std::declval<const Edges&>())))>
Result build_graph(const Communicator& communicator, const Edges& edges, const BuildOptions& building = {},
                   const LoadOptions& options = {}) {
  const std::span list(std::data(edges), std::size(edges));
  using Item = typename decltype(list)::value_type;
  return Result(detail::build_shard(communicator, detail::records_of(std::span<const Item>(list)), building, options));
}

// The same from columns, which are read in place, and must not change during the call. Labels decide the graph's ids,
// which are always in label order.
Graph<> build_graph(const Communicator& communicator, const IdColumns& edges, const BuildOptions& building = {},
                    const LoadOptions& options = {});
Graph<> build_graph(const Communicator& communicator, const LabelColumns& edges, const BuildOptions& building = {},
                    const LoadOptions& options = {});
Graph<> build_graph(const Communicator& communicator, const CompressedRows& rows, const BuildOptions& building = {},
                    const LoadOptions& options = {});

}  // namespace alhena
