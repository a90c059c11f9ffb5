#include "alhena/analyzer/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/wording.hpp"

namespace alhena {
namespace detail {
namespace {

const std::vector<CompiledMeasure>& linked() {
  static const Catalogue catalogue = [] {
    Catalogue all;
    add_linked_measures(all);
    return all;
  }();
  return catalogue.measures;
}

// The first of them that uses weights, and merges them in this way.
const std::string* first_to_merge(std::span<const std::string> names, MergeWeights merge) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) {
    const GraphNeeds& needs = measure_named(name).needs;
    return needs.weights && needs.merge == merge;
  });
  return found != names.end() ? &*found : nullptr;
}

}  // namespace

const CompiledMeasure& compiled_named(std::string_view name) {
  for (const CompiledMeasure& compiled : linked()) {
    if (compiled.measure.name == name) return compiled;
  }
  std::vector<std::string> names;
  for (const Measure* measure : measures()) names.push_back(measure->name);
  refuse_argument(fmt::format("'{}' is not one of the measures: {}", name, joined(names)));
}

Layouts plan_reading(std::span<const std::string> names, ReadOptions& reading) {
  if (names.empty()) return Layouts::all();
  const bool all_simple = std::ranges::all_of(names, [](const auto& name) { return measure_named(name).needs.simple; });
  if (all_simple) {
    reading.directed = false;
    reading.simplify = true;
  }
  const bool takes_least = first_to_merge(names, MergeWeights::least) != nullptr;
  if (takes_least) reading.merge = MergeWeights::least;
  if (!takes_least && first_to_merge(names, MergeWeights::sum) == nullptr) reading.unweighted = true;

  Layouts all;
  for (const std::string& name : names) {
    const GraphNeeds& needs = measure_named(name).needs;
    if (all_simple || !needs.simple) all = all.with(needs.layouts);  // otherwise it gets a graph of its own
  }
  return all;
}

void require_one_merge(std::span<const std::string> names, const ReadOptions& reading, const Graph<>& graph) {
  const std::string* const lightest = first_to_merge(names, MergeWeights::least);
  const std::string* const summing = first_to_merge(names, MergeWeights::sum);
  if (!reading.simplify || !graph.has_edge_data() || lightest == nullptr || summing == nullptr) return;
  refuse_argument(
      fmt::format("--simplify keeps the lightest of parallel edges for {}, and their sum for {}. Run those "
                  "apart, or leave out --simplify",
                  *lightest, *summing));
}

}  // namespace detail

const MeasureOption* Measure::option(std::string_view option_name) const {
  const auto found = std::ranges::find(options, option_name, &MeasureOption::name);
  return found != options.end() ? &*found : nullptr;
}

std::vector<const Measure*> measures() {
  std::vector<const Measure*> all;
  for (const detail::CompiledMeasure& compiled : detail::linked()) all.push_back(&compiled.measure);
  std::ranges::sort(all, {}, &Measure::name);
  return all;
}

const Measure& measure_named(std::string_view name) { return detail::compiled_named(name).measure; }

}  // namespace alhena
