// The edges that one rank stores, as a graph of their own, for algorithms that work on them directly with atomic
// operations. Its nodes are the rank's vertices and then their mirrors; a node's handle is a Vertex.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "alhena/core/engine/engine.hpp"

namespace alhena {

// Any thread may use any entry. Operations are relaxed.
template <class Device, class T>
class AtomicView {
  using Atomics = typename Device::Atomics;

 public:
  explicit AtomicView(View<T> values) : values_(values) {}

  ALHENA_HD T load(Vertex node) const { return Atomics::load(values_[node]); }
  ALHENA_HD void store(Vertex node, T value) const { Atomics::store(values_[node], value); }
  ALHENA_HD T add(Vertex node, T value) const { return Atomics::add(values_[node], value); }

  // Stores `value` if the entry holds `expected`, and says whether it did.
  ALHENA_HD bool replace(Vertex node, T expected, T value) const {
    return Atomics::compare_exchange(values_[node], expected, value);
  }

  ALHENA_HD void lower(Vertex node, T value) const {
    if constexpr (detail::HasExtremes<Atomics, T>) {
      Atomics::lower(values_[node], value);
    } else {
      T seen = load(node);
      while (value < seen && !Atomics::compare_exchange(values_[node], seen, value)) continue;
    }
  }

 private:
  View<T> values_;
};

// The far ends of each node's edges in one direction. Sources come hubs first.
class NeighboursView {
 public:
  explicit NeighboursView(detail::ListsView lists) : lists_(lists) {}
  ALHENA_HD EdgeCount count(Vertex node) const { return lists_.edges(node.index).size(); }
  ALHENA_HD Vertex at(Vertex node, EdgeCount i) const { return {lists_.neighbours[lists_.offsets[node.index] + i]}; }

 private:
  detail::ListsView lists_;
};

namespace detail {

// Some of one rank's nodes.
template <class Device>
class NodeSet {
 public:
  explicit NodeSet(typename Device::Queue nodes) : count_(nodes.size()), nodes_(std::move(nodes)) {}

  std::size_t count() const { return count_; }
  friend Members members_of(const NodeSet& set) { return {set.nodes_.data(), set.count_}; }

 private:
  std::size_t count_;
  typename Device::Queue nodes_;
};

// Nodes from `first` on.
template <class Predicate>
struct ChooseFrom {
  Predicate predicate;
  std::size_t first;

  ALHENA_HD Choice operator()(std::size_t i) const {
    const Vertex node{static_cast<std::uint32_t>(first + i)};
    return {node, predicate(node)};
  }
};

// Visits the edges of a node that has few. One with many is left for threads to share, and gets true.
template <class Function>
struct VisitFewNeighbours {
  static constexpr EdgeCount kFew = 32;
  Function function;
  ListsView sources, targets;
  std::size_t owned;

  ALHENA_HD bool operator()(Vertex node) const {
    const IdRange in = node.index < owned ? sources.edges(node.index) : IdRange{};
    const IdRange out = targets.offsets != sources.offsets ? targets.edges(node.index) : IdRange{};
    if (in.size() + out.size() > kFew) return true;
    for (EdgeCount edge = in.begin; edge < in.end; ++edge) function(node, Vertex{sources.neighbours[edge]});
    for (EdgeCount edge = out.begin; edge < out.end; ++edge) function(node, Vertex{targets.neighbours[edge]});
    return false;
  }
};

struct NodeList {
  IdRange edges;
  Vertex node;
};

struct ListsOfNodes {
  const Vertex* nodes;
  ListsView lists;
  std::size_t listed;  // later nodes have no list

  ALHENA_HD NodeList operator()(std::size_t i) const {
    return {nodes[i].index < listed ? lists.edges(nodes[i].index) : IdRange{}, nodes[i]};
  }
};

template <class Function>
struct VisitNeighbour {
  Function function;
  const std::uint32_t* neighbours;

  template <class Atomics>
  ALHENA_HD Choice operator()(Atomics, const NodeList& list, EdgeCount edge) const {
    function(list.node, Vertex{neighbours[edge]});
    return {};
  }
};

}  // namespace detail

// Uses the pull and push layouts. Only `id_array` and `copy_to_mirrors` are collective.
template <class Engine>
class LocalGraph {
  using Device = typename Engine::Device;

 public:
  using NodeSet = detail::NodeSet<Device>;

