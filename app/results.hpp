// Shows a value for each vertex: the leaders on the console, and all of them in a file.
#pragma once

#include <cstdint>
#include <string_view>

#include "alhena/app/console.hpp"
#include "alhena/app/job_options.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::app::detail {

// An integer's largest value stands for infinity.
template <class T>
bool is_finite(T value) {
  return value < Min::identity<T>();
}

// T is float, double, std::uint32_t or std::uint64_t. Collective.
template <class T>
void report_values(const Graph<>& graph, const VertexValues<T>& values, std::string_view name,
                   const JobOptions& options, Console& console);

// For values that are the ids that name groups. They are written as labels, and the largest groups lead.
void report_groups(const Graph<>& graph, const VertexValues<VertexId>& groups, std::string_view name,
                   std::string_view plural, const JobOptions& options, Console& console);

}  // namespace alhena::app::detail
