#include "alhena/core/cpu/backend.hpp"

namespace alhena {

Cpu::Cpu(const detail::Shard& shard, Options)
    : communicator_(shard.communicator),
      of_graph_(shard.sides),
      marked_hubs_(shard.tuning.marked_hubs),
      vector_bits_(shard.tuning.vector_bits),
      paths_(shard.tuning.paths),
      lanes_(shard),
      pushes_(shard),
      sweeper_(shard) {
  communicator_.agree([] {});  // other ranks may have failed to get their cards
}

// The sweep comes last, as it may take the memory of the lists that the others are made from.
void Cpu::lay_out(std::size_t side, Layouts wanted) {
  detail::HostLayouts& own = sides_[side];
  if (wanted.pull) own.pull = of_graph_.pull(side);
  if (wanted.push) own.push = of_graph_.push(side);
  if (wanted.push && communicator_.size() > 1) own.mirror_places = of_graph_.mirror_places(side);
  if (!wanted.sweep) return;
  const detail::HostLayouts sweep = of_graph_.sweep(side);
  own.tiles = sweep.tiles;
  own.patches = sweep.patches;
}

// The vertices with no edges come last, if hubs come first, and may be half of all.
detail::ListRuns<Cpu::EdgesBefore> Cpu::runs_to_pull(std::size_t side) const {
  const HostArray<EdgeCount>& offsets = sides_[side].pull->offsets;
  paths_.note(Path::pull);
  return {static_cast<std::size_t>(std::ranges::lower_bound(offsets, offsets.end()[-1]) - offsets.begin()),
          {offsets.data()}};
}

}  // namespace alhena