  explicit LocalGraph(Engine& engine) : context_(context_of(engine)) {
    context_.backend.lay_out(0, Layouts{.pull = true, .push = true});
  }

  Nodes owned() const { return Nodes{context_.owned}; }
  Nodes nodes() const { return Nodes{context_.mirrors(0).starts.back()}; }
  // The owned vertices, less a run at the end that has no edges. That may be half of a skewed graph's.
  Nodes linked() const {
    const detail::VertexOrder& order = context_.shard.order;
    return Nodes{order.is_by_id ? context_.owned : order.group_starts[detail::kGroups - 1]};
  }
  NeighboursView sources() const { return NeighboursView(context_.backend.pull_lists(0)); }  // of owned vertices
  NeighboursView targets() const { return NeighboursView(context_.backend.push_lists(0)); }  // of any node

  // An entry for each node. It also serves as a vertex array.
  template <class T>
  VertexArray<Device, T> node_array(const T& initial) {
    return VertexArray<Device, T>(context_.filled(nodes().count, initial));
  }

  // The same, unset. Pages that are never written cost nothing.
  template <class T>
  VertexArray<Device, T> node_array() {
    return VertexArray<Device, T>(context_.backend.template allocate<T>(nodes().count));
  }

  // A node array that starts with each node's id.
  VertexArray<Device, VertexId> id_array() {
    auto array = node_array<VertexId>();
    process_nodes(detail::AssignId{array.view(), IdView(context_.shard.owned().begin, context_.offsets.data())},
                  owned());
    copy_to_mirrors(array);
    return array;
  }

  // Sets each mirror's entry to its owner's.
  template <class T>
  void copy_to_mirrors(VertexArray<Device, T>& array) {
    if (context_.communicator().size() > 1) detail::start_mirroring(context_, 0, array.view().data())->wait();
  }

  // Or to what the function gives for its owner.
  template <class T, class Function>
  void copy_to_mirrors(VertexArray<Device, T>& array, const Function& value_of) {
    if (context_.communicator().size() > 1) detail::start_mirroring(context_, 0, array.view().data(), value_of)->wait();
  }

  // As process_vertices, but combines over this rank alone.
  template <class Function, class Combine = Sum>
  auto process_nodes(const Function& function, Nodes nodes, Combine combine = {}) {
    return detail::apply_to_members(context_.backend, function, members_of(nodes), combine);
  }

  template <class Function, class Combine = Sum>
  auto process_nodes(const Function& function, const NodeSet& nodes, Combine combine = {}) {
    return detail::apply_to_members(context_.backend, function, members_of(nodes), combine);
  }

  // Those of some Nodes, or of a NodeSet, for which the predicate holds.
  template <class Predicate, class Among>
  NodeSet select(const Predicate& predicate, const Among& among) {
    auto chosen = context_.backend.make_queue(members_of(among).count);
    context_.choose(predicate, members_of(among), chosen);
    return NodeSet(std::move(chosen));
  }

  template <class Predicate>
  NodeSet select_mirrors(const Predicate& predicate) {
    const std::size_t mirrors = nodes().count - owned().count;
    auto chosen = context_.backend.make_queue(mirrors);
    context_.backend.append(mirrors, detail::ChooseFrom<Predicate>{predicate, owned().count}, chosen);
    return NodeSet(std::move(chosen));
  }

  // Calls function(node, neighbour) for every edge, in or out, of each node that the predicate chooses, in parallel.
  template <class Function, class Predicate>
  void process_edges_of(const Function& function, const Predicate& predicate) {
    process_edges_of(function, select(predicate, nodes()));
  }

  template <class Function>
  void process_edges_of(const Function& function, const NodeSet& of) {
    auto& backend = context_.backend;
    const detail::ListsView sources = backend.pull_lists(0);
    const detail::ListsView targets = backend.push_lists(0);
    const auto chosen = select(detail::VisitFewNeighbours<Function>{function, sources, targets, owned().count}, of);
    const auto visit = [&](detail::ListsView lists, Nodes listed) {
      backend.expand(chosen.count(), detail::ListsOfNodes{members_of(chosen).list, lists, listed.count},
                     detail::VisitNeighbour<Function>{function, lists.neighbours}, context_.touched);
    };
    visit(sources, owned());
    if (targets.offsets != sources.offsets) visit(targets, nodes());
  }

 private:
  detail::Context<Device>& context_;
};

}  // namespace alhena
