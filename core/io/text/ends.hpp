// Which two columns of a table are an edge's ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {

struct EndColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  friend bool operator==(EndColumns, EndColumns) = default;
};

// Pairs of names that differ only by words such as from and to: "from_address" and "to_address".
std::vector<EndColumns> find_paired_names(const std::vector<std::string>& names);

// The ends of a graph's edges come from one set of vertices. If `taken` share no value, these are two neighbouring
// columns that share many.
std::optional<EndColumns> find_paired_values(SampleRows rows, EndColumns taken);

}  // namespace alhena::detail
