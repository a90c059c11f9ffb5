// A side's lists as edges between ids again, for what converts or reshapes a graph. They come in id order of the
// vertices whose lists hold them, and an undirected edge comes once, from the list of its smaller id.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "alhena/core/graph/shard.hpp"

namespace alhena::detail {

// An item for each entry of some lists, or for each edge.
struct EdgeColumn {
  HostArray<std::byte> items;
  std::size_t item_bytes = 0;
};

class EdgeRows {
 public:
  // Copies what it needs. `reversed` is empty, or has a 1 for each entry whose edge leads from its larger id.
  // Collective; throws JobError.
  EdgeRows(const Shard& shard, std::size_t side, const EdgeColumn& reversed = {},
           const std::vector<EdgeColumn>& columns = {});

  EdgeCount size() const { return far_ids_.size(); }
  HostArray<std::byte> take_column(std::size_t number) { return std::move(columns_[number].items); }

  // As EdgeSource::read.
  EdgeBatch read(EdgeCount first, std::size_t count);

 private:
  std::uint32_t first_id_;
  bool is_by_target_;
  HostArray<EdgeCount> starts_;  // by offset
  HostArray<std::uint32_t> far_ids_;
  EdgeColumn data_;
  EdgeColumn reversed_;
  std::vector<EdgeColumn> columns_;
  HostArray<StoredEdge> batch_;
};

}  // namespace alhena::detail
