// Breadth-first search: each vertex's depth, the fewest edges on a path to it from the source.
//
// The engine makes it direction-optimising (Beamer, Asanović and Patterson, 2012). A small frontier pushes. A large one
// is pulled by the vertices not yet reached, and since any message will do, each stops at its first parent.
#pragma once

#include <cstdint>

#include "alhena/core/engine/engine.hpp"

namespace alhena {

inline constexpr Layouts kBfsLayouts{.pull = true, .push = true};
inline constexpr std::uint32_t kUnreached = Min::identity<std::uint32_t>();

namespace detail {

struct ReachLevel {
  using Message = bool;
  using Combine = Any;
  static constexpr bool kSettlesAtOnce = true;

  View<std::uint32_t> depth;
  std::uint32_t level;

  ALHENA_HD bool signal(Vertex) const { return true; }
  void prefetch(Vertex target) const { depth.prefetch(target); }
  ALHENA_HD bool wants(Vertex target) const { return depth[target] == kUnreached; }
  ALHENA_HD bool slot(Vertex target, bool) const {
    depth[target] = level;
    return true;
  }
};

template <class Engine>
auto depths(Engine& engine, VertexId source) {
  auto frontier = engine.only(source);
  auto depth = engine.vertex_array(kUnreached);
  engine.fill(depth, 0, frontier);
  engine.traverse([&](std::uint32_t level) { return ReachLevel{depth.view(), level}; }, std::move(frontier));
  return depth;
}

}  // namespace detail

template <class Engine>
VertexValues<std::uint32_t> bfs(Engine& engine, VertexId source) {
  return engine.move_to_host(detail::depths(engine, source));
}

}  // namespace alhena
