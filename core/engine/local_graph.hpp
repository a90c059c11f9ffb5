// The edges that one rank stores, as a graph of their own, for algorithms that work on them directly with atomic
// operations. Its nodes are the rank's vertices and then their mirrors; a node's handle is a Vertex.
#pragma once

#include <cstddef>
#include <type_traits>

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
    for (T seen = load(node); value < seen && !Atomics::compare_exchange(values_[node], seen, value);) {
    }
  }

 private:
  View<T> values_;
};

// The far ends of each node's edges in one direction, hubs first.
class NeighboursView {
 public:
  explicit NeighboursView(detail::ListsView lists) : lists_(lists) {}
  ALHENA_HD EdgeCount count(Vertex node) const { return lists_.edges(node.index).size(); }
  ALHENA_HD Vertex at(Vertex node, EdgeCount i) const { return {lists_.neighbours[lists_.offsets[node.index] + i]}; }

 private:
  detail::ListsView lists_;
};

namespace detail {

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

// Needs the pull and push layouts. Only `id_array` and `copy_to_mirrors` are collective.
template <class Engine>
class LocalGraph {
  using Device = typename Engine::Device;

 public:
  explicit LocalGraph(Engine& engine) : context_(context_of(engine)) {
    if (!context_.shard.layouts.pull || !context_.shard.layouts.push)
      throw JobError("a LocalGraph needs a graph loaded with Layouts::pull and Layouts::push");
  }

  Nodes owned() const { return Nodes{context_.owned}; }
  Nodes nodes() const { return Nodes{context_.shard.sides[0].mirrors.starts.back()}; }
  NeighboursView sources() const { return NeighboursView(context_.backend.pull_lists(0)); }  // of owned vertices
  NeighboursView targets() const { return NeighboursView(context_.backend.push_lists(0)); }  // of any node

  // An entry for each node. It also serves as a vertex array.
  template <class T>
  VertexArray<Device, T> node_array(const T& initial) {
    return VertexArray<Device, T>(context_.filled(nodes().count, initial));
  }

  // A node array that starts with each node's id.
  VertexArray<Device, VertexId> id_array() {
    VertexArray<Device, VertexId> array(context_.backend.template allocate<VertexId>(nodes().count));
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

  // As process_vertices, but combines over this rank alone.
  template <class Function, class Combine = Sum>
  auto process_nodes(const Function& function, Nodes nodes, Combine combine = {}) {
    return detail::apply_to_members(context_.backend, function, members_of(nodes), combine);
  }

  // Calls function(node, neighbour) for every edge, in or out, of each node that the predicate chooses, in parallel.
  template <class Function, class Predicate>
  void process_edges_of(const Function& function, const Predicate& predicate) {
    auto& backend = context_.backend;
    auto chosen = backend.make_queue(nodes().count);
    context_.choose(predicate, members_of(nodes()), chosen);
    const auto visit = [&, count = chosen.size()](detail::ListsView lists, Nodes listed) {
      backend.expand(count, detail::ListsOfNodes{chosen.data(), lists, listed.count},
                     detail::VisitNeighbour<Function>{function, lists.neighbours}, context_.touched);
    };
    visit(backend.pull_lists(0), owned());
    if (backend.push_lists(0).offsets != backend.pull_lists(0).offsets) visit(backend.push_lists(0), nodes());
  }

 private:
  detail::Context<Device>& context_;
};

}  // namespace alhena
