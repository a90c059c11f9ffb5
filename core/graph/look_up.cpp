#include "alhena/core/graph/look_up.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/edge_data.hpp"

namespace alhena::detail {
namespace {

void read_items(const void* items, std::size_t item_bytes, VertexId first, std::span<const VertexId> ids, void* found) {
  with_data_copier(item_bytes, [=](auto copy) {
    parallel_for(ids.size(), [=](std::size_t i) {
      copy(static_cast<std::byte*>(found), i, static_cast<const std::byte*>(items), ids[i] - first);
    });
  });
}

}  // namespace

Partition partition_of(const Communicator& communicator, IdRange held) {
  std::vector<VertexId> starts{0};
  for (const VertexId count : communicator.all_gather(held.size())) starts.push_back(starts.back() + count);
  return Partition(std::move(starts));
}

void require_vertices(const Communicator& communicator, std::span<const VertexId> ids, VertexId vertices) {
  const auto stray = std::ranges::find_if(ids, [vertices](VertexId id) { return id >= vertices; });
  communicator.agree([&] {
    if (stray == ids.end()) return;
    throw Error(fmt::format("vertex {} is not among the graph's {}", *stray, vertices), ErrorKind::argument);
  });
}

void look_up(const Communicator& communicator, IdRange held, const void* items, std::size_t item_bytes,
             std::span<const VertexId> ids, void* found) {
  const Partition partition = partition_of(communicator, held);
  require_vertices(communicator, ids, partition.vertices());
  if (communicator.size() == 1) return read_items(items, item_bytes, 0, ids, found);

  Buckets by_owner(ids.size(), communicator.size(), [&](std::size_t i) { return partition.owner(ids[i]); });
  Parcels<VertexId> asked{HostArray<VertexId>(ids.size()), by_owner.offsets()};
  HostArray<VertexId> places(ids.size());
  by_owner.place([&](std::size_t i, std::size_t place) {
    asked.items[place] = ids[i];
    places[i] = place;
  });
  asked = communicator.exchange(asked);

  Parcels<std::byte> answers{HostArray<std::byte>(asked.items.size() * item_bytes), asked.offsets};
  for (std::size_t& offset : answers.offsets) offset *= item_bytes;
  read_items(items, item_bytes, held.begin, asked.items, answers.items.data());
  read_items(communicator.exchange(answers).items.data(), item_bytes, 0, places, found);
}

}  // namespace alhena::detail
