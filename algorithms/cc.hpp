// Weakly connected components: each vertex gets the smallest id that it is joined to, ignoring direction.
//
// Each rank first contracts its own edges by union-find, and labels each piece with its smallest id. Where a mirror's
// piece and its owner's have different labels, the larger label is hooked to the smaller, and chains of hooks are cut
// short by pointer jumping, after Shiloach and Vishkin (1982). Rounds grow with the logarithm of the pieces, not with
// the diameter.
#pragma once

#include <cstdint>

#include "alhena/algorithms/union_find.hpp"
#include "alhena/core/engine/addressed.hpp"

namespace alhena {

inline constexpr Layouts kComponentsLayouts{.pull = true, .push = true};

namespace detail {

template <class Device>
struct OfferToRoot {
  AtomicView<Device, VertexId> label;
  View<const std::uint32_t> root;
  ALHENA_HD void operator()(Vertex node) const { label.lower({root[node]}, label.load(node)); }
};

struct TakeFromRoot {
  View<VertexId> label;
  View<const std::uint32_t> root;

  ALHENA_HD void operator()(Vertex vertex) const {
    if (root[vertex] != vertex.index) label[vertex] = label[{root[vertex]}];
  }
};

// A mirror holds the label that its owner gives it, and its root the one that this rank does.
struct Hook {
  using Message = VertexId;
  using Combine = Min;

  View<const VertexId> label;
  View<const std::uint32_t> root;
  View<VertexId> leader;

  ALHENA_HD Letter<VertexId> letter(Vertex node) const {
    const VertexId there = label[node];
    const VertexId here = label[{root[node]}];
    return {Max{}(here, there), here == there ? Min::identity<VertexId>() : Min{}(here, there)};
  }
  ALHENA_HD bool slot(Vertex larger, VertexId smaller) const {
    leader[larger] = smaller;
    return true;
  }
};

// A vertex that is hooked to none leads itself, and its entry has this bit. So a chain is cut short once that arrives.
inline constexpr VertexId kLeads = VertexId{1} << 63;

struct LeadSelf {
  View<VertexId> leader;
  IdView id;
  ALHENA_HD void operator()(Vertex vertex) const { leader[vertex] = id[vertex] | kLeads; }
};

struct SeeksLeader {
  View<const VertexId> leader;
  ALHENA_HD bool operator()(Vertex vertex) const { return (leader[vertex] & kLeads) == 0; }
};

struct KeepId {
  View<VertexId> label;
  ALHENA_HD void operator()(Vertex vertex) const { label[vertex] &= ~kLeads; }
};

struct IsLinkedRoot {
  View<const std::uint32_t> root, in_degree, out_degree;
  ALHENA_HD bool operator()(Vertex v) const { return root[v] == v.index && (in_degree[v] > 0 || out_degree[v] > 0); }
};

template <class Engine, class Labels>
void join_across_ranks(Engine& engine, LocalGraph<Engine>& graph, View<const std::uint32_t> root, Labels& label) {
  const auto roots =
      engine.select(IsLinkedRoot{root, engine.in_degrees(), engine.out_degrees()}, engine.all_vertices());
  auto leader = engine.vertex_array(VertexId{0});
  engine.process_vertices(LeadSelf{leader.view(), engine.ids()}, engine.all_vertices());
  for (std::uint64_t round = 2;; ++round) {
    graph.copy_to_mirrors(label);
    auto hooked = send(engine, Hook{label.view(), root, leader.view()}, graph.nodes());
    if (hooked.empty()) return;
    while (!hooked.empty()) {
      fetch(engine, leader.view(), leader.view(), ValueOf<VertexId>{leader.view()}, hooked);
      hooked = engine.select(SeeksLeader{leader.view()}, hooked);
    }
    fetch(engine, label.view(), leader.view(), ValueOf<VertexId>{label.view()}, roots);
    engine.process_vertices(KeepId{label.view()}, roots);
    graph.process_nodes(TakeFromRoot{label.view(), root}, graph.owned());
    engine.end_round({round});
  }
}

}  // namespace detail

template <class Engine>
VertexValues<VertexId> connected_components(Engine& engine) {
  using Device = typename Engine::Device;
  LocalGraph graph(engine);
  const auto root = detail::find_local_roots(graph);
  auto label = graph.id_array();
  graph.process_nodes(detail::OfferToRoot<Device>{AtomicView<Device, VertexId>(label.view()), root.view()},
                      graph.nodes());
  graph.process_nodes(detail::TakeFromRoot{label.view(), root.view()}, graph.owned());
  engine.end_round({1});
  if (engine.communicator().size() > 1) detail::join_across_ranks(engine, graph, root.view(), label);
  return engine.to_host(label);
}

}  // namespace alhena
