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
  Buckets owners(addresses.size(), communicator_.size(), [&](std::size_t i) { return partition.owner(addresses[i]); });
  offsets_ = owners.offsets();
  HostArray<std::uint32_t> ids(addresses.size());
  owners.place([&](std::size_t i, std::size_t place) {
    order_[place] = static_cast<std::uint32_t>(i);
    position_[i] = static_cast<std::uint32_t>(place);
    ids[place] = static_cast<std::uint32_t>(addresses[i]);
  });
  arrivals_ = communicator_.exchange(ids.data(), offsets_);
  parallel_for(arrivals_.items.size(),
               [items = arrivals_.items.data(), index_of = shard.order.index_of.data(),
                first = shard.owned().begin](std::size_t i) { items[i] = index_of[items[i] - first]; });
}

AddressRuns::AddressRuns(std::span<const VertexId> addresses) : firsts_(addresses.size()), run_of_(addresses.size()) {
  std::size_t run = 0;
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    run += i > 0 && addresses[i] != addresses[i - 1] ? 1 : 0;
    firsts_[run] = addresses[i];
    run_of_[i] = static_cast<std::uint32_t>(run);
  }
}

}  // namespace alhena::detail
