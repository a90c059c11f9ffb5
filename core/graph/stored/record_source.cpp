#include "alhena/core/graph/stored/record_source.hpp"

#include <fmt/format.h>

#include <cstring>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {

RecordSource::RecordSource(const Communicator& communicator, EdgeSource& source) : source_(source) {
  const SourceInfo& given = source.info();
  std::size_t bytes = given.data_bytes;
  communicator.agree([&] {
    for (const ExtraSection& extra : given.extras) {
      if (extra.per != Per::edge) continue;
      extras_.push_back({extra.name, bytes, extra.item_bytes, extra.bytes()});
      bytes += extra.item_bytes;
      if (extras_.back().items.size() != source.share() * extra.item_bytes) {
        throw Error(fmt::format("the section '{}' does not have an item for each edge", extra.name));
      }
    }
  });
  bytes += given.directed ? 0 : 1;
  amend() = {.name = given.name,
             .vertices = given.vertices,
             .edges = given.edges,
             .directed = given.directed,
             .data = bytes > 0 ? EdgeData::custom : EdgeData::none,
             .data_bytes = bytes};
}

EdgeBatch RecordSource::read(EdgeCount first, std::size_t count) {
  const EdgeBatch batch = source_.read(first, count);
  const std::size_t bytes = info().data_bytes;
  if (bytes == weight_bytes()) return batch;
  if (records_.size() < count * bytes) records_ = HostArray<std::byte>(count * bytes);
  parallel_for(count, [&, weight = weight_bytes(), is_directed = info().directed](std::size_t i) {
    std::byte* const record = &records_[i * bytes];
    if (weight > 0) std::memcpy(record, batch.data + i * weight, weight);
    for (const Field& field : extras_)
      std::memcpy(record + field.offset, &field.items[(first + i) * field.bytes], field.bytes);
    if (!is_directed) record[bytes - 1] = std::byte{batch.edges[i].source > batch.edges[i].target};
  });
  return {batch.edges, records_.data()};
}

}  // namespace alhena::detail
