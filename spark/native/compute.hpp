// What one call from Java does: loads one graph, and runs one algorithm on the device that its task was given.
#pragma once

#include <functional>
#include <string>

#include "alhena/analyzer/measure_options.hpp"
#include "alhena/core/io/edge_source.hpp"

namespace alhena::spark::detail {

// Java has already numbered the vertices, in label order.
struct EdgeList {
  VertexId vertices = 0;
  HostArray<alhena::detail::StoredEdge> edges;
  HostArray<Weight> weights;  // one for each edge, or none
  bool directed = true;
  bool simplify = false;
};

struct Question {
  std::string measure = "cc";
  MeasureOptions options;
};

struct Task {
  int threads = 1;
  std::string gpu;  // its address in Spark: CUDA's device number, or a UUID as nvidia-smi prints it. Empty for none
  bool needs_gpu = false;
  std::function<void()> after_round = [] {};  // throws to end the work
};

struct Answer {
  HostArray<double> values;  // each column in turn, with a value for each id
  std::string device;
  std::string warning;  // why the task's GPU was not used
};

// Any number of threads may call this at once. Throws JobError for bad input, and Error for any other failure.
Answer compute(EdgeList edges, const Question& question, const Task& task);

}  // namespace alhena::spark::detail
