// Going over a rank's share of an EdgeSource, for what converts or transforms a graph.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"

namespace alhena::detail {

inline IdRange own_share(const Communicator& communicator, std::uint64_t count) {
  return even_share(count, communicator.rank(), communicator.size());
}

// Edges in a batch: enough for every thread, and few enough to stay in the last-level cache.
inline constexpr std::size_t kBatchEdges = std::size_t{1} << 20;

// Calls visit(first, batch) over this rank's share.
inline void for_each_batch(EdgeSource& source, const std::function<void(EdgeCount, const EdgeBatch&)>& visit) {
  for (EdgeCount first = 0; first < source.share(); first += kBatchEdges) {
    visit(first, source.read(first, std::min(kBatchEdges, source.share() - first)));
  }
}

// One pass over this rank's edges. `bytes_for` gives a batch's bytes, and never none.
inline Producer batch_producer(EdgeSource& source, std::function<std::string(const EdgeBatch&)> bytes_for) {
  return [&source, bytes_for = std::move(bytes_for), first = EdgeCount{0}]() mutable {
    const std::size_t count = std::min(kBatchEdges, source.share() - first);
    return count == 0 ? std::string() : bytes_for(source.read(std::exchange(first, first + count), count));
  };
}

// For a source that leaves its vertex count to the edges.
class VertexCounter {
 public:
  explicit VertexCounter(const SourceInfo& info) : known_(info.vertices) {}

  void see(const EdgeBatch& batch) {
    if (!known_ && !batch.edges.empty()) seen_ = std::max(seen_, largest_end(batch.edges) + 1);
  }

  VertexId total(const Communicator& communicator) const {
    return known_.value_or(std::ranges::max(communicator.all_gather(seen_)));
  }

 private:
  std::optional<VertexId> known_;
  std::uint32_t seen_ = 0;
};

}  // namespace alhena::detail
