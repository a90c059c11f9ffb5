// The sets of vertices that can all reach each other. A depth-first search finds them in one pass, but has no parallel
// form. So on either device this runs on the host, where each thread searches a part of the graph, and
// core/graph/strong joins the parts.
#pragma once

#include <cstdint>

#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/strong/components.hpp"

namespace alhena {
namespace detail {

template <class Predicate>
struct ReachOthers {
  using Message = bool;
  using Combine = Any;
  Predicate is_known;

  ALHENA_HD bool signal(Vertex) const { return true; }
  ALHENA_HD bool wants(Vertex target) const { return !is_known(target); }
  ALHENA_HD bool slot(Vertex, bool) const { return true; }
};

}  // namespace detail

// Gives each vertex the smallest id in its strong component. The vertices that are known, if any, must all lie in one
// component, and the edges among them are not read. The listener hears of each round. Collective, and uses the pull and
// backward layouts.
template <class Engine, VertexFunction Predicate>
VertexValues<VertexId> strong_sets(Engine& engine, const Predicate& is_known, const RoundListener& listener = {}) {
  const auto known = engine.select(is_known, engine.all_vertices());
  const auto entering = engine.process_edges(detail::ReachOthers<Predicate>{is_known}, known, Direction::backward);
  const auto on_host = [&](detail::Members members) {
    return context_of(engine).backend.download(members.list, members.count);
  };
  std::uint64_t rounds = 0;
  const auto end_round = [&] {
    if (listener) listener(Round{.number = ++rounds});
  };
  return {engine.graph().owned(), detail::find_strong_components(shard_of(engine.graph()), on_host(members_of(known)),
                                                                 on_host(members_of(entering)), end_round)};
}

}  // namespace alhena
