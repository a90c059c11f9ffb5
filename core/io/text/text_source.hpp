// Graphs in text: edge lists, MatrixMarket, DIMACS, METIS and adjacency matrices.
#pragma once

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/read_options.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

// Parses the whole file into memory, with the edges in the file's order. Collective, and throws JobError.
SourcePointer read_text_graph(const Communicator& communicator, TextFile& file, const ReadOptions& options);

}  // namespace alhena::detail
