// Strongly connected components: each vertex gets the smallest id among those that it reaches and that reach it.
//
// Most large graphs have one giant component, whose vertices are a few hops from a hub. A search forward from the hub,
// and one backward within what that reached, find it while reading few of its edges (Fleischer, Hendrickson and Pınar,
// 2000; Slota, Rajamanickam and Madduri, 2014). A search takes a round for each hop, so both stop early. What they have
// found by then is still part of one component, and strong_sets does the rest.
#pragma once

#include <cstdint>

#include "alhena/core/engine/strong_sets.hpp"

namespace alhena {

inline constexpr Layouts kStrongComponentsLayouts{.pull = true, .push = true, .backward = true};

namespace detail {

// Enough for nearly all of a social network or the web, and on a road map they cost next to nothing.
inline constexpr int kMostHopsFromHub = 24;

// The lesser of a vertex's degrees, and then its id.
struct HubKey {
  View<const std::uint32_t> in_degree, out_degree;
  IdView id;
  ALHENA_HD std::uint64_t operator()(Vertex vertex) const {
    return std::uint64_t{Min{}(in_degree[vertex], out_degree[vertex])} << 32 | id[vertex];
  }
};

struct PassSearch {
  using Message = bool;
  using Combine = Any;

  View<std::uint8_t> passed;  // how many of the searches have reached the vertex
  std::uint8_t earlier;

  ALHENA_HD bool signal(Vertex) const { return true; }
  ALHENA_HD bool wants(Vertex target) const { return passed[target] == earlier; }
  ALHENA_HD bool slot(Vertex target, bool) const {
    ++passed[target];
    return true;
  }
};

struct PassedBothSearches {
  View<const std::uint8_t> passed;
  ALHENA_HD bool operator()(Vertex vertex) const { return passed[vertex] == 2; }
};

}  // namespace detail

template <class Engine>
VertexValues<VertexId> strong_components(Engine& engine) {
  const auto all = engine.all_vertices();
  if (all.empty()) return {};
  const detail::HubKey key{engine.in_degrees(), engine.out_degrees(), engine.ids()};
  const VertexId hub = static_cast<std::uint32_t>(engine.process_vertices(key, all, Max{}));

  auto passed = engine.vertex_array(std::uint8_t{0});
  std::uint64_t rounds = 0;
  const auto search = [&](std::uint8_t earlier, Direction direction) {
    auto frontier = engine.only(hub);
    engine.fill(passed, static_cast<std::uint8_t>(earlier + 1), frontier);
    for (int hops = 0; hops < detail::kMostHopsFromHub && !frontier.empty(); ++hops) {
      frontier = engine.process_edges(detail::PassSearch{passed.view(), earlier}, frontier, direction);
      engine.end_round(Round{.number = ++rounds, .active = frontier.size()});
    }
  };
  search(0, Direction::forward);
  search(1, Direction::backward);
  return strong_sets(engine, detail::PassedBothSearches{passed.view()},
                     [&](const Round&) { engine.end_round(Round{.number = ++rounds}); });
}

}  // namespace alhena
