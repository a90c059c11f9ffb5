// The passes that orient a graph's links, as functions for a back end's loops. oriented_graph.hpp runs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "alhena/core/base/search.hpp"
#include "alhena/core/base/team.hpp"
#include "alhena/core/base/view.hpp"
#include "alhena/core/graph/list_pair.hpp"
#include "alhena/core/graph/oriented.hpp"

namespace alhena::detail {

// A vertex's key orders it by falling degree, and then by id, on every rank alike. An entry of a list is its far end's
// key, or twice its node's number, and its lowest bit says that edges go both ways.
struct LinkKeys {
  static constexpr std::uint32_t kMostDegree = (1U << 31) - 1;
  static constexpr std::uint64_t kBothWays = 1;
  static constexpr std::uint64_t kNotANode = ~std::uint64_t{0};

  ALHENA_HD static std::uint64_t key(std::uint32_t degree, VertexId id) {
    return std::uint64_t{degree < kMostDegree ? kMostDegree - degree : 0} << 33 | id << 1;
  }
  ALHENA_HD static EdgeCount degree(std::uint64_t key) { return kMostDegree - (key >> 33); }
  ALHENA_HD static VertexId id(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 1); }
};

// A pull list has its parallel edges together.
struct Neighbours {
  const std::uint32_t* sources;
  std::size_t count;

  ALHENA_HD Neighbours(ListsView side, std::size_t vertex)
      : sources(side.neighbours + side.offsets[vertex]), count(side.edges(vertex).size()) {}
  ALHENA_HD bool is_new(std::size_t i) const { return i == 0 || sources[i] != sources[i - 1]; }
};

// A vertex's distinct neighbours in each direction, other than itself, summed.
struct CountDegree {
  ListPair lists;
  std::uint32_t* degrees;

  ALHENA_HD EdgeCount size(std::size_t vertex) const { return lists.size(vertex); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t vertex) const {
    const auto distinct = [&](Neighbours list) {
      return count_kept(team, list.count, [&](std::size_t i) { return list.is_new(i) && list.sources[i] != vertex; });
    };
    std::size_t degree = distinct({lists.first, vertex});
    if (lists.has_second()) degree += distinct({lists.second, vertex});
    if (team.member() == 0) degrees[vertex] = static_cast<std::uint32_t>(degree);
  }
};

struct KeyOfVertex {
  const std::uint32_t* degrees;
  IdView id;
  ALHENA_HD std::uint64_t operator()(std::size_t i) const {
    return LinkKeys::key(degrees[i], id[{static_cast<std::uint32_t>(i)}]);
  }
};

struct NodeOfKey {
  const std::uint64_t* keys;
  std::span<const std::uint64_t> node_keys;
  ALHENA_HD std::size_t operator()(std::size_t i) const {
    return count_below(node_keys.data(), node_keys.size(), keys[i]);
  }
};

// Sorted lists of entries that hold nodes, in any places. A node comes twice if each direction gave it once.
struct LooseLists {
  const std::uint64_t* entries;
  const EdgeCount* starts;
  const std::uint32_t* sizes;
  const std::uint32_t* nodes;  // whose lists they are

  ALHENA_HD std::span<const std::uint64_t> operator[](std::size_t i) const { return {entries + starts[i], sizes[i]}; }
  ALHENA_HD static bool is_link(std::span<const std::uint64_t> list, std::size_t i) {
    return list[i] != LinkKeys::kNotANode && (i == 0 || list[i] != list[i - 1]);
  }
};

// Makes a vertex's loose list of the earlier nodes among its neighbours, in a place as large as its edges.
struct ListEarlierNodes {
  ListPair lists;
  const std::uint32_t* first_nodes;  // of each direction's sources
  const std::uint32_t* second_nodes;
  std::uint64_t* entries;
  EdgeCount* starts;
  std::uint32_t* sizes;

  ALHENA_HD EdgeCount size(std::size_t vertex) const { return lists.size(vertex); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t vertex) const {
    const std::uint32_t node = first_nodes[vertex];
    const std::uint64_t ways = lists.has_second() ? 0 : LinkKeys::kBothWays;
    const auto put_earlier = [&](Neighbours list, const std::uint32_t* node_of, std::uint64_t* to) {
      return put_kept(
          team, list.count, [&](std::size_t i) { return list.is_new(i) && node_of[list.sources[i]] < node; },
          [&](std::size_t place, std::size_t i) { to[place] = std::uint64_t{node_of[list.sources[i]]} << 1 | ways; });
    };
    const EdgeCount start = lists.edges_before(vertex);
    std::size_t count = put_earlier({lists.first, vertex}, first_nodes, entries + start);
    if (lists.has_second()) count += put_earlier({lists.second, vertex}, second_nodes, entries + start + count);
    team.sort(std::span(entries + start, count));
    if (team.member() > 0) return;
    starts[vertex] = start;
    sizes[vertex] = static_cast<std::uint32_t>(count);
  }
};

