// Opens the file that a Gemini program names, for the type of edge data that the program has.
#pragma once

#include <memory>
#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "core/detail/runtime.hpp"

namespace alhena::detail::gemini {

struct EdgeFile {
  std::string path;
  VertexId vertices;
  EdgeType edge_type;
  bool both_ways;  // the program adds the reverse of each record itself
};

// Gemini's records or, for no data or floats, an Alhena file. Collective; throws JobError.
std::unique_ptr<EdgeSource> open_edges(const Communicator& communicator, const EdgeFile& file);

}  // namespace alhena::detail::gemini
