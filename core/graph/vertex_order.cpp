#include "alhena/core/graph/vertex_order.hpp"

#include <algorithm>
#include <bit>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/graph/edge_data.hpp"

namespace alhena::detail {
namespace {

std::uint64_t degree_of(const Degrees& degrees, std::size_t i) {
  return std::uint64_t{degrees.out[i]} + (degrees.in.empty() ? 0 : degrees.in[i]);
}

// A double's exponent counts the bits sooner than the instruction that every x86-64 has for it.
std::uint8_t group_of(std::int64_t degree) {
  constexpr std::uint64_t kExponentOfOne = 1023;
  const std::uint64_t bits = (std::bit_cast<std::uint64_t>(static_cast<double>(2 * degree + 1)) >> 52) - kExponentOfOne;
  return static_cast<std::uint8_t>(kGroups - 1 - bits);
}

// Moves the items of an array, if it has any, from their offsets to their indexes.
template <class T>
struct Move {
  Move(HostArray<T>& into, const HostArray<T>& items) : to(into.data()), from(items.data()) {}
  void operator()(std::size_t offset, std::size_t index) const {
    if (to != nullptr) to[index] = from[offset];
  }

  T* to;
  const T* from;
};

}  // namespace

bool puts_hubs_first(const Communicator& communicator, const Census& census) {
  std::uint64_t largest = 0;
  for (std::size_t i = 0; i < census.degrees.out.size(); ++i) largest = std::max(largest, degree_of(census.degrees, i));
  const bool is_directed = communicator.any(!census.degrees.in.empty());
  return has_hubs(communicator.all_reduce(largest, Max{}), census.arcs * (is_directed ? 2 : 1),
                  census.partition.vertices());
}

VertexOrder order_vertices(Degrees& degrees, bool hubs_first) {
  const std::size_t count = degrees.out.size();
  VertexOrder order{HostArray<std::uint32_t>(count), HostArray<std::uint32_t>(hubs_first ? count : 0), !hubs_first,
                    std::vector<std::size_t>(kGroups + 1, count)};
  std::uint32_t* const offset_of = order.offset_of.data();
  std::uint32_t* const index_of = order.inverse.data();
  order.group_starts[0] = 0;
  if (!hubs_first) {
    parallel_for(count, [=](std::size_t i) { offset_of[i] = static_cast<std::uint32_t>(i); });
    return order;
  }

  HostArray<std::uint8_t> group(count);
  parallel_for(count, [of = group.data(), out = degrees.out.data(), in = degrees.in.data()](std::size_t i) {
    of[i] = group_of(std::int64_t{out[i]} + (in != nullptr ? in[i] : 0));
  });
  Buckets groups(count, kGroups, [of = group.data()](std::size_t i) { return of[i]; });
  order.group_starts = groups.offsets();
  Degrees moved{HostArray<std::uint32_t>(count), HostArray<std::uint32_t>(degrees.in.size()),
                HostArray<Weight>(degrees.out_weight.size())};
  groups.place([=, out = Move{moved.out, degrees.out}, in = Move{moved.in, degrees.in},
                out_weight = Move{moved.out_weight, degrees.out_weight}](std::size_t offset, std::size_t index) {
    offset_of[index] = static_cast<std::uint32_t>(offset);
    index_of[offset] = static_cast<std::uint32_t>(index);
    out(offset, index);
    in(offset, index);
    out_weight(offset, index);
  });
  degrees = std::move(moved);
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
