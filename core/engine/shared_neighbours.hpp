// The neighbours that two vertices have in common. A vertex's neighbours are the others that an edge joins it to:
// direction, loops and parallel edges do not count.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "alhena/core/base/search.hpp"
#include "alhena/core/engine/frontier_algebra.hpp"
#include "alhena/core/graph/build_graph.hpp"

namespace alhena {
namespace detail {

struct ReachNeighbours {
  using Message = bool;
  using Combine = Any;
  IdView id;
  VertexId centre;

  ALHENA_HD bool signal(Vertex) const { return true; }
  ALHENA_HD bool slot(Vertex target, bool) const { return id[target] != centre; }
};

struct CountEach {
  ALHENA_HD double operator()(Vertex) const { return 1; }
};

// A key says that an owned vertex is a neighbour of any vertex: it is that one's id, and then the owned one's index.
struct NeighbourKeys {
  static constexpr std::uint64_t kLoop = ~std::uint64_t{0};  // which no id's run holds

  const std::uint64_t* sorted;
  std::size_t count;

  ALHENA_HD static std::uint64_t key(VertexId id, std::uint32_t neighbour) { return id << 32 | neighbour; }
  ALHENA_HD static VertexId id(std::uint64_t key) { return key >> 32; }
  ALHENA_HD static Vertex neighbour(std::uint64_t key) { return {static_cast<std::uint32_t>(key)}; }
  ALHENA_HD IdRange run_of(VertexId id) const {
    return {count_below(sorted, count, key(id, 0)), count_below(sorted, count, key(id + 1, 0))};
  }
};

struct WriteNeighbourKeys {
  ListsView lists;
  const std::uint32_t* source_ids;
  std::uint64_t* keys;

  ALHENA_HD EdgeCount size(std::size_t vertex) const { return lists.edges(vertex).size(); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t vertex) const {
    const IdRange edges = lists.edges(vertex);
    const auto own = static_cast<std::uint32_t>(vertex);
    for (EdgeCount edge = edges.begin + team.member(); edge < edges.end; edge += team.size()) {
      const std::uint32_t source = lists.neighbours[edge];
      keys[edge] = source != own ? NeighbourKeys::key(source_ids[source], own) : NeighbourKeys::kLoop;
    }
  }
};

struct RunsOfPair {
  IdRange shorter, longer;
};

struct FindRuns {
  NeighbourKeys keys;
  const Edge<>* pairs;

  ALHENA_HD RunsOfPair operator()(std::size_t i) const {
    const IdRange a = keys.run_of(pairs[i].source);
    const IdRange b = keys.run_of(pairs[i].target);
    return a.size() < b.size() ? RunsOfPair{a, b} : RunsOfPair{b, a};
  }
};

template <class Function>
struct SumOverShared {
  Function value_of;
  const std::uint64_t* keys;
  const RunsOfPair* runs;
  double* sums;

  ALHENA_HD EdgeCount size(std::size_t pair) const { return runs[pair].shorter.size(); }

  template <class Team>
  ALHENA_HD void operator()(Team team, std::size_t pair) const {
    const IdRange shorter = runs[pair].shorter;
    IdRange longer = runs[pair].longer;
    double sum = 0;
    for (EdgeCount i = shorter.begin + team.member(); i < shorter.end && longer.size() > 0; i += team.size()) {
      const Vertex neighbour = NeighbourKeys::neighbour(keys[i]);
      const std::uint64_t wanted = NeighbourKeys::key(NeighbourKeys::id(keys[longer.begin]), neighbour.index);
      longer.begin += count_below(keys + longer.begin, longer.size(), wanted);
      if (longer.size() > 0 && keys[longer.begin] == wanted) sum += static_cast<double>(value_of(neighbour));
    }
    sum = team.combine(sum, Sum{});
    if (team.member() == 0) sums[pair] = sum;
  }
};

}  // namespace detail

// These two are collective, and throw JobError for an id that is not a vertex's.

template <class Engine>
typename Engine::Frontier neighbours_of(Engine& engine, VertexId vertex) {
  return engine.process_edges(detail::ReachNeighbours{engine.ids(), vertex}, engine.only(vertex), Direction::both);
}

template <class Engine>
typename Engine::Frontier shared_neighbours(Engine& engine, VertexId a, VertexId b) {
  const auto of_first = neighbours_of(engine, a);
  return intersection_of(engine, of_first, neighbours_of(engine, b));
}

// For many pairs at once. A rank knows which of its own vertices are any vertex's neighbours, so no list has to travel:
// every rank sees each pair, and sums over the shared neighbours that it owns. Every call is collective. Uses the pull
// and backward layouts.
template <class Engine>
class SharedNeighbours {
  using Device = typename Engine::Device;
  using Keys = detail::NeighbourKeys;

