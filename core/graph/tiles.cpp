#include "alhena/core/graph/tiles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "alhena/core/base/counting.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/waves.hpp"

namespace alhena::detail {
namespace {

// A tile's edges go in order of their sources' leading bits, so that a sweep reads the messages as a stream. More bits
// than this at a time make the sort slower.
constexpr unsigned kMostSortedBits = 8;

// Where a run of sources has an edge for every few targets, many edges in a row would add to the same total, and each
// would wait for the last. Such a run is sorted by its other bits too, which saves a fifth of a skewed graph's sweep.
constexpr std::size_t kTargetsPerCrowdedEdge = 8;

// The columns of sources, which are tiles' widths apart. Mirrors start a new one.
class Columns {
 public:
  Columns(const Lists& pull, const Tuning& tuning)
      : bits_(std::countr_zero(tuning.tile_sources)),
        owned_(static_cast<std::uint32_t>(pull.size())),
        owned_columns_(static_cast<std::uint32_t>(divide_up(owned_, tuning.tile_sources))),
        count_(owned_columns_ + divide_up(pull.far_count - owned_, tuning.tile_sources)) {}

  unsigned bits() const { return bits_; }
  std::size_t count() const { return count_; }
  bool is_owned(std::size_t column) const { return column < owned_columns_; }
  std::size_t first_source(std::size_t column) const {
    return is_owned(column) ? column << bits_ : owned_ + ((column - owned_columns_) << bits_);
  }

  // A source's column, and its offset there.
  std::uint32_t of(std::uint32_t source) const {
    return source < owned_ ? source >> bits_ : owned_columns_ + ((source - owned_) >> bits_);
  }
  std::uint32_t offset_of(std::uint32_t source) const {
    return (source - (source < owned_ ? 0 : owned_)) & ((1U << bits_) - 1);
  }

