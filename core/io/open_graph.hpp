// The one way in for a graph file of any format.
#pragma once

#include <memory>
#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

// Collective, and throws JobError. The options are applied, so the source's direction and data are final.
std::unique_ptr<EdgeSource> open_graph(const Communicator& communicator, const std::string& path,
                                       const ReadOptions& options = {});

}  // namespace alhena::detail
