#include "alhena/core/graph/copying.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/graph/arcs.hpp"
#include "alhena/core/graph/filling.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {
namespace {

class ListCopier {
 public:
  explicit ListCopier(const Shard& shard) : index_of_(shard.order.index_of()) {
    const Census& census = shard.census;
    const std::size_t data_bytes = shard.info.data_bytes;
    require_memory(census.arcs * (sizeof(std::uint32_t) + data_bytes), shard.info.name);
    before_ = offsets_of(permuted<std::uint32_t>(census.degrees.out, index_of_));
    lists_ = {offsets_of(census.degrees.out), HostArray<std::uint32_t>(census.arcs),
              HostArray<std::byte>(census.arcs * data_bytes), data_bytes, index_of_.size()};
    std::uint64_t sum = 0;
    for (std::size_t index = 0; index < index_of_.size(); ++index) sum += index * census.degrees.in[index];
    targets_due_ = sum;
  }

  void add(EdgeBatch arcs) {
    const std::size_t count = arcs.edges.size();
    parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
      const std::size_t first = task * kItemsPerTask;
      const auto run = arcs.edges.subspan(first, std::min(kItemsPerTask, count - first));
      with_data_copier(lists_.data_bytes, [&](auto copy) {
        if (!copy_run({run, arcs.data + first * lists_.data_bytes}, copied_ + first, copy)) fits_ = false;
      });
    });
    copied_ += count;
  }

  bool is_as_counted() const { return fits_ && targets_due_ == 0 && copied_ == lists_.neighbours.size(); }
  Lists finish() { return std::move(lists_); }

 private:
  // The arcs follow `first` others. False if one is not where its source's were.
  template <class Copy>
  bool copy_run(EdgeBatch arcs, EdgeCount first, Copy copy) {
    constexpr std::size_t kAhead = 64;
    if (largest_end(arcs.edges) >= index_of_.size()) return false;
    const std::uint32_t* const index_of = index_of_.data();
    const EdgeCount* const before = before_.data();
    const EdgeCount* const offsets = lists_.offsets.data();
    std::uint32_t* const neighbours = lists_.neighbours.data();
    std::byte* const data = lists_.data.data();
    std::uint64_t targets = 0;
    for (std::size_t i = 0, edge = first; i < arcs.edges.size(); ++i, ++edge) {
      prefetch_far_line(index_of + arcs.edges[std::min(i + kAhead, arcs.edges.size() - 1)].target);
      const std::size_t source = arcs.edges[i].source;
      if (edge < before[source] || edge >= before[source + 1]) return false;
      const EdgeCount position = offsets[index_of[source]] + edge - before[source];
      targets += neighbours[position] = index_of[arcs.edges[i].target];
      copy(data, position, arcs.data, i);
    }
    targets_due_ -= targets;
    return true;
  }

  std::span<const std::uint32_t> index_of_;
  HostArray<EdgeCount> before_;  // by id: the edges that come before a source's
  Lists lists_;
  EdgeCount copied_ = 0;
  std::atomic<std::uint64_t> targets_due_;  // the sum of the indexes of those that were counted and are yet to come
  std::atomic<bool> fits_ = true;
};

}  // namespace

Lists copy_lists(const Shard& shard, EdgeSource& source, const std::function<void(double)>& progress) {
  std::optional<ListCopier> copier;
  shard.communicator.agree([&] { copier.emplace(shard); });
  for_each_arc_batch(shard.communicator, source, shard.tuning.batch_edges, [&](EdgeBatch arcs, double done) {
    copier->add(arcs);
    progress(done);
  });
  require_as_counted(shard, copier->is_as_counted());
  return copier->finish();
}

}  // namespace alhena::detail
