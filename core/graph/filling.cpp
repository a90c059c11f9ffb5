#include "alhena/core/graph/filling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <numeric>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/arcs.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/routing.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {
namespace {

Mirrors mirrors_of_ids(const Shard& shard, std::span<std::uint32_t> sources) {
  const std::uint32_t* const index_of = shard.order.index_of().data();
  if (shard.communicator.size() == 1) {
    if (!shard.order.is_by_id) parallel_for(sources.size(), [=](std::size_t i) { sources[i] = index_of[sources[i]]; });
    return no_mirrors(shard.owned().size());
  }
  Numbering ids{.index_of = [=, first = shard.owned().begin](std::uint32_t id) { return index_of[id - first]; }};
  for (int rank = 0; rank < shard.communicator.size(); ++rank)
    ids.runs.push_back({shard.census.partition.range(rank), rank});
  return assign_mirrors(shard.communicator, ids, sources);
}

StripeFiller filler_for(const Shard& shard, std::span<const std::uint32_t> degrees) {
  const auto edges_of = [&](IdRange run) {
    return std::accumulate(degrees.begin() + run.begin, degrees.begin() + run.end, EdgeCount{0});
  };
  const EdgeCount arcs = edges_of({0, degrees.size()});
  require_memory(arcs * (sizeof(std::uint16_t) + sizeof(std::uint32_t) + shard.info.data_bytes), shard.info.name);
  return {degrees.size(), arcs, edges_of, shard.info.data_bytes, shard.tuning};
}

// Collects the arcs whose `near` end this rank owns.
class SideFiller {
 public:
  using EdgeEnd = std::uint32_t StoredEdge::*;

  SideFiller(const Shard& shard, std::size_t side)
      : shard_(shard),
        filler_(filler_for(shard, shard.degrees(side))),
        near_(side == 0 ? &StoredEdge::target : &StoredEdge::source),
        far_(side == 0 ? &StoredEdge::source : &StoredEdge::target) {}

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

  FilledSide finish() {
    require_as_counted(shard_, as_counted_ && filler_.is_full());
    StripedEdges edges = filler_.finish();
    Mirrors mirrors = mirrors_of_ids(shard_, edges.columns.far);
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
    if (largest_end(arcs) >= shard_.census.partition.vertices()) {
      as_counted_ = false;
      return;
    }
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      near_ends[i] = arcs[i].*near_ - first;
      far_ends[i] = arcs[i].*far_;
    }
    if (shard_.order.is_by_id) return;
    const std::uint32_t* const index_of = shard_.order.index_of().data();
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

}  // namespace

void count_edges(Shard& shard, EdgeSource& source, const CensusOptions& options) {
  shard.census = take_census(shard.communicator, source, options);
  const bool hubs_first = puts_hubs_first(shard.communicator, shard.census);
  shard.communicator.agree([&] { shard.order = order_vertices(shard.census.degrees, hubs_first); });
}

void require_as_counted(const Shard& shard, bool is_as_counted) {
  shard.communicator.agree([&] {
    if (!is_as_counted)
      throw Error(fmt::format("{} changed while it was being read", shard.info.name), ErrorKind::damaged);
  });
}

std::vector<FilledSide> fill_sides(const Shard& shard, EdgeSource& source, IdRange sides,
                                   const std::function<void(double)>& progress) {
  std::deque<SideFiller> fillers;
  shard.communicator.agree([&] {
    for (std::size_t side = sides.begin; side < sides.end; ++side) fillers.emplace_back(shard, side);
  });
  for_each_arc_batch(shard.communicator, source, shard.tuning.batch_edges, [&](EdgeBatch arcs, double done) {
    for (SideFiller& filler : fillers) filler.add(arcs);
    if (progress) progress(done);
  });
  std::vector<FilledSide> filled;
  filled.reserve(fillers.size());
  for (SideFiller& filler : fillers) filled.push_back(filler.finish());
  return filled;
}

}  // namespace alhena::detail
