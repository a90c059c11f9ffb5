// The formats whose edges are read in place. Every rank opens the file, and takes an even share of its edges.
#pragma once

#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

// Neither communicates, and both throw Error. The first is for version 1 of Alhena's format.
SourcePointer open_alhena_edges(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file);

// Unless the options name Gemini's format, a file that is more likely something else is refused.
SourcePointer open_gemini(const Communicator& communicator, const std::string& path, const ReadOptions& options);

}  // namespace alhena::detail
