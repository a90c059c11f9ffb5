// Plain neighbour lists under the file's own ids, and how they are filled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "alhena/compat/blocks.hpp"
#include "core/detail/runtime.hpp"

namespace alhena::detail::gemini {

// See ListsView. Within a block, lists go by length: the processor then foresees where each ends, and has the next
// one's cache misses in flight meanwhile.
struct NeighbourLists {
  HostArray<std::uint32_t> list_of;
  HostArray<std::uint32_t> vertex;
  HostArray<EdgeCount> starts;
  HostArray<std::byte> entries;
  std::size_t entry_bytes = 0;
  std::vector<std::uint64_t> windows;  // runs of lists to prefetch for: the first of each, and then the number of lists

  ListsView view() { return {list_of.data(), vertex.data(), starts.data(), entries.data(), vertex.size()}; }

  std::span<const std::byte> entries_of(IdRange lists) const {
    return {entries.data() + starts[lists.begin] * entry_bytes, entries.data() + starts[lists.end] * entry_bytes};
  }
};

class ListFiller {
 public:
  // `lengths` has an item for every vertex. An entry is a neighbour and its edge's data.
  ListFiller(const Blocks& blocks, std::span<const std::uint32_t> lengths, std::size_t entry_bytes);

  // Each record is a vertex, and then an entry for its list. Entries keep their order.
  void add(std::span<const std::byte> records);

  // Whether every list got exactly its length.
  bool is_full() const;
  NeighbourLists finish() { return std::move(lists_); }

 private:
  NeighbourLists lists_;
  HostArray<EdgeCount> next_;  // for each vertex
};

}  // namespace alhena::detail::gemini
