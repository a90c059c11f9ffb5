// From labels to ids and back, where each rank holds the labels of its own run of ids, in rank order.
// Everything here is collective, and each rank may ask for something different, or for nothing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"

namespace alhena {

// The id of each text, or nothing where no vertex has that label. Throws JobError if the labels are not in label order.
std::vector<std::optional<VertexId>> find_vertices(const Communicator& communicator, const Labels& labels,
                                                   std::span<const std::string> texts);

// The label of each id. Ids may repeat, and a repeated one travels once.
std::vector<std::string> fetch_labels(const Communicator& communicator, const Labels& labels,
                                      std::span<const VertexId> ids);

namespace detail {

bool all_labels_are_integers(const Communicator& communicator, const Labels& labels);

}  // namespace detail
}  // namespace alhena
