// Intersects oriented lists on a CPU, where a thread takes all of a node's links.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/oriented.hpp"

namespace alhena::detail {

// Most of the work is on links to the first nodes, the hubs. The node's links to those are marked in a table, so that a
// hub's list is looked up and not merged, in a fifth of the time.
template <class R>
class MarkedIntersection {
 public:
  MarkedIntersection(const Intersection<R>& job, std::size_t hubs) : job_(job), marks_(hubs, 0) {}

  void operator()(std::size_t node) {
    const IdRange links = job_.own.of(node);
    const std::uint32_t* const far = job_.own.nodes;
    EdgeCount link = links.begin;
    // A list has only earlier nodes, so a link's mark is set before any list that could hold it is read.
    for (; link < links.end && far[link] < marks_.size(); ++link) {
      if (link > links.begin) look_up(node, links.begin, link);
      marks_[far[link]] = static_cast<std::uint32_t>(link - links.begin + 1);
    }
    for (EdgeCount marked = links.begin; marked < link; ++marked) marks_[far[marked]] = 0;
    for (; link < links.end; ++link) merge(node, links.begin, link);
  }

 private:
  void merge(std::size_t node, EdgeCount mine, EdgeCount link) const {
    const Intersection<R>& at = job_;
    auto [theirs, their_end] = at.middles.of(at.own.nodes[link]);
    typename R::Message for_lowest{};
    typename R::Message for_middle{};
    std::uint64_t found = 0;
    while (mine < link && theirs < their_end) {
      const std::uint32_t a = at.own.nodes[mine];
      const std::uint32_t b = at.middles.nodes[theirs];
      if (a == b) {
        ++found;
        for_lowest += at.rule.corner(at.middles.ways[theirs]);
        for_middle += at.rule.corner(at.own.ways[mine]);
        at.link_credits[mine] += at.rule.corner(at.own.ways[link]);
      }
      mine += a <= b ? 1 : 0;
      theirs += b <= a ? 1 : 0;
    }
    if (found == 0) return;
    at.link_credits[link] += for_middle;
    at.node_credits[node] += for_lowest;
    at.node_triangles[node] += found;
  }

  void look_up(std::size_t node, EdgeCount first, EdgeCount link) {
    const Intersection<R> at = job_;
    const IdRange list = at.middles.of(at.own.nodes[link]);
    if (hits_.size() < list.size()) hits_ = HostArray<std::uint32_t>(2 * list.size());
    const std::uint32_t* const theirs = at.middles.nodes + list.begin;
    const std::uint32_t* const marks = marks_.data();
    std::uint32_t* const hits = hits_.data();
    std::size_t found = 0;
    const auto size = static_cast<std::uint32_t>(list.size());
#pragma GCC unroll 4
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

  Intersection<R> job_;
  HostArray<std::uint32_t> marks_;  // 1 more than the link's place in the node's list, or 0
  HostArray<std::uint32_t> hits_;
};

template <class R>
void intersect_on_host(const Intersection<R>& job, std::size_t nodes, std::size_t hubs) {
  constexpr std::size_t kNodesPerTask = 64;
  std::vector<std::optional<MarkedIntersection<R>>> threads(thread_count());
  parallel_tasks(divide_up(nodes, kNodesPerTask), [&](std::size_t task) {
    auto& intersect = threads[thread_number()];
    if (!intersect) intersect.emplace(job, std::min(nodes, hubs));
    for (std::size_t node = task * kNodesPerTask; node < std::min(nodes, (task + 1) * kNodesPerTask); ++node) {
      (*intersect)(node);
    }
  });
}

}  // namespace alhena::detail
