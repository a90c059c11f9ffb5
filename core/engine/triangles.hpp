// The triangles of the simple undirected graph beneath the loaded one: loops, parallel edges and direction do not
// count. Links are oriented by degree in host memory, their lists are intersected on the device, and other ranks' lists
// are fetched in bounded batches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/intersections.hpp"
#include "alhena/core/graph/oriented.hpp"

namespace alhena {
namespace detail {

template <class Atomics, class Message>
struct CreditFarEnds {
  const std::uint32_t* nodes;
  const Message* link_credits;
  Message* node_credits;

  ALHENA_HD void operator()(std::size_t link) const {
    if (link_credits[link] != Message{}) Atomics::add(node_credits[nodes[link]], link_credits[link]);
  }
};

template <class R>
struct SendCredits {
  using Message = typename R::Message;
  using Combine = Sum;
  R rule;
  const VertexId* ids;
  const Message* credits;

  ALHENA_HD Letter<Message> letter(Vertex node) const { return {ids[node.index], credits[node.index]}; }
  ALHENA_HD void slot(Vertex vertex, Message total) const { rule.slot(vertex, total); }
};

template <class Device>
OrientedGraph orient(Context<Device>& context) {
  context.require({.pull = true}, context.sides(Direction::both));
  Device& backend = context.backend;
  std::vector<decltype(backend.download(backend.pull_lists(0).offsets, 0))> offsets;
  std::vector<decltype(backend.download(backend.pull_lists(0).neighbours, 0))> neighbours;
  std::vector<ListsView> sides;
  for (std::size_t side = 0; side < context.sides(Direction::both).end; ++side) {
    offsets.push_back(backend.download(backend.pull_lists(side).offsets, context.owned + 1));
    neighbours.push_back(backend.download(backend.pull_lists(side).neighbours, offsets.back()[context.owned]));
    sides.push_back({offsets.back().data(), neighbours.back().data()});
  }
  return {context.shard, sides};
}

}  // namespace detail

// Uses the pull layout, and for a directed graph the backward one too. Making it and `process` are collective.
template <class Engine>
class Triangles {
  using Device = typename Engine::Device;

 public:
  explicit Triangles(Engine& engine)
      : engine_(engine),
        context_(context_of(engine)),
        graph_(detail::orient(context_)),
        neighbour_counts_(context_.backend.share(graph_.neighbour_counts())) {}

  // Each vertex's distinct neighbours, other than itself.
  View<const std::uint32_t> neighbour_counts() const { return View(neighbour_counts_.data()); }

  // Returns the number of triangles. The rule's Message is a number of 4 or 8 bytes, and it has
  //   Message corner(int ways) const       a corner's credit, if edges join the other two in 1 or in both directions
  //   void slot(Vertex, Message) const     takes the sum of a vertex's credits, unless they are all 0
  template <class R>
  std::uint64_t process(const R& rule) {
    using Message = typename R::Message;
    Device& backend = context_.backend;
    const std::size_t nodes = graph_.ids().size();
    const SharedLinks own(backend, graph_.links());
    auto node_credits = context_.filled_edges(nodes, Message{});
    auto link_credits = context_.filled_edges(own.nodes.size(), Message{});
    auto triangles = context_.filled_edges(nodes, std::uint64_t{0});
    const auto intersect = [&](const SharedLinks& middles) {
      const detail::IntersectLinks<R> visit{
          rule, own.view(), middles.view(), node_credits.data(), link_credits.data(), triangles.data()};
      if constexpr (Device::kIsHost) {
        detail::intersect_on_host(visit, nodes, context_.shard.tuning.marked_hubs);
      } else {
        backend.expand(nodes, detail::LinksOfNodes{own.offsets.data()}, visit, context_.touched);
      }
    };
    intersect(own);
    for (std::size_t batch = 0; batch < graph_.batches(); ++batch)
      intersect(SharedLinks(backend, graph_.fetch_batch(batch)));

    using Credit = detail::CreditFarEnds<typename Device::Atomics, Message>;
    backend.for_each(own.nodes.size(), Credit{own.nodes.data(), link_credits.data(), node_credits.data()});
    const auto ids = backend.share_edges(graph_.ids());
    send(engine_, detail::SendCredits<R>{rule, ids.data(), node_credits.data()}, Nodes{nodes});
    return engine_.communicator().sum(backend.reduce(nodes, detail::ItemAt<std::uint64_t>{triangles.data()}, Sum{}));
  }

 private:
  template <class T>
  using Shared = typename Device::template Shared<T>;

  // May borrow the lists.
  struct SharedLinks {
    SharedLinks(Device& backend, const detail::LinkLists& lists)
        : offsets(backend.share_edges(lists.offsets)),
          nodes(backend.share_edges(lists.nodes)),
          ways(backend.share_edges(lists.ways)) {}
    detail::LinksView view() const { return {offsets.data(), nodes.data(), ways.data()}; }

    Shared<EdgeCount> offsets;
    Shared<std::uint32_t> nodes;
    Shared<std::uint8_t> ways;
  };

  Engine& engine_;
  detail::Context<Device>& context_;
  detail::OrientedGraph graph_;
  Shared<std::uint32_t> neighbour_counts_;
};

}  // namespace alhena
