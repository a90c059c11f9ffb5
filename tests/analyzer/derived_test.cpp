// Triplets and subgraphs against plain loops over the edges, and the Analyzer's calls that give no columns.
#include <algorithm>
#include <tuple>

#include "alhena/core/engine/subgraph.hpp"
#include "alhena/core/graph/graph_edges.hpp"
#include "tests/analyzer/own_engine.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr double kUnvisited = -1e9;

double mix(VertexId from, VertexId to, Weight weight) {
  return (2 * static_cast<double>(from) - static_cast<double>(to)) * std::floor(weight);
}

struct MixEnds {
  using End = VertexId;
  using Message = double;
  using Combine = Sum;

  IdView id;
  View<double> total;

  VertexId end(Vertex vertex) const { return id[vertex]; }
  double edge(VertexId from, VertexId to, Weight weight) const { return mix(from, to, weight); }
  bool wants(Vertex target) const { return id[target] % 5 != 1; }
  VertexId slot(Vertex target, double sum) const {
    total[target] = sum;
    return 1;
  }
};

bool stays(VertexId id) { return id % 3 != 2; }
bool stays(VertexId source, VertexId target, Toll toll) { return (source + 2 * target + toll.fee) % 4 != 0; }

struct Stays {
  using End = VertexId;
  IdView id;

  bool operator()(Vertex vertex) const { return stays(id[vertex]); }
  VertexId end(Vertex vertex) const { return id[vertex]; }
  bool edge(VertexId source, VertexId target, Toll toll) const { return stays(source, target, toll); }
};

std::vector<double> expected_mixes(const TestGraph& graph, Direction direction) {
  std::vector<double> totals(graph.vertices, kUnvisited);
  const auto arrive = [&](VertexId from, VertexId to, Weight weight) {
    if (!stays(to) || to % 5 == 1 || mix(from, to, weight) == 0) return;
    totals[to] = (totals[to] == kUnvisited ? 0 : totals[to]) + mix(from, to, weight);
  };
  for (const TestEdge& arc : graph.arcs()) {
    if (!graph.directed || direction != Direction::backward) arrive(arc.source, arc.target, arc.weight);
    if (graph.directed && direction != Direction::forward) arrive(arc.target, arc.source, arc.weight);
  }
  return totals;
}

TEST(Triplets, ShowEachEdgeIntoTheTargetsWithBothItsEnds) {
  for (const TestGraph& graph : sample_graphs()) {
    on_own_device(load(graph, {.push = true}, {}), [&](auto& engine) {
      const auto targets = engine.select(Stays{engine.ids()}, engine.all_vertices());
      for (const Direction direction : {Direction::forward, Direction::backward, Direction::both}) {
        auto total = engine.vertex_array(double{kUnvisited});
        const VertexId slots = process_triplets(engine, MixEnds{engine.ids(), total.view()}, targets, direction);
        const std::vector<double> expected = expected_mixes(graph, direction);
        EXPECT_EQ(all_values(world(), engine.to_host(total)), expected) << graph;
        EXPECT_EQ(slots, graph.vertices - std::ranges::count(expected, kUnvisited)) << graph;
      }
    });
  }
}

using Row = std::tuple<VertexId, VertexId, std::int32_t, std::int32_t>;

// Every rank's edges, between the ids that they had in the whole graph.
std::vector<Row> rows_of(const Subgraph<Toll>& part, const std::vector<VertexId>& origin) {
  const detail::SourcePointer source = detail::edges_of(shard_of(part.graph));
  const detail::EdgeBatch batch = source->read(0, source->share());
  const std::vector<detail::StoredEdge> edges =
      all_values(world(), VertexValues<detail::StoredEdge>{{}, HostArray(batch.edges)});
  const std::span own_tolls(detail::data_as<Toll>(batch.data), batch.edges.size());
  const std::vector<Toll> tolls = all_values(world(), VertexValues<Toll>{{}, HostArray(own_tolls)});
  std::vector<Row> rows(edges.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = {origin.at(edges[i].source), origin.at(edges[i].target), tolls[i].fee, tolls[i].factor};
  }
  return rows;
}

