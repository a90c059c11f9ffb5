#include "spark/native/compute.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "alhena/analyzer/analyzer.hpp"
#include "alhena/analyzer/catalogue.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/simplify.hpp"
#include "alhena/gpu/inventory.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::spark::detail {
namespace {

namespace core = alhena::detail;

Graph<> load(EdgeList list, const core::Demand& demand) {
  const Communicator alone;
  const core::SourceInfo info{.name = "the graph", .vertices = list.vertices, .directed = list.directed};
  core::SourcePointer source = list.weights.empty()
                                   ? core::memory_source(alone, info, std::move(list.edges))
                                   : core::weighted_memory_source(alone, info, std::move(list.edges), list.weights);
  list.weights = {};
  if (list.simplify) source = core::simplify(alone, std::move(source), demand.needs.merge);
  return Graph<>(core::load_shard(alone, *source, {.layouts = demand.needs.layouts}));
}

// Never another card than the one named, which may belong to another task.
Card open_card_at(const std::string& address) {
  const std::vector<std::string> uuids = core::visible_cards();
  std::string undashed = address;
  std::erase(undashed, '-');
  for (std::size_t index = 0; index < uuids.size(); ++index) {
    if (undashed == "GPU" + uuids[index] || address == std::to_string(index)) {
      return core::open_card(static_cast<int>(index));
    }
  }
  throw Error(
      fmt::format("it is neither the UUID of a visible GPU nor a number below {}. Check the discovery script, "
                  "and CUDA_VISIBLE_DEVICES",
                  uuids.size()));
}

// Throws Error with the reason if the graph cannot run there.
GpuOptions claim_gpu(const std::string& address, const Graph<>& graph) {
  GpuOptions options{.card = open_card_at(address)};
  if (const std::string shortfall = core::gpu_shortfall(shard_of(graph), options); !shortfall.empty()) {
    throw Error(shortfall);
  }
  return options;
}

// A double holds a float or an id exactly, so one type of array carries every answer.
HostArray<double> as_doubles(const Table& table) {
  HostArray<double> values(table.columns().size() * table.rows().size());
  double* next = values.data();
  for (const Column& column : table.columns()) {
    const auto convert = [&]<class T>(std::span<const T> typed) {
      const bool is_distance = column.info().role == ColumnRole::distance;
      for (const T value : typed)
        *next++ = is_distance && value == Min::identity<T>() ? INFINITY : static_cast<double>(value);
    };
    std::visit(convert, column.values());
  }
  return values;
}

Table run(const Graph<>& graph, const std::optional<Card>& card, const Question& question, const Task& task) {
  Analyzer analyzer(graph, {.device = card ? DeviceWish::gpu : DeviceWish::cpu,
                            .card = card,
                            .progress = [&task](const Progress&) { task.after_round(); }});
  return analyzer.run(question.measure, question.options);
}

}  // namespace

Answer compute(EdgeList edges, const Question& question, const Task& task) {
  if (task.needs_gpu && task.gpu.empty()) {
    throw Error("Spark gave this task no GPU. Set spark.task.resource.gpu.amount");
  }
  omp_set_num_threads(task.threads);  // for this thread alone
  const core::Call call(question.measure, question.options);
  const Graph<> graph = load(std::move(edges), core::demands_of({&call, 1}).front());

  Answer answer;
  GpuOptions gpu;
  try {
    if (!task.gpu.empty()) gpu = claim_gpu(task.gpu, graph);
  } catch (const Error& error) {
    answer.warning = fmt::format("cannot use the task's GPU {}: {}", task.gpu, error.what());
    if (task.needs_gpu) throw Error(answer.warning);
  }
  if (gpu.card) {
    answer.device = fmt::format("GPU {} ({})", gpu.card->index, gpu.card->name);
  } else {
    const int threads = std::min(omp_get_max_threads(), omp_get_thread_limit());
    answer.device = fmt::format("{} CPU thread{}", threads, threads == 1 ? "" : "s");
  }
  answer.values = as_doubles(run(graph, gpu.card, question, task));
  return answer;
}

}  // namespace alhena::spark::detail
