// The loader's second pass, which brings every edge to the owner of its target, and the order of the whole load.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/arcs.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/graph/routing.hpp"

namespace alhena::detail {
namespace {

// The parts of the load's time, roughly, for the progress bar.
constexpr double kCountingShare = 0.3;
constexpr double kFillingShare = 0.5;

// Lists keep nothing of their stripes, and small ones sort faster and in less memory. Push lists alone are an
// exception: they fill as other memory is freed, and each stripe holds huge pages that it has only begun.
constexpr std::size_t kFinerStripesForLists = 8;

// Collects the arcs whose `near` end this rank owns.
class SideFiller {
 public:
  using EdgeEnd = std::uint32_t StoredEdge::*;

  SideFiller(const Shard& shard, std::span<const std::uint32_t> degrees, EdgeEnd near, EdgeEnd far)
      : shard_(shard), filler_(degrees, shard.info.data_bytes, shard.tuning), near_(near), far_(far) {}

  void add(EdgeBatch arcs) {
    const Communicator& communicator = shard_.communicator;
    if (communicator.size() == 1) return store(arcs);
    const std::size_t data_bytes = shard_.info.data_bytes;
    const Partition& partition = shard_.census.partition;
    Buckets by_owner(arcs.edges.size(), communicator.size(),
                     [&](std::size_t i) { return partition.owner(arcs.edges[i].*near_); });
    Parcels<StoredEdge> edges{HostArray<StoredEdge>(arcs.edges.size()), by_owner.offsets()};
    Parcels<std::byte> data{HostArray<std::byte>(arcs.edges.size() * data_bytes), by_owner.offsets()};
    for (std::size_t& offset : data.offsets) offset *= data_bytes;
    with_data_copier(data_bytes, [&](auto copy) {
      by_owner.place([&](std::size_t i, std::size_t position) {
        edges.items[position] = arcs.edges[i];
        copy(data.items.data(), position, arcs.data, i);
      });
    });
    edges = communicator.exchange(edges);
    if (data_bytes > 0) data = communicator.exchange(data);
    store({edges.items, data.items.data()});
  }

  ShardSide finish() {
    shard_.communicator.agree([&] {
      if (!as_counted_ || !filler_.is_full())
        throw Error(fmt::format("{} changed while it was being read", shard_.info.name));
    });
    StripedEdges edges = filler_.finish();
    Mirrors mirrors = assign_mirrors(shard_.communicator, shard_.census.partition, shard_.order, edges.columns.far);
    edges.far_count = mirrors.starts.back();
    return {std::move(edges), std::move(mirrors)};
  }

 private:
  void store(EdgeBatch arcs) {
    const std::size_t count = arcs.edges.size();
    if (near_ends_.size() < count) {
      near_ends_ = HostArray<std::uint32_t>(count + count / 8);
      far_ends_ = HostArray<std::uint32_t>(near_ends_.size());
    }
    parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
      const std::size_t first = task * kItemsPerTask;
      translate(arcs.edges.subspan(first, std::min(kItemsPerTask, count - first)), &near_ends_[first],
                &far_ends_[first]);
    });
    as_counted_ = as_counted_ && filler_.add({near_ends_.data(), count}, far_ends_.data(), arcs.data);
  }

  // Looks up the near ends' indexes. The loops are apart so that the last has many cache misses in flight at once.
  void translate(std::span<const StoredEdge> arcs, std::uint32_t* near_ends, std::uint32_t* far_ends) {
    const auto first = static_cast<std::uint32_t>(shard_.owned().begin);
    std::uint32_t largest = 0;
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      near_ends[i] = arcs[i].*near_ - first;
      far_ends[i] = arcs[i].*far_;
      largest = std::max({largest, arcs[i].source, arcs[i].target});
    }
    if (largest >= shard_.census.partition.vertices()) {
      as_counted_ = false;
      return;
    }
    const std::uint32_t* const index_of = shard_.order.index_of.data();
    for (std::uint32_t& end : std::span(near_ends, arcs.size())) end = index_of[end];
  }

  const Shard& shard_;
  StripeFiller filler_;
  EdgeEnd near_;
  EdgeEnd far_;
  HostArray<std::uint32_t> near_ends_;
  HostArray<std::uint32_t> far_ends_;
  std::atomic<bool> as_counted_ = true;  // this pass has seen nothing that the first did not
};

void check_shares(std::span<const double> shares, int ranks) {
  if (shares.empty()) return;
  if (shares.size() != static_cast<std::size_t>(ranks)) {
    throw JobError(fmt::format("there are {} shares for {} ranks; give one for each", shares.size(), ranks));
  }
  double total = 0;
  for (const double share : shares) total += share >= 0 ? share : NAN;
  if (!std::isfinite(total) || total == 0) throw JobError("shares must be 0 or more, and one must be above 0");
}

}  // namespace

std::unique_ptr<Shard> load_shard(const Communicator& communicator, EdgeSource& source, const LoadOptions& options) {
  check_shares(options.shares, communicator.size());
  auto shard = std::make_unique<Shard>(Shard{.communicator = communicator,
                                             .info = source.info(),
                                             .layouts = options.layouts.for_mode(options.mode),
                                             .mode = options.mode,
                                             .tuning = options.tuning});
  if (shard->layouts.pull && !shard->layouts.sweep) shard->tuning.stripes_per_thread *= kFinerStripesForLists;
  const auto report = [&](double done) {
    if (options.progress) options.progress(done);
  };
  const bool has_backward = options.layouts.backward && shard->info.directed;
  const bool stores_backward = has_backward && communicator.size() > 1;
  const std::size_t batch_edges = options.tuning.batch_edges;

  shard->census =
      take_census(communicator, source,
                  {batch_edges, stores_backward, options.shares, [&](double done) { report(kCountingShare * done); }});
  shard->table = source.vertex_table(shard->owned());
  std::deque<SideFiller> fillers;
  communicator.agree([&] {
    shard->order = order_vertices(shard->census.degrees);
    for (const std::uint32_t degree : shard->in_degrees()) shard->stored_arcs += degree;
    require_memory(shard->stored_arcs * (sizeof(std::uint16_t) + sizeof(std::uint32_t) + shard->info.data_bytes),
                   shard->info.name);
    fillers.emplace_back(*shard, shard->in_degrees(), &StoredEdge::target, &StoredEdge::source);
    if (stores_backward)
      fillers.emplace_back(*shard, shard->census.degrees.out, &StoredEdge::source, &StoredEdge::target);
  });
  for_each_arc_batch(communicator, source, batch_edges, [&](EdgeBatch arcs, double done) {
    for (SideFiller& filler : fillers) filler.add(arcs);
    report(kCountingShare + kFillingShare * done);
  });
  for (SideFiller& filler : fillers) shard->sides.push_back(filler.finish());
  if (has_backward && !stores_backward) {
    shard->sides.push_back({std::nullopt, assign_mirrors(communicator, shard->census.partition, shard->order, {})});
  }
  return shard;
}

}  // namespace alhena::detail
