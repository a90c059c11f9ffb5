// The heart of contraction: brings together the items that belong to one row, and sums their edges by far end.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "alhena/core/base/key_merger.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/graph/list_runs.hpp"
#include "alhena/core/graph/routing.hpp"

namespace alhena::detail {

// A list for each row that has any item, in the order of the rows' ids. The lists lie in no order, nor do their edges.
struct MergedRows {
  std::vector<std::uint32_t> ids;
  HostArray<IdRange> lists;
  HostArray<std::uint32_t> neighbours;
  HostArray<Weight> weights;
};

// The graph whose incoming edges are the sums of all ranks' rows. Collective; throws JobError.
std::shared_ptr<const Shard> shard_of_rows(const Communicator& communicator, const SourceInfo& info, MergedRows rows,
                                           VertexTable table, const LoadOptions& loading);

struct RowItem {
  std::uint32_t row;
  std::uint32_t item;
};

// A stable radix sort in two passes.
template <class RowOf>
HostArray<RowItem> sort_by_row(std::size_t items, VertexId rows, const RowOf& row_of) {
  const auto bits = static_cast<unsigned>(std::bit_width(rows) + 1) / 2;
  const std::size_t buckets = std::size_t{1} << bits;
  const auto item_of = [&](std::size_t i) { return RowItem{row_of(i), static_cast<std::uint32_t>(i)}; };
  const auto low = group(items, buckets, item_of, [&](std::size_t i) { return row_of(i) & (buckets - 1); }).items;
  const auto low_item = [&](std::size_t i) { return low[i]; };
  return group(items, buckets, low_item, [&](std::size_t i) { return low[i].row >> bits; }).items;
}

// Item i belongs to row_of(i), which is below `rows`. add_edges(i, an item to prefetch, merger) adds its
// edges_of(i) edges, as {far end, 0, weight}. A row's edges to itself become one loop, of their weight times
// `loop_share`.
template <class RowOf, class EdgesOf, class AddEdges>
MergedRows merge_rows(std::size_t items, VertexId rows, Weight loop_share, const RowOf& row_of, const EdgesOf& edges_of,
                      const AddEdges& add_edges) {
  constexpr std::size_t kItemsAhead = 12;
  constexpr std::size_t kSpareEntries = 512;
  const HostArray<RowItem> sorted = sort_by_row(items, rows, row_of);
  HostArray<std::uint32_t> sizes(items);
  parallel_for(items, [&](std::size_t i) { sizes[i] = static_cast<std::uint32_t>(edges_of(sorted[i].item)); });
  MergedRows merged;
  std::vector<std::uint32_t> starts;
  std::vector<EdgeCount> edges_before;
  EdgeCount edges = 0;
  for (std::size_t i = 0; i < items; edges += sizes[i++]) {
    if (i > 0 && sorted[i].row == sorted[i - 1].row) continue;
    merged.ids.push_back(sorted[i].row);
    starts.push_back(static_cast<std::uint32_t>(i));
    edges_before.push_back(edges);
  }
  starts.push_back(static_cast<std::uint32_t>(items));
  edges_before.push_back(edges);
  merged.lists = HostArray<IdRange>(merged.ids.size());
  merged.neighbours = HostArray<std::uint32_t>(edges);  // only the pages that are filled cost anything
  merged.weights = HostArray<Weight>(edges);

  struct alignas(64) Scratch {
    HostArray<std::byte> room;
    std::vector<KeySum<Weight>> found;
  };
  std::vector<Scratch> of_thread(thread_count());
  std::atomic<EdgeCount> filled = 0;
  const ListRuns runs(merged.ids.size(), [&](std::size_t row) { return edges_before[row]; });
  parallel_tasks(runs.size(), [&](std::size_t task) {
    auto& [room, found] = of_thread[thread_number()];
    found.clear();
    const IdRange run = runs[task];
    for (std::size_t row = run.begin; row < run.end; ++row) {
      const std::size_t capacity = std::min(edges_before[row + 1] - edges_before[row], 2 * rows + kSpareEntries) + 2;
      const std::size_t bytes = capacity * KeyMerger<Weight>::kBytesPerEntry;
      if (room.size() < bytes) room = HostArray<std::byte>(2 * bytes);
      KeyMerger<Weight> merger(room.data(), capacity, {merged.ids[row], 0, 0});
      for (std::size_t i = starts[row]; i < starts[row + 1]; ++i)
        add_edges(sorted[i].item, sorted[std::min(i + kItemsAhead, items - 1)].item, merger);
      const auto sums = merger.sums();
      const bool has_loop = merger.has_met_first();
      const std::size_t first = found.size();
      found.insert(found.end(), sums.begin() + (has_loop ? 0 : 1), sums.end());
      if (has_loop) found[first].sum *= loop_share;
      merged.lists[row] = {first, found.size()};
    }
    const EdgeCount first = filled.fetch_add(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      merged.neighbours[first + i] = found[i].key;
      merged.weights[first + i] = found[i].sum;
    }
    for (IdRange& list : std::span(merged.lists).subspan(run.begin, run.size()))
      list = {first + list.begin, first + list.end};
  });
  return merged;
}

}  // namespace alhena::detail
