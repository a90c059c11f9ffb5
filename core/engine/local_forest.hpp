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

  // The same once no more trees are joined, and points the node straight at the root.
  ALHENA_HD Vertex settle(Vertex node) const {
    Vertex root = parent_of(parent_of(node));
    for (Vertex above = parent_of(root); above != root; above = parent_of(root)) root = above;
    parent.store(node, root.index);
    return root;
  }

  // Joins two nodes' trees.
  ALHENA_HD void operator()(Vertex a, Vertex b) const {
    while ((a = root_of(a)) != (b = root_of(b))) {
      const Vertex later = a.index > b.index ? a : b;
      if (parent.replace(later, later.index, a.index > b.index ? b.index : a.index)) return;
    }
  }
};

// Notes each node's first neighbour, and each vertex's second. One that has none stands in for it.
struct NoteNeighbours {
  View<std::uint32_t> first, second;
  NeighboursView sources, targets;
  std::size_t owned;

  ALHENA_HD void operator()(Vertex node) const {
    // A reference would put the whole function on a GPU thread's stack.
    const NeighboursView side = node.index < owned && sources.count(node) > 0 ? sources : targets;
    const EdgeCount count = side.count(node);
    first[node] = count > 0 ? side.at(node, 0).index : node.index;
    if (node.index < owned) second[node] = count > 0 ? side.at(node, count > 1 ? 1 : 0).index : node.index;
  }
};

// Turns first neighbours into parents: a node hangs under its neighbour, or what that points to, if either comes
// earlier. Nodes go roughly in order, so the trees come out nearly flat.
template <class Device>
struct Hang {
  Forest<Device> forest;

  ALHENA_HD void operator()(Vertex node) const {
    const Vertex first = forest.parent_of(node);
    forest.parent.store(node, Min{}(Min{}(node.index, first.index), forest.parent.load(first)));
  }
};

template <class Device>
struct JoinSecond {
  Forest<Device> forest;
  View<const std::uint32_t> second;

  ALHENA_HD void operator()(Vertex node) const {
    const Vertex a = forest.parent_of(forest.parent_of(node));
    const Vertex b = forest.parent_of(forest.parent_of({second[node]}));
    if (a != b) forest(a, b);
  }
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

// Voter i is a node from the i-th run of `stride`. It abstains if it has no parent, as a vertex with no edges would.
template <class Device>
struct VoteForRoot {
  Forest<Device> forest;
  std::uint32_t stride;

  ALHENA_HD Vote operator()(Vertex voter) const {
    const Vertex node{voter.index * stride + voter.index * 2654435761U % stride};
    const Vertex root = forest.root_of(node);
    return {root.index, root != node ? 1U : 0U};
  }
};

template <class Device>
struct IsOutside {
  Forest<Device> forest;
  Vertex largest;
  ALHENA_HD bool operator()(Vertex node) const { return forest.settle(node) != largest; }
};

// Fills two node arrays: `parent` with a forest whose trees are the components, and `scratch` with nothing of use.
template <class Engine>
auto grow_forest(LocalGraph<Engine>& graph, View<std::uint32_t> parent, View<std::uint32_t> scratch) {
  using Device = typename Engine::Device;
  constexpr std::size_t kVoters = 2048;
  const Forest<Device> forest{AtomicView<Device, std::uint32_t>(parent)};
  const std::size_t owned = graph.owned().count;
  graph.process_nodes(NoteNeighbours{parent, scratch, graph.sources(), graph.targets(), owned}, graph.nodes());
  graph.process_nodes(Hang<Device>{forest}, graph.nodes());
  graph.process_nodes(JoinSecond<Device>{forest, scratch}, graph.owned());
  const auto stride = static_cast<std::uint32_t>(owned / kVoters + 1);
  const Vote largest = graph.process_nodes(VoteForRoot<Device>{forest, stride}, Nodes{owned / stride});
  graph.process_edges_of(forest, IsOutside<Device>{forest, {largest.root}});
  return forest;
}

}  // namespace alhena::detail
