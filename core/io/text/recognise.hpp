// Tells a file's format from its signature and its name, whether or not Alhena reads it.
#pragma once

#include <string_view>

#include "alhena/core/io/read_options.hpp"

namespace alhena::detail {

struct Recognised {
  std::string_view what;    // completes "it seems to be ...", such as "a tar archive". Empty if nothing is known
  std::string_view remedy;  // a sentence with no full stop: the way to an edge list, if Alhena cannot read this
  GraphFormat format = GraphFormat::automatic;  // the reader, if Alhena has one
};

// `start` is the first few thousand bytes or more, decompressed. It outweighs the name, which people choose freely.
// Alhena's and Gemini's files, and text in rows, are left to their readers, and are not known here.
Recognised recognise(std::string_view path, std::string_view start);

// Whether the name, less any ending for compression, ends in one of the space-separated `endings`, in any case.
bool has_ending(std::string_view path, std::string_view endings);

inline constexpr Recognised kAdjacencyList{
    "an adjacency list",
    "Write an edge on each row, as this does: awk -F '[][ \\t,:\"]+' '!/^#/ { for (i = 2; i <= NF; i++) if ($i != "
    "\"\") print $1, $i }'"};

}  // namespace alhena::detail
