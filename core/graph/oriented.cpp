#include "alhena/core/graph/oriented.hpp"

#include <algorithm>
#include <numeric>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/post.hpp"

namespace alhena::detail {
namespace {

constexpr std::uint32_t kNotANode = ~0U;

// A neighbour, and a bit for each direction in which an edge joins it.
struct Link {
  std::uint32_t to;
  std::uint8_t directions;
};

// Calls body(vertex) in parallel, in tasks small enough that the hubs at the front are shared out.
template <class Body>
void for_each_list(std::size_t count, const Body& body) {
  constexpr std::size_t kListsPerTask = 64;
  parallel_tasks(divide_up(count, kListsPerTask), [&](std::size_t task) {
    for (std::size_t i = task * kListsPerTask; i < std::min(count, (task + 1) * kListsPerTask); ++i) body(i);
  });
}

// Where `id` stands in `ids`, or kNotANode.
std::uint32_t position_in(const HostArray<VertexId>& ids, VertexId id) {
  const VertexId* const found = std::lower_bound(ids.begin(), ids.end(), id);
  return found != ids.end() && *found == id ? static_cast<std::uint32_t>(found - ids.begin()) : kNotANode;
}

// Each owned vertex's distinct neighbours other than itself, as positions among the sorted ids of all sources.
struct Neighbourhoods {
  HostArray<VertexId> sorted_ids;
  HostArray<std::uint32_t> position_of_vertex;
  HostArray<std::uint32_t> counts;
  HostArray<Link> links;
  std::span<const ListsView> sides;

  Link* begin(std::size_t vertex) {
    Link* first = links.data();
    for (const ListsView& side : sides) first += side.offsets[vertex];
    return first;
  }
};

Neighbourhoods find_neighbourhoods(const Shard& shard, std::span<const ListsView> sides) {
  const std::size_t owned = shard.owned().size();
  std::vector<HostArray<std::uint32_t>> ids;
  std::vector<VertexId> all(owned);
  std::iota(all.begin(), all.end(), shard.owned().begin);
  EdgeCount edges = 0;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    ids.push_back(source_ids(shard, side));
    all.insert(all.end(), ids.back().begin() + owned, ids.back().end());
    edges += sides[side].offsets[owned];
  }
  if (all.size() > owned) std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  Neighbourhoods found{HostArray<VertexId>(std::span<const VertexId>(all)),
                       {},
                       HostArray<std::uint32_t>(owned),
                       HostArray<Link>(edges),
                       sides};

  std::vector<HostArray<std::uint32_t>> positions;
  for (const HostArray<std::uint32_t>& of_side : ids) {
    HostArray<std::uint32_t>& of_source = positions.emplace_back(of_side.size());
    parallel_for(of_side.size(), [&](std::size_t i) { of_source[i] = position_in(found.sorted_ids, of_side[i]); });
  }
  for_each_list(owned, [&](std::size_t vertex) {
    Link* const first = found.begin(vertex);
    Link* last = first;
    for (std::size_t side = 0; side < sides.size(); ++side) {
      const auto directions = static_cast<std::uint8_t>(shard.info.directed ? 1 << side : 3);
      for (EdgeCount edge = sides[side].offsets[vertex]; edge < sides[side].offsets[vertex + 1]; ++edge) {
        if (sides[side].neighbours[edge] != vertex)
          *last++ = {positions[side][sides[side].neighbours[edge]], directions};
      }
    }
    // One side's list has its repeats together already.
    if (sides.size() > 1) std::sort(first, last, [](Link a, Link b) { return a.to < b.to; });
    std::uint32_t count = 0;
    for (const Link link : std::span(first, last)) {
      if (count == 0 || first[count - 1].to != link.to) first[count++] = link;
      first[count - 1].directions |= link.directions;
    }
    found.counts[vertex] = count;
  });
  found.position_of_vertex = std::move(positions[0]);
  return found;
}

// Lists for `nodes` nodes, of which node_of(i) gets the links of list_of(i), for each i below `count`.
template <class NodeOf, class ListOf>
LinkLists pack_lists(std::size_t nodes, std::size_t count, const NodeOf& node_of, const ListOf& list_of) {
  LinkLists lists{HostArray<EdgeCount>(nodes + 1, 0)};
  for (std::size_t i = 0; i < count; ++i) lists.offsets[node_of(i) + 1] = list_of(i).size();
  std::partial_sum(lists.offsets.begin(), lists.offsets.end(), lists.offsets.begin());
  lists.nodes = HostArray<std::uint32_t>(lists.offsets[nodes]);
  lists.ways = HostArray<std::uint8_t>(lists.offsets[nodes]);
  for_each_list(count, [&](std::size_t i) {
    EdgeCount at = lists.offsets[node_of(i)];
    for (const Link link : list_of(i)) {
      lists.nodes[at] = link.to;
      lists.ways[at++] = link.directions == 3 ? 2 : 1;
    }
  });
  return lists;
}

}  // namespace

