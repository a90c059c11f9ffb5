#include "alhena/gpu/strips.hpp"

#include <algorithm>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/edge_data.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kTargetsPerTask = 1024;

// Where a piece's n-th edge is stored.
std::size_t place_of(std::size_t edge) {
  const std::size_t within = edge % kStripEdges;
  return edge - within + within % kLaneEdges * 32 + within / kLaneEdges;
}

struct Position {
  std::size_t edge = 0;
  std::size_t row = 0;
};

}  // namespace

std::vector<IdRange> cut_slabs(std::size_t owned, std::size_t sources, std::size_t slab_sources) {
  std::vector<IdRange> slabs;
  for (std::size_t first = 0; first < sources; first = slabs.back().end) {
    slabs.push_back({first, std::min(first + slab_sources, first < owned ? owned : sources)});
  }
  return slabs;
}

std::vector<IdRange> cut_pieces(const Lists& pull, std::size_t piece_edges) {
  std::vector<IdRange> pieces;
  const EdgeCount* const offsets = pull.offsets.data();
  const std::size_t targets = pull.offsets.size() - 1;
  for (std::size_t first = 0; first < targets; first = pieces.back().end) {
    const auto end = std::lower_bound(offsets + first + 1, offsets + targets, offsets[first] + piece_edges) - offsets;
    pieces.push_back({first, static_cast<VertexId>(end)});
  }
  return pieces;
}

HostStrips make_strips(const Lists& pull, IdRange sources, IdRange targets) {
  const std::uint32_t* const neighbours = pull.neighbours.data();
  const std::size_t tasks = divide_up(targets.size(), kTargetsPerTask);
  // Calls visit(target, its first edge in the slab, the number of them, where they go) for each row of a task.
  const auto for_each_row = [&](std::size_t task, Position at, const auto& visit) {
    const VertexId first = targets.begin + task * kTargetsPerTask;
    for (VertexId target = first; target < std::min(targets.end, first + kTargetsPerTask); ++target) {
      const std::uint32_t* const last = neighbours + pull.offsets[target + 1];
      const std::uint32_t* const begin = std::lower_bound(neighbours + pull.offsets[target], last, sources.begin);
      const auto count = static_cast<std::size_t>(std::lower_bound(begin, last, sources.end) - begin);
      if (count == 0) continue;
      visit(target, static_cast<EdgeCount>(begin - neighbours), count, at);
      at = {at.edge + count, at.row + 1};
    }
    return at;
  };

  std::vector<Position> starts(tasks + 1);
  parallel_tasks(tasks, [&](std::size_t task) { starts[task + 1] = for_each_row(task, {}, [](auto...) {}); });
  for (std::size_t task = 0; task < tasks; ++task) {
    starts[task + 1] = {starts[task].edge + starts[task + 1].edge, starts[task].row + starts[task + 1].row};
  }

  const std::size_t strips = divide_up(starts.back().edge, kStripEdges);
  HostStrips piece{HostArray<std::uint32_t>(strips * kStripEdges),
                   HostArray<std::byte>(strips * kStripEdges * pull.data_bytes), HostArray<std::uint32_t>(strips),
                   HostArray<std::uint32_t>(starts.back().row)};
  for (std::size_t edge = starts.back().edge; edge < piece.edges.size(); ++edge)
    piece.edges[place_of(edge)] = kNoSource;
  with_data_copier(pull.data_bytes, [&](auto copy) {
    parallel_tasks(tasks, [&](std::size_t task) {
      for_each_row(task, starts[task], [&](VertexId target, EdgeCount first, std::size_t count, Position at) {
        piece.targets[at.row] = static_cast<std::uint32_t>(target);
        for (std::size_t i = 0, edge = at.edge; i < count; ++i, ++edge) {
          if (edge % kStripEdges == 0) piece.first_rows[edge / kStripEdges] = static_cast<std::uint32_t>(at.row);
          piece.edges[place_of(edge)] = neighbours[first + i] | (i + 1 == count ? kEndsRow : 0);
          copy(piece.data.data(), place_of(edge), pull.data.data(), first + i);
        }
      });
    });
  });
  return piece;
}

}  // namespace alhena::detail
