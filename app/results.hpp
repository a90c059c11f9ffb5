// Shows a value for each vertex: the leaders on the console, all of them in a file, and a report if there is one.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "alhena/app/console.hpp"
#include "alhena/app/job_options.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/graph/graph.hpp"

namespace alhena::app::detail {

class Report;

// An integer's largest value stands for infinity.
template <class T>
bool is_finite(T value) {
  return value < Min::identity<T>();
}

template <class T, class... Types>
concept OneOf = (std::is_same_v<T, Types> || ...);

template <class T>
concept Reportable = OneOf<T, float, double, std::int32_t, std::int64_t, std::uint32_t, std::uint64_t>;

// Collective.
template <Reportable T>
void report_values(const Graph<>& graph, const VertexValues<T>& values, std::string_view name,
                   const JobOptions& options, Console& console, Report* report = nullptr);

// For values that are the ids that name groups. They are written as labels, and the largest groups lead.
void report_groups(const Graph<>& graph, const VertexValues<VertexId>& groups, std::string_view name,
                   std::string_view plural, const JobOptions& options, Console& console, Report* report = nullptr);

}  // namespace alhena::app::detail
