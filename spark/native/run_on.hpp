// The part of a call that is compiled once for each back end.
#pragma once

#include <algorithm>
#include <utility>

#include "alhena/algorithms/cc.hpp"
#include "alhena/algorithms/pagerank.hpp"
#include "spark/native/compute.hpp"

namespace alhena::spark::detail {

// A double holds a float or an id exactly, so one type of array carries every answer.
template <class T>
HostArray<double> as_doubles(const VertexValues<T>& result) {
  HostArray<double> values(result.values.size());
  std::ranges::transform(result.values, values.begin(), [](T value) { return static_cast<double>(value); });
  return values;
}

template <class Device>
HostArray<double> run_on(Graph<> graph, const typename Device::Options& options, const Question& question,
                         const Task& task) {
  Engine<Device> engine(std::move(graph), options);
  engine.on_round([&task](const Round&) { task.after_round(); });
  if (!question.pagerank) return as_doubles(connected_components(engine));
  if (question.single_precision) return as_doubles(pagerank<float>(engine, *question.pagerank).rank);
  return pagerank<double>(engine, *question.pagerank).rank.values;
}

}  // namespace alhena::spark::detail
