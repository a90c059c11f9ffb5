#include "alhena/core/graph/post.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/id_route.hpp"

namespace alhena::detail {

Post::Post(const Shard& shard, std::span<const VertexId> addresses)
    : communicator_(shard.communicator), order_(addresses.size()), position_(addresses.size()) {
  const Partition& partition = shard.census.partition;
  communicator_.agree([&] {
    const auto stray = std::ranges::find_if(addresses, [&](VertexId id) { return id >= partition.vertices(); });
    if (stray != addresses.end())
      throw Error(fmt::format("vertex {} is not among the graph's {}", *stray, partition.vertices()));
  });
  const IdRoute route(communicator_, shard.owned(), addresses.size(), [&](std::size_t i) { return addresses[i]; });
  parallel_for(addresses.size(), [&](std::size_t i) {
    order_[route.places()[i]] = static_cast<std::uint32_t>(i);
    position_[i] = static_cast<std::uint32_t>(route.places()[i]);
  });
  offsets_ = route.offsets();
  const Parcels<std::uint32_t>& ids = route.asked();
  arrivals_ = {HostArray<std::uint32_t>(ids.items.size()), ids.offsets};
  parallel_for(ids.items.size(), [&, first = shard.owned().begin](std::size_t i) {
    arrivals_.items[i] = shard.order.index_of[ids.items[i] - first];
  });
}

}  // namespace alhena::detail
