#include "tests/core/graph/sample_graphs.hpp"

#include <algorithm>
#include <random>

#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {

using namespace detail;

namespace {

struct Packed {
  std::uint32_t source;
  std::uint32_t target;
  Weight weight;
  char mark;
};

std::vector<Record> of_all_ranks(const std::vector<Packed>& own) {
  std::vector<Record> all;
  for (const Packed& each : all_values(world(), VertexValues<Packed>{{}, HostArray(std::span(own))}))
    all.emplace_back(each.source, each.target, each.weight, each.mark);
  std::ranges::sort(all);
  return all;
}

}  // namespace

std::vector<Record> Sample::arcs(std::size_t side) const {
  std::vector<Record> all;
  for (const auto& [source, target, weight, mark] : edges) {
    if (!directed || side == 0) all.emplace_back(source, target, weight, 0);
    if (directed ? side == 1 : source != target) all.emplace_back(target, source, weight, 0);
  }
  std::ranges::sort(all);
  return all;
}

Sample sample(std::uint64_t seed, VertexId vertices, std::size_t edges) {
  std::mt19937_64 random(seed);
  Sample graph{vertices, seed % 2 == 0, seed % 3 > 0};
  const auto below = [&](std::uint64_t end) { return static_cast<std::uint32_t>(random() % end); };
  const auto draw = [&] {
    return seed % 5 == 0
               ? below(vertices)
               : static_cast<std::uint32_t>(below(below(below(below(vertices) + 1) + 1) + 1) * 7919 % vertices);
  };
  while (graph.edges.size() < edges) {
    const Weight weight = graph.weighted ? (below(9) - 2.0) / (seed % 3 == 1 ? 4 : 7) : 1;
    graph.edges.push_back({draw(), draw(), weight, static_cast<char>('a' + below(3))});
  }
  std::ranges::sort(graph.edges);
  return graph;
}

SourcePointer source_of(const Communicator& communicator, const Sample& graph, std::uint64_t seed) {
  std::vector<Record> shuffled = graph.edges;
  std::ranges::shuffle(shuffled, std::mt19937_64(seed));
  if (seed == kBySource) std::ranges::stable_sort(shuffled, {}, [](const Record& edge) { return std::get<0>(edge); });
  const IdRange own = own_share(communicator, shuffled.size());
  HostArray<StoredEdge> edges(own.size());
  std::vector<Weight> weights;
  std::string marks;
  for (const auto& [source, target, weight, mark] : std::span(shuffled).subspan(own.begin, own.size())) {
    edges[weights.size()] = {source, target};
    weights.push_back(weight);
    marks += mark;
  }
  SourceInfo info{.name = "sample", .vertices = graph.vertices, .directed = graph.directed};
  info.extras.push_back({"marks", [marks]() mutable { return std::exchange(marks, ""); }, Per::edge, 1});
  return graph.weighted ? weighted_memory_source(communicator, info, std::move(edges), weights)
                        : memory_source(communicator, info, std::move(edges));
}

std::vector<Record> records_of(EdgeSource& source) {
  const std::vector<ExtraSection>& extras = source.info().extras;
  const auto found = std::ranges::find(extras, "marks", &ExtraSection::name);
  const std::string marks = found != extras.end() ? found->bytes() : std::string(source.share(), '\0');
  std::vector<Packed> own;
  constexpr std::size_t kBatch = 20011;  // cuts across lists and tasks
  for (EdgeCount first = 0; first < source.share(); first += kBatch) {
    const EdgeBatch batch = source.read(first, std::min(kBatch, source.share() - first));
    for (std::size_t i = 0; i < batch.edges.size(); ++i) {
      own.push_back({batch.edges[i].source, batch.edges[i].target, weight_of(source.info().data, batch.data, i),
                     marks.at(first + i)});
    }
  }
  return of_all_ranks(own);
}

std::vector<Record> arcs_of(const Shard& shard, std::size_t side, const Lists& lists, bool by_source) {
  const HostArray<std::uint32_t> ids = source_ids(shard, side);
  std::vector<Packed> own;
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (EdgeCount edge = lists.offsets[list]; edge < lists.offsets[list + 1]; ++edge) {
      const std::uint32_t other = ids[lists.neighbours[edge]];
      own.push_back({by_source ? ids[list] : other, by_source ? other : ids[list],
                     weight_of(shard.info.data, lists.data.data(), edge), 0});
    }
  }
  return of_all_ranks(own);
}

}  // namespace alhena::test