 private:
  unsigned bits_;
  std::uint32_t owned_;
  std::uint32_t owned_columns_;
  std::size_t count_;
};

// Some edges as a tile holds them.
struct Words {
  std::uint32_t* edges;
  std::byte* data;
};

// Where each column's edges start among `sources`, and then their number.
std::vector<std::size_t> count_columns(std::span<const std::uint32_t> sources, const Columns columns) {
  constexpr std::size_t kWays = 4;  // a hub's neighbours share columns, and one counter would wait for itself
  std::vector<std::size_t> counts(kWays * columns.count());
  count_keys({0, sources.size()}, counts.data(),
             [=](std::size_t i) { return columns.of(sources[i]) * kWays + i % kWays; });
  std::vector<std::size_t> starts{0};
  for (auto first = counts.begin(); first != counts.end(); first += kWays)
    starts.push_back(std::accumulate(first, first + kWays, starts.back()));
  return starts;
}

template <class Copy>
void spread_over_columns(const Lists& pull, const Stripe& stripe, const Columns columns, std::vector<std::size_t> next,
                         const Words to, const Copy copy) {
  constexpr std::size_t kBatch = 4096;
  std::array<std::uint32_t, kBatch> words;
  std::array<std::uint32_t, kBatch> column;
  const auto first_target = static_cast<std::uint32_t>(stripe.vertices.begin);
  for (EdgeCount first = stripe.edges.begin; first < stripe.edges.end; first += kBatch) {
    const std::size_t count = std::min(kBatch, stripe.edges.end - first);
    find_owners(pull, {first, first + count}, words.data());
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t source = pull.neighbours[first + i];
      words[i] = columns.offset_of(source) << 16 | (words[i] - first_target);
      column[i] = columns.of(source);
    }
    scatter(
        {0, count}, next.data(), [&](std::size_t i) { return column[i]; },
        [&words, to, copy, data = pull.data.data() + first * pull.data_bytes](std::size_t i, std::size_t position) {
          to.edges[position] = words[i];
          copy(to.data, position, data, i);
        });
  }
}

// Sorts edges whose sources differ only in their low `source_bits`. It overwrites `from`.
template <class Copy>
void sort_by_source(const Words from, IdRange edges, unsigned source_bits, std::size_t crowd, const Words to,
                    const Copy copy) {
  const unsigned bits =
      std::min({static_cast<unsigned>(std::bit_width(edges.size() / 4)), kMostSortedBits, source_bits});
  const unsigned shift = 16 + source_bits - bits;
  const std::size_t keys = std::size_t{1} << bits;
  std::array<std::size_t, 1 << kMostSortedBits> next;
  std::fill_n(next.begin(), keys, 0);
  const auto key_of = [=](std::size_t i) { return std::uint64_t{from.edges[i]} >> shift & (keys - 1); };
  count_keys(edges, next.data(), key_of);
  std::exclusive_scan(next.begin(), next.begin() + keys, next.begin(), edges.begin);
  scatter(edges, next.data(), key_of, [=](std::size_t i, std::size_t position) {
    to.edges[position] = from.edges[i];
    copy(to.data, position, from.data, i);
  });
  for (std::size_t key = 0; key < keys && bits < source_bits; ++key) {
    const IdRange run{key == 0 ? edges.begin : next[key - 1], next[key]};
    if (run.size() < crowd) continue;
    std::copy(to.edges + run.begin, to.edges + run.end, from.edges + run.begin);
    for (std::size_t i = run.begin; i < run.end; ++i) copy(from.data, i, to.data, i);
    sort_by_source(from, run, source_bits - bits, crowd, to, copy);
  }
}

// `into` may be the lists' own arrays: a stripe is read into scratch space before any of it is written.
Tiles cut_tiles(const Lists& pull, const Tuning& tuning, const Words into) {
  const std::vector<Stripe> stripes = stripes_for_sweep(pull, tuning.stripe_vertices, tuning);
  const Columns columns(pull, tuning);
  Tiles tiles{
      .stripes = std::vector<TiledStripe>(stripes.size()), .data_bytes = pull.data_bytes, .sources = pull.far_count};
  std::size_t largest = 0;
  for (const Stripe& stripe : stripes) largest = std::max<std::size_t>(largest, stripe.edges.size());
  std::vector<std::pair<HostArray<std::uint32_t>, HostArray<std::byte>>> rooms(thread_count());
  parallel_tasks(stripes.size(), [&](std::size_t number) {
    auto& room = rooms[thread_number()];
    if (room.first.empty()) room = {HostArray<std::uint32_t>(largest), HostArray<std::byte>(largest * pull.data_bytes)};
    const Words scratch{room.first.data(), room.second.data()};
    const IdRange edges = stripes[number].edges;
    const Words own{into.edges + edges.begin, into.data + edges.begin * pull.data_bytes};
    const std::vector<std::size_t> starts =
        count_columns({pull.neighbours.data() + edges.begin, edges.size()}, columns);
    TiledStripe& tiled = tiles.stripes[number];
    tiled.targets = stripes[number].vertices;
    const std::size_t crowd =
        std::max<std::size_t>(tiled.targets.size() / kTargetsPerCrowdedEdge, 1 << kMostSortedBits);
    with_data_copier(pull.data_bytes, [&](auto copy) {
      spread_over_columns(pull, stripes[number], columns, starts, scratch, copy);
      for (std::size_t column = 0; column < columns.count(); ++column) {
        if (starts[column] == starts[column + 1]) continue;
        sort_by_source(scratch, {starts[column], starts[column + 1]}, columns.bits(), crowd, own, copy);
        tiled.tiles.push_back({.first_source = static_cast<std::uint32_t>(columns.first_source(column)),
                               .edges = {edges.begin + starts[column], edges.begin + starts[column + 1]}});
        tiled.owned_tiles += columns.is_owned(column) ? 1 : 0;
      }
    });
  });
  plan_waves(tiles, pull.far_count, tuning);
  return tiles;
}

}  // namespace

Tiles make_tiles(const Lists& pull, const Tuning& tuning) {
  HostArray<std::uint32_t> edges(pull.neighbours.size());
  HostArray<std::byte> data(pull.data.size());
  Tiles tiles = cut_tiles(pull, tuning, {edges.data(), data.data()});
  tiles.edges = std::move(edges);
  tiles.data = std::move(data);
  return tiles;
}

Tiles make_tiles(Lists&& pull, const Tuning& tuning) {
  Tiles tiles = cut_tiles(pull, tuning, {pull.neighbours.data(), pull.data.data()});
  tiles.edges = std::move(pull.neighbours);
  tiles.data = std::move(pull.data);
  return tiles;
}

Lists lists_of(const Tiles& tiles, std::span<const std::uint32_t> degrees) {
  Lists lists{offsets_of(degrees), HostArray<std::uint32_t>(tiles.edges.size()),
              HostArray<std::byte>(tiles.data.size()), tiles.data_bytes, tiles.sources};
  with_data_copier(tiles.data_bytes, [&](auto copy) {
    parallel_tasks(tiles.stripes.size(), [&](std::size_t number) {
      const TiledStripe& stripe = tiles.stripes[number];
      std::vector<EdgeCount> next(&lists.offsets[stripe.targets.begin], &lists.offsets[stripe.targets.end]);
      for (const Tile& tile : stripe.tiles) {
        for (EdgeCount edge = tile.edges.begin; edge < tile.edges.end; ++edge) {
          const EdgeCount position = next[tiles.edges[edge] & 0xffff]++;
          lists.neighbours[position] = tile.first_source + (tiles.edges[edge] >> 16);
          copy(lists.data.data(), position, tiles.data.data(), edge);
        }
      }
    });
  });
  return lists;
}

}  // namespace alhena::detail
