// Graphs from edges in memory.
#include "alhena/core/graph/build_graph.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "alhena/core/comm/mpi.hpp"
#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "tests/support/world.hpp"

namespace alhena {
namespace {

using test::world;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Of an odd size, so that an edge has padding.
struct Lanes {
  std::uint8_t counts[3];
  explicit operator double() const { return counts[0] + 10 * counts[1] + 100 * counts[2]; }
};

template <class Data>
struct AddUpEdges {
  using Message = double;
  using Combine = Sum;
  View<double> total;

  double signal(Vertex) const { return 1; }
  double along(double, Data data) const { return static_cast<double>(data); }
  void slot(Vertex target, double sum) const { total[target] = sum; }
};

// What each vertex's incoming edges carry, in all.
template <class Data>
std::vector<double> incoming(Graph<Data> graph) {
  Engine<Cpu, Data> engine(std::move(graph));
  auto total = engine.vertex_array(0.0);
  engine.process_edges(AddUpEdges<Data>{total.view()}, engine.all_vertices());
  return all_values(engine.communicator(), engine.to_host(total));
}

template <class Data = void>
std::vector<Edge<Data>> dealt(const std::vector<Edge<Data>>& edges, const Communicator& ranks = world()) {
  std::vector<Edge<Data>> mine;
  for (std::size_t i = ranks.rank(); i < edges.size(); i += ranks.size()) mine.push_back(edges[i]);
  return mine;
}

template <class Data = void>
auto build(const std::vector<Edge<Data>>& edges, const BuildOptions& options = {}) {
  return build_graph(world(), dealt(edges), options);
}

auto refuses(const std::string& message) { return ThrowsMessage<JobError>(HasSubstr(message)); }

TEST(BuildGraph, TakesTheVerticesFromTheLargestIdUnlessTold) {
  EXPECT_THAT(incoming(build({{0, 2}, {1, 2}, {2, 0}})), ElementsAre(1, 0, 2));
  EXPECT_THAT(incoming(build({{0, 1}}, {.vertices = 4})), ElementsAre(0, 1, 0, 0));
  EXPECT_THAT(incoming(build({}, {.vertices = 2})), ElementsAre(0, 0));
  EXPECT_THAT(incoming(build({})), ElementsAre());
}

TEST(BuildGraph, TakesFloatsAndDoublesForWeights) {
  EXPECT_THAT(incoming<Weight>(build<double>({{0, 1, 0.1}, {1, 0, -2}})), ElementsAre(-2, 0.1));
  EXPECT_THAT(incoming<Weight>(build<float>({{0, 1, 0.5}, {2, 1, 2}})), ElementsAre(0, 2.5, 0));
  EXPECT_EQ(build<float>({{0, 1, 0.5}, {2, 1, 2}}).weights().greatest, 2);
}

TEST(BuildGraph, CarriesTheCallersOwnDataBothWaysOnAnUndirectedEdge) {
  const std::vector<Edge<Lanes>> edges{{0, 1, {1, 2, 3}}, {1, 2, {4, 0, 0}}, {2, 2, {0, 5, 0}}};
  EXPECT_THAT(incoming(build(edges)), ElementsAre(0, 321, 54));
  EXPECT_THAT(incoming(build(edges, {.directed = false})), ElementsAre(321, 325, 54));
}

TEST(BuildGraph, SimplifiesWhenAsked) {
  const std::vector<Edge<double>> edges{{0, 1, 1}, {1, 0, 2}, {1, 1, 4}};
  EXPECT_THAT(incoming(build(edges, {.directed = false, .simplify = true})), ElementsAre(3, 3));
  EXPECT_THAT(incoming(build(edges, {.directed = false, .simplify = true, .merge = MergeWeights::least})),
              ElementsAre(1, 1));
  EXPECT_TRUE(build(edges, {.simplify = true}).is_simplified());
  EXPECT_THAT([] { build<Lanes>({{0, 1, {}}}, {.simplify = true}); }, refuses("cannot be merged"));
}

TEST(BuildGraph, KeepsEveryEdgeOfAListThatIsCopiedInPieces) {
  std::vector<Edge<std::uint32_t>> edges;
  const std::uint32_t count = world().is_root() ? (1 << 20) + 2 : 0;
  for (std::uint32_t i = 0; i < count; ++i) edges.push_back({0, i >> 20, i});
  EXPECT_THAT(incoming(build_graph(world(), std::span(edges), {}, {.layouts = {.sweep = true}})),
              ElementsAre(0x1p39 - 0x1p19, 0x1p21 + 1));
}

TEST(BuildGraph, NamesTheEdgeThatIsWrong) {
  EXPECT_THAT([] { build({{1, 3}}, {.vertices = 3}); }, refuses("edge 0 of rank 0, 1>3, has id 3, but ids must be"));
  EXPECT_THAT([] { build({{0, 1}, {4294967296, 1}}); }, refuses("4294967296>1, has id 4294967296"));
  EXPECT_THAT([] { build({}, {.vertices = 4294967296}); }, refuses("the limit is 4294967295"));
  EXPECT_THAT([] { build<double>({{0, 1, 1}, {2, 1, NAN}}); }, refuses("2>1, has weight nan"));
  EXPECT_THAT([] { build<float>({{0, 1, INFINITY}}); }, refuses("0>1, has weight inf"));
}

TEST(BuildGraph, RefusesRanksThatDescribeDifferentGraphs) {
  if (world().size() == 1) return;
  const bool odd_one = world().rank() == 1;
  EXPECT_THAT([&] { build({}, {.vertices = odd_one ? 2 : 3}); }, refuses("ranks 0 and 1 differ in `vertices`"));
  EXPECT_THAT([&] { build({}, {.directed = odd_one}); }, refuses("differ in `directed`"));
  EXPECT_THAT([&] { build({}, {.simplify = odd_one}); }, refuses("differ in `simplify`"));
  EXPECT_THAT([&] { odd_one ? build<double>({}) : build({}); }, refuses("differ in the type of edge data"));
}

TEST(BuildGraph, NeedsNoOtherRankWithoutMpi) {
  if (!world().is_root()) return;
  const Edge<> edges[] = {{0, 1}, {2, 1}};
  EXPECT_THAT(incoming(build_graph(Communicator(), edges)), ElementsAre(0, 2, 0));
}

TEST(BuildGraph, KeepsToEachPartOfASplitCommunicator) {
  if (world().size() == 1) return;
  const int part = world().rank() % 2;
  MPI_Comm ranks = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, part, 0, &ranks);
  const Communicator communicator = mpi_communicator(ranks);
  MPI_Comm_free(&ranks);
  for (int round = 0; round <= part; ++round) {
    const auto edges = dealt<double>({{0, 1, 1.0 + part}, {1, 2, 5}, {2, 0, 7}}, communicator);
    EXPECT_THAT(incoming(build_graph(communicator, edges)), ElementsAre(7, 1 + part, 5));
  }
}

}  // namespace
}  // namespace alhena
