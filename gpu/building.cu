#include <algorithm>
#include <iterator>

#include "alhena/core/base/search.hpp"
#include "alhena/gpu/building.hpp"
#include "alhena/gpu/kernels/warp.hpp"
#include "alhena/gpu/scan.hpp"

namespace alhena::detail {
namespace {

// Consecutive edges of some lists, on the card. A list may lie across several pieces.
struct Piece {
  std::size_t count;
  const std::uint32_t* neighbours;
  const std::uint32_t* lists;  // that each edge is in
  const std::byte* data;
  std::size_t data_bytes;

  __device__ void copy_data(std::size_t edge, std::byte* to, EdgeCount place) const {
    if (data_bytes % 4 == 0) {
      const std::size_t words = data_bytes / 4;
      for (std::size_t i = 0; i < words; ++i)
        reinterpret_cast<unsigned*>(to)[place * words + i] = reinterpret_cast<const unsigned*>(data)[edge * words + i];
    } else {
      for (std::size_t i = 0; i < data_bytes; ++i) to[place * data_bytes + i] = data[edge * data_bytes + i];
    }
  }
};

__global__ void find_lists_kernel(const EdgeCount* offsets, std::size_t lists, IdRange edges, std::uint32_t* found) {
  for (std::size_t i = grid_thread(); i < edges.size(); i += grid_threads())
    found[i] = static_cast<std::uint32_t>(range_holding(offsets, lists, edges.begin + i));
}

class Pieces {
 public:
  Pieces(BulkMemory& memory, const ListsAtHand& lists, std::size_t most_edges)
      : memory_(memory), shape_(lists.shape()), view_(lists.on_card ? lists.on_card->view() : lists.on_host->view()) {
    if (!lists.on_card) {
      offsets_ = copied(view_.offsets, shape_.lists + 1);
      view_.offsets = offsets_.data();
    }
    constexpr std::size_t kWorkBytesPerEdge = 28;  // a neighbour, a list, a place in an order, and two keys
    constexpr std::size_t kLeastEdges = 1024;
    constexpr std::size_t kMostEdges = std::size_t{1} << 30;  // an edge's number is half of a key
    const std::size_t fitting = memory.small_beside_free() / (kWorkBytesPerEdge + shape_.data_bytes);
    piece_edges_ = std::min(most_edges, std::clamp(fitting, kLeastEdges, kMostEdges));
  }

  // Calls body(neighbours, edges) for each piece.
  template <class Body>
  void for_each_run(const Body& body) const {
    for (IdRange edges; edges.end < shape_.edges;) {
      edges = {edges.end, std::min(shape_.edges, edges.end + piece_edges_)};
      body(copied(view_.neighbours + edges.begin, edges.size()).data(), edges);
    }
  }

  // Calls body(piece) for each.
  template <class Body>
  void for_each(const Body& body) const {
    for_each_run([&](const std::uint32_t* neighbours, IdRange edges) {
      const auto data = copied(view_.data + edges.begin * shape_.data_bytes, edges.size() * shape_.data_bytes);
      auto lists = memory_.for_work<std::uint32_t>(edges.size(), kForBuilding);
      memory_.device()->launch_over(edges.size(), find_lists_kernel, view_.offsets, shape_.lists, edges, lists.data());
      body(Piece{edges.size(), neighbours, lists.data(), data.data(), shape_.data_bytes});
    });
  }

 private:
  template <class T>
  DeviceArray<T> copied(const T* items, std::size_t count) const {
    DeviceArray<T> copy = memory_.for_work<T>(count, kForBuilding);
    memory_.device()->copy(copy.data(), items, count * sizeof(T));
    return copy;
  }

