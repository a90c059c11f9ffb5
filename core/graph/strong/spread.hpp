// A small graph's vertices, numbered from 0 and spread over the ranks in ranges, and the ways to reach their owners.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/graph/lists.hpp"
#include "alhena/core/graph/partition.hpp"
#include "alhena/core/graph/routing.hpp"

namespace alhena::detail {

// A number for a vertex's owner: most often the other end of an edge.
struct Note {
  std::uint32_t to;
  std::uint32_t value;
};

// The constructor, `deliver`, `look_up` and `lists_of` are collective.
class Spread {
 public:
  Spread(Communicator communicator, std::size_t owned);

  const Communicator& communicator() const { return communicator_; }
  IdRange range(int rank) const { return partition_.range(rank); }

  // This rank's vertices. Its arrays and lists have an entry for each.
  std::uint32_t size() const { return static_cast<std::uint32_t>(owned_.size()); }
  bool owns(std::uint32_t vertex) const { return owned_.contains(vertex); }
  std::uint32_t vertex_at(std::uint32_t entry) const { return static_cast<std::uint32_t>(owned_.begin + entry); }
  std::uint32_t entry_of(std::uint32_t vertex) const { return static_cast<std::uint32_t>(vertex - owned_.begin); }

  // Takes each item to the owner of its member `to`, and returns those that came here.
  template <class T>
  HostArray<T> deliver(const std::vector<T>& items) const {
    const auto owner = [&](std::size_t i) { return static_cast<std::size_t>(partition_.owner(items[i].to)); };
    const auto item = [&](std::size_t i) { return items[i]; };
    return route(communicator_, items.size(), item, owner).items;
  }

  // The entries that any vertices have in their owners' `values`.
  HostArray<std::uint32_t> look_up(std::span<const std::uint32_t> values,
                                   std::span<const std::uint32_t> vertices) const;

  // Each vertex's sorted list of the other vertices that notes give it, once each. It is empty if `is_gone`, where that
  // is given.
  Lists lists_of(const std::vector<Note>& notes, std::span<const std::uint8_t> is_gone = {}) const;

 private:
  Communicator communicator_;
  Partition partition_;
  IdRange owned_;
};

inline std::span<const std::uint32_t> list_at(const Lists& lists, std::uint32_t entry) {
  return {lists.neighbours.data() + lists.offsets[entry], lists.view().edges(entry).size()};
}

}  // namespace alhena::detail
