// Maps the numbers at the ends of one rank's edges to vertex ids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// The set of numbers takes a bit each, which keeps it in cache while every end is looked up.
class NumberMap {
 public:
  // Gives a chunk's edges, which it may put in `scratch`. Several threads call it at once.
  using ChunkReader = std::function<std::span<const StoredEdge>(std::size_t chunk, std::vector<StoredEdge>& scratch)>;

  // Whether the set would outweigh the edges.
  static bool is_too_sparse(std::uint64_t largest, EdgeCount edges) { return largest > 128 * edges + (1 << 20); }

  // `edges` counts those of all the chunks, and no end is above `largest`.
  NumberMap(std::uint32_t largest, EdgeCount edges, std::size_t chunks, const ChunkReader& read);

  // The numbers that appear, in order, until `assign`.
  const std::vector<std::uint32_t>& members() const { return members_; }

  // Takes an id for each member.
  void assign(HostArray<std::uint32_t> ids);

  // Turns numbers into their ids. Several threads may call it at once.
  void translate(std::span<StoredEdge> edges) const;

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> before_;  // the members in earlier words; with `steps_`, the id of each word's first
  std::vector<std::uint32_t> members_;
  HostArray<std::uint32_t> ids_;  // by number if `is_table_`, else by place among the members
  bool is_table_ = false;
  HostArray<std::uint8_t> steps_;       // if not empty, each number's id less that of its word's first member
  std::optional<std::uint32_t> shift_;  // set if every id is its number less this
};

}  // namespace alhena::detail
