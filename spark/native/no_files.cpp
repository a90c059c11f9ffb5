// Stands in for analyzer/weights_file.cpp, which no call from Java reaches, so that the jar needs no decompressors.
#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/core/base/error.hpp"

namespace alhena::detail {

VertexValues<double> weights_from_file(const Graph<>&, const std::string& path) {
  throw JobError("Spark's functions cannot read " + path, ErrorKind::argument);
}

}  // namespace alhena::detail
