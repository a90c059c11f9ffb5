// Writing a graph that the ranks hold between them as a list of edges.
#pragma once

#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::detail {

struct WrittenGraph {
  VertexId vertices = 0;
  EdgeCount records = 0;  // Gemini's files hold an undirected edge twice
  std::string side_file;  // if one was needed
  Warnings warnings;
};

// PATH.labels or PATH.vertices, for what the format may have no room for. Empty if it holds everything.
std::string side_file_of(const Destination& destination);

// In any format but Alhena's own. See docs/outputs.md. Collective, and throws JobError.
WrittenGraph write_edges(const Communicator& communicator, const Destination& destination, EdgeSource& source);

}  // namespace alhena::detail
