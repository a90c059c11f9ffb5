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

// A bit for each vertex that stays. Most edges lead to others, and the bits say so from the cache.
struct MarkKept {
  static constexpr std::uint32_t kPerWord = 32;
  const std::uint32_t* new_id;
  std::size_t count;
  std::uint32_t* words;

  ALHENA_HD void operator()(std::size_t word) const {
    const std::size_t first = word * kPerWord;
    const auto bits = static_cast<std::uint32_t>(count - first < kPerWord ? count - first : kPerWord);
    std::uint32_t marks = 0;
    for (std::uint32_t bit = 0; bit < bits; ++bit) marks |= (new_id[first + bit] != kLeftOut ? 1U : 0U) << bit;
    words[word] = marks;
  }
  ALHENA_HD bool has(std::uint32_t vertex) const { return (words[vertex / kPerWord] >> vertex % kPerWord & 1) != 0; }
};

// Counts each kept vertex's kept edges or, once it is known where they go, copies them.
template <class Data, class Judge>
struct PickEdges {
  ListsWithData<Data> outgoing;
  Judge judge;
  const std::uint32_t* sources;
  const std::uint32_t* new_id;  // of owned vertices and mirrors
  MarkKept marks;
  bool is_directed;
  EdgeCount* starts;
  StoredEdge* edges = nullptr;  // null while counting
  std::byte* data = nullptr;

  ALHENA_HD EdgeCount size(std::size_t i) const { return outgoing.lists.edges(sources[i]).size(); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t i) const {
    const std::uint32_t source = sources[i];
    const EdgeCount first = outgoing.lists.offsets[source];
    const std::uint32_t* const targets = outgoing.lists.neighbours + first;
    const auto keeps = [&](std::size_t at) {
      const std::uint32_t target = targets[at];
      const bool is_among = is_directed ? marks.has(target) : marks.has(target) && new_id[target] >= new_id[source];
      return is_among && judge(source, target, outgoing.data(first + at));
    };
    if (edges == nullptr) {
      const std::size_t count = count_kept(team, size(i), keeps);
      if (team.member() == 0) starts[i] = count;
      return;
    }
    // A kept edge's place first holds where in the list it is.
    StoredEdge* const kept = edges + starts[i];
    const std::size_t count = starts[i + 1] - starts[i];
    const auto note = [&](std::size_t place, std::size_t at) { kept[place].target = static_cast<std::uint32_t>(at); };
    if (team.size() == 1) {
      // With no branch, which a CPU could not predict.
      for (std::size_t at = 0, place = 0; place < count; place += keeps(at++) ? 1 : 0) note(place, at);
    } else {
      put_kept(team, size(i), keeps, note);
      team.sync();
    }
    const std::size_t bytes = outgoing.data_bytes;
    for (std::size_t place = team.member(); place < count; place += team.size()) {
      const std::uint32_t at = kept[place].target;
      kept[place] = {new_id[source], new_id[targets[at]]};
      if (bytes > 0) memcpy(data + (starts[i] + place) * bytes, outgoing.lists.data + (first + at) * bytes, bytes);
    }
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
  auto words = workspace.template unset<std::uint32_t>(divide_up(new_id.size(), MarkKept::kPerWord));
  const MarkKept marks{new_id.data(), new_id.size(), words.data()};
  backend.for_each(words.size(), marks);
  auto starts = workspace.template zeros<EdgeCount>(count + 1);
  const ListsWithData<Data> outgoing{backend.pull_lists(side), info.data_bytes};
  PickEdges<Data, Judge> pick{outgoing, judge, sources.data(), new_id.data(), marks, info.directed, starts.data()};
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
