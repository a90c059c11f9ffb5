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

// The same for a source that only load_shard will read, which has no use for the edges of a file that holds lists.
std::unique_ptr<EdgeSource> open_to_load(const Communicator& communicator, const std::string& path,
                                         const ReadOptions& options = {});

// An Alhena file that is open already, with the direction and the weights of `like`.
std::unique_ptr<EdgeSource> reopen(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file,
                                   const SourceInfo& like);

}  // namespace alhena::detail
