// Disjoint sets of vertices, over all ranks: union-find, in bulk. A set is named by its smallest id.
//
// Each rank keeps its part of a set as one or more trees, called pieces, and a link says that two sets must be joined.
// Across each link the larger name is hooked to the smaller, and chains of hooks are cut short by pointer jumping,
// after Shiloach and Vishkin (1982). Rounds grow with the logarithm of the pieces, and each costs only the links that
// are left.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/mirror_reports.hpp"

namespace alhena {
namespace detail {

template <class Id>
struct LabelOfRoot {
  View<const ShortId> label;
  View<const std::uint32_t> root;
  ALHENA_HD Id operator()(Vertex vertex) const { return label[{root[vertex]}]; }
};

struct LabelWithId {
  View<ShortId> label;
  IdView id;
  ALHENA_HD void operator()(Vertex vertex) const { label[vertex] = static_cast<ShortId>(id[vertex]); }
};

struct BecomeRoot {
  View<std::uint32_t> root;
  ALHENA_HD void operator()(Vertex vertex) const { root[vertex] = vertex.index; }
};

template <class Device>
struct OfferToRoot {
  AtomicView<Device, ShortId> label;
  Forest<Device> forest;
  ALHENA_HD void operator()(Vertex vertex) const { label.lower(forest.settle(vertex), label.load(vertex)); }
};

struct GiveToRoot {
  View<ShortId> label;
  View<const std::uint32_t> root;
  ALHENA_HD void operator()(Vertex vertex) const { label[{root[vertex]}] = label[vertex]; }
};

struct ReplaceRootWithLabel {
  View<const ShortId> label;
  View<std::uint32_t> root;
  ALHENA_HD void operator()(Vertex vertex) const { root[vertex] = label[{root[vertex]}]; }
};

struct WidenId {
  View<const ShortId> id;
  ALHENA_HD VertexId operator()(Vertex vertex) const { return id[vertex]; }
};

// A root writes nothing, since the others read its label meanwhile.
struct TakeFromRoot {
  View<ShortId> label;
  View<const std::uint32_t> root;

  ALHENA_HD void operator()(Vertex vertex) const {
    if (root[vertex] != vertex.index) label[vertex] = label[{root[vertex]}];
  }
};

struct NameReported {
  View<ShortId> name;
  LabelOfRoot<ShortId> name_of;
  View<const std::uint32_t> vertex;
  ALHENA_HD void operator()(Vertex report) const { name[report] = name_of({vertex[report]}); }
};

struct EndsDiffer {
  View<const ShortId> one, other;
  ALHENA_HD bool operator()(Vertex link) const { return one[link] != other[link]; }
};

struct HookAcrossLink {
  using Message = ShortId;
  using Combine = Min;

  View<ShortId> label;
  View<const ShortId> one, other;

  ALHENA_HD Letter<ShortId> letter(Vertex link) const {
    return {Max{}(one[link], other[link]), Min{}(one[link], other[link])};
  }
  ALHENA_HD bool slot(Vertex larger, ShortId smaller) const {
    label[larger] = smaller;
    return true;
  }
};

struct MoveHook {
  View<ShortId> label;
  View<const ShortId> above;

  ALHENA_HD bool operator()(Vertex vertex) const {
    const bool moves = label[vertex] != above[vertex];
    label[vertex] = above[vertex];
    return moves;
  }
};

}  // namespace detail

// Each vertex starts in a set of its own. Every call is collective, and a join costs at least a pass over the vertices,
// so join many pairs at once. Uses the pull and push layouts.
template <class Engine>
class DisjointSets {
  using Device = typename Engine::Device;
  using Frontier = typename Engine::Frontier;
  using ShortId = detail::ShortId;
  using Array = typename Engine::template Array<std::uint32_t>;

 public:
  explicit DisjointSets(Engine& engine) : engine_(engine), graph_(engine), root_(new_array()), label_(new_array()) {}

  // Joins the ends of every edge, whatever its direction. `listener` hears of each round: first of the one in which a
  // rank joins its own edges, and then of those between ranks.
  void join_edges(const RoundListener& listener = {}) {
    if (stage_ == Stage::unset) return find_components(listener);
    flatten();
    const Array earlier = std::exchange(label_, new_array());
    find_components(listener);
    join(ValueOf<ShortId>{earlier.view()}, engine_.all_vertices());
  }

  // Joins each vertex of `among` to the vertex whose id is partner_of(vertex). That function may not use `find`'s.
  template <VertexFunction Function>
  void join(const Function& partner_of, const Frontier& among) {
    flatten();
    Array other = new_array();
    fetch(engine_, other.view(), label_.view(), partner_of, among);
    join_links(among, label_.view(), other.view(), {});
    follow(label_.view(), label_.view(), engine_.all_vertices());
  }

  // A vertex function that gives the smallest id in the vertex's set. It lasts until the next join.
  detail::LabelOfRoot<VertexId> find() {
    name_pieces();
    return {label_.view(), root_.view()};
  }

