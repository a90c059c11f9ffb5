// Nearly all of a large edge list is rows of two short numbers. One look at the bytes finds where many such rows
// end, so a row does not wait for the one before it to be read.
#pragma once

#include <string_view>
#include <vector>

#include "alhena/core/io/edge_source.hpp"

namespace alhena::detail {

// Appends rows from the front of the text, and returns the rest of it. Each has the delimiter and LF after its numbers,
// which are among `allowed` and have up to 8 digits, with no leading 0. It may stop at any row, and does at any other.
// The numbers are stored less the first that is allowed.
std::string_view read_plain_pairs(std::string_view text, char delimiter, IdRange allowed,
                                  std::vector<StoredEdge>& pairs);

}  // namespace alhena::detail
