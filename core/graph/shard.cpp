#include "alhena/core/graph/shard.hpp"

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {

HostArray<std::uint32_t> source_ids(const Shard& shard, std::size_t side) {
  const Mirrors& mirrors = shard.sides.open(side);
  HostArray<std::uint32_t> ids(mirrors.starts.back());
  const auto first = static_cast<std::uint32_t>(shard.owned().begin);
  parallel_for(shard.owned().size(), [&](std::size_t i) { ids[i] = first + shard.order.offset_of[i]; });
  copy_to_mirrors(shard.communicator, mirrors, ids);
  return ids;
}

}  // namespace alhena::detail
