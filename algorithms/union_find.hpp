// The components of one rank's own edges, by lock-free union-find with sampling (Afforest: Sutton, Ben-Nun and Barak,
// 2018). Joining each vertex to two neighbours forms most of the largest component, whose other edges are then skipped.
#pragma once

#include <cstdint>

#include "alhena/core/engine/local_graph.hpp"

namespace alhena::detail {

// A parent always comes before its child, so there are no cycles, and a root is an owned vertex.
template <class Device>
struct Forest {
  AtomicView<Device, std::uint32_t> parent;

  ALHENA_HD Vertex parent_of(Vertex node) const { return {parent.load(node)}; }

  // Halves the path on the way. A racing thread may store an older ancestor, which is still an ancestor.
  ALHENA_HD Vertex root_of(Vertex node) const {
    for (Vertex above = parent_of(node); above != node; above = parent_of(node)) {
      const Vertex next = parent_of(above);
      if (next != above) parent.store(node, next.index);
      node = next;
    }
    return node;
  }

  // Joins two nodes' trees.
  ALHENA_HD void operator()(Vertex a, Vertex b) const {
    while ((a = root_of(a)) != (b = root_of(b))) {
      const Vertex later = a.index > b.index ? a : b;
      if (parent.replace(later, later.index, a.index > b.index ? b.index : a.index)) return;
    }
  }
};

// Hangs each node under its first neighbour if that comes earlier, which needs no atomics, and notes the second.
struct HangUnderFirst {
  View<std::uint32_t> parent;
  View<std::uint32_t> second;
  NeighboursView sources;
  NeighboursView targets;
  std::size_t owned;

  ALHENA_HD void operator()(Vertex node) const {
    const NeighboursView& side = node.index < owned && sources.count(node) > 0 ? sources : targets;
    const EdgeCount count = side.count(node);
    parent[node] = count > 0 ? Min{}(node.index, side.at(node, 0).index) : node.index;
    if (node.index < owned) second[node] = count > 0 ? side.at(node, count > 1 ? 1 : 0).index : node.index;
  }
};

template <class Device>
struct JoinSecond {
  Forest<Device> forest;
  View<const std::uint32_t> second;
  ALHENA_HD void operator()(Vertex node) const { forest(node, Vertex{second[node]}); }
};

// Boyer and Moore's vote. If no tree has a majority the winner is arbitrary, which costs only time.
struct Vote {
  std::uint32_t root = 0;
  std::uint64_t lead = 0;

  ALHENA_HD Vote operator+(Vote other) const {
    if (root == other.root) return {root, lead + other.lead};
    return lead >= other.lead ? Vote{root, lead - other.lead} : Vote{other.root, other.lead - lead};
  }
};

// Points a node straight at its root, and votes for that if it has a parent.
template <class Device>
struct Flatten {
  Forest<Device> forest;

  ALHENA_HD Vote operator()(Vertex node) const {
    Vertex root = forest.parent_of(node);
    for (Vertex above = forest.parent_of(root); above != root; above = forest.parent_of(root)) {
      forest.parent.store(node, (root = above).index);
    }
    return {root.index, root != node ? 1U : 0U};
  }
};

struct IsOutside {
  View<const std::uint32_t> root;
  std::uint32_t largest;
  ALHENA_HD bool operator()(Vertex node) const { return root[node] != largest; }
};

// Each node's root, as an index.
template <class Engine>
auto find_local_roots(LocalGraph<Engine>& graph) {
  using Device = typename Engine::Device;
  auto parent = graph.node_array(std::uint32_t{0});
  const Forest<Device> forest{AtomicView<Device, std::uint32_t>(parent.view())};
  auto second = graph.node_array(std::uint32_t{0});
  const HangUnderFirst hang{parent.view(), second.view(), graph.sources(), graph.targets(), graph.owned().count};
  graph.process_nodes(hang, graph.nodes());
  graph.process_nodes(JoinSecond<Device>{forest, second.view()}, graph.owned());
  const Vote largest = graph.process_nodes(Flatten<Device>{forest}, graph.nodes());
  graph.process_edges_of(forest, IsOutside{parent.view(), largest.root});
  graph.process_nodes(Flatten<Device>{forest}, graph.nodes());
  return parent;
}

}  // namespace alhena::detail
