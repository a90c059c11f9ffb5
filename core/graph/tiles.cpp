#include "alhena/core/graph/tiles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/waves.hpp"

namespace alhena::detail {
namespace {

// A tile's edges go in order of their sources' leading bits, so that a sweep reads the messages as a stream. With more
// bits than this, the sort's writes miss the cache.
constexpr unsigned kMostSortedBits = 11;

// The columns of sources, which are tiles' widths apart. Mirrors start a new one.
class Columns {
 public:
  Columns(const Lists& pull, const Tuning& tuning)
      : bits_(std::countr_zero(tuning.tile_sources)),
        owned_(pull.size()),
        gap_(divide_up(owned_, tuning.tile_sources) * tuning.tile_sources - owned_),
        count_(divide_up(pull.far_count + gap_, tuning.tile_sources)) {}

  unsigned bits() const { return bits_; }
  std::size_t count() const { return count_; }
  bool is_owned(std::size_t column) const { return column << bits_ < owned_; }
  std::size_t first_source(std::size_t column) const { return (column << bits_) - (is_owned(column) ? 0 : gap_); }

  // The source's column in the high bits, and its offset there in the low ones.
  std::size_t place_of(std::size_t source) const { return source + (source < owned_ ? 0 : gap_); }

 private:
  unsigned bits_;
  std::size_t owned_;
  std::size_t gap_;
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
  for (std::size_t i = 0; i < sources.size(); ++i)
    ++counts[(columns.place_of(sources[i]) >> columns.bits()) * kWays + i % kWays];
  std::vector<std::size_t> starts{0};
  for (auto first = counts.begin(); first != counts.end(); first += kWays)
    starts.push_back(std::accumulate(first, first + kWays, starts.back()));
  return starts;
}

template <class Copy>
void spread_over_columns(const ListsView pull, IdRange targets, const Columns columns, std::vector<std::size_t> next,
                         const Words to, const Copy copy) {
  const std::size_t mask = (std::size_t{1} << columns.bits()) - 1;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    const IdRange list = pull.edges(targets.begin + target);
    for (EdgeCount edge = list.begin; edge < list.end; ++edge) {
      const std::size_t place = columns.place_of(pull.neighbours[edge]);
      const std::size_t position = next[place >> columns.bits()]++;
      to.edges[position] = static_cast<std::uint32_t>((place & mask) << 16 | target);
      copy(to.data, position, pull.data, edge);
    }
  }
}

template <class Copy>
void sort_by_source(const Words from, IdRange edges, unsigned source_bits, const Words to, const Copy copy) {
  const unsigned bits =
      std::min({static_cast<unsigned>(std::bit_width(edges.size() / 4)), kMostSortedBits, source_bits});
  const unsigned shift = 16 + source_bits - bits;
  std::array<std::size_t, 1 << kMostSortedBits> next;
  std::fill_n(next.begin(), 1 << bits, 0);
  for (std::size_t i = edges.begin; i < edges.end; ++i) ++next[std::uint64_t{from.edges[i]} >> shift];
  std::exclusive_scan(next.begin(), next.begin() + (1 << bits), next.begin(), edges.begin);
  for (std::size_t i = edges.begin; i < edges.end; ++i) {
    const std::uint32_t word = from.edges[i];
    const std::size_t position = next[std::uint64_t{word} >> shift]++;
    to.edges[position] = word;
    copy(to.data, position, from.data, i);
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
    with_data_copier(pull.data_bytes, [&](auto copy) {
      spread_over_columns(pull.view(), tiled.targets, columns, starts, scratch, copy);
      for (std::size_t column = 0; column < columns.count(); ++column) {
        if (starts[column] == starts[column + 1]) continue;
        sort_by_source(scratch, {starts[column], starts[column + 1]}, columns.bits(), own, copy);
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
