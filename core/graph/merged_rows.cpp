#include "alhena/core/graph/merged_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {
namespace {

struct MergedEdge {
  StoredEdge ends;
  Weight weight;
};

// An undirected edge is listed once.
std::vector<MergedEdge> list_edges(const MergedRows& rows, bool directed) {
  std::vector<MergedEdge> edges;
  for (std::size_t row = 0; row < rows.ids.size(); ++row) {
    for (EdgeCount edge = rows.lists[row].begin; edge < rows.lists[row].end; ++edge) {
      const StoredEdge ends{rows.neighbours[edge], rows.ids[row]};
      if (directed || ends.source <= ends.target) edges.push_back({ends, rows.weights[edge]});
    }
  }
  return edges;
}

// A group's members may lie on several ranks, so its edges meet on one to be merged again.
std::vector<MergedEdge> merge_across_ranks(const Communicator& communicator, VertexId vertices,
                                           std::vector<MergedEdge> edges) {
  if (communicator.size() == 1) return edges;
  const auto here = route(
      communicator, edges.size(), [&](std::size_t i) { return edges[i]; },
      [&, ranks = communicator.size()](std::size_t i) {
        return (edges[i].ends.source + edges[i].ends.target) % ranks;
      });
  edges = {};
  const HostArray<MergedEdge>& items = here.items;
  communicator.agree([&] {
    if (items.size() > kMaxVertices) throw Error("a rank can contract 2^32 edges. Use more ranks", ErrorKind::memory);
  });
  return list_edges(
      merge_rows(
          items.size(), vertices, 1, [&](std::size_t i) { return items[i].ends.target; }, [](std::size_t) { return 1; },
          [&](std::size_t i, std::size_t, KeyMerger<Weight>& merger) {
            merger.add({i, i + 1}, [&](std::size_t) {
              return KeySum<Weight>{items[i].ends.source, 0, items[i].weight};
            });
          }),
      true);
}

std::shared_ptr<const Shard> load_merged(const Communicator& communicator, const SourceInfo& info,
                                         std::vector<MergedEdge> edges, VertexTable table, LoadOptions loading) {
  HostArray<StoredEdge> ends(edges.size());
  HostArray<Weight> weights(edges.size());
  parallel_for(edges.size(), [&](std::size_t i) {
    ends[i] = edges[i].ends;
    weights[i] = edges[i].weight;
  });
  edges = {};
  const SourcePointer source = weighted_memory_source(communicator, info, std::move(ends), weights, std::move(table));
  weights = {};
  loading.layouts.pull = true;  // push lists would be made from these
  return load_shard(communicator, *source, loading);
}

// The rows lie roughly in order, so their memory is given up a part at a time, and the lists need little more.
template <class Stored>
void move_rows(MergedRows& rows, std::span<const EdgeCount> before, const VertexOrder& order, Lists& lists) {
  constexpr std::size_t kParts = 16;
  lists.data = HostArray<std::byte>(lists.neighbours.size() * sizeof(Stored));
  lists.data_bytes = sizeof(Stored);
  const std::uint32_t* const index_of = order.index_of().data();
  auto* const weights = reinterpret_cast<Stored*>(lists.data.data());
  const ListRuns runs(lists.size(), [&](std::size_t row) { return before[row]; });
  const std::size_t runs_at_once = std::max(divide_up(runs.size(), kParts), 4 * thread_count());
  for (std::size_t first = 0; first < runs.size(); first += runs_at_once) {
    const std::size_t end = std::min(runs.size(), first + runs_at_once);
    parallel_tasks(end - first, [&](std::size_t task) {
      const IdRange run = runs[first + task];
      for (std::size_t row = run.begin; row < run.end; ++row) {
        const IdRange from = rows.lists[row];
        for (EdgeCount edge = from.begin, to = lists.offsets[index_of[row]]; edge < from.end; ++edge, ++to) {
          lists.neighbours[to] = index_of[rows.neighbours[edge]];
          weights[to] = static_cast<Stored>(rows.weights[edge]);
        }
      }
    });
    EdgeCount first_left = lists.neighbours.size();
    for (const IdRange list : std::span(rows.lists).subspan(runs[end - 1].end))
      first_left = std::min(first_left, list.begin);
    discard_before(rows.neighbours, first_left);
    discard_before(rows.weights, first_left);
  }
}

// On one rank, an undirected graph's rows are its push lists as they stand, which saves the loader's passes and sort.
std::shared_ptr<const Shard> adopt_rows(const Communicator& communicator, const SourceInfo& info, MergedRows rows,
                                        VertexTable table, const LoadOptions& loading) {
  struct Totals {
    WeightTotals weights;
    EdgeCount loops = 0;
    bool are_floats = true;
  };
  const std::size_t count = rows.ids.size();
  const std::shared_ptr<Shard> shard = empty_shard(communicator, info, loading);
  Census& census = shard->census;
  census.partition = Partition({0, count});
  census.degrees = {HostArray<std::uint32_t>(count), {}, HostArray<Weight>(count)};
  constexpr std::size_t kRowsPerTask = 256;
  std::vector<Totals> of_task(divide_up(count, kRowsPerTask));
  parallel_tasks(of_task.size(), [&](std::size_t task) {
    Totals totals;
    for (std::size_t row = task * kRowsPerTask; row < std::min(count, (task + 1) * kRowsPerTask); ++row) {
      const IdRange list = rows.lists[row];
      WeightTotals weights;
      for (const Weight weight : std::span(rows.weights).subspan(list.begin, list.size())) {
        weights = weights + WeightTotals{weight, weight, weight};
        totals.are_floats &= static_cast<float>(weight) == weight;
      }
      totals.weights = totals.weights + weights;
      totals.loops += list.size() > 0 && rows.neighbours[list.begin] == row ? 1 : 0;
      census.degrees.out[row] = static_cast<std::uint32_t>(list.size());
      census.degrees.out_weight[row] = weights.sum;
    }
    of_task[task] = totals;
  });
  const Totals all = std::accumulate(of_task.begin(), of_task.end(), Totals{}, [](const Totals& a, const Totals& b) {
    return Totals{a.weights + b.weights, a.loops + b.loops, a.are_floats && b.are_floats};
  });
  census.arcs = shard->stored_arcs =
      std::accumulate(census.degrees.out.begin(), census.degrees.out.end(), EdgeCount{0});
  census.weights = all.weights.summary(census.arcs);
  if (!std::isfinite(census.weights.least) || !std::isfinite(census.weights.greatest))
    throw JobError(info.name + " has a weight that is not finite", ErrorKind::input);
  census.max_degree = max_degree(communicator, census.degrees);
  const HostArray<EdgeCount> before = offsets_of(census.degrees.out);  // by id, until the vertices are ordered
  shard->order = order_vertices(census.degrees, puts_hubs_first(communicator, census));
  shard->info.edges = (census.arcs + all.loops) / 2;
  set_weights(shard->info, all.are_floats ? EdgeData::float_weight : EdgeData::double_weight);
  shard->table = std::move(table);

  Lists lists{.offsets = offsets_of(census.degrees.out),
              .neighbours = HostArray<std::uint32_t>(census.arcs),
              .far_count = count};
  (all.are_floats ? move_rows<float> : move_rows<double>)(rows, before, shard->order, lists);
  shard->sides.set_push(0, {std::move(lists), no_mirrors(count)});
  return shard;
}

}  // namespace

std::shared_ptr<const Shard> shard_of_rows(const Communicator& communicator, const SourceInfo& info, MergedRows rows,
                                           VertexTable table, const LoadOptions& loading) {
  if (communicator.size() == 1 && !info.directed)
    return adopt_rows(communicator, info, std::move(rows), std::move(table), loading);
  std::vector<MergedEdge> edges = list_edges(std::exchange(rows, {}), info.directed);
  edges = merge_across_ranks(communicator, *info.vertices, std::move(edges));
  return load_merged(communicator, info, std::move(edges), std::move(table), loading);
}

}  // namespace alhena::detail
