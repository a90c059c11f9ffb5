#include "alhena/core/graph/arcs.hpp"

#include <algorithm>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/graph/edge_data.hpp"

namespace alhena::detail {
namespace {

// Writes the batch, and after it the reverse of every edge that is not a loop.
EdgeBatch both_ways(EdgeBatch batch, std::size_t data_bytes, StoredEdge* arcs, std::byte* data) {
  const std::size_t count = batch.edges.size();
  Buckets loops_last(count, 2, [&](std::size_t i) { return batch.edges[i].source == batch.edges[i].target ? 1 : 0; });
  with_data_copier(data_bytes, [&](auto copy) {
    loops_last.place([&](std::size_t i, std::size_t position) {
      arcs[i] = batch.edges[i];
      arcs[count + position] = {batch.edges[i].target, batch.edges[i].source};
      copy(data, i, batch.data, i);
      copy(data, count + position, batch.data, i);
    });
  });
  return {{arcs, count + loops_last.size(0)}, data};
}

}  // namespace

void for_each_arc_batch(const Communicator& communicator, EdgeSource& source, std::size_t batch_edges,
                        const std::function<void(EdgeBatch, double)>& visit) {
  const SourceInfo& info = source.info();
  const EdgeCount share = source.share();
  const std::uint64_t batches = communicator.all_reduce(divide_up(share, batch_edges), Max{});
  HostArray<StoredEdge> arcs(info.directed ? 0 : 2 * std::min(share, batch_edges));
  HostArray<std::byte> data(arcs.size() * info.data_bytes);
  for (std::uint64_t number = 0; number < batches; ++number) {
    const EdgeCount first = number * batch_edges;
    EdgeBatch batch;
    communicator.agree([&] {
      if (first < share) batch = source.read(first, std::min(share - first, batch_edges));
    });
    if (!info.directed) batch = both_ways(batch, info.data_bytes, arcs.data(), data.data());
    visit(batch, static_cast<double>(number + 1) / static_cast<double>(batches));
  }
}

}  // namespace alhena::detail
