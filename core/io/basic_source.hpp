// What the readers of all formats share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>

#include "alhena/core/base/vectors.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// A source whose description its opener may amend. `read` gives no data once the weights are dropped.
class BasicSource : public EdgeSource {
 public:
  const SourceInfo& info() const final { return info_; }
  SourceInfo& amend() { return info_; }

 private:
  SourceInfo info_;
};

using SourcePointer = std::unique_ptr<BasicSource>;

// Sets `data` and `data_bytes` together. Not for custom data.
inline void set_weights(SourceInfo& info, EdgeData data) {
  info.data = data;
  info.data_bytes = data == EdgeData::none ? 0 : data == EdgeData::float_weight ? sizeof(float) : sizeof(double);
  if (data != EdgeData::none) return;
  info.weight_origin.clear();
  info.provenance.weights_are_strengths = false;
}

template <class T>
T load(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// The weight of edge `i` in a batch: 1 where there is none.
inline Weight weight_of(EdgeData kind, const std::byte* data, std::size_t i) {
  if (kind == EdgeData::float_weight) return load<float>(data + i * sizeof(float));
  return kind == EdgeData::double_weight ? load<double>(data + i * sizeof(double)) : 1;
}

// 0 if there are no edges.
inline std::uint32_t largest_end(std::span<const StoredEdge> edges) {
  return with_wide_vectors(kAnyVectorBits, [edges] {
    std::uint32_t largest = 0;
    for (const StoredEdge edge : edges) largest = std::max(largest, std::max(edge.source, edge.target));
    return largest;
  });
}

// The position of the first edge with an end of `limit` or more, else the count.
inline std::size_t first_out_of_range(std::span<const StoredEdge> edges, VertexId limit) {
  if (edges.empty() || largest_end(edges) < limit) return edges.size();
  std::size_t i = 0;
  while (edges[i].source < limit && edges[i].target < limit) ++i;
  return i;
}

}  // namespace alhena::detail
