#include "alhena/core/graph/stripes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/graph/edge_data.hpp"

namespace alhena::detail {
namespace {

constexpr EdgeCount kLeastStripeEdges = 1 << 16;

// Small stripes sort faster and in less memory, but each holds huge pages that it has only begun while it fills.
constexpr std::size_t kSortedStripesPerThread = 48;

// One stripe's columns, or scratch space of the same size.
struct Slice {
  std::uint16_t* near;
  std::uint32_t* far;
  std::byte* data;
  std::size_t size;
};

// Calls body(stripe, its edges, scratch space) for the stripes in parallel.
template <class Body>
void for_each_stripe(StripedEdges& edges, const Body& body) {
  std::size_t largest = 0;
  for (const Stripe& stripe : edges.stripes) largest = std::max<std::size_t>(largest, stripe.edges.size());
  std::vector<EdgeColumns> scratch(thread_count());
  parallel_tasks(edges.stripes.size(), [&](std::size_t number) {
    const Stripe& stripe = edges.stripes[number];
    const auto slice = [&](EdgeColumns& of, std::size_t first) {
      return Slice{of.near.data() + first, of.far.data() + first, of.data.data() + first * edges.data_bytes,
                   stripe.edges.size()};
    };
    EdgeColumns& mine = scratch[thread_number()];
    if (mine.far.size() < largest) mine = EdgeColumns(largest, edges.data_bytes);
    body(stripe, slice(edges.columns, stripe.edges.begin), slice(mine, 0));
  });
}

// A stable counting sort by key(i), given how many edges have each key. Leaves where each key's edges end.
template <class Key>
void sort_into(Slice to, Slice from, std::size_t data_bytes, std::vector<std::size_t>& next, const Key& key) {
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  with_data_copier(data_bytes, [&, cursors = next.data()](auto copy) {
    scatter({0, from.size}, cursors, key, [=](std::size_t i, std::size_t position) {
      to.near[position] = from.near[i];
      to.far[position] = from.far[i];
      copy(to.data, position, from.data, i);
    });
  });
}

}  // namespace

std::vector<Stripe> cut_stripes(std::size_t vertices, EdgeCount edges, const BlockEdges& edges_of,
                                std::size_t most_vertices, std::size_t parts) {
  const EdgeCount budget = std::max(kLeastStripeEdges, edges / parts);
  std::vector<Stripe> stripes;
  EdgeCount before = 0;
  for (std::size_t first = 0; first < vertices; first += kBlockVertices) {
    if (stripes.empty() || stripes.back().vertices.size() + kBlockVertices > most_vertices ||
        stripes.back().edges.size() >= budget) {
      stripes.push_back({{first, first}, {before, before}});
    }
    stripes.back().vertices.end = std::min(vertices, first + kBlockVertices);
    stripes.back().edges.end = before += edges_of({first, stripes.back().vertices.end});
  }
  return stripes;
}

StripeFiller::StripeFiller(std::size_t vertices, EdgeCount edges, const BlockEdges& edges_of, std::size_t data_bytes,
                           const Tuning& tuning)
    : edges_{cut_stripes(vertices, edges, edges_of, tuning.stripe_vertices, kSortedStripesPerThread * thread_count()),
             EdgeColumns(edges, data_bytes), data_bytes, vertices} {
  for (const Stripe& stripe : edges_.stripes) {
    stripe_of_block_.resize(divide_up(stripe.vertices.end, kBlockVertices),
                            static_cast<std::uint32_t>(next_edge_.size()));
    next_edge_.push_back(stripe.edges.begin);
  }
}

bool StripeFiller::add(std::span<const std::uint32_t> near, const std::uint32_t* far, const std::byte* data) {
  const std::vector<Stripe>& stripes = edges_.stripes;
  const auto stripe_of = [near, table = stripe_of_block_.data()](std::size_t i) {
    return table[near[i] / kBlockVertices];
  };
  Buckets sorter(near.size(), stripes.size(), stripe_of);
  for (std::size_t stripe = 0; stripe < stripes.size(); ++stripe) {
    if (next_edge_[stripe] + sorter.size(stripe) > stripes[stripe].edges.end) return false;
  }
  EdgeColumns& columns = edges_.columns;
  with_data_copier(edges_.data_bytes, [&](auto copy) {
    const Slice to{columns.near.data(), columns.far.data(), columns.data.data(), 0};
    sorter.place(next_edge_, [=, of = stripes.data()](std::size_t i, std::size_t position) {
      prefetch_line(to.near + position + 32);
      prefetch_line(to.far + position + 16);
      to.near[position] = static_cast<std::uint16_t>(near[i] - of[stripe_of(i)].vertices.begin);
      to.far[position] = far[i];
      copy(to.data, position, data, i);
    });
  });
  for (std::size_t stripe = 0; stripe < stripes.size(); ++stripe) next_edge_[stripe] += sorter.size(stripe);
  return true;
}

bool StripeFiller::is_full() const {
  return std::equal(next_edge_.begin(), next_edge_.end(), edges_.stripes.begin(),
                    [](std::size_t next, const Stripe& stripe) { return next == stripe.edges.end; });
}

// Two passes of a radix sort, which leave the edges where they began.
void sort_by_far_end(StripedEdges& edges) {
  const auto bits = static_cast<unsigned>(divide_up(std::bit_width(std::max<std::size_t>(edges.far_count, 1) - 1), 2));
  const std::size_t keys = std::size_t{1} << bits;
  for_each_stripe(edges, [&](const Stripe&, Slice own, Slice scratch) {
    std::vector<std::size_t> low(keys);
    std::vector<std::size_t> high(keys);
    count_keys({0, own.size}, low.data(), [=](std::size_t i) { return own.far[i] & (keys - 1); });
    count_keys({0, own.size}, high.data(), [=](std::size_t i) { return own.far[i] >> bits; });
    sort_into(scratch, own, edges.data_bytes, low, [=](std::size_t i) { return own.far[i] & (keys - 1); });
    sort_into(own, scratch, edges.data_bytes, high, [=](std::size_t i) { return scratch.far[i] >> bits; });
  });
}

HostArray<EdgeCount> sort_by_near_end(StripedEdges& edges) {
  HostArray<EdgeCount> offsets(edges.near_count + 1);
  offsets[0] = 0;
  for_each_stripe(edges, [&](const Stripe& stripe, Slice own, Slice scratch) {
    std::copy_n(own.far, own.size, scratch.far);
    std::copy_n(own.data, own.size * edges.data_bytes, scratch.data);
    std::vector<std::size_t> ends(stripe.vertices.size());
    const auto near_of = [=](std::size_t i) { return own.near[i]; };
    count_keys({0, own.size}, ends.data(), near_of);
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
    with_data_copier(edges.data_bytes, [=, cursors = ends.data()](auto copy) {
      scatter({0, own.size}, cursors, near_of, [=](std::size_t i, std::size_t position) {
        own.far[position] = scratch.far[i];
        copy(own.data, position, scratch.data, i);
      });
    });
    for (std::size_t i = 0; i < ends.size(); ++i) offsets[stripe.vertices.begin + i + 1] = stripe.edges.begin + ends[i];
  });
  return offsets;
}

}  // namespace alhena::detail
