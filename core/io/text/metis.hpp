// METIS's graphs: a line of counts, and then each vertex's neighbours on a line of its own.
#pragma once

#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/text/layout.hpp"

namespace alhena::detail {

// The format has no signature, and where all vertices have one degree, its rows would pass for edges.
enum class MetisLikeness { none, possible, clear };
MetisLikeness metis_likeness(const TextHead& head);

// Takes memory only for what the file holds, whatever its counts claim. Collective, and throws JobError.
SourcePointer read_metis(const Communicator& communicator, TextFile& file, const TextHead& head);

}  // namespace alhena::detail
