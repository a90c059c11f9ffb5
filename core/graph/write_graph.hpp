// The one way out for a graph that the ranks hold between them. All functions are collective, and throw JobError.
#pragma once

#include <string>

#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/write_edges.hpp"

namespace alhena::detail {

struct Shard;

// Sorts the edges into lists, each rank its share, and writes those with the source's extras. The bytes depend on the
// graph alone, and not on the order of its edges, the ranks or the threads. Returns the vertex count.
VertexId write_alhena(const Communicator& communicator, const std::string& path, EdgeSource& source);

// In any format. See docs/outputs.md.
WrittenGraph write_graph(const Communicator& communicator, const Destination& destination, EdgeSource& source);

// A copy of a loaded graph, with its edges in an order that does not depend on the ranks, as that of edges_of does.
SourcePointer sorted_edges_of(const Shard& shard);

}  // namespace alhena::detail
