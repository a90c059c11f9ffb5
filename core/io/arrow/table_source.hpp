// Edge lists in Parquet and Arrow. See docs/parquet.md.
#pragma once

#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

// `path` and options.parts are files, or folders of them. Collective, and throws JobError.
SourcePointer read_table_graph(const Communicator& communicator, const std::string& path, const ReadOptions& options);

}  // namespace alhena::detail
