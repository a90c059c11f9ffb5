#include "alhena/core/graph/mirrors.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

// A set of ids, at 1.5 bits for each vertex of the graph, that tells how many members lie below an id.
class IdSet {
 public:
  explicit IdSet(VertexId vertices) : words_(vertices / 64 + 1, 0), before_(words_.size()) {}

  // Threads may insert together.
  void insert(std::uint32_t id) {
    const std::atomic_ref word(words_[id / 64]);
    const std::uint64_t bit = std::uint64_t{1} << id % 64;
    if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
  }

  // Ends the inserting, and returns the members in order.
  HostArray<std::uint32_t> seal() {
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) before_[i] = std::exchange(count, count + std::popcount(words_[i]));
    HostArray<std::uint32_t> members(count);
    parallel_for(words_.size(), [&](std::size_t i) {
      std::uint32_t next = before_[i];
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        members[next++] = static_cast<std::uint32_t>(64 * i + std::countr_zero(word));
      }
    });
    return members;
  }

  std::size_t count_below(VertexId id) const {
    return before_[id / 64] + std::popcount(words_[id / 64] & ((std::uint64_t{1} << id % 64) - 1));
  }

 private:
  HostArray<std::uint64_t> words_;
  HostArray<std::uint32_t> before_;
};

// Turns each rank's request, ids, into this rank's vertices in order, and answers with each id's place among them.
Parcels<std::uint32_t> answer_requests(Parcels<std::uint32_t>& requests, IdRange owned, const VertexOrder& order) {
  Parcels<std::uint32_t> answers{HostArray<std::uint32_t>(requests.items.size()), requests.offsets};
  for (std::size_t rank = 0; rank + 1 < requests.offsets.size(); ++rank) {
    const std::size_t count = requests.offsets[rank + 1] - requests.offsets[rank];
    if (count == 0) continue;
    std::uint32_t* const asked = requests.items.data() + requests.offsets[rank];
    IdSet indexes(owned.size());
    parallel_for(count, [&](std::size_t i) { indexes.insert(asked[i] = order.index_of[asked[i] - owned.begin]); });
    const HostArray<std::uint32_t> sequence = indexes.seal();
    parallel_for(count, [&](std::size_t i) {
      answers.items[requests.offsets[rank] + i] = static_cast<std::uint32_t>(indexes.count_below(asked[i]));
      asked[i] = sequence[i];
    });
  }
  return answers;
}

}  // namespace

Mirrors assign_mirrors(const Communicator& communicator, const Partition& partition, const VertexOrder& order,
                       std::span<std::uint32_t> sources) {
  const int ranks = communicator.size();
  const IdRange owned = partition.range(communicator.rank());
  IdSet foreign(partition.vertices());
  if (ranks > 1) {
    parallel_for(sources.size(), [&](std::size_t i) {
      if (!owned.contains(sources[i])) foreign.insert(sources[i]);
    });
  }
  const HostArray<std::uint32_t> ids = foreign.seal();
  std::vector<std::size_t> offsets{0};
  for (int rank = 0; rank < ranks; ++rank) offsets.push_back(foreign.count_below(partition.range(rank).end));

  Mirrors mirrors{.exported = communicator.exchange(ids.data(), offsets)};
  for (const std::size_t offset : offsets) mirrors.starts.push_back(owned.size() + offset);
  std::vector<std::size_t> one_each(ranks + 1);
  std::iota(one_each.begin(), one_each.end(), 0);
  const Parcels<std::size_t> starts_there = communicator.exchange(mirrors.starts.data(), one_each);
  mirrors.starts_there.assign(starts_there.items.begin(), starts_there.items.end());

  HostArray<std::uint32_t> source_of = communicator.exchange(answer_requests(mirrors.exported, owned, order)).items;
  parallel_for(ids.size(), [&](std::size_t i) {
    source_of[i] += static_cast<std::uint32_t>(mirrors.starts[partition.owner(ids[i])]);
  });
  parallel_for(sources.size(), [&](std::size_t i) {
    const std::uint32_t id = sources[i];
    sources[i] = owned.contains(id) ? order.index_of[id - owned.begin] : source_of[foreign.count_below(id)];
  });
  return mirrors;
}

MirrorPlaces find_mirror_places(const Mirrors& mirrors) {
  const Parcels<std::uint32_t>& exported = mirrors.exported;
  MirrorPlaces found{HostArray<EdgeCount>(mirrors.starts.front() + 1, 0),
                     HostArray<MirrorPlace>(exported.items.size())};
  for (const std::uint32_t vertex : exported.items) ++found.offsets[vertex];
  std::partial_sum(found.offsets.begin(), found.offsets.end(), found.offsets.begin());
  // Each offset is now its vertex's end, and filling from the back brings it to the start.
  for (std::uint32_t rank = 0; rank < mirrors.starts_there.size(); ++rank) {
    const std::span<const std::uint32_t> vertices = exported.of(static_cast<int>(rank));
    parallel_for(vertices.size(), [&](std::size_t i) {
      found.places[--found.offsets[vertices[i]]] = {rank, static_cast<std::uint32_t>(mirrors.starts_there[rank] + i)};
    });
  }
  return found;
}

}  // namespace alhena::detail