OrientedGraph::OrientedGraph(const Shard& shard, std::span<const ListsView> sides) : shard_(shard) {
  Neighbourhoods found = find_neighbourhoods(shard, sides);
  sorted_ids_ = std::move(found.sorted_ids);
  const Post post(shard, sorted_ids_);
  HostArray<std::uint32_t> answers(post.arrivals().items.size());
  permute(answers.data(), found.counts.data(), sizeof(std::uint32_t), post.arrivals().items);
  const HostArray<std::uint32_t> degrees = post.answer<std::uint32_t>(answers);

  HostArray<std::uint32_t> order(sorted_ids_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return degrees[a] > degrees[b]; });
  ids_ = permuted<VertexId>(sorted_ids_, order);
  node_of_sorted_ = HostArray<std::uint32_t>(order.size());
  parallel_for(order.size(),
               [&](std::size_t node) { node_of_sorted_[order[node]] = static_cast<std::uint32_t>(node); });

  const std::size_t owned = found.counts.size();
  node_of_vertex_ = HostArray<std::uint32_t>(owned);
  HostArray<std::uint32_t> kept(owned);
  for_each_list(owned, [&](std::size_t vertex) {
    const std::uint32_t node = node_of_vertex_[vertex] = node_of_sorted_[found.position_of_vertex[vertex]];
    const std::span links(found.begin(vertex), found.counts[vertex]);
    for (Link& link : links) link.to = node_of_sorted_[link.to];
    const auto end = std::remove_if(links.begin(), links.end(), [&](Link link) { return link.to > node; });
    std::sort(links.begin(), end, [](Link a, Link b) { return a.to < b.to; });
    kept[vertex] = static_cast<std::uint32_t>(end - links.begin());
  });
  links_ = pack_lists(
      ids_.size(), owned, [&](std::size_t vertex) { return node_of_vertex_[vertex]; },
      [&](std::size_t vertex) { return std::span(found.begin(vertex), kept[vertex]); });
  neighbour_counts_ = std::move(found.counts);
  plan_batches(permuted<std::uint32_t>(degrees, order));
}

// A node's degree bounds the length of its list.
void OrientedGraph::plan_batches(std::span<const std::uint32_t> degrees) {
  std::vector<bool> is_linked_to(ids_.size());
  for (const std::uint32_t node : links_.nodes) is_linked_to[node] = true;
  const EdgeCount budget = std::max<EdgeCount>(2 * links_.nodes.size(), shard_.tuning.batch_edges);
  EdgeCount size = budget;
  for (std::uint32_t node = 0; node < ids_.size(); ++node) {
    if (!is_linked_to[node] || shard_.owned().contains(ids_[node])) continue;
    if (size >= budget) {
      wanted_.emplace_back();
      size = 0;
    }
    wanted_.back().push_back(node);
    size += degrees[node];
  }
  batches_ = shard_.communicator.all_reduce(wanted_.size(), Max{});
  wanted_.resize(batches_);
}

LinkLists OrientedGraph::fetch_batch(std::size_t batch) const {
  const std::vector<std::uint32_t>& wanted = wanted_[batch];
  HostArray<VertexId> addresses(wanted.size());
  permute(addresses.data(), ids_.data(), sizeof(VertexId), wanted);
  const Post post(shard_, addresses);

  // Owners answer with ids, which keep their order wherever they are nodes.
  const Parcels<std::uint32_t>& asked = post.arrivals();
  const auto links_of = [&](std::size_t i) {
    const std::uint32_t node = node_of_vertex_[asked.items[i]];
    return IdRange{links_.offsets[node], links_.offsets[node + 1]};
  };
  HostArray<EdgeCount> sizes(asked.items.size());
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i < sizes.size(); ++i) starts.push_back(starts.back() + (sizes[i] = links_of(i).size()));
  Parcels<Link> answers{HostArray<Link>(starts.back()), {}};
  for (const std::size_t offset : asked.offsets) answers.offsets.push_back(starts[offset]);
  for_each_list(sizes.size(), [&](std::size_t i) {
    Link* to = answers.items.data() + starts[i];
    for (EdgeCount link = links_of(i).begin; link < links_of(i).end; ++link) {
      *to++ = {static_cast<std::uint32_t>(ids_[links_.nodes[link]]),
               static_cast<std::uint8_t>(links_.ways[link] == 2 ? 3 : 1)};
    }
  });
  sizes = post.answer<EdgeCount>(sizes);
  answers = shard_.communicator.exchange(answers);

  std::vector<std::span<Link>> lists(wanted.size());
  Link* next = answers.items.data();
  for (const std::uint32_t i : post.order()) lists[i] = {std::exchange(next, next + sizes[i]), sizes[i]};
  for_each_list(lists.size(), [&](std::size_t i) {
    std::size_t kept = 0;
    for (const Link link : lists[i]) {
      const std::uint32_t position = position_in(sorted_ids_, link.to);
      if (position != kNotANode) lists[i][kept++] = {node_of_sorted_[position], link.directions};
    }
    lists[i] = lists[i].first(kept);
  });
  return pack_lists(
      ids_.size(), wanted.size(), [&](std::size_t i) { return wanted[i]; }, [&](std::size_t i) { return lists[i]; });
}

}  // namespace alhena::detail
