// Reading GraphML and GEXF. See docs/formats.md.
#pragma once

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/read_options.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

// The outermost element says which of the two it is. The root parses it all. Collective, and throws JobError.
SourcePointer read_xml_graph(const Communicator& communicator, TextFile& file, const ReadOptions& options);

}  // namespace alhena::detail
