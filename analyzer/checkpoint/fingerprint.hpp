// Tells graphs apart by their content: edges, weights and labels. The path, the format, the order of the edges, the
// ranks and the devices make no difference. It takes one step on the loaded graph, and so reads no file again.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "alhena/core/base/split_mix.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena::detail {

// Sums wrap round, so their order does not matter. A weight of 1 is the same as none.
struct HashEdges {
  using Message = std::uint64_t;
  using Combine = Sum;
  static constexpr bool kEveryTarget = true;
  static constexpr std::uint64_t kBitsOfOne = 0x3ff0000000000000;

  IdView ids;

  ALHENA_HD Message signal(Vertex source) const { return scramble(~ids[source]); }
  ALHENA_HD Message along(Message hash, Weight weight) const {
    return hash * (2 * scramble(std::bit_cast<std::uint64_t>(weight) ^ kBitsOfOne) + 1);
  }
  ALHENA_HD std::uint64_t slot(Vertex target, Message sum) const { return scramble(scramble(ids[target] + 1) + sum); }
};

// Both are collective.
std::string describe_content(const Graph<>& graph, std::uint64_t edge_hash);

// Such as "7 vertices, 6 edges, directed, content 52a3c0de9b1f7e44".
template <class Engine>
std::string fingerprint(Engine& engine) {
  return describe_content(engine.graph(), engine.process_edges(HashEdges{engine.ids()}, engine.all_vertices()));
}

}  // namespace alhena::detail
