// A rank's part of the simple undirected graph beneath the loaded one, with each link turned towards its end of higher
// degree. No list is then longer than the square root of twice the links, and a triangle is found once, at its lowest
// corner.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/graph/lists.hpp"
#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// For each node, in order, the earlier nodes that it links to.
struct LinkLists {
  HostArray<EdgeCount> offsets;
  HostArray<std::uint32_t> nodes;
  HostArray<std::uint8_t> ways;  // 1 or 2: the directions in which the link has an edge
};

// Nodes are the owned vertices and all their neighbours, by falling degree and then by id: an order that all ranks
// share.
class OrientedGraph {
 public:
  // `sides` are the pull lists of both directions, or of the one that an undirected graph has, in host memory.
  // Collective.
  OrientedGraph(const Shard& shard, std::span<const ListsView> sides);

  const HostArray<std::uint32_t>& neighbour_counts() const { return neighbour_counts_; }  // by vertex index
  const HostArray<VertexId>& ids() const { return ids_; }                                 // by node
  const LinkLists& links() const { return links_; }                                       // of owned nodes only

  // The other nodes' lists come in batches of about this rank's own size, less the links to vertices that are not nodes
  // here. The number is the same on all ranks, and fetching is collective.
  std::size_t batches() const { return batches_; }
  LinkLists fetch_batch(std::size_t batch) const;

 private:
  void plan_batches(std::span<const std::uint32_t> degrees);

  const Shard& shard_;
  HostArray<std::uint32_t> neighbour_counts_;
  HostArray<VertexId> ids_;
  HostArray<VertexId> sorted_ids_;
  HostArray<std::uint32_t> node_of_sorted_;
  HostArray<std::uint32_t> node_of_vertex_;
  LinkLists links_;
  std::vector<std::vector<std::uint32_t>> wanted_;  // the nodes of each batch, in order
  std::size_t batches_ = 0;
};

}  // namespace alhena::detail
