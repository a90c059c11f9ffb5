// Numbers the vertices of a caller's columns in label order. Both functions are collective, and throw JobError.
#pragma once

#include <string>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/graph/column_ends.hpp"

namespace alhena::detail {

struct LabelledEnds {
  ColumnEnds ends;
  Labels labels;  // this rank's run
};

// For ends that are labels, in columns of one length. Text, and integers that are negative or far apart, are looked up
// once and held as ids.
LabelledEnds number_ends(const Communicator& communicator, const std::string& name, const LabelColumn& sources,
                         const LabelColumn& targets);

// For ends that are places in a list of labels, of which the ranks hold runs in rank order.
LabelledEnds name_ends(const Communicator& communicator, const std::string& name, ColumnEnds ends,
                       const LabelColumn& labels);

}  // namespace alhena::detail
