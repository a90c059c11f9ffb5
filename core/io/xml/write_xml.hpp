// Writing a graph as GraphML or GEXF.
#pragma once

#include <span>

#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/output/table_writer.hpp"

namespace alhena::detail {

// A node's id is its label. `labels` is this rank's run of vertices, whose ids are the attributes' rows. Collective,
// and throws JobError.
[[nodiscard]] Warnings write_xml(const Communicator& communicator, const Destination& destination, EdgeSource& source,
                                 const Labels& labels, std::span<const OutputColumn> attributes);

}  // namespace alhena::detail
