// Finds the triangles on each oriented link, from a lowest corner to a middle one: the highest corners are in both
// lists.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/rule.hpp"
#include "alhena/core/cpu/atomics.hpp"

namespace alhena::detail {

struct LinksView {
  const EdgeCount* offsets;
  const std::uint32_t* nodes;
  const std::uint8_t* ways;
};

struct NodeLinks {
  IdRange edges;
  std::size_t node;
};

struct LinksOfNodes {
  const EdgeCount* offsets;
  ALHENA_HD NodeLinks operator()(std::size_t node) const { return {{offsets[node], offsets[node + 1]}, node}; }
};

// Merges the two lists. The middle and highest corners' credit is kept on the lowest one's links, so that threads do
// not contend for the hubs'.
template <class R>
struct IntersectLinks {
  using Message = typename R::Message;
  R rule;
  LinksView own;
  LinksView middles;
  Message* node_credits;
  Message* link_credits;
  std::uint64_t* node_triangles;

  template <class Atomics>
  ALHENA_HD Choice operator()(Atomics, const NodeLinks& lowest, EdgeCount link) const {
    EdgeCount mine = lowest.edges.begin;
    EdgeCount theirs = middles.offsets[own.nodes[link]];
    const EdgeCount their_end = middles.offsets[own.nodes[link] + 1];
    Message for_lowest{};
    Message for_middle{};
    std::uint64_t found = 0;
    while (mine < link && theirs < their_end) {
      const std::uint32_t a = own.nodes[mine];
      const std::uint32_t b = middles.nodes[theirs];
      if (a == b) {
        ++found;
        for_lowest += rule.corner(middles.ways[theirs]);
        for_middle += rule.corner(own.ways[mine]);
        Atomics::add(link_credits[mine], rule.corner(own.ways[link]));
      }
      mine += a <= b ? 1 : 0;
      theirs += b <= a ? 1 : 0;
    }
    if (found == 0) return {};
    Atomics::add(link_credits[link], for_middle);
    Atomics::add(node_credits[lowest.node], for_lowest);
    Atomics::add(node_triangles[lowest.node], found);
    return {};
  }
};

// The same for all of one node's links, on a CPU thread. Most of the work is on links to the first nodes, the hubs. The
// node's links to those are marked in a table, so that a hub's list is looked up and not merged, in a fifth of the
// time.
template <class R>
class MarkedIntersection {
 public:
  MarkedIntersection(const IntersectLinks<R>& merge, std::size_t hubs) : merge_(merge), marks_(hubs, 0) {}

  void operator()(std::size_t node) {
    const IdRange links = LinksOfNodes{merge_.own.offsets}(node).edges;
    const std::uint32_t* const far = merge_.own.nodes;
    EdgeCount link = links.begin;
    // A list has only earlier nodes, so a link's mark is set before any list that could hold it is read.
    for (; link < links.end && far[link] < marks_.size(); ++link) {
      if (link > links.begin) look_up(node, links.begin, link);
      marks_[far[link]] = static_cast<std::uint32_t>(link - links.begin + 1);
    }
    for (EdgeCount marked = links.begin; marked < link; ++marked) marks_[far[marked]] = 0;
    for (; link < links.end; ++link) merge_(NoAtomics{}, NodeLinks{links, node}, link);
  }

 private:
  void look_up(std::size_t node, EdgeCount first, EdgeCount link) {
    const IntersectLinks<R> at = merge_;
    const IdRange list = LinksOfNodes{at.middles.offsets}(at.own.nodes[link]).edges;
    if (hits_.size() < list.size()) hits_ = HostArray<std::uint32_t>(2 * list.size());
    const std::uint32_t* const theirs = at.middles.nodes + list.begin;
    const std::uint32_t* const marks = marks_.data();
    std::uint32_t* const hits = hits_.data();
    std::size_t found = 0;
    const auto size = static_cast<std::uint32_t>(list.size());
#ifndef __CUDACC__
#pragma GCC unroll 4
#endif
    for (std::uint32_t i = 0; i < size; ++i) {
      hits[found] = i;
      found += marks[theirs[i]] != 0 ? 1 : 0;
    }
    typename R::Message for_lowest{};
    typename R::Message for_middle{};
    const typename R::Message for_highest = at.rule.corner(at.own.ways[link]);
    for (std::size_t i = 0; i < found; ++i) {
      const EdgeCount mine = first + marks[theirs[hits[i]]] - 1;
      for_lowest += at.rule.corner(at.middles.ways[list.begin + hits[i]]);
      for_middle += at.rule.corner(at.own.ways[mine]);
      at.link_credits[mine] += for_highest;
    }
    at.link_credits[link] += for_middle;
    at.node_credits[node] += for_lowest;
    at.node_triangles[node] += found;
  }

  IntersectLinks<R> merge_;
  HostArray<std::uint32_t> marks_;  // 1 more than the link's place in the node's list, or 0
  HostArray<std::uint32_t> hits_;
};

template <class R>
void intersect_on_host(const IntersectLinks<R>& merge, std::size_t nodes, std::size_t hubs) {
  constexpr std::size_t kNodesPerTask = 64;
  std::vector<std::optional<MarkedIntersection<R>>> threads(thread_count());
  parallel_tasks(divide_up(nodes, kNodesPerTask), [&](std::size_t task) {
    auto& intersect = threads[thread_number()];
    if (!intersect) intersect.emplace(merge, std::min(nodes, hubs));
    for (std::size_t node = task * kNodesPerTask; node < std::min(nodes, (task + 1) * kNodesPerTask); ++node) {
      (*intersect)(node);
    }
  });
}

}  // namespace alhena::detail
