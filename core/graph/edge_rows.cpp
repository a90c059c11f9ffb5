#include "alhena/core/graph/edge_rows.hpp"

#include <algorithm>
#include <utility>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/list_runs.hpp"

namespace alhena::detail {
namespace {

// The entries that stand for their edges.
struct KeptEntries {
  ListsView lists;
  const std::uint32_t* ids;
  const std::uint32_t* index_of;
  bool keeps_all;

  // Calls visit(entry, the id at its far end) for those of a vertex.
  template <class Visit>
  void of(std::size_t offset, const Visit& visit) const {
    const IdRange list = lists.edges(index_of[offset]);
    const std::uint32_t least = keeps_all ? 0 : ids[index_of[offset]];
    for (EdgeCount entry = list.begin; entry < list.end; ++entry) {
      if (const std::uint32_t id = ids[lists.neighbours[entry]]; id >= least) visit(entry, id);
    }
  }

  HostArray<EdgeCount> starts(std::size_t vertices) const {
    HostArray<std::uint32_t> counts(vertices);
    parallel_for(vertices, [&](std::size_t offset) {
      auto count = static_cast<std::uint32_t>(keeps_all ? lists.edges(index_of[offset]).size() : 0);
      if (!keeps_all) of(offset, [&](EdgeCount, std::uint32_t) { ++count; });
      counts[offset] = count;
    });
    return offsets_of(counts);
  }

  // Calls visit(edge, entry, the id at its far end) for all, in parallel.
  template <class Visit>
  void each(const HostArray<EdgeCount>& starts, const Visit& visit) const {
    const ListRuns runs(starts.size() - 1, [&](std::size_t i) { return starts[i]; });
    parallel_tasks(runs.size(), [&](std::size_t task) {
      const IdRange run = runs[task];
      EdgeCount edge = starts[run.begin];
      for (std::size_t offset = run.begin; offset < run.end; ++offset) {
        of(offset, [&](EdgeCount entry, std::uint32_t id) { visit(edge++, entry, id); });
      }
    });
  }

  EdgeColumn column(const HostArray<EdgeCount>& starts, const std::byte* items, std::size_t item_bytes) const {
    EdgeColumn kept{HostArray<std::byte>(starts.end()[-1] * item_bytes), item_bytes};
    if (item_bytes == 0) return kept;
    with_data_copier(item_bytes, [&, to = kept.items.data()](auto copy) {
      each(starts, [=](EdgeCount edge, EdgeCount entry, std::uint32_t) { copy(to, edge, items, entry); });
    });
    return kept;
  }
};

}  // namespace

EdgeRows::EdgeRows(const Shard& shard, std::size_t side, const EdgeColumn& reversed,
                   const std::vector<EdgeColumn>& columns)
    : first_id_(static_cast<std::uint32_t>(shard.owned().begin)), is_by_target_(side != shard.out_side()) {
  const HostArray<std::uint32_t> ids = source_ids(shard, side);
  shard.communicator.agree([&] {
    const std::shared_ptr<const Lists> lists = shard.sides.pull(side);
    const KeptEntries kept{lists->view(), ids.data(), shard.order.index_of().data(), shard.info.directed};
    starts_ = kept.starts(lists->size());
    far_ids_ = HostArray<std::uint32_t>(starts_.end()[-1]);
    kept.each(starts_, [to = far_ids_.data()](EdgeCount edge, EdgeCount, std::uint32_t id) { to[edge] = id; });
    data_ = kept.column(starts_, lists->data.data(), lists->data_bytes);
    reversed_ = kept.column(starts_, reversed.items.data(), reversed.item_bytes);
    for (const EdgeColumn& column : columns)
      columns_.push_back(kept.column(starts_, column.items.data(), column.item_bytes));
  });
}

EdgeBatch EdgeRows::read(EdgeCount first, std::size_t count) {
  if (batch_.size() < count) batch_ = HostArray<StoredEdge>(count);
  parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
    const IdRange part{first + task * kItemsPerTask, first + std::min(count, (task + 1) * kItemsPerTask)};
    auto offset = static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, part.begin) - starts_.begin() - 1);
    for (EdgeCount edge = part.begin; edge < part.end; ++edge) {
      while (starts_[offset + 1] <= edge) ++offset;
      const std::uint32_t near = first_id_ + offset;
      const bool turns = is_by_target_ || (reversed_.item_bytes > 0 && reversed_.items[edge] != std::byte{0});
      batch_[edge - first] = turns ? StoredEdge{far_ids_[edge], near} : StoredEdge{near, far_ids_[edge]};
    }
  });
  return {{batch_.data(), count}, data_.items.data() + first * data_.item_bytes};
}

}  // namespace alhena::detail
