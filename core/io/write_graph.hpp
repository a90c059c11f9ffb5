// Writing a graph that the ranks hold between them. Everything here is collective, and throws JobError.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/read_options.hpp"
#include "alhena/core/io/shared_output.hpp"

namespace alhena::detail {

// A further section of an Alhena file: every rank's bytes, in rank order.
struct ExtraSection {
  std::string name;
  Producer produce;
};

// The bytes depend only on the order of the edges, and not on how ranks share them. Returns the vertex count.
VertexId write_alhena(const Communicator& communicator, const std::string& path, EdgeSource& source,
                      const std::vector<ExtraSection>& extras = {});

struct WrittenGraph {
  VertexId vertices = 0;
  EdgeCount records = 0;  // Gemini's files hold an undirected edge twice
  std::string side_file;  // PATH.labels or PATH.vertices, if the format needed one
  std::vector<std::string> warnings;
};

// As Alhena's format, either of Gemini's, or text. See docs/formats.md.
WrittenGraph write_graph(const Communicator& communicator, const std::string& path, EdgeSource& source,
                         GraphFormat format);

}  // namespace alhena::detail
