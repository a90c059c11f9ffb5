#include "alhena/core/graph/waves.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

// A tile is thin if it has more sources than this for each edge. Staging breaks even at 3 for doubles and 6 for floats.
constexpr std::size_t kSourcesPerThinEdge = 5;
// A column is staged if its thin tiles together have an edge for this many sources, and so share cache lines.
constexpr std::size_t kSourcesPerStagedEdge = 2;
// A wave ends once it has this many thin edges a source. Twice as many would save only 7% more.
constexpr std::size_t kWaveEdgesPerSource = 2;

struct Column {
  std::vector<TileNumber> thin_tiles;
  EdgeCount edges = 0;
};

// Takes stripes, the same number for each thread, and sorts their thin tiles into columns.
std::pair<IdRange, std::vector<Column>> next_stripes(const Tiles& tiles, std::size_t first, std::size_t sources,
                                                     std::size_t tile_sources) {
  std::vector<Column> columns(divide_up(sources, tile_sources));
  IdRange taken{first, first};
  for (EdgeCount edges = 0; taken.end < tiles.stripes.size(); ++taken.end) {
    if (edges >= kWaveEdgesPerSource * sources && taken.size() % thread_count() == 0) break;
    const std::vector<Tile>& row = tiles.stripes[taken.end].tiles;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].edges.size() * kSourcesPerThinEdge >= tile_sources) continue;
      Column& column = columns[row[i].first_source / tile_sources];
      column.thin_tiles.push_back({taken.end, i});
      column.edges += row[i].edges.size();
      edges += row[i].edges.size();
    }
  }
  return {taken, std::move(columns)};
}

// Messages lie in the order of the tiles, so that a stripe reads one stream.
void stage(Tiles& tiles, Wave& wave, std::vector<Column> columns) {
  std::vector<TileNumber> staged;
  for (Column& column : columns) {
    staged.insert(staged.end(), column.thin_tiles.begin(), column.thin_tiles.end());
    wave.columns.push_back(std::move(column.thin_tiles));
  }
  std::ranges::stable_sort(staged, {}, &TileNumber::stripe);
  std::size_t place = 0;
  for (const TileNumber number : staged) {
    Tile& tile = tiles.stripes[number.stripe].tiles[number.tile];
    if (tile.edges.size() >= kStagedAtOnce) place = divide_up(place, kStagedAtOnce) * kStagedAtOnce;
    tile.staged_at = std::exchange(place, place + tile.edges.size());
  }
  tiles.most_staged = std::max(tiles.most_staged, place);
}

}  // namespace

void plan_waves(Tiles& tiles, std::size_t sources, const Tuning& tuning) {
  for (std::size_t first = 0; first < tiles.stripes.size(); first = tiles.waves.back().stripes.end) {
    auto [stripes, columns] = next_stripes(tiles, first, sources, tuning.tile_sources);
    std::erase_if(columns, [&](const Column& c) { return c.edges * kSourcesPerStagedEdge < tuning.tile_sources; });
    EdgeCount edges = 0;
    for (const Column& column : columns) edges += column.edges;
    // Only very many threads make a wave so large, and those share the messages through the last cache.
    if (sources < tuning.least_staged_sources || edges >= 2 * kWaveEdgesPerSource * sources) columns.clear();

    if (columns.empty() && !tiles.waves.empty() && tiles.waves.back().columns.empty()) {
      tiles.waves.back().stripes.end = stripes.end;
    } else {
      stage(tiles, tiles.waves.emplace_back(Wave{.stripes = stripes}), std::move(columns));
    }
  }
}

}  // namespace alhena::detail