struct CountLinks {
  LooseLists lists;
  EdgeCount* counts;  // by node

  ALHENA_HD EdgeCount size(std::size_t i) const { return lists.sizes[i]; }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i) const {
    const std::span<const std::uint64_t> list = lists[i];
    const std::size_t count = count_kept(team, list.size(), [&](std::size_t at) { return lists.is_link(list, at); });
    if (team.member() == 0) counts[lists.nodes[i]] = count;
  }
};

struct PackLinks {
  LooseLists lists;
  const EdgeCount* offsets;  // by node
  std::uint32_t* nodes;
  std::uint8_t* ways;

  ALHENA_HD EdgeCount size(std::size_t i) const { return lists.sizes[i]; }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i) const {
    const std::span<const std::uint64_t> list = lists[i];
    const EdgeCount first = offsets[lists.nodes[i]];
    const auto put = [&](std::size_t place, std::size_t at) {
      const bool comes_twice = at + 1 < list.size() && list[at + 1] == list[at];
      nodes[first + place] = static_cast<std::uint32_t>(list[at] >> 1);
      ways[first + place] = comes_twice || (list[at] & LinkKeys::kBothWays) != 0 ? 2 : 1;
    };
    put_kept(
        team, list.size(), [&](std::size_t at) { return lists.is_link(list, at); }, put);
  }
};

// The rest is for the lists of other ranks' nodes.

// Marks the far end of a link, unless this rank owns it.
template <class Atomics>
struct MarkForeignEnd {
  const std::uint32_t* far_ends;
  const std::uint64_t* node_keys;
  IdRange owned;
  std::uint32_t* marks;

  ALHENA_HD void operator()(std::size_t link) const {
    const std::uint32_t node = far_ends[link];
    if (Atomics::load(marks[node]) == 0 && !owned.contains(LinkKeys::id(node_keys[node])))
      Atomics::store(marks[node], 1U);
  }
};

struct OwnNumber {
  ALHENA_HD std::uint32_t operator()(std::size_t i) const { return static_cast<std::uint32_t>(i); }
};

// Every `step`-th of some nodes.
struct DealtNodes {
  const std::uint32_t* nodes;
  std::size_t step;
  ALHENA_HD std::uint32_t operator()(std::size_t i) const { return nodes[i * step]; }
};

struct DegreeOfNode {
  const std::uint32_t* nodes;
  const std::uint64_t* node_keys;
  ALHENA_HD EdgeCount operator()(std::size_t i) const { return LinkKeys::degree(node_keys[nodes[i]]); }
};

struct IdOfNode {
  const std::uint32_t* nodes;
  const std::uint64_t* node_keys;
  ALHENA_HD VertexId operator()(std::size_t i) const { return LinkKeys::id(node_keys[nodes[i]]); }
};

struct SizeOfList {
  LinksView links;
  const std::uint32_t* nodes;
  ALHENA_HD EdgeCount operator()(std::size_t i) const { return links.of(nodes[i]).size(); }
};

// Owners answer with keys, which keep their order wherever they are nodes.
struct WriteKeys {
  LinksView links;
  const std::uint32_t* nodes;
  const std::uint64_t* node_keys;
  const EdgeCount* starts;
  std::uint64_t* entries;

  ALHENA_HD EdgeCount size(std::size_t i) const { return starts[i + 1] - starts[i]; }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i) const {
    const IdRange list = links.of(nodes[i]);
    for (EdgeCount link = list.begin + team.member(); link < list.end; link += team.size()) {
      entries[starts[i] + (link - list.begin)] =
          node_keys[links.nodes[link]] | (links.ways[link] == 2 ? LinkKeys::kBothWays : 0);
    }
  }
};

struct TurnKeyToNode {
  std::uint64_t* entries;
  std::span<const std::uint64_t> node_keys;

  ALHENA_HD void operator()(std::size_t i) const {
    const std::uint64_t ways = entries[i] & LinkKeys::kBothWays;
    const std::uint64_t key = entries[i] - ways;
    const std::size_t node = count_below(node_keys.data(), node_keys.size(), key);
    entries[i] = node < node_keys.size() && node_keys[node] == key ? node << 1 | ways : LinkKeys::kNotANode;
  }
};

}  // namespace alhena::detail
