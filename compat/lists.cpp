#include "alhena/compat/lists.hpp"

#include <algorithm>

#include "alhena/compat/prefetcher.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/routing.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail::gemini {
namespace {

// The vertex of each list. The first, for the empty list, means nothing.
HostArray<std::uint32_t> order_lists(const Blocks& blocks, std::span<const std::uint32_t> lengths) {
  HostArray<std::uint32_t> vertices(1 + lengths.size() - std::ranges::count(lengths, 0U));
  vertices[0] = 0;
  std::vector<std::size_t> block_starts{1};
  for (IdRange block; block.end < lengths.size();) {
    block = blocks.around(block.end);
    std::size_t list = block_starts.back();
    for (VertexId id = block.begin; id < block.end; ++id) {
      if (lengths[id] > 0) vertices[list++] = static_cast<std::uint32_t>(id);
    }
    block_starts.push_back(list);
  }
  parallel_tasks(block_starts.size() - 1, [&](std::size_t block) {
    std::stable_sort(vertices.begin() + block_starts[block], vertices.begin() + block_starts[block + 1],
                     [&](std::uint32_t a, std::uint32_t b) { return lengths[a] > lengths[b]; });
  });
  return vertices;
}

std::vector<std::uint64_t> cut_windows(const HostArray<EdgeCount>& starts) {
  const std::size_t lists = starts.size() - 1;
  std::vector<std::uint64_t> windows{1};
  for (std::size_t list = 2; list <= lists; ++list) {
    if (list == lists || starts[list] - starts[windows.back()] >= kWindowEntries) windows.push_back(list);
  }
  return windows;
}

}  // namespace

ListFiller::ListFiller(const Blocks& blocks, std::span<const std::uint32_t> lengths, std::size_t entry_bytes)
    : lists_{.entry_bytes = entry_bytes}, next_(lengths.size(), 0) {
  lists_.vertex = order_lists(blocks, lengths);
  lists_.list_of = HostArray<std::uint32_t>(lengths.size(), 0);
  lists_.starts = HostArray<EdgeCount>(lists_.vertex.size() + 1, 0);
  EdgeCount entries = 0;
  for (std::size_t list = 1; list < lists_.vertex.size(); ++list) {
    const std::uint32_t vertex = lists_.vertex[list];
    lists_.list_of[vertex] = static_cast<std::uint32_t>(list);
    next_[vertex] = entries;
    lists_.starts[list + 1] = entries += lengths[vertex];
  }
  require_memory(entries * entry_bytes, "the graph");
  lists_.entries = HostArray<std::byte>(entries * entry_bytes);
  lists_.windows = cut_windows(lists_.starts);
}

void ListFiller::add(std::span<const std::byte> records) {
  struct Record {
    std::uint32_t index;
    std::uint32_t number;
  };
  const std::size_t record_bytes = sizeof(std::uint32_t) + lists_.entry_bytes;
  const EdgeCount room = lists_.entries.size() / lists_.entry_bytes;
  const auto record = [=](std::size_t i) {
    return Record{load<std::uint32_t>(&records[i * record_bytes]), static_cast<std::uint32_t>(i)};
  };
  with_data_copier(lists_.entry_bytes, [&](auto copy) {
    const auto store = [=, next = next_.data(), entries = lists_.entries.data()](Record at) {
      const EdgeCount position = next[at.index]++;
      if (position < room) copy(entries, position, &records[at.number * record_bytes + sizeof(std::uint32_t)], 0);
    };
    update_by_index(records.size() / record_bytes, record, store);
  });
}

bool ListFiller::is_full() const {
  for (std::size_t vertex = 0; vertex < next_.size(); ++vertex) {
    if (next_[vertex] != lists_.starts[std::size_t{lists_.list_of[vertex]} + 1]) return false;
  }
  return true;
}

}  // namespace alhena::detail::gemini
