#include "alhena/core/graph/lists.hpp"

#include <algorithm>
#include <tuple>

#include "alhena/core/graph/routing.hpp"

namespace alhena::detail {
namespace {

struct Neighbour {
  std::uint32_t index;
};

template <class Body>
void for_each_batch(EdgeCount edges, const Tuning& tuning, const Body& body) {
  for (EdgeCount first = 0; first < edges; first += tuning.batch_edges) {
    body(IdRange{first, std::min(edges, first + tuning.batch_edges)});
  }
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
  HostArray<std::uint32_t> degrees(lists.far_count, 0);
  for_each_batch(edges, tuning, [&](IdRange batch) {
    const auto neighbour = [&](std::size_t i) { return Neighbour{lists.neighbours[batch.begin + i]}; };
    update_by_index(batch.size(), neighbour, [&](Neighbour end) { ++degrees[end.index]; });
  });

  StripeFiller filler(degrees, lists.data_bytes, tuning);
  HostArray<std::uint32_t> owners(std::min(edges, tuning.batch_edges));
  for_each_batch(edges, tuning, [&](IdRange batch) {
    find_list_owners(lists.offsets, batch, owners.data());
    std::ignore = filler.add({lists.neighbours.data() + batch.begin, batch.size()}, owners.data(),
                             lists.data.data() + batch.begin * lists.data_bytes);  // counted above, so it fits
  });
  StripedEdges transposed = filler.finish();
  transposed.far_count = lists.offsets.size() - 1;
  return transposed;
}

}  // namespace alhena::detail
