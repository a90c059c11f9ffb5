#include "alhena/core/graph/post.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/error.hpp"

namespace alhena::detail {

Post::Post(const Shard& shard, std::span<const VertexId> addresses)
    : communicator_(shard.communicator), order_(addresses.size()), position_(addresses.size()) {
  const Partition& partition = shard.census.partition;
  communicator_.agree([&] {
    const auto stray = std::ranges::find_if(addresses, [&](VertexId id) { return id >= partition.vertices(); });
    if (stray != addresses.end())
      throw Error(fmt::format("vertex {} is not among the graph's {}", *stray, partition.vertices()));
  });
  Buckets by_owner(addresses.size(), communicator_.size(),
                   [&](std::size_t i) { return partition.owner(addresses[i]); });
  HostArray<std::uint32_t> ids(addresses.size());
  by_owner.place([&](std::size_t i, std::size_t position) {
    order_[position] = static_cast<std::uint32_t>(i);
    position_[i] = static_cast<std::uint32_t>(position);
    ids[position] = static_cast<std::uint32_t>(addresses[i]);
  });
  offsets_ = by_owner.offsets();
  arrivals_ = communicator_.exchange(ids.data(), offsets_);
  parallel_for(arrivals_.items.size(), [&, first = shard.owned().begin](std::size_t i) {
    arrivals_.items[i] = shard.order.index_of[arrivals_.items[i] - first];
  });
}

}  // namespace alhena::detail
