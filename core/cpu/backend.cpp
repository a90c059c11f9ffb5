#include "alhena/core/cpu/backend.hpp"

namespace alhena {

Cpu::Cpu(detail::Shard& shard, Options)
    : communicator_(shard.communicator), lanes_(shard), marks_(shard.owned().size()), sweeper_(shard) {
  communicator_.agree([&] {
    sides_ = detail::build_host_layouts(shard, shard.layouts);
    if (!shard.layouts.push || communicator_.size() == 1) return;
    for (const detail::ShardSide& side : shard.sides)
      mirror_places_.push_back(detail::find_mirror_places(side.mirrors));
  });
}

}  // namespace alhena
