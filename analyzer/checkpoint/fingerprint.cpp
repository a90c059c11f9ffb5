#include "alhena/analyzer/checkpoint/fingerprint.hpp"

#include <fmt/format.h>

#include <atomic>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"

namespace alhena::detail {

std::string describe_content(const Graph<>& graph, std::uint64_t edge_hash) {
  const IdRange owned = graph.owned();
  const std::size_t tasks = divide_up(owned.size(), kItemsPerTask);
  std::atomic<std::uint64_t> label_hash = 0;
  parallel_tasks(tasks, [&](std::size_t task) {
    const IdRange run = even_share(owned.size(), task, tasks);
    std::uint64_t sum = 0;
    for (VertexId id = owned.begin + run.begin; id < owned.begin + run.end; ++id) {
      sum += alhena_layout::checksum(graph.labels()[id], scramble(id));
    }
    label_hash += sum;
  });
  return fmt::format("{} vertices, {} edges, {}, content {:016x}", graph.vertices(), graph.edges(),
                     graph.is_directed() ? "directed" : "undirected",
                     edge_hash + graph.communicator().sum(label_hash.load()));
}

}  // namespace alhena::detail
