// Weakly connected components: each vertex gets the smallest id that it is joined to, ignoring direction.
//
// Each rank first contracts its own edges by union-find, and labels each piece with the smallest id that it owns. A
// mirror then links two pieces: the one that it lies in here, and its owner's. Across each link the larger label is
// hooked to the smaller, and chains of hooks are cut short by pointer jumping, after Shiloach and Vishkin (1982).
// Rounds grow with the logarithm of the pieces, not with the diameter, and each costs only the links that are left.
#pragma once

#include <cstdint>
#include <vector>

#include "alhena/algorithms/union_find.hpp"
#include "alhena/core/engine/addressed.hpp"

namespace alhena {

inline constexpr Layouts kComponentsLayouts{.pull = true, .push = true};

namespace detail {

using ShortId = std::uint32_t;  // every id fits, and passes over these take half the time
static_assert(kMaxVertices <= Min::identity<ShortId>());

struct LabelWithId {
  View<ShortId> label;
  IdView id;
  ALHENA_HD void operator()(Vertex vertex) const { label[vertex] = static_cast<ShortId>(id[vertex]); }
};

template <class Device>
struct OfferToRoot {
  AtomicView<Device, ShortId> label;
  Forest<Device> forest;
  ALHENA_HD void operator()(Vertex vertex) const { label.lower(forest.settle(vertex), label.load(vertex)); }
};

template <class Id>
struct LabelOfRoot {
  View<const ShortId> label;
  View<const std::uint32_t> root;
  ALHENA_HD Id operator()(Vertex vertex) const { return label[{root[vertex]}]; }
};

struct GiveToRoot {
  View<ShortId> label;
  View<const std::uint32_t> root;
  ALHENA_HD void operator()(Vertex vertex) const { label[{root[vertex]}] = label[vertex]; }
};

// A link's ends are its mirror's entries: `label` is its owner's piece, and `other` the piece here. Most mirrors link
// the same two large pieces, so one that repeats the mirror before it is left out.
template <class Device>
struct MakeLink {
  Forest<Device> forest;
  View<const ShortId> label;
  View<ShortId> other;
  std::size_t owned;

  ALHENA_HD bool operator()(Vertex mirror) const {
    const Vertex root = forest.settle(mirror);
    const Vertex before{mirror.index - 1};
    if (mirror.index > owned && label[before] == label[mirror] && forest.parent_of(before) == root) return false;
    other[mirror] = label[root];
    return true;
  }
};

struct Differ {
  View<const ShortId> label, other;
  ALHENA_HD bool operator()(Vertex node) const { return label[node] != other[node]; }
};

// A vertex that labels a piece keeps its own id until it is hooked.
struct Hook {
  using Message = ShortId;
  using Combine = Min;

  View<ShortId> label;
  View<const ShortId> other;

  ALHENA_HD Letter<ShortId> letter(Vertex link) const {
    return {Max{}(label[link], other[link]), Min{}(label[link], other[link])};
  }
  ALHENA_HD bool slot(Vertex larger, ShortId smaller) const {
    label[larger] = smaller;
    return true;
  }
};

struct TakeOther {
  View<ShortId> label;
  View<const ShortId> other;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const bool moves = label[vertex] != other[vertex];
    label[vertex] = other[vertex];
    return moves;
  }
};

// Leaves each root with its component's label.
template <class Engine, class Device, class Labels>
void join_across_ranks(Engine& engine, LocalGraph<Engine>& graph, Forest<Device> forest, View<const std::uint32_t> root,
                       Labels& labels) {
  const View<ShortId> label = labels.view();
  graph.copy_to_mirrors(labels, LabelOfRoot<ShortId>{label, root});
  auto others = graph.template node_array<ShortId>();
  const View<ShortId> other = others.view();
  const auto follow = [&](View<ShortId> into, View<ShortId> address, const auto& askers) {
    fetch(engine, into, label, ValueOf<ShortId>{address}, askers);
  };
  const auto jump = [&](const auto& hooked) {
    follow(other, label, hooked);
    return engine.select(TakeOther{label, other}, hooked);
  };

  std::vector<typename Engine::Frontier> hooked;  // in each round
  auto links = graph.select_mirrors(MakeLink<Device>{forest, label, other, graph.owned().count});
  while (engine.communicator().any(links.count() > 0)) {
    hooked.push_back(send(engine, Hook{label, other}, links));
    for (auto moved = jump(hooked.back()); !moved.empty();) moved = jump(moved);
    follow(label, label, links);
    follow(other, other, links);
    links = graph.select(Differ{label, other}, links);
    engine.end_round({hooked.size() + 1});
  }
  // What a round's vertices were hooked to is final, or was hooked in a later round.
  for (std::size_t round = hooked.size(); round-- > 0;) {
    if (round + 1 < hooked.size()) follow(label, label, hooked[round]);
    engine.process_vertices(GiveToRoot{label, root}, hooked[round]);
  }
}

}  // namespace detail

template <class Engine>
VertexValues<VertexId> connected_components(Engine& engine) {
  using Device = typename Engine::Device;
  using detail::ShortId;
  LocalGraph graph(engine);
  auto root = graph.template node_array<std::uint32_t>();
  auto label = graph.template node_array<ShortId>();
  const auto forest = detail::grow_forest(graph, root.view(), label.view());
  graph.process_nodes(detail::LabelWithId{label.view(), engine.ids()}, graph.owned());
  graph.process_nodes(detail::OfferToRoot<Device>{AtomicView<Device, ShortId>(label.view()), forest}, graph.owned());
  engine.end_round({1});
  if (engine.communicator().size() > 1) detail::join_across_ranks(engine, graph, forest, root.view(), label);
  return engine.values_of(detail::LabelOfRoot<VertexId>{label.view(), root.view()});
}

}  // namespace alhena
