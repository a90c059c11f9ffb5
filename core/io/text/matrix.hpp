// Dense adjacency matrices, with or without names for their rows and columns.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/text/layout.hpp"

namespace alhena::detail {

// 0, 1, 2 or 1, 2, 3, as pandas and R name rows and columns that have no names.
bool counts_up(const std::vector<std::string>& names);

// Whether most rows have the columns' names. No edge list looks like that.
bool is_named_matrix(const TextHead& head);

// Each cell that is not 0 or empty is an edge from its row to its column. Collective, and throws JobError.
SourcePointer read_matrix(const Communicator& communicator, TextFile& file, const TextHead& head,
                          const ReadOptions& options);

}  // namespace alhena::detail
