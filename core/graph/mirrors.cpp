#include "alhena/core/graph/mirrors.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/vectors.hpp"
#include "alhena/core/graph/vertex_order.hpp"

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

  // Where the members among `ids` lie in the order.
  IdRange positions(IdRange ids) const { return {count_below(ids.begin), count_below(ids.end)}; }

 private:
  HostArray<std::uint64_t> words_;
  HostArray<std::uint32_t> before_;
};

// Turns each rank's request into this rank's vertices in order, and answers with each number's place among them.
Parcels<std::uint32_t> answer_requests(Parcels<std::uint32_t>& requests, std::size_t owned,
                                       const Numbering& numbering) {
  Parcels<std::uint32_t> answers{HostArray<std::uint32_t>(requests.items.size()), requests.offsets};
  for (std::size_t rank = 0; rank + 1 < requests.offsets.size(); ++rank) {
    const std::size_t count = requests.offsets[rank + 1] - requests.offsets[rank];
    if (count == 0) continue;
    std::uint32_t* const asked = requests.items.data() + requests.offsets[rank];
    IdSet indexes(owned);
    parallel_for(count, [&](std::size_t i) { indexes.insert(asked[i] = numbering.index_of(asked[i])); });
    const HostArray<std::uint32_t> sequence = indexes.seal();
    parallel_for(count, [&](std::size_t i) {
      answers.items[requests.offsets[rank] + i] = static_cast<std::uint32_t>(indexes.count_below(asked[i]));
      asked[i] = sequence[i];
    });
  }
  return answers;
}

// The numbers in use that other ranks own, grouped by those ranks.
struct Requests {
  Parcels<std::uint32_t> numbers;
  std::vector<std::size_t> run_starts;  // among the numbers
};

Requests make_requests(const Communicator& communicator, const Numbering& numbering, const IdSet& used,
                       std::span<const std::uint32_t> members) {
  std::vector<std::size_t> offsets(communicator.size() + 1);
  Requests requests;
  for (const auto [numbers, owner] : numbering.runs) {
    const std::size_t count = owner == communicator.rank() ? 0 : used.positions(numbers).size();
    requests.run_starts.push_back(std::exchange(offsets[owner + 1], offsets[owner + 1] + count));
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  requests.numbers = {HostArray<std::uint32_t>(offsets.back()), offsets};
  for (std::size_t run = 0; run < numbering.runs.size(); ++run) {
    const auto [numbers, owner] = numbering.runs[run];
    if (owner == communicator.rank()) continue;
    const IdRange positions = used.positions(numbers);
    std::ranges::copy(members.subspan(positions.begin, positions.size()),
                      requests.numbers.items.begin() + (requests.run_starts[run] += offsets[owner]));
  }
  return requests;
}

}  // namespace

Mirrors no_mirrors(std::size_t owned) { return {{owned, owned}, {{}, {0, 0}}, {owned}}; }

Mirrors assign_mirrors(const Communicator& communicator, const Numbering& numbering, std::span<std::uint32_t> sources) {
  IdSet used(numbering.runs.back().numbers.end);
  parallel_for(sources.size(), [&used, numbers = sources.data()](std::size_t i) { used.insert(numbers[i]); });
  HostArray<std::uint32_t> source_of = used.seal();  // the numbers, until each is replaced by its source index
  const Requests requests = make_requests(communicator, numbering, used, source_of);

  std::size_t owned = 0;
  for (const auto [numbers, owner] : numbering.runs) owned += owner == communicator.rank() ? numbers.size() : 0;
  Mirrors mirrors{.exported = communicator.exchange(requests.numbers)};
  for (const std::size_t offset : requests.numbers.offsets) mirrors.starts.push_back(owned + offset);
  std::vector<std::size_t> one_each(communicator.size() + 1);
  std::iota(one_each.begin(), one_each.end(), 0);
  const Parcels<std::size_t> starts_there = communicator.exchange(mirrors.starts.data(), one_each);
  mirrors.starts_there.assign(starts_there.items.begin(), starts_there.items.end());

  const auto answers = communicator.exchange(answer_requests(mirrors.exported, owned, numbering)).items;
  for (std::size_t run = 0; run < numbering.runs.size(); ++run) {
    const int owner = numbering.runs[run].owner;
    const IdRange positions = used.positions(numbering.runs[run].numbers);
    parallel_for(positions.size(), [&](std::size_t i) {
      std::uint32_t& entry = source_of[positions.begin + i];
      entry = owner == communicator.rank()
                  ? numbering.index_of(entry)
                  : static_cast<std::uint32_t>(mirrors.starts[owner] + answers[requests.run_starts[run] + i]);
    });
  }
  // The loops are apart so that the last has many cache misses in flight at once.
  parallel_tasks(divide_up(sources.size(), kItemsPerTask), [&](std::size_t task) {
    const auto part =
        sources.subspan(task * kItemsPerTask, std::min(kItemsPerTask, sources.size() - task * kItemsPerTask));
    with_wide_vectors(kAnyVectorBits, [&] {
      for (std::uint32_t& source : part) source = static_cast<std::uint32_t>(used.count_below(source));
    });
    for (std::uint32_t& source : part) source = source_of[source];
  });
  return mirrors;
}

void copy_to_mirrors(const Communicator& communicator, const Mirrors& mirrors, std::span<std::uint32_t> values) {
  HostArray<std::uint32_t> outgoing(mirrors.exported.items.size());
  permute(outgoing.data(), values.data(), sizeof(std::uint32_t), mirrors.exported.items);
  communicator
      .start(byte_spans<const std::uint32_t>(outgoing.data(), mirrors.exported.offsets),
             byte_spans(values.data(), mirrors.starts))
      ->wait();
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