  // The same as a result, for sets that are finished with. They give up half their memory first.
  VertexValues<VertexId> move_to_host() && {
    // In the order of ids, a tree's root has its smallest.
    if (stage_ == Stage::grown && context_of(engine_).shard.order.is_by_id) {
      label_ = {};
      return engine_.values_of(detail::IdOfRoot<Device, VertexId>{forest(), engine_.ids()});
    }
    name_pieces();
    graph_.process_nodes(detail::ReplaceRootWithLabel{label_.view(), root_.view()}, graph_.owned());
    label_ = {};
    return engine_.values_of(detail::WidenId{root_.view()});
  }

 private:
  // The arrays are not written until a call needs them. Grown pieces are whole sets, in trees of any depth.
  enum class Stage { unset, grown, named };

  Array new_array() { return graph_.template node_array<std::uint32_t>(); }
  detail::Forest<Device> forest() { return {AtomicView<Device, std::uint32_t>(root_.view())}; }

  // Points each vertex straight at its root, and gives that the piece's smallest id.
  void name_pieces() {
    const Stage stage = std::exchange(stage_, Stage::named);
    if (stage == Stage::named) return;
    graph_.process_nodes(detail::LabelWithId{label_.view(), engine_.ids()}, graph_.owned());
    if (stage == Stage::unset) return graph_.process_nodes(detail::BecomeRoot{root_.view()}, graph_.owned());
    const AtomicView<Device, ShortId> label(label_.view());
    graph_.process_nodes(detail::OfferToRoot<Device>{label, forest()}, graph_.linked());
  }

  // Makes each vertex a piece of its own, which changes no set.
  void flatten() {
    name_pieces();
    graph_.process_nodes(detail::TakeFromRoot{label_.view(), root_.view()}, graph_.owned());
    graph_.process_nodes(detail::BecomeRoot{root_.view()}, graph_.owned());
  }

  // Replaces the sets with the graph's components.
  void find_components(const RoundListener& listener) {
    detail::grow_forest(graph_, root_.view(), label_.view());
    stage_ = Stage::grown;
    if (listener) listener({1});
    if (engine_.communicator().size() == 1) return;

    detail::MirrorReports<Engine> reports(engine_, graph_, forest(), label_.view());
    const View<ShortId> there = reports.roots();
    const auto links = graph_.select(detail::JoinRepeat<Device>{forest(), reports.vertices(), there}, reports.all());
    name_pieces();
    const detail::LabelOfRoot<ShortId> name_of{label_.view(), root_.view()};
    auto names = context_of(engine_).backend.template allocate<ShortId>(reports.all().count);
    const View<ShortId> here(names.data());
    graph_.process_nodes(detail::NameReported{here, name_of, reports.vertices()}, links);
    detail::fetch_results(engine_, there, name_of, ValueOf<ShortId>{there}, members_of(links));
    join_links(links, here, there, listener);
  }

  // A link's entries in `one` and `other` are two sets' names. The vertex that names a set has its own id for a label
  // until it is hooked. Each one that was hooked, and its root, is left with the joined set's name.
  template <class Links>
  void join_links(const Links& all, View<ShortId> one, View<ShortId> other, const RoundListener& listener) {
    const View<ShortId> label = label_.view();
    Array scratch = new_array();
    const auto jump = [&](const Frontier& vertices) {
      follow(scratch.view(), label, vertices);
      return engine_.select(detail::MoveHook{label, scratch.view()}, vertices);
    };
    auto links = graph_.select(detail::EndsDiffer{one, other}, all);
    std::vector<Frontier> hooked;  // in each round
    while (engine_.communicator().any(links.count() > 0)) {
      hooked.push_back(send(engine_, detail::HookAcrossLink{label, one, other}, links));
      for (Frontier moved = jump(hooked.back()); !moved.empty();) moved = jump(moved);
      follow(one, one, links);
      follow(other, other, links);
      links = graph_.select(detail::EndsDiffer{one, other}, links);
      if (listener) listener({hooked.size() + 1});
    }
    // What a round's vertices were hooked to is final, or was hooked in a later round.
    for (std::size_t round = hooked.size(); round-- > 0;) {
      if (round + 1 < hooked.size()) follow(label, label, hooked[round]);
      engine_.process_vertices(detail::GiveToRoot{label, root_.view()}, hooked[round]);
    }
  }

  // Gives each asker the label of the vertex that its entry in `address` names.
  template <class Askers>
  void follow(View<ShortId> into, View<ShortId> address, const Askers& askers) {
    fetch(engine_, into, label_.view(), ValueOf<ShortId>{address}, askers);
  }

  Engine& engine_;
  LocalGraph<Engine> graph_;
  Array root_;   // of each vertex's piece
  Array label_;  // a root's is its set's name
  Stage stage_ = Stage::unset;
};

}  // namespace alhena
