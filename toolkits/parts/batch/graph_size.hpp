// How large a graph is, told without loading it, and the memory that it will need.
#pragma once

#include <cstdint>
#include <string>

#include "alhena/core/graph/layouts.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::app::detail {

struct GraphSize {
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  std::uint64_t weight_bytes = 0;  // for each edge
  bool is_directed = true;
  bool is_text = false;

  // What the time to load it, run on it and write its result is taken to be proportional to.
  double work() const;

  std::uint64_t edge_bytes(Layouts layouts) const;  // once loaded
  std::uint64_t host_bytes(Layouts layouts) const;  // at the peak
};

// Exact for an Alhena file. For another it is a guess from the first bytes and the length. Throws Error.
GraphSize estimate_size(const std::string& path, const ReadOptions& options);

}  // namespace alhena::app::detail
