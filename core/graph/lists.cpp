#include "alhena/core/graph/lists.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/counting.hpp"
#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

// Each of a few threads counts a part of the edges, in a table of its own.
StripeFiller filler_by_neighbour(const Lists& lists, const Tuning& tuning) {
  constexpr std::size_t kMostTables = 16;
  const EdgeCount edges = lists.neighbours.size();
  std::vector<std::vector<std::size_t>> tables(std::min(thread_count(), kMostTables));
  parallel_tasks(tables.size(), [&](std::size_t task) {
    tables[task].resize(divide_up(lists.far_count, kBlockVertices));
    count_keys(even_share(edges, task, tables.size()), tables[task].data(),
               [neighbours = lists.neighbours.data()](std::size_t i) { return neighbours[i] / kBlockVertices; });
  });
  const auto edges_of = [&](IdRange block) {
    EdgeCount count = 0;
    for (const std::vector<std::size_t>& table : tables) count += table[block.begin / kBlockVertices];
    return count;
  };
  return {lists.far_count, edges, edges_of, lists.data_bytes, tuning};
}

// Calls done_with(end) once it has no more use for the edges before that.
template <class DoneWith>
StripedEdges turn(const Lists& lists, const Tuning& tuning, const DoneWith& done_with) {
  const EdgeCount edges = lists.neighbours.size();
  StripeFiller filler = filler_by_neighbour(lists, tuning);
  HostArray<std::uint32_t> owners(std::min(edges, tuning.batch_edges));
  for (IdRange batch; batch.end < edges;) {
    batch = {batch.end, std::min(edges, batch.end + tuning.batch_edges)};
    parallel_tasks(divide_up(batch.size(), kItemsPerTask), [&](std::size_t task) {
      const EdgeCount first = batch.begin + task * kItemsPerTask;
      find_owners(lists, {first, std::min(batch.end, first + kItemsPerTask)}, &owners[task * kItemsPerTask]);
    });
    std::ignore = filler.add({lists.neighbours.data() + batch.begin, batch.size()}, owners.data(),
                             lists.data.data() + batch.begin * lists.data_bytes);  // counted above, so it fits
    done_with(batch.end);
  }
  StripedEdges turned = filler.finish();
  turned.far_count = lists.size();
  return turned;
}

}  // namespace

// Each list marks its start, and the marks are carried on, so that no branch depends on a list's length.
void find_owners(const Lists& lists, IdRange entries, std::uint32_t* owners) {
  const EdgeCount* const offsets = lists.offsets.data();
  auto list = static_cast<std::uint32_t>(std::ranges::upper_bound(lists.offsets, entries.begin) - offsets - 1);
  std::fill_n(owners, entries.size(), list);
  for (++list; offsets[list] < entries.end; ++list) owners[offsets[list] - entries.begin] = list;
  std::inclusive_scan(owners, owners + entries.size(), owners, Max{});
}

HostArray<EdgeCount> offsets_of(std::span<const std::uint32_t> degrees) {
  constexpr std::size_t kTaskVertices = std::size_t{1} << 18;  // a huge page of offsets
  const auto part = [&](std::size_t task) {
    return degrees.subspan(task * kTaskVertices, std::min(kTaskVertices, degrees.size() - task * kTaskVertices));
  };
  std::vector<EdgeCount> before(divide_up(degrees.size(), kTaskVertices) + 1);
  parallel_tasks(before.size() - 1, [&](std::size_t task) {
    before[task + 1] = std::accumulate(part(task).begin(), part(task).end(), EdgeCount{0});
  });
  std::partial_sum(before.begin(), before.end(), before.begin());
  HostArray<EdgeCount> offsets(degrees.size() + 1);
  parallel_tasks(before.size() - 1, [&](std::size_t task) {
    std::exclusive_scan(part(task).begin(), part(task).end(), offsets.begin() + task * kTaskVertices, before[task]);
  });
  offsets[degrees.size()] = before.back();
  return offsets;
}

Lists make_lists(StripedEdges edges) {
  HostArray<EdgeCount> offsets = sort_by_near_end(edges);
  return {std::move(offsets), std::move(edges.columns.far), std::move(edges.columns.data), edges.data_bytes,
          edges.far_count};
}

Lists make_sorted_lists(StripedEdges edges) {
  sort_by_far_end(edges);
  return make_lists(std::move(edges));
}

Lists transpose(const Lists& lists, const Tuning& tuning) {
  return make_lists(turn(lists, tuning, [](EdgeCount) {}));
}

Lists transpose(Lists&& lists, const Tuning& tuning) {
  StripedEdges turned = turn(lists, tuning, [&](EdgeCount end) {
    discard_before(lists.neighbours, end);
    discard_before(lists.data, end * lists.data_bytes);
  });
  lists = {};
  return make_lists(std::move(turned));
}

std::vector<Stripe> stripes_for_sweep(const Lists& lists, std::size_t most_vertices, const Tuning& tuning) {
  return cut_stripes(
      lists.size(), lists.neighbours.size(),
      [&](IdRange run) { return lists.offsets[run.end] - lists.offsets[run.begin]; }, most_vertices,
      tuning.stripes_per_thread * thread_count());
}

}  // namespace alhena::detail
