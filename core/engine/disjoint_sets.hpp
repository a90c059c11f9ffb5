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
#include "alhena/core/engine/local_forest.hpp"

namespace alhena {
namespace detail {

using ShortId = std::uint32_t;  // every id fits, and passes over these take half the time
static_assert(kMaxVertices <= Min::identity<ShortId>());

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

// A mirror links its owner's piece to the piece that it lies in here. Most mirrors link the same two large pieces, so
// one is left out if it repeats the mirror before it, or the first of its run.
template <class Device>
struct LinkAtMirror {
  Forest<Device> forest;
  View<const ShortId> label;
  AtomicView<Device, ShortId> least;
  std::size_t owned;

  ALHENA_HD bool operator()(Vertex mirror) const {
    constexpr std::uint32_t kRun = 64;
    const Vertex root = forest.settle(mirror);
    const auto repeats = [&](Vertex earlier) {
      return earlier.index >= owned && label[earlier] == label[mirror] && forest.parent_of(earlier) == root;
    };
    if (repeats({(mirror.index - 1) / kRun * kRun}) || repeats({mirror.index - 1})) return false;
    least.store(root, label[root]);
    return true;
  }
};

template <class Device>
struct OfferAcrossLink {
  View<const std::uint32_t> root;
  View<const ShortId> label;
  AtomicView<Device, ShortId> least;
  ALHENA_HD void operator()(Vertex mirror) const { least.lower({root[mirror]}, label[mirror]); }
};

// A piece's links all lead to the least name among it and them, so that one round hooks them all.
struct LeadToLeast {
  View<const std::uint32_t> root;
  View<const ShortId> label;
  View<ShortId> other;  // a root's is that name

  ALHENA_HD void operator()(Vertex mirror) const {
    const Vertex piece{root[mirror]};
    other[mirror] = label[mirror] == other[piece] ? label[piece] : other[piece];
  }
};

struct EndsDiffer {
  View<const ShortId> label, other;
  ALHENA_HD bool operator()(Vertex link) const { return label[link] != other[link]; }
};

struct HookAcrossLink {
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
    if (!is_set_) return find_components(listener);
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
    Array scratch = new_array();
    fetch(engine_, other.view(), label_.view(), partner_of, among);
    join_links(graph_.select(detail::EndsDiffer{label_.view(), other.view()}, among), other.view(), scratch.view(), {});
    follow(label_.view(), label_.view(), engine_.all_vertices());
  }

  // A vertex function that gives the smallest id in the vertex's set. It lasts until the next join.
  detail::LabelOfRoot<VertexId> find() {
    if (!is_set_) flatten();
    return {label_.view(), root_.view()};
  }

  // The same as a result, for sets that are finished with. They give up half their memory first.
  VertexValues<VertexId> move_to_host() && {
    if (!is_set_) flatten();
    graph_.process_nodes(detail::ReplaceRootWithLabel{label_.view(), root_.view()}, graph_.owned());
    label_ = {};
    return engine_.values_of(detail::WidenId{root_.view()});
  }

 private:
  Array new_array() { return graph_.template node_array<std::uint32_t>(); }

  // Makes each vertex a piece of its own, which changes no set.
  void flatten() {
    if (std::exchange(is_set_, true)) {
      graph_.process_nodes(detail::TakeFromRoot{label_.view(), root_.view()}, graph_.owned());
    } else {
      graph_.process_nodes(detail::LabelWithId{label_.view(), engine_.ids()}, graph_.owned());
    }
    graph_.process_nodes(detail::BecomeRoot{root_.view()}, graph_.owned());
  }

  // Replaces the sets with the graph's components.
  void find_components(const RoundListener& listener) {
    const View<ShortId> label = label_.view();
    const auto forest = detail::grow_forest(graph_, root_.view(), label);
    graph_.process_nodes(detail::LabelWithId{label, engine_.ids()}, graph_.owned());
    graph_.process_nodes(detail::OfferToRoot<Device>{AtomicView<Device, ShortId>(label), forest}, graph_.linked());
    is_set_ = true;
    if (listener) listener({1});
    if (engine_.communicator().size() == 1) return;

    graph_.copy_to_mirrors(label_, detail::LabelOfRoot<ShortId>{label, root_.view()});
    Array other = new_array();  // the mirrors' entries are the links', which leaves the vertices' for scratch
    const AtomicView<Device, ShortId> least(other.view());
    auto links = graph_.select_mirrors(detail::LinkAtMirror<Device>{forest, label, least, graph_.owned().count});
    graph_.process_nodes(detail::OfferAcrossLink<Device>{root_.view(), label, least}, links);
    graph_.process_nodes(detail::LeadToLeast{root_.view(), label, other.view()}, links);
    join_links(std::move(links), other.view(), other.view(), listener);
  }

  // A link is a node, and its ends are its entries in `label_` and `other`. The vertex that names a set has its own id
  // for a label until it is hooked. Each one that was hooked, and its root, is left with the joined set's name.
  void join_links(typename LocalGraph<Engine>::NodeSet links, View<ShortId> other, View<ShortId> scratch,
                  const RoundListener& listener) {
    const View<ShortId> label = label_.view();
    const auto jump = [&](const Frontier& vertices) {
      follow(scratch, label, vertices);
      return engine_.select(detail::MoveHook{label, scratch}, vertices);
    };
    std::vector<Frontier> hooked;  // in each round
    while (engine_.communicator().any(links.count() > 0)) {
      hooked.push_back(send(engine_, detail::HookAcrossLink{label, other}, links));
      for (Frontier moved = jump(hooked.back()); !moved.empty();) moved = jump(moved);
      follow(label, label, links);
      follow(other, other, links);
      links = graph_.select(detail::EndsDiffer{label, other}, links);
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
  Array root_;           // of each vertex's piece
  Array label_;          // a root's is its set's name
  bool is_set_ = false;  // the arrays are not written until a call needs them, as `join_edges` would overwrite them
};

}  // namespace alhena
