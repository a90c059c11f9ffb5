// Numbers the labels that ranks have met, in label order, by a sample sort: each rank ends with one run of them.
// Both functions are collective, and throw JobError, naming `name`, for more than kMaxVertices.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena::detail {

struct Renumbering {
  HostArray<std::uint32_t> ids;  // for each label that this rank gave
  Labels labels;                 // this rank's run
};

// Labels may repeat, within a rank and between ranks. An empty one is passed over, and its id is unset.
Renumbering renumber(const Communicator& communicator, const std::string& name,
                     std::span<const std::string_view> labels);

// For labels that are numbers, distinct and in order on each rank. If they have no gaps, the result is numbered.
Renumbering renumber_sorted(const Communicator& communicator, const std::string& name,
                            std::span<const std::uint32_t> numbers);

}  // namespace alhena::detail
