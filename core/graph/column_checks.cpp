#include "alhena/core/graph/column_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

// The largest of value_at(i) over the run, or 0. With no early exit, the usual case is a tight loop.
template <class ValueAt>
std::uint64_t largest_in(IdRange run, const ValueAt& value_at) {
  std::vector<std::uint64_t> largest(divide_up(run.size(), kItemsPerTask));
  parallel_tasks(largest.size(), [&](std::size_t task) {
    const IdRange part = even_share(run.size(), task, largest.size());
    decltype(value_at(0)) most = 0;
    for (std::size_t i = run.begin + part.begin; i < run.begin + part.end; ++i) most = std::max(most, value_at(i));
    largest[task] = most;
  });
  return largest.empty() ? 0 : std::ranges::max(largest);
}

// Refuses the first entry of the run for which is_wrong(i).
template <class T, class IsWrong>
void check_each(std::string_view name, std::span<const T> values, IdRange run, const IsWrong& is_wrong,
                std::string_view rule) {
  if (largest_in(run, [&](std::size_t i) { return is_wrong(i) ? 1U : 0U; }) == 0) return;
  std::size_t i = run.begin;
  while (!is_wrong(i)) ++i;
  refuse_to_build(fmt::format("{}[{}] is {}, but {}", name, i, values[i], rule));
}

template <class T>
void check_finite(std::span<const T> weights, IdRange run) {
  const auto is_wrong = [weights](std::size_t i) { return !std::isfinite(weights[i]); };
  check_each("weights", weights, run, is_wrong, "weights must be finite");
}

}  // namespace

std::size_t size_of(const IntegerColumn& column) {
  return std::visit([](auto values) { return values.size(); }, column);
}

std::size_t size_of(const WeightColumn& column) {
  if (const auto* floats = std::get_if<std::span<const float>>(&column)) return floats->size();
  const auto* doubles = std::get_if<std::span<const double>>(&column);
  return doubles == nullptr ? 0 : doubles->size();
}

std::size_t size_of(const LabelColumn& column) {
  if (const auto* integers = std::get_if<IntegerColumn>(&column)) return size_of(*integers);
  if (const auto* packed = std::get_if<PackedTexts>(&column)) return std::max(size_of(packed->offsets), 1UL) - 1;
  if (const auto* strings = std::get_if<std::span<const std::string>>(&column)) return strings->size();
  return std::get<std::span<const std::string_view>>(column).size();
}

std::uint64_t largest_of(const IntegerColumn& column, IdRange run) {
  const auto largest = [run](auto values) {
    return largest_in(run, [values](std::size_t i) { return static_cast<std::uint64_t>(values[i]); });
  };
  return std::visit(largest, column);
}

void check_lengths(std::string_view name, std::size_t size, std::string_view other_name, std::size_t other_size) {
  if (size == other_size) return;
  refuse_to_build(fmt::format("{} has length {} and {} has length {}, but they must be equally long", name, size,
                              other_name, other_size));
}

VertexId check_ids(std::string_view name, const IntegerColumn& ids, IdRange run, VertexId limit) {
  if (run.size() == 0) return 0;
  const VertexId largest = largest_of(ids, run);
  if (largest >= limit) {
    const auto is_wrong = [&](std::size_t i) { return entry_of(ids, i) >= limit; };
    const std::string rule = fmt::format("ids must be 0 or more, and below {}", limit);
    std::visit([&](auto values) { check_each(name, values, run, is_wrong, rule); }, ids);
  }
  return largest + 1;
}

IdRange check_offsets(std::string_view name, const IntegerColumn& offsets, std::size_t items) {
  const std::size_t size = size_of(offsets);
  if (size == 0) return {};
  const auto check = [&](auto values) {
    const auto overruns = [&](std::size_t i) { return static_cast<std::uint64_t>(values[i]) > items; };
    check_each(name, values, {0, size}, overruns,
               fmt::format("offsets must be from 0 to {}, the length of what they index", items));
    const auto falls = [&](std::size_t i) { return values[i] < values[i - 1]; };
    check_each(name, values, {1, size}, falls, "no offset may be less than the one before");
  };
  std::visit(check, offsets);
  return {entry_of(offsets, 0), entry_of(offsets, size - 1)};
}

bool check_weights(const WeightColumn& weights, IdRange run) {
  if (const auto* floats = std::get_if<std::span<const float>>(&weights)) check_finite(*floats, run);
  const auto* doubles = std::get_if<std::span<const double>>(&weights);
  if (doubles == nullptr) return true;
  const auto is_inexact = [values = *doubles](std::size_t i) {
    return std::abs(values[i]) <= std::numeric_limits<float>::max() && static_cast<float>(values[i]) == values[i] ? 0U
                                                                                                                  : 1U;
  };
  if (largest_in(run, is_inexact) == 0) return true;
  check_finite(*doubles, run);
  return false;
}

}  // namespace alhena::detail
