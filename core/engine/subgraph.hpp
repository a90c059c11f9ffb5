// A new graph from the vertices and edges that predicates choose. The device reads only the chosen vertices' lists.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/subgraph_result.hpp"
#include "alhena/core/engine/triplets.hpp"
#include "alhena/core/graph/cutout.hpp"

namespace alhena {
namespace detail {

inline constexpr std::uint32_t kLeftOut = Min::identity<std::uint32_t>();

struct EveryEdge {
  template <class Data>
  ALHENA_HD bool operator()(const Data&) const {
    return true;
  }
};

template <class Predicate>
struct AsFlag {
  Predicate predicate;
  ALHENA_HD std::uint8_t operator()(Vertex vertex) const { return predicate(vertex) ? 1 : 0; }
};

// An edge predicate of either form, as a function of an entry in a list of outgoing edges.
template <class Predicate>
struct JudgeByData {
  Predicate predicate;
  template <class Data>
  ALHENA_HD bool operator()(std::uint32_t, std::uint32_t, const Data& data) const {
    return predicate(data);
  }
};

template <class R>
struct JudgeByEnds {
  R rule;
  const typename R::End* ends;
  template <class Data>
  ALHENA_HD bool operator()(std::uint32_t source, std::uint32_t target, const Data& data) const {
    return rule.edge(ends[source], ends[target], data);
  }
};

// Counts each kept vertex's kept edges or, once it is known where they go, copies them.
template <class Data, class Judge>
struct PickEdges {
  ListsWithData<Data> outgoing;
  Judge judge;
  const std::uint32_t* sources;
  const std::uint32_t* new_id;  // of owned vertices and mirrors
  bool is_directed;
  EdgeCount* starts;
  StoredEdge* edges = nullptr;  // null while counting
  std::byte* data = nullptr;

  ALHENA_HD EdgeCount size(std::size_t i) const { return outgoing.lists.edges(sources[i]).size(); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i) const {
    const std::uint32_t source = sources[i];
    const std::uint32_t least = is_directed ? 0 : new_id[source];
    const EdgeCount first = outgoing.lists.offsets[source];
    const std::uint32_t* const targets = outgoing.lists.neighbours + first;
    const auto keeps = [&](std::size_t at) {
      return new_id[targets[at]] - least < kLeftOut - least && judge(source, targets[at], outgoing.data(first + at));
    };
    if (edges == nullptr) {
      const std::size_t count = count_kept(team, size(i), keeps);
      if (team.member() == 0) starts[i] = count;
      return;
    }
    put_kept(team, size(i), keeps, [&](std::size_t place, std::size_t at) {
      const std::size_t bytes = outgoing.data_bytes;
      edges[starts[i] + place] = {new_id[source], new_id[targets[at]]};
      if (bytes > 0) memcpy(data + (starts[i] + place) * bytes, outgoing.lists.data + (first + at) * bytes, bytes);
    });
  }
};

template <class Data, class Backend, class Judge>
EdgePiece pick_edges(Context<Backend>& context, const KeptVertices& kept, const Judge& judge) {
  Backend& backend = context.backend;
  const SourceInfo& info = context.shard.info;
  const std::size_t side = context.shard.out_side();
  const std::size_t count = kept.indexes.size();
  const auto sources = backend.share(kept.indexes);
  const auto ids = backend.share(kept.new_ids);
  auto new_id = context.filled(context.mirrors(side).starts.back(), kLeftOut);
  backend.for_each(count, ScatterItems<std::uint32_t>{new_id.data(), ids.data(), sources.data()});
  if (context.communicator().size() > 1) start_mirroring(context, side, new_id.data())->wait();

  const Workspace workspace(backend, "edges of a subgraph");
  auto starts = workspace.template zeros<EdgeCount>(count + 1);
  PickEdges<Data, Judge> pick{
      {backend.pull_lists(side), info.data_bytes}, judge, sources.data(), new_id.data(), info.directed, starts.data()};
  backend.for_each_by_team(count, pick);
  backend.scan(starts.data(), starts.size());
  const EdgeCount total = workspace.total(starts);
  if (total == 0) return {};
  auto edges = workspace.template unset<StoredEdge>(total);
  auto data = workspace.template unset<std::byte>(total * info.data_bytes);
  pick.edges = edges.data();
  pick.data = data.data();
  backend.for_each_by_team(count, pick);
  return {backend.take(std::move(edges)), backend.take(std::move(data))};
}

// All of `subgraph` but loading the new graph.
template <class Engine, class KeepsVertex, class KeepsEdge>
Cutout cut_out(Engine& engine, const KeepsVertex& keeps_vertex, const KeepsEdge& keeps_edge) {
  using Data = typename Engine::EdgeDataType;
  auto& context = context_of(engine);
  const std::size_t side = context.shard.out_side();
  context.require(Layouts{.pull = true}, {side, side + 1});
  Cutout cutout;
  const KeptVertices kept =
      keep_vertices(context.shard, engine.values_of(AsFlag<KeepsVertex>{keeps_vertex}).values, cutout);
  if constexpr (ReadsTriplets<KeepsEdge, Data, bool>) {
    cutout.edges =
        pick_edges<Data>(context, kept, JudgeByEnds<KeepsEdge>{keeps_edge, share_ends(context, keeps_edge, side)});
  } else {
    cutout.edges = pick_edges<Data>(context, kept, JudgeByData<KeepsEdge>{keeps_edge});
  }
  return cutout;
}

}  // namespace detail

// It has `bool operator()(EdgeData) const` or, to see the ends too, a TripletRule's `end` and an `edge` that gives a
// bool.
template <class Predicate, class EdgeData>
concept EdgePredicate = detail::ReadsTriplets<Predicate, EdgeData, bool> ||
    (detail::HoldsOnlyViewsAndPlainValues<Predicate>&& std::predicate<const Predicate&, const EdgeData&>);

// The vertices that satisfy the first predicate, and those edges among them that satisfy the second. They keep their
// labels, kinds, ids from elsewhere, and data. An undirected edge is judged once, from its smaller label. Collective;
// throws JobError.
template <class Engine, VertexFunction KeepsVertex,
          EdgePredicate<typename Engine::EdgeDataType> KeepsEdge = detail::EveryEdge>
Subgraph<typename Engine::EdgeDataType> subgraph(Engine& engine, const KeepsVertex& keeps_vertex,
                                                 const KeepsEdge& keeps_edge = {}, const LoadOptions& options = {}) {
  auto loaded = detail::load_cutout(engine.communicator(), detail::cut_out(engine, keeps_vertex, keeps_edge), options);
  const Graph<typename Engine::EdgeDataType> graph(std::move(loaded.shard));
  return {graph, {graph.owned(), std::move(loaded.origin)}};
}

}  // namespace alhena
