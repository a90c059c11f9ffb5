// The one way out for a graph that the ranks hold between them. Both functions are collective, and throw JobError.
#pragma once

#include <string>

#include "alhena/core/io/write_edges.hpp"

namespace alhena::detail {

// Sorts the edges into lists, each rank its share, and writes those with the source's extras. The bytes depend on the
// graph alone, and not on the order of its edges, the ranks or the threads. Returns the vertex count.
VertexId write_alhena(const Communicator& communicator, const std::string& path, EdgeSource& source);

// As Alhena's format, either of Gemini's, or text. See docs/formats.md.
WrittenGraph write_graph(const Communicator& communicator, const std::string& path, EdgeSource& source,
                         GraphFormat format);

}  // namespace alhena::detail
