// Changing a graph's labels. Ids follow label order, so both renumber the vertices and hold the result in memory.
// Both are collective, and throw JobError.
#pragma once

#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {

// Adds the vertices that the file lists and the graph lacks.
SourcePointer add_vertices(const Communicator& communicator, SourcePointer source, const std::string& path);

// Replaces numeric labels with the file's names. Vertices that share a name become `name#number`.
SourcePointer name_vertices(const Communicator& communicator, SourcePointer source, const std::string& path);

}  // namespace alhena::detail
