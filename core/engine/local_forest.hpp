// The components of one rank's own edges, by lock-free union-find with sampling (Afforest: Sutton, Ben-Nun and Barak,
// 2018). Joining each vertex to a neighbour, and some to a second, forms most of the largest component, whose other
// edges are then skipped.
#pragma once

#include <cstdint>

#include "alhena/core/base/bits.hpp"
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

  // The same, for nodes that are likely to be one.
  ALHENA_HD void join_if_apart(Vertex a, Vertex b) const {
    if (a != b) (*this)(a, b);
  }
};

// A few of each node's neighbours. One that has none stands in for them.
struct SomeNeighbours {
  NeighboursView sources, targets;
  std::uint32_t linked, owned;

  ALHENA_HD bool is_alone(Vertex node) const { return node.index >= linked && node.index < owned; }
  ALHENA_HD EdgeCount count(Vertex node) const {
    return targets.count(node) + (node.index < owned ? sources.count(node) : 0);
  }

  // The i-th, or the last if there are fewer.
  ALHENA_HD Vertex at(Vertex node, EdgeCount i) const {
    if (is_alone(node)) return node;
    if (node.index < owned && sources.count(node) > 0) return sources.at(node, Min{}(i, sources.count(node) - 1));
    return targets.count(node) > 0 ? targets.at(node, Min{}(i, targets.count(node) - 1)) : node;
  }

  // One that `at` is unlikely to have given.
  ALHENA_HD Vertex other(Vertex node) const {
    return targets.count(node) > 0 ? targets.at(node, targets.count(node) - 1) : at(node, 2);
  }
};

// A node hangs under its first neighbour, if that comes before it. A vertex may hang under a mirror for now.
struct HangUnderFirst {
  View<std::uint32_t> parent;
  SomeNeighbours neighbours;

  ALHENA_HD void operator()(Vertex node) const {
    const std::uint32_t above = neighbours.at(node, 0).index;
    parent[node] = Min{}(above, either(above < neighbours.owned, node.index, above));
  }
};

// Such a vertex then goes where its mirror has. In a pass of its own, no branch waits for a list to be read.
struct PassThroughMirror {
  View<std::uint32_t> parent;
  std::uint32_t owned;

  ALHENA_HD void operator()(Vertex vertex) const {
    const std::uint32_t above = parent[vertex];
    parent[vertex] = Min{}(vertex.index, parent[{either(above < owned, vertex.index, above)}]);
  }
};

// For each vertex from `first` on, notes the parent of a neighbour that it does not hang under. They go roughly in
// order, so a step up for each makes the trees nearly flat. Joining is left to a later pass, as its branches would
// keep a processor from reading many lists at once.
template <class Device>
struct NoteSecond {
  Forest<Device> forest;
  SomeNeighbours neighbours;
  View<std::uint32_t> second;
  std::uint32_t first;

  ALHENA_HD void operator()(Vertex offset) const {
    const Vertex node{first + offset.index};
    const Vertex above = forest.parent_of(node);
    forest.parent.store(node, forest.parent.load(above));
    second[node] = forest.parent.load(neighbours.at(node, above != node ? 1 : 0));
  }
};

template <class Device>
struct JoinSecond {
  Forest<Device> forest;
  View<const std::uint32_t> second;
  std::uint32_t first;

  ALHENA_HD void operator()(Vertex offset) const {
    const Vertex node{first + offset.index};
    forest.join_if_apart(forest.parent_of(forest.parent_of(node)), forest.parent_of({second[node]}));
  }
};

// A last chance to join the largest tree, and so to have its edges skipped.
template <class Device>
struct NoteOther {
  Forest<Device> forest;
  SomeNeighbours neighbours;
  View<std::uint32_t> second;
  ALHENA_HD void operator()(Vertex node) const { second[node] = forest.parent.load(neighbours.other(node)); }
};

