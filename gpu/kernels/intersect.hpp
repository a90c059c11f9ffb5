// Intersects oriented lists. A warp takes all of a node's links, one after another: its lanes share out the shorter of
// the two lists, and search the longer. They find different highest corners, so none of their additions is atomic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/core/base/search.hpp"
#include "alhena/core/graph/oriented.hpp"
#include "alhena/gpu/kernels/teams.hpp"

namespace alhena::detail {

// A node with fewer links would leave most of a warp idle, and gets a thread.
inline constexpr EdgeCount kLinksForWarp = 8;

template <class R>
struct SearchLinks {
  using Message = typename R::Message;
  Intersection<R> job;

  __device__ EdgeCount size(std::size_t node) const { return job.own.of(node).size(); }

  template <class Team>
  __device__ void operator()(Team team, std::size_t node) const {
    const IdRange links = job.own.of(node);
    Message for_lowest{};
    std::uint64_t found = 0;
    for (EdgeCount link = links.begin + 1; link < links.end; ++link) {
      const IdRange mine{links.begin, link};
      const IdRange theirs = job.middles.of(job.own.nodes[link]);
      if (theirs.size() == 0) continue;
      const Message for_highest = job.rule.corner(job.own.ways[link]);
      Message for_middle{};
      for_each_common(team, mine, theirs, [&](EdgeCount my_link, EdgeCount their_link) {
        ++found;
        for_lowest += job.rule.corner(job.middles.ways[their_link]);
        for_middle += job.rule.corner(job.own.ways[my_link]);
        job.link_credits[my_link] += for_highest;
      });
      for_middle = team.combine(for_middle, Sum{});
      if (team.member() == 0) job.link_credits[link] += for_middle;
      team.sync();
    }
    found = team.combine(found, Sum{});
    if (found == 0) return;
    for_lowest = team.combine(for_lowest, Sum{});
    if (team.member() > 0) return;
    job.node_credits[node] += for_lowest;
    job.node_triangles[node] += found;
  }

  // Calls visit(my link, their link) for each pair that lead to the same node.
  template <class Team, class Visit>
  __device__ void for_each_common(Team team, IdRange mine, IdRange theirs, const Visit& visit) const {
    const std::span<const std::uint32_t> my_nodes(job.own.nodes + mine.begin, mine.size());
    const std::span<const std::uint32_t> their_nodes(job.middles.nodes + theirs.begin, theirs.size());
    const bool walks_mine = mine.size() <= theirs.size();
    const std::span<const std::uint32_t> walked = walks_mine ? my_nodes : their_nodes;
    const std::span<const std::uint32_t> searched = walks_mine ? their_nodes : my_nodes;
    for (std::size_t i = team.member(); i < walked.size(); i += team.size()) {
      const std::size_t at = count_below(searched.data(), searched.size(), walked[i]);
      if (at == searched.size() || searched[at] != walked[i]) continue;
      visit(mine.begin + (walks_mine ? i : at), theirs.begin + (walks_mine ? at : i));
    }
  }
};

}  // namespace alhena::detail
