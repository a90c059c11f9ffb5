#include "alhena/core/graph/strong/spread.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "alhena/core/graph/look_up.hpp"

namespace alhena::detail {

Spread::Spread(Communicator communicator, std::size_t owned) : communicator_(std::move(communicator)) {
  partition_ = partition_of(communicator_, {0, owned});
  owned_ = partition_.range(communicator_.rank());
}

HostArray<std::uint32_t> Spread::look_up(std::span<const std::uint32_t> values,
                                         std::span<const std::uint32_t> vertices) const {
  const auto owner = [&](std::size_t i) { return static_cast<std::size_t>(partition_.owner(vertices[i])); };
  const auto position = [](std::size_t i) { return i; };
  const Parcels<std::size_t> order = group(vertices.size(), communicator_.size(), position, owner);
  HostArray<std::uint32_t> found(vertices.size());
  std::ranges::transform(order.items, found.begin(), [&](std::size_t i) { return vertices[i]; });
  Parcels<std::uint32_t> asked = communicator_.exchange(found.data(), order.offsets);
  for (std::uint32_t& item : asked.items) item = values[entry_of(item)];
  const Parcels<std::uint32_t> answers = communicator_.exchange(asked);
  for (std::size_t i = 0; i < found.size(); ++i) found[order.items[i]] = answers.items[i];
  return found;
}

Lists Spread::lists_of(const std::vector<Note>& notes, std::span<const std::uint8_t> is_gone) const {
  const HostArray<Note> arrived = deliver(notes);
  const auto entry = [&](std::size_t i) { return entry_of(arrived[i].to); };
  std::vector<std::size_t> next(size());
  count_keys({0, arrived.size()}, next.data(), entry);
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  Lists lists{HostArray<EdgeCount>(next.size() + 1, 0), HostArray<std::uint32_t>(arrived.size())};
  std::uint32_t* const values = lists.neighbours.data();
  scatter({0, arrived.size()}, next.data(), entry,
          [&](std::size_t i, std::size_t place) { values[place] = arrived[i].value; });

  std::size_t kept = 0;
  for (std::uint32_t i = 0; i < size(); ++i) {
    if (is_gone.empty() || is_gone[i] == 0) {
      std::uint32_t* const begin = values + (i > 0 ? next[i - 1] : 0);
      std::sort(begin, values + next[i]);
      for (const std::uint32_t value : std::span(begin, std::unique(begin, values + next[i]))) {
        if (value != vertex_at(i)) values[kept++] = value;
      }
    }
    lists.offsets[i + 1] = kept;
  }
  return lists;
}

}  // namespace alhena::detail
