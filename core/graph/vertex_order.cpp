#include "alhena/core/graph/vertex_order.hpp"

#include <algorithm>
#include <bit>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/graph/edge_data.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kGroups = 34;  // a degree, in and out together, has up to 33 bits

}  // namespace

VertexOrder order_vertices(Degrees& degrees) {
  const std::size_t count = degrees.out.size();
  const auto degree = [&](std::size_t i) {
    return std::uint64_t{degrees.out[i]} + (degrees.in.empty() ? 0 : degrees.in[i]);
  };
  std::uint64_t total = 0;
  std::uint64_t largest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    total += degree(i);
    largest = std::max(largest, degree(i));
  }
  const bool regroups = has_hubs(largest, total, count);  // or else grouping would only part neighbours

  VertexOrder order{HostArray<std::uint32_t>(count), HostArray<std::uint32_t>(count), !regroups};
  Buckets groups(count, kGroups, [&](std::size_t i) { return regroups ? kGroups - 1 - std::bit_width(degree(i)) : 0; });
  groups.place([&](std::size_t offset, std::size_t index) {
    order.offset_of[index] = static_cast<std::uint32_t>(offset);
    order.index_of[offset] = static_cast<std::uint32_t>(index);
  });
  if (regroups) {
    degrees.out = permuted<std::uint32_t>(degrees.out, order.offset_of);
    degrees.in = permuted<std::uint32_t>(degrees.in, order.offset_of);
    degrees.out_weight = permuted<Weight>(degrees.out_weight, order.offset_of);
  }
  return order;
}

void permute(void* to, const void* from, std::size_t item_bytes, std::span<const std::uint32_t> indexes) {
  with_data_copier(item_bytes, [=](auto copy) {
    parallel_for(indexes.size(), [=](std::size_t i) {
      copy(static_cast<std::byte*>(to), i, static_cast<const std::byte*>(from), indexes[i]);
    });
  });
}

}  // namespace alhena::detail
