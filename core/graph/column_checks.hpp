// Measuring and checking a caller's columns. Nothing here is collective. A check throws Error, which names the column
// and the first entry that is wrong.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/columns.hpp"

namespace alhena::detail {

template <class Failure = Error>
[[noreturn]] void refuse_to_build(const std::string& fault) {
  throw Failure("build_graph: " + fault, ErrorKind::argument);
}

std::size_t size_of(const IntegerColumn& column);
std::size_t size_of(const WeightColumn& column);
std::size_t size_of(const LabelColumn& column);

// This and `largest_of` give a negative entry as 2^63 or more.
inline std::uint64_t entry_of(const IntegerColumn& column, std::size_t i) {
  return std::visit([i](auto values) { return static_cast<std::uint64_t>(values[i]); }, column);
}

// 0 for an empty run.
std::uint64_t largest_of(const IntegerColumn& column, IdRange run);

void check_lengths(std::string_view name, std::size_t size, std::string_view other_name, std::size_t other_size);

// Returns one more than the largest id of the run, or 0.
VertexId check_ids(std::string_view name, const IntegerColumn& ids, IdRange run, VertexId limit);

// Returns the run of the `items` that the offsets cover.
IdRange check_offsets(std::string_view name, const IntegerColumn& offsets, std::size_t items);

// Returns whether floats hold the run's weights exactly.
bool check_weights(const WeightColumn& weights, IdRange run);

}  // namespace alhena::detail