TEST(Subgraph, HasTheChosenVerticesAndEdgesWithTheirLabelsAndData) {
  for (const TestGraph& graph : sample_graphs()) {
    const Subgraph<Toll> part = on_own_device(load_with_tolls(graph, {}), [](auto& engine) {
      return subgraph(engine, Stays{engine.ids()}, Stays{engine.ids()});
    });
    std::vector<VertexId> kept;
    for (VertexId id = 0; id < graph.vertices; ++id) {
      if (stays(id)) kept.push_back(id);
    }
    std::vector<Row> expected;
    for (TestEdge edge : graph.edges) {
      if (!graph.directed && edge.source > edge.target) std::swap(edge.source, edge.target);
      const Toll toll = toll_of(edge);
      if (!stays(edge.source) || !stays(edge.target) || !stays(edge.source, edge.target, toll)) continue;
      expected.emplace_back(edge.source, edge.target, toll.fee, toll.factor);
    }
    ASSERT_EQ(all_values(world(), part.origin), kept) << graph;
    std::vector<Row> rows = rows_of(part, kept);
    std::ranges::sort(rows);
    std::ranges::sort(expected);
    EXPECT_EQ(rows, expected) << graph;
    EXPECT_EQ(part.graph.is_directed(), graph.directed);
    for (VertexId id = part.origin.ids.begin; id < part.origin.ids.end; ++id) {
      EXPECT_EQ(part.graph.labels()[id], std::to_string(kept[id]));
    }
  }
}

TEST(Subgraph, OrdersItsLabelsAsNumbersOnceNoOthersRemain) {
  const Scratch scratch;
  Analyzer analyzer(world(), scratch.write("g.txt", "from to\n9 10\n10 100\n100 x\n"), on_device());  // 10, 100, 9, x
  const Subgraph<Weight> part = analyzer.subgraph({{"around", 10}});
  EXPECT_THAT(all_values(world(), part.origin), ElementsAre(2, 0, 1));
  EXPECT_THAT(Analyzer(part.graph).path({{"source", 9}, {"target", 100}}),
              ElementsAre(FieldsAre("9", 0), FieldsAre("10", 1), FieldsAre("100", 2)));
}

TEST(Subgraph, KeepsKindsAndIdsInMemoryAndWhenSaved) {
  const Scratch scratch;
  const std::string month = source_path("tests/report/month-version-1.dat");
  Analyzer analyzer(world(), month, on_device());
  VertexValues<bool> keep{analyzer.graph().owned(), HostArray<bool>(analyzer.graph().owned().size())};
  for (VertexId id = keep.ids.begin; id < keep.ids.end; ++id) keep[id] = stays(id);
  const auto expect_kept = [&]<class T>(const Table& table, const char* column, T) {
    std::vector<T> expected;
    VertexId id = 0;
    for (const T value : whole<T>(analyzer.vertex_table(), column)) {
      if (stays(id++)) expected.push_back(value);
    }
    EXPECT_NE(std::ranges::min(expected), std::ranges::max(expected));
    EXPECT_EQ(whole<T>(table, column), expected);
  };
  const Analyzer part(analyzer.subgraph({{"keep", &keep}}).graph);
  part.save(scratch.path("part.dat"));
  for (const Table& table : {part.vertex_table(), Analyzer(world(), scratch.path("part.dat")).vertex_table()}) {
    expect_kept(table, "id", std::uint64_t{});
    expect_kept(table, "kind", std::uint8_t{});
  }
}

TEST(Strengths, AreRefusedWhereParallelOnesWereMergedAsLengths) {
  const Scratch scratch;
  const std::string path = scratch.write("g.txt", "a b 1\na b 3\n");
  const MeasureOptions options{{"source", "a"}, {"target", "b"}, {"weights", "strength"}};
  EXPECT_EQ(Analyzer(world(), path, on_device({.reading = {.simplify = true}})).path(options).back().distance, 0.25);
  Analyzer for_lengths(world(), path, on_device({.reading = {.simplify = true}, .measures = {"path"}}));
  EXPECT_THAT([&] { for_lengths.path(options); }, fails_with(ErrorKind::argument, "strengths add up"));
}

}  // namespace
}  // namespace alhena::test
