// Which of a file's lists a load reads at once. The others are read when a step needs them.
#include <memory>
#include <utility>

#include "alhena/core/graph/stored/list_reader.hpp"
#include "alhena/core/graph/stored/stored_source.hpp"

namespace alhena::detail {

void StoredSource::load_lists(Shard& shard, std::size_t first, const CensusOptions& options) const {
  const auto reader = std::make_shared<ListReader>(shard, options);
  const bool is_weighted = shard.info.data_bytes > 0;
  if (is_weighted) {
    // The out-weights come from the outgoing lists, which stay only if steps are likely to use them.
    const bool serve_pushes = shard.layouts.push && shard.communicator.size() == 1;
    const bool stays = first == shard.out_side() || (!shard.is_lazy && (serve_pushes || shard.layouts.backward));
    if (auto outgoing = reader->weigh(shard.census, stays))
      shard.sides.set_pull(shard.out_side(), std::move(*outgoing));
  }
  options.progress(1);
  if (!shard.sides.is_open(first)) shard.sides.set_pull(first, reader->read(first));
  shard.sides.set_origin([reader](std::size_t side) { return reader->read(side); });
}

}  // namespace alhena::detail