  BulkMemory& memory_;
  ListsShape shape_;
  ListsView view_;
  DeviceArray<EdgeCount> offsets_;
  std::size_t piece_edges_;
};

__global__ void key_by_slab_kernel(Piece piece, Slabs slabs, std::uint64_t* keys) {
  for (std::size_t i = grid_thread(); i < piece.count; i += grid_threads())
    keys[i] = GroupedItem::key(slabs.of(piece.neighbours[i]), i);
}

// Each edge of the piece, in order of slab, has 1 if it ends a row. One more entry is for the scan's total.
__global__ void mark_ends_kernel(Piece piece, Slabs slabs, const std::uint32_t* order, EdgeCount* ends) {
  for (std::size_t i = grid_thread(); i <= piece.count; i += grid_threads()) {
    ends[i] = i + 1 >= piece.count || piece.lists[order[i]] != piece.lists[order[i + 1]] ||
              slabs.of(piece.neighbours[order[i]]) != slabs.of(piece.neighbours[order[i + 1]]);
  }
}

struct UnsetStrips {
  std::size_t places;
  std::uint32_t* edges;
  std::byte* data;
  std::uint32_t* first_rows;
  std::uint32_t* targets;
};

// `order` and `rows_before` start at the slab, which has `count` edges.
__global__ void fill_strips_kernel(Piece piece, const std::uint32_t* order, const EdgeCount* rows_before,
                                   std::size_t count, UnsetStrips strips) {
  for (std::size_t place = grid_thread(); place < strips.places; place += grid_threads()) {
    const std::size_t within = place % kStripEdges;
    const std::size_t i = place - within + within % kWarp * kLaneEdges + within / kWarp;
    if (i >= count) {
      strips.edges[place] = kNoSource;
      continue;
    }
    const auto row = static_cast<std::uint32_t>(rows_before[i] - rows_before[0]);
    const bool ends_row = rows_before[i + 1] > rows_before[i];
    strips.edges[place] = piece.neighbours[order[i]] | (ends_row ? kEndsRow : 0);
    piece.copy_data(order[i], strips.data, place);
    if (ends_row) strips.targets[row] = piece.lists[order[i]];
    if (within == 0) strips.first_rows[place / kStripEdges] = row;
  }
}

__global__ void count_neighbours_kernel(const std::uint32_t* neighbours, std::size_t count, EdgeCount* counts) {
  for (std::size_t i = grid_thread(); i < count; i += grid_threads())
    DeviceAtomics::add(counts[neighbours[i]], EdgeCount{1});
}

// How many of the sorted keys before key i are in its group.
__device__ std::size_t place_in_group(const std::uint64_t* keys, std::size_t i) {
  return i - count_below(keys, i, GroupedItem::key(GroupedItem::group(keys[i]), 0));
}

// `next` has where each turned list goes on.
__global__ void place_turned_kernel(Piece piece, const std::uint64_t* keys, const EdgeCount* next,
                                    std::uint32_t* neighbours, std::byte* data) {
  for (std::size_t i = grid_thread(); i < piece.count; i += grid_threads()) {
    const EdgeCount place = next[GroupedItem::group(keys[i])] + place_in_group(keys, i);
    neighbours[place] = piece.lists[GroupedItem::item(keys[i])];
    piece.copy_data(GroupedItem::item(keys[i]), data, place);
  }
}

__global__ void advance_kernel(const std::uint64_t* keys, std::size_t count, EdgeCount* next) {
  for (std::size_t i = grid_thread(); i < count; i += grid_threads()) {
    const std::uint32_t list = GroupedItem::group(keys[i]);
    if (i + 1 == count || GroupedItem::group(keys[i + 1]) != list) next[list] += place_in_group(keys, i) + 1;
  }
}

DeviceArray<std::uint64_t> keys_by_slab(BulkMemory& memory, const Piece& piece, Slabs slabs) {
  auto keys = memory.for_work<std::uint64_t>(piece.count, kForBuilding);
  memory.device()->launch_over(piece.count, key_by_slab_kernel, piece, slabs, keys.data());
  return keys;
}

DeviceStrips fill_strips(BulkMemory& memory, const Piece& piece, Sources sources, const std::uint32_t* order,
                         const EdgeCount* rows_before, std::size_t count) {
  const Device& device = *memory.device();
  IdRange rows;
  device.copy(&rows.begin, rows_before, sizeof(EdgeCount));
  device.copy(&rows.end, rows_before + count, sizeof(EdgeCount));
  const std::size_t places = divide_up(count, kStripEdges) * kStripEdges;
  DeviceStrips strips{
      sources, memory.for_edges<std::uint32_t>(places), memory.for_edges<std::byte>(places * piece.data_bytes),
      memory.for_edges<std::uint32_t>(places / kStripEdges), memory.for_edges<std::uint32_t>(rows.size())};
  device.launch_over(
      places, fill_strips_kernel, piece, order, rows_before, count,
      UnsetStrips{places, strips.edges.data(), strips.data.data(), strips.first_rows.data(), strips.targets.data()});
  return strips;
}

}  // namespace

// A stable sort by slab leaves each slab's edges in order of target.
std::vector<DeviceStrips> build_strips(BulkMemory& memory, const ListsAtHand& pull, Slabs slabs,
                                       std::size_t piece_edges) {
  const Device& device = *memory.device();
  std::vector<std::vector<DeviceStrips>> of_slabs(slabs.of_owned() +
                                                  divide_up(pull.shape().far_count - slabs.owned, slabs.size));
  Pieces(memory, pull, piece_edges).for_each([&](const Piece& piece) {
    auto order = memory.for_work<std::uint32_t>(piece.count, kForBuilding);
    auto keys = keys_by_slab(memory, piece, slabs);
    const std::vector<std::size_t> starts = group_items(memory, keys, of_slabs.size(), order.data());
    auto rows_before = memory.for_work<EdgeCount>(piece.count + 1, kForBuilding);
    device.launch_over(rows_before.size(), mark_ends_kernel, piece, slabs, order.data(), rows_before.data());
    exclusive_scan(memory.device(), rows_before.data(), rows_before.size());
    for (std::size_t slab = 0; slab < of_slabs.size(); ++slab) {
      const std::size_t first = starts[slab];
      if (first == starts[slab + 1]) continue;
      of_slabs[slab].push_back(fill_strips(memory, piece, slab < slabs.of_owned() ? Sources::owned : Sources::mirrors,
                                           order.data() + first, rows_before.data() + first, starts[slab + 1] - first));
    }
  });
  std::vector<DeviceStrips> all;
  for (std::vector<DeviceStrips>& of_slab : of_slabs)
    std::move(of_slab.begin(), of_slab.end(), std::back_inserter(all));
  return all;
}

// A counting sort, which is stable within a piece through sorting it. While it runs, the offset after a list's holds
// where that list goes on, and so ends as the start of the next.
void turn_lists(BulkMemory& memory, const ListsAtHand& from, DeviceLists& to, std::size_t piece_edges) {
  const Device& device = *memory.device();
  const std::size_t lists = to.offsets.size() - 1;
  device.zero(to.offsets.data(), to.offsets.size() * sizeof(EdgeCount));
  if (to.neighbours.size() == 0) return;
  EdgeCount* const next = to.offsets.data() + 1;
  const Pieces pieces(memory, from, piece_edges);
  pieces.for_each_run([&](const std::uint32_t* neighbours, IdRange edges) {
    device.launch_over(edges.size(), count_neighbours_kernel, neighbours, edges.size(), next);
  });
  exclusive_scan(memory.device(), next, lists);
  pieces.for_each([&](const Piece& piece) {
    auto keys = keys_by_slab(memory, piece, {.owned = 0, .size = 1});  // so each neighbour is a group
    sort_by_group(memory, keys, lists);
    device.launch_over(piece.count, place_turned_kernel, piece, keys.data(), next, to.neighbours.data(),
                       to.data.data());
    device.launch_over(piece.count, advance_kernel, keys.data(), piece.count, next);
  });
}

}  // namespace alhena::detail
