// The triangles of the simple undirected graph beneath the loaded one: loops, parallel edges and direction do not
// count. Links are oriented by degree and their lists intersected, both on the device, and other ranks' lists are
// fetched in bounded batches.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/oriented_graph.hpp"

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
  const std::uint64_t* keys;
  const Message* credits;

  ALHENA_HD Letter<Message> letter(Vertex node) const { return {LinkKeys::id(keys[node.index]), credits[node.index]}; }
  ALHENA_HD void slot(Vertex vertex, Message total) const { rule.slot(vertex, total); }
};

// Counts, at both of its ends, each link whose edges go both ways.
template <class Atomics>
struct CountMutualLinks {
  LinksView links;
  std::uint32_t* counts;

  ALHENA_HD EdgeCount size(std::size_t node) const { return links.of(node).size(); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t node) const {
    const IdRange list = links.of(node);
    std::uint32_t found = 0;
    for (EdgeCount link = list.begin + team.member(); link < list.end; link += team.size()) {
      if (links.ways[link] == 1) continue;
      Atomics::add(counts[links.nodes[link]], 1U);
      ++found;
    }
    found = team.combine(found, Sum{});
    if (team.member() == 0 && found > 0) Atomics::add(counts[node], found);
  }
};

struct Subtract {
  using Message = std::uint32_t;
  View<Message> from;
  ALHENA_HD void slot(Vertex vertex, Message amount) const { from[vertex] -= amount; }
};

}  // namespace detail

// Uses the pull layout, and for a directed graph the backward one too. Making it and `process` are collective.
template <class Engine>
class Triangles {
  using Device = typename Engine::Device;
  using Atomics = typename Device::Atomics;

 public:
  explicit Triangles(Engine& engine)
      : engine_(engine),
        backend_(context_of(engine).backend),
        workspace_(backend_, "lists for counting triangles"),
        neighbour_counts_(workspace_.template unset<std::uint32_t>(context_of(engine).owned)),
        graph_(context_of(engine), workspace_, neighbour_counts_.data()) {
    if (!engine.graph().is_directed()) return;
    // A neighbour in both directions has been counted twice.
    auto mutual = workspace_.template zeros<std::uint32_t>(graph_.nodes());
    backend_.for_each_by_team(graph_.nodes(), detail::CountMutualLinks<Atomics>{graph_.links().view(), mutual.data()});
    hand_to_owners(detail::Subtract{View(neighbour_counts_.data())}, mutual.data());
  }

  // Each vertex's distinct neighbours, other than itself.
  View<const std::uint32_t> neighbour_counts() const { return View(neighbour_counts_.data()); }

  // Returns the number of triangles. The rule's Message is a number of 4 or 8 bytes, and it has
  //   Message corner(int ways) const       a corner's credit, if edges join the other two in 1 or in both directions
  //   void slot(Vertex, Message) const     takes the sum of a vertex's credits, unless they are all 0
  template <class R>
  std::uint64_t process(const R& rule) {
    using Message = typename R::Message;
    const std::size_t nodes = graph_.nodes();
    const auto& own = graph_.links();
    auto node_credits = workspace_.template zeros<Message>(nodes);
    auto link_credits = workspace_.template zeros<Message>(own.nodes.size());
    auto triangles = workspace_.template zeros<std::uint64_t>(nodes);
    const auto intersect = [&](const auto& middles) {
      backend_.intersect(nodes, detail::Intersection<R>{rule, own.view(), middles.view(), node_credits.data(),
                                                        link_credits.data(), triangles.data()});
    };
    intersect(own);
    for (std::size_t batch = 0; batch < graph_.batches(); ++batch) intersect(graph_.fetch_batch(batch));

    using Credit = detail::CreditFarEnds<Atomics, Message>;
    backend_.for_each(own.nodes.size(), Credit{own.nodes.data(), link_credits.data(), node_credits.data()});
    hand_to_owners(rule, node_credits.data());
    return engine_.communicator().sum(backend_.reduce(nodes, detail::ItemAt<std::uint64_t>{triangles.data()}, Sum{}));
  }

 private:
  // Each vertex's slot takes the sum of what its nodes have, on all ranks.
  template <class R>
  void hand_to_owners(const R& rule, const typename R::Message* of_nodes) {
    send(engine_, detail::SendCredits<R>{rule, graph_.keys(), of_nodes}, Nodes{graph_.nodes()});
  }

  Engine& engine_;
  Device& backend_;
  detail::Workspace<Device> workspace_;
  typename Device::template Array<std::uint32_t> neighbour_counts_;
  detail::OrientedGraph<Device> graph_;
};

}  // namespace alhena
