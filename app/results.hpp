// The types of value that a toolkit can report.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "alhena/core/base/combiners.hpp"

namespace alhena::app {

class Job;

namespace detail {

// An integer's largest value stands for infinity.
template <class T>
bool is_finite(T value) {
  return value < Min::identity<T>();
}

template <class T, class... Types>
concept OneOf = (std::is_same_v<T, Types> || ...);

template <class T>
concept Reportable = OneOf<T, float, double, std::int32_t, std::int64_t, std::uint32_t, std::uint64_t>;

// Job::report, or Job::report_reached. It is in summary.cpp, so that no toolkit sees the names of Analyzer's headers.
template <Reportable T>
void report_values(Job& job, std::span<const T> values, std::string_view name, bool counts_reached);

}  // namespace detail
}  // namespace alhena::app
