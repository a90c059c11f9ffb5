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
const std::string* first_to_merge(std::span<const Demand> demands, MergeWeights merge) {
  const auto found = std::ranges::find_if(
      demands, [&](const Demand& each) { return each.needs.weights && each.needs.merge == merge; });
  return found != demands.end() ? &found->name : nullptr;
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

std::vector<Demand> demands_of(std::span<const std::string> names) {
  std::vector<Demand> demands;
  for (const std::string& name : names) demands.push_back({name, measure_named(name).needs});
  return demands;
}

std::vector<Demand> demands_of(std::span<const Call> calls) {
  std::vector<Demand> demands;
  for (const Call& call : calls) {
    demands.push_back({call.measure().name, call.measure().needs});
    if (call.reads_strengths()) demands.back().needs.merge = MergeWeights::sum;  // parallel ties add up
  }
  return demands;
}

Layouts plan_reading(std::span<const Demand> demands, ReadOptions& reading) {
  if (demands.empty()) return Layouts::all();
  const bool all_simple = std::ranges::all_of(demands, [](const Demand& each) { return each.needs.simple; });
  if (all_simple) {
    reading.directed = false;
    reading.simplify = true;
  }
  const bool takes_least = first_to_merge(demands, MergeWeights::least) != nullptr;
  if (takes_least) reading.merge = MergeWeights::least;
  if (!takes_least && first_to_merge(demands, MergeWeights::sum) == nullptr) reading.unweighted = true;

  Layouts all;
  for (const auto& [name, needs] : demands) {
    if (all_simple || !needs.simple) all = all.with(needs.layouts);  // otherwise it gets a graph of its own
  }
  return all;
}

void require_one_merge(std::span<const Demand> demands, const ReadOptions& reading, const Graph<>& graph) {
  const std::string* const lightest = first_to_merge(demands, MergeWeights::least);
  const std::string* const summing = first_to_merge(demands, MergeWeights::sum);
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
