#include "alhena/core/graph/lists.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <tuple>

#include "alhena/core/graph/routing.hpp"

namespace alhena::detail {
namespace {

struct Neighbour {
  std::uint32_t index;
};

template <class Body>
void for_each_batch(IdRange edges, const Tuning& tuning, const Body& body) {
  for (EdgeCount first = edges.begin; first < edges.end; first += tuning.batch_edges) {
    body(IdRange{first, std::min(edges.end, first + tuning.batch_edges)});
  }
}

HostArray<std::uint32_t> count_ends(const HostArray<std::uint32_t>& ends, std::size_t vertices, const Tuning& tuning) {
  HostArray<std::uint32_t> degrees(vertices, 0);
  for_each_batch({0, ends.size()}, tuning, [&](IdRange batch) {
    const auto neighbour = [&](std::size_t i) { return Neighbour{ends[batch.begin + i]}; };
    update_by_index(batch.size(), neighbour, [&](Neighbour end) { ++degrees[end.index]; });
  });
  return degrees;
}

// Gives the system back the whole huge pages that hold only items before `end`.
template <class T>
void discard_before(HostArray<T>& items, std::size_t end) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  auto* const bytes = reinterpret_cast<std::byte*>(items.data());
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(bytes) % kHugePage;
  if (end * sizeof(T) > lead) madvise(bytes + lead, (end * sizeof(T) - lead) / kHugePage * kHugePage, MADV_DONTNEED);
}

// Writes the vertex whose list holds each of the edges.
void find_list_owners(const HostArray<EdgeCount>& offsets, IdRange edges, std::uint32_t* owners) {
  parallel_tasks(thread_count(), [&](std::size_t task) {
    const IdRange part = even_share(edges.size(), task, thread_count());
    auto vertex = std::upper_bound(offsets.begin(), offsets.end(), edges.begin + part.begin) - offsets.begin() - 1;
    for (std::size_t i = part.begin; i < part.end; ++i) {
      while (offsets[vertex + 1] <= edges.begin + i) ++vertex;
      owners[i] = static_cast<std::uint32_t>(vertex);
    }
  });
}

}  // namespace

Lists make_lists(StripedEdges edges) {
  HostArray<EdgeCount> offsets = sort_by_near_end(edges);
  return {std::move(offsets), std::move(edges.columns.far), std::move(edges.columns.data), edges.data_bytes,
          edges.far_count};
}

StripedEdges transpose(const Lists& lists, const Tuning& tuning) {
  const EdgeCount edges = lists.neighbours.size();
  StripeFiller filler(count_ends(lists.neighbours, lists.far_count, tuning), lists.data_bytes, tuning);
  HostArray<std::uint32_t> owners(std::min(edges, tuning.batch_edges));
  for_each_batch({0, edges}, tuning, [&](IdRange batch) {
    find_list_owners(lists.offsets, batch, owners.data());
    std::ignore = filler.add({lists.neighbours.data() + batch.begin, batch.size()}, owners.data(),
                             lists.data.data() + batch.begin * lists.data_bytes);  // counted above, so it fits
  });
  StripedEdges transposed = filler.finish();
  transposed.far_count = lists.offsets.size() - 1;
  return transposed;
}

StripedEdges transpose(StripedEdges edges, const Tuning& tuning) {
  EdgeColumns& columns = edges.columns;
  StripeFiller filler(count_ends(columns.far, edges.far_count, tuning), edges.data_bytes, tuning);
  HostArray<std::uint32_t> near(std::min(columns.far.size(), tuning.batch_edges));
  for (const Stripe& stripe : edges.stripes) {
    for_each_batch(stripe.edges, tuning, [&](IdRange batch) {
      parallel_for(batch.size(), [&](std::size_t i) {
        near[i] = static_cast<std::uint32_t>(stripe.vertices.begin + columns.near[batch.begin + i]);
      });
      std::ignore = filler.add({columns.far.data() + batch.begin, batch.size()}, near.data(),
                               columns.data.data() + batch.begin * edges.data_bytes);
      discard_before(columns.near, batch.end);
      discard_before(columns.far, batch.end);
      discard_before(columns.data, batch.end * edges.data_bytes);
    });
  }
  StripedEdges transposed = filler.finish();
  transposed.far_count = edges.near_count;
  return transposed;
}

}  // namespace alhena::detail
