// Edges grouped into stripes: short runs of the vertices at one end. Lists are made from this form, a stripe at a time
// and in the same memory, so loading never holds an edge list beside them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/types.hpp"
#include "alhena/core/graph/tuning.hpp"

namespace alhena::detail {

struct Stripe {
  IdRange vertices;
  IdRange edges;
};

// Stripes are whole blocks of vertices, so that a small table finds a vertex's stripe.
inline constexpr std::size_t kBlockVertices = 64;

// Counts the edges of a block of vertices.
using BlockEdges = std::function<EdgeCount(IdRange vertices)>;

// Stripes of up to `most_vertices`, cut short where they have over a part in `parts` of the edges.
std::vector<Stripe> cut_stripes(std::size_t vertices, EdgeCount edges, const BlockEdges& edges_of,
                                std::size_t most_vertices, std::size_t parts);

// An edge's near end is the one that it is grouped by.
struct EdgeColumns {
  HostArray<std::uint16_t> near;  // less the stripe's first vertex
  HostArray<std::uint32_t> far;
  HostArray<std::byte> data;

  EdgeColumns() = default;
  EdgeColumns(std::size_t edges, std::size_t data_bytes) : near(edges), far(edges), data(edges * data_bytes) {}
};

struct StripedEdges {
  std::vector<Stripe> stripes;
  EdgeColumns columns;
  std::size_t data_bytes = 0;
  std::size_t near_count = 0;  // vertices at each end
  std::size_t far_count = 0;
};

// Takes edges in any order, given how many each block of near vertices will get.
class StripeFiller {
 public:
  StripeFiller(std::size_t vertices, EdgeCount edges, const BlockEdges& edges_of, std::size_t data_bytes,
               const Tuning& tuning);

  // False, with nothing added, if a stripe would overflow.
  [[nodiscard]] bool add(std::span<const std::uint32_t> near, const std::uint32_t* far, const std::byte* data);

  bool is_full() const;
  StripedEdges finish() { return std::move(edges_); }

 private:
  StripedEdges edges_;
  std::vector<std::uint32_t> stripe_of_block_;
  std::vector<std::size_t> next_edge_;  // for each stripe
};

// Orders each stripe's edges by their far end.
void sort_by_far_end(StripedEdges& edges);

// Orders each stripe's edges by their near end, stably, and returns where each near vertex's edges start. The near
// column is left as it was.
HostArray<EdgeCount> sort_by_near_end(StripedEdges& edges);

}  // namespace alhena::detail
