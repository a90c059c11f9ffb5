// Rows as networkx writes them by default: a source, a target and a dictionary, such as a b {'weight': 3}.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {

// The rows with the dictionary as their third field, if that is what the text holds.
std::optional<Sample> sample_attribute_rows(std::string_view head, Comments comments);

inline bool has_attributes(const Sample& sample) { return sample.end.rules.most_fields == 3; }

// Both throw RowError unless `dictionary` is one.
std::vector<std::string_view> attribute_names(std::string_view dictionary);
std::optional<std::string_view> find_attribute(std::string_view dictionary, std::string_view name);

}  // namespace alhena::detail
