#include "alhena/core/graph/stored/stored_source.hpp"

#include <utility>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/stored/list_reader.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"

namespace alhena::detail {

void StoredSource::unpack() {
  if (rows_) return;
  Shard shard{.communicator = communicator_, .info = info(), .file = file_};
  shard.info.directed = file_->summary().directed == 1;
  ListReader reader(shard, {.stores_backward = true});
  SideLists outgoing = info().data_bytes > 0 ? reader.weigh(shard.census, true).value() : reader.read(shard.out_side());

  std::vector<EdgeColumn> columns;
  for (const alhena_layout::SectionEntry& entry : file_->sections()) {
    if (entry.per != Per::edge || !is_extra(name_of(entry))) continue;
    const EdgeColumn& column = columns.emplace_back(reader.read_column(name_of(entry), outgoing.lists));
    amend().extras.push_back(
        {std::string(name_of(entry)), {}, Per::edge, static_cast<std::uint16_t>(column.item_bytes)});
  }
  const EdgeColumn reversed = shard.info.directed ? EdgeColumn{} : reader.read_bits(section::kReversed, outgoing.lists);
  shard.sides.set_pull(shard.out_side(), std::move(outgoing));
  const std::span added = std::span(amend().extras).last(columns.size());
  rows_ = std::make_unique<EdgeRows>(shard, shard.out_side(), reversed, columns);
  for (std::size_t i = 0; i < added.size(); ++i) added[i].produce = owning_producer(rows_->take_column(i));
}

EdgeRows& StoredSource::rows() const {
  if (!rows_) throw Error(info().name + " was opened only to be loaded");
  return *rows_;
}

}  // namespace alhena::detail