// Boyer and Moore's vote. If no tree has a majority the winner is arbitrary, which costs only time.
struct Vote {
  std::uint32_t root = 0;
  EdgeCount lead = 0;
  EdgeCount cast = 0;

  ALHENA_HD Vote operator+(Vote other) const {
    const EdgeCount all = cast + other.cast;
    if (root == other.root) return {root, lead + other.lead, all};
    return lead >= other.lead ? Vote{root, lead - other.lead, all} : Vote{other.root, other.lead - lead, all};
  }
};

// Voter i is a node from the i-th run of `stride`. It has a vote for each edge, since those are what is saved.
template <class Device>
struct VoteForRoot {
  Forest<Device> forest;
  SomeNeighbours neighbours;
  std::uint32_t stride;

  ALHENA_HD Vote operator()(Vertex voter) const {
    const Vertex node{voter.index * stride + voter.index * 2654435761U % stride};
    const Vertex root = forest.root_of(node);
    const EdgeCount cast = neighbours.count(node);
    return {root.index, cast, cast};
  }
};

template <class Device>
struct RootAbove {
  Forest<Device> forest;
  Vertex node;
  ALHENA_HD std::uint32_t operator()(Vertex) const { return forest.root_of(node).index; }
};

// Once no trees are being joined.
template <class Device>
struct IsOutside {
  Forest<Device> forest;
  SomeNeighbours neighbours;
  Vertex largest;

  ALHENA_HD bool operator()(Vertex node) const { return !neighbours.is_alone(node) && forest.settle(node) != largest; }
};

// Fills two node arrays: `parent` with a forest whose trees are the components, and `scratch` with nothing of use.
template <class Engine>
void grow_forest(LocalGraph<Engine>& graph, View<std::uint32_t> parent, View<std::uint32_t> scratch) {
  using Device = typename Engine::Device;
  constexpr std::uint32_t kVoters = 1024;
  const Forest<Device> forest{AtomicView<Device, std::uint32_t>(parent)};
  const auto linked = static_cast<std::uint32_t>(graph.linked().count);
  const auto owned = static_cast<std::uint32_t>(graph.owned().count);
  const SomeNeighbours neighbours{graph.sources(), graph.targets(), linked, owned};
  const std::uint32_t stride = linked / kVoters + 1;
  const auto join_seconds = [&](std::uint32_t first, std::uint32_t end) {
    graph.process_nodes(NoteSecond<Device>{forest, neighbours, scratch, first}, Nodes{end - first});
    graph.process_nodes(JoinSecond<Device>{forest, scratch, first}, Nodes{end - first});
    return graph.process_nodes(VoteForRoot<Device>{forest, neighbours, stride}, Nodes{linked / stride});
  };

  graph.process_nodes(HangUnderFirst{parent, neighbours}, graph.nodes());
  if (graph.nodes().count > owned) graph.process_nodes(PassThroughMirror{parent, owned}, graph.linked());
  // In a small world the first vertices hold nearly all the trees together: the more edges, the fewer of
  // them. On a mesh they do not.
  Vote largest;
  std::uint32_t joined = 0;
  for (const std::uint32_t share : {12, 4, 1}) {
    if (2 * largest.lead > largest.cast) break;
    largest = join_seconds(joined, linked / share);
    joined = linked / share;
  }

  auto outsiders = graph.select(IsOutside<Device>{forest, neighbours, {largest.root}}, graph.nodes());
  if (joined < linked) {
    graph.process_nodes(NoteOther<Device>{forest, neighbours, scratch}, outsiders);
    graph.process_nodes(JoinSecond<Device>{forest, scratch, 0}, outsiders);
    const std::uint32_t root = graph.process_nodes(RootAbove<Device>{forest, {largest.root}}, Nodes{1});
    outsiders = graph.select(IsOutside<Device>{forest, neighbours, {root}}, outsiders);
  }
  graph.process_edges_of(forest, outsiders);
}

}  // namespace alhena::detail
