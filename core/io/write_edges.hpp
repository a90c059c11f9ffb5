// Writing a graph that the ranks hold between them as a list of edges.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

struct WrittenGraph {
  VertexId vertices = 0;
  EdgeCount records = 0;  // Gemini's files hold an undirected edge twice
  std::string side_file;  // PATH.labels or PATH.vertices, if the format needed one
  std::vector<std::string> warnings;
};

// In either of Gemini's formats, or as text. See docs/formats.md. Collective, and throws JobError.
WrittenGraph write_edges(const Communicator& communicator, const std::string& path, EdgeSource& source,
                         GraphFormat format);

}  // namespace alhena::detail
