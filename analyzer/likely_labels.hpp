// What a user may have meant by a label that the graph lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

// A few labels that are `text` in another letter case; or else, unless it is a number, the shortest that hold it in any
// case. Collective, and reads every label.
std::vector<std::string> labels_like(const Communicator& communicator, const Labels& labels, std::string_view text);

}  // namespace alhena::detail
