#include "alhena/algorithms/cc.hpp"
#include "alhena/gpu/backend.hpp"
#include "spark/native/run_on.hpp"

namespace alhena::spark::detail {

HostArray<double> run_on_gpu(Graph<> graph, const GpuOptions& options, const Question& question, const Task& task) {
  return run_on<Gpu>(std::move(graph), options, question, task);
}

}  // namespace alhena::spark::detail