 public:
  explicit SharedNeighbours(Engine& engine)
      : context_(context_of(engine)), workspace_(context_.backend, "lists for finding shared neighbours") {
    const IdRange sides = context_.sides(Direction::both);
    context_.require(Layouts{.pull = true}, sides);
    Device& backend = context_.backend;
    std::vector<EdgeCount> starts{0};
    for (std::size_t side = 0; side < sides.end; ++side) {
      starts.push_back(starts.back() + backend.download(backend.pull_lists(side).offsets + context_.owned, 1)[0]);
    }
    auto keys = workspace_.template unset<std::uint64_t>(starts.back());
    for (std::size_t side = 0; side < sides.end; ++side) {
      const auto ids = backend.upload(detail::source_ids(context_.shard, side));
      backend.for_each_by_team(
          context_.owned, detail::WriteNeighbourKeys{backend.pull_lists(side), ids.data(), keys.data() + starts[side]});
    }
    backend.sort(keys);
    keys_ = workspace_.kept(workspace_.starts(keys.size(), detail::StartsRun<std::uint64_t>{keys.data()}),
                            detail::ItemAt<std::uint64_t>{keys.data()});
  }

  // For each of this rank's pairs, which may be any or none, the sum of value_of(vertex) over their shared neighbours.
  // Throws JobError for an id that is not a vertex's.
  template <VertexFunction Function = detail::CountEach>
  std::vector<double> sum_for_pairs(std::span<const Edge<>> pairs, const Function& value_of = {}) {
    const Communicator& communicator = context_.communicator();
    communicator.agree([&] { check(pairs); });
    const std::size_t batch = detail::divide_up(context_.shard.tuning.batch_edges, communicator.size());
    std::vector<double> sums(pairs.size());
    for (std::size_t done = 0; communicator.any(done < pairs.size());) {
      const auto mine = pairs.subspan(done, std::min(batch, pairs.size() - done));
      std::vector<std::size_t> starts{0};
      for (const std::size_t count : communicator.all_gather(mine.size())) starts.push_back(starts.back() + count);
      HostArray<Edge<>> all(starts.back());
      communicator
          .start(detail::Sends(communicator.size(), std::as_bytes(mine)), detail::byte_spans(all.data(), starts))
          ->wait();
      const Parcels<double> parts = communicator.exchange(sum_here(all, value_of).data(), starts);
      for (std::size_t i = 0; i < parts.items.size(); ++i) sums[done + i % mine.size()] += parts.items[i];
      done += mine.size();
    }
    return sums;
  }

  // The same for every two vertices that an edge joins, as the edges of an undirected graph. Each comes once, on the
  // rank that owns its target, which is the larger id.
  template <VertexFunction Function = detail::CountEach>
  std::vector<Edge<double>> sum_for_edges(const Function& value_of = {}) {
    const IdView id(context_.shard.owned().begin, context_.shard.order.offset_of.data());
    std::vector<Edge<>> pairs;
    for (const std::uint64_t key : context_.backend.download(keys_.data(), keys_.size())) {
      if (key == Keys::kLoop || Keys::id(key) > id[Keys::neighbour(key)]) continue;
      pairs.push_back(Edge<>{Keys::id(key), id[Keys::neighbour(key)]});
    }
    const std::vector<double> sums = sum_for_pairs(pairs, value_of);
    std::vector<Edge<double>> edges(pairs.size());
    for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = Edge<double>{pairs[i].source, pairs[i].target, sums[i]};
    return edges;
  }

 private:
  void check(std::span<const Edge<>> pairs) const {
    const VertexId vertices = context_.shard.census.partition.vertices();
    for (const Edge<>& pair : pairs) {
      const VertexId id = std::max(pair.source, pair.target);
      if (id < vertices) continue;
      throw Error("vertex " + std::to_string(id) + " is not among the graph's " + std::to_string(vertices),
                  ErrorKind::argument);
    }
  }

  template <class Function>
  HostArray<double> sum_here(const HostArray<Edge<>>& pairs, const Function& value_of) {
    Device& backend = context_.backend;
    const auto shared = backend.share(pairs);
    const detail::FindRuns find{Keys{keys_.data(), keys_.size()}, shared.data()};
    const auto runs = workspace_.template of<detail::RunsOfPair>(pairs.size(), find);
    auto sums = workspace_.template unset<double>(pairs.size());
    backend.for_each_by_team(pairs.size(),
                             detail::SumOverShared<Function>{value_of, keys_.data(), runs.data(), sums.data()});
    return backend.take(std::move(sums));
  }

  detail::Context<Device>& context_;
  detail::Workspace<Device> workspace_;
  typename Device::template Array<std::uint64_t> keys_;  // sorted, once each
};

}  // namespace alhena
