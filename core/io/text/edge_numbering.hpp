// Turns the labels at the ends of parsed edges into vertex ids.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/text/edge_parser.hpp"

namespace alhena::detail {

// This rank's chunks that have edges.
using EdgeChunks = std::vector<EdgeChunk*>;

// The whole number that pandas spells 2.0, in a column that held a gap, R spells 1e+05, and a spreadsheet 1E+05.
std::optional<std::int64_t> float_id(std::string_view label);

// How ids such as 2.0 and 1e+05 are read where 2 and 100000 are vertices too.
enum class FloatIds { merged, as_written };

// Returns this rank's run of labels: those in the edges, and any others in the dictionary. Adds to info's warnings.
// Collective, and throws JobError.
Labels number_vertices(const Communicator& communicator, const EdgeChunks& chunks, LabelDictionary& dictionary,
                       FloatIds float_ids, SourceInfo& info);

}  // namespace alhena::detail
