// The behaviour of Gemini's interface that programs lean on.
#include <atomic>
#include <numeric>

#include "tests/compat/gemini_graph.hpp"

namespace {

using List = VertexAdjList<Empty>;

bool owns(const Graph<>& graph, VertexId vertex) { return graph.get_partition_id(vertex) == graph.partition_id; }

std::vector<VertexId> degrees(const EdgeList& list, VertexId TestEdge::*end) {
  std::vector<VertexId> counts(list.vertices);
  for (const TestEdge& edge : list.edges) ++counts[edge.*end];
  return counts;
}

std::vector<VertexId> values(const VertexId* array, size_t count) { return {array, array + count}; }

template <class Result, class Message, class Signal, class Slot>
Result dense(Graph<>& graph, const Signal& signal, const Slot& slot, Bitmap* selective = nullptr) {
  const Bitmap all = everything(graph.vertices);
  return graph.process_edges<Result, Message>(nullptr, nullptr, signal, slot, &all, selective);
}

class GeminiGraph : public testing::Test {
 protected:
  const EdgeList list_ = skewed_graph();
  const std::unique_ptr<Graph<>> loaded_ = load<Empty>(list_);
  Graph<>& graph_ = *loaded_;
};

TEST_F(GeminiGraph, HasTheFilesCountsAndSwapsDegreesWhenTransposed) {
  EXPECT_EQ(graph_.edges, list_.edges.size());
  EXPECT_FALSE(graph_.symmetric);
  EXPECT_EQ(std::tuple(graph_.edge_data_size, graph_.unit_size, graph_.edge_unit_size), std::tuple(0, 4, 8));
  EXPECT_EQ(graph_.threads, omp_get_max_threads());
  EXPECT_EQ(graph_.partition_offset[graph_.partitions], list_.vertices);
  EXPECT_EQ(graph_.partition_offset[graph_.partition_id] % 64, 0);
  EXPECT_NEAR(graph_.owned_vertices, 1.0 * list_.vertices / graph_.partitions, list_.vertices / 8.0);
  EXPECT_EQ(values(graph_.out_degree, list_.vertices), degrees(list_, &TestEdge::source));
  graph_.transpose();
  EXPECT_EQ(values(graph_.out_degree, list_.vertices), degrees(list_, &TestEdge::target));
  EXPECT_EQ(values(graph_.in_degree, list_.vertices), degrees(list_, &TestEdge::source));
}

TEST(GeminiLoading, CountsALoopTwiceWhenUndirected) {
  const auto graph = load<Empty>({3, {{0, 0}, {0, 1}, {1, 0}}}, true);
  EXPECT_TRUE(graph->symmetric);
  EXPECT_EQ(graph->edges, 3);
  EXPECT_EQ(values(graph->in_degree, 3), std::vector<VertexId>({4, 2, 0}));
  const auto signal = [&](VertexId target, List sources) { graph->emit(target, sources.end - sources.begin); };
  EXPECT_EQ((dense<long, long>(*graph, signal, [](VertexId, long count) { return count; })), 6);
}

TEST(GeminiLoading, TakesAGraphWithNoVertices) {
  const auto graph = load<Empty>({0, {}});
  EXPECT_EQ((dense<int, int>(
                *graph, [](VertexId, List) {}, [](VertexId, int) { return 1; })),
            0);
  EXPECT_TRUE(collect(*graph, graph->alloc_vertex_array<int>()).empty());
}

TEST(GeminiSteps, AreSparseBelowATwentiethOfTheEdges) {
  EdgeList ring{219, {}};
  for (VertexId v = 0; v < ring.vertices; ++v) ring.edges.push_back({v, (v + 1) % ring.vertices});
  const auto graph = load<Empty>(ring);
  Bitmap active(ring.vertices);
  for (VertexId count = 1; count <= 10; ++count) {
    active.set_bit(21 * count);
    const auto sparse_slots_less_dense = graph->process_edges<long, Empty>(
        [&](VertexId source) { graph->emit(source, Empty()); }, [](VertexId, Empty, List) { return true; },
        [&](VertexId target, List) { graph->emit(target, Empty()); }, [](VertexId, Empty) { return -1; }, &active);
    EXPECT_EQ(sparse_slots_less_dense, count < 10 ? long{count} : -219);
  }
}

TEST_F(GeminiGraph, GivesSparseSlotsEveryMessageWithTheTargetsOwnedThere) {
  constexpr int kMessages = 300'000;  // more than a page of a thread's buffer
  Bitmap active(list_.vertices);
  active.set_bit(7);
  const auto total = graph_.process_edges<uint64_t, int>(
      [&](VertexId source) {
        EXPECT_TRUE(owns(graph_, source));
        for (int i = 1; i <= kMessages; ++i) graph_.emit(source, i);
      },
      [&](VertexId source, int number, List targets) {
        const bool is_right = source == 7 && owns(graph_, targets.begin->neighbour);
        return is_right ? number * (targets.end - targets.begin) : 0;
      },
      nullptr, nullptr, &active);
  EXPECT_EQ(total, uint64_t{kMessages} * (kMessages + 1) / 2 * degrees(list_, &TestEdge::source)[7]);
  EXPECT_GT(total, 0);
}

TEST_F(GeminiGraph, RunsDenseSlotsOnTheOwnerAfterAllSignalsAndOneAtATimeForAVertex) {
  std::vector<std::atomic<int>> inside(list_.vertices);
  std::atomic<bool> slots_began = false;
  std::atomic<int> faults = 0;
  auto* count = graph_.alloc_vertex_array<VertexId>();
  dense<int, unsigned>(
      graph_,
      [&](VertexId target, List sources) {
        for (auto* entry = sources.begin; entry != sources.end; ++entry) {
          faults += slots_began || !owns(graph_, entry->neighbour);
          graph_.emit(target, 1);
          graph_.emit(entry->neighbour % 3 * 1000, 1);
        }
      },
      [&](VertexId target, unsigned one) {
        slots_began = true;
        faults += inside[target]++ != 0 || !owns(graph_, target);
        count[target] += one;
        if (count[target] % 1000 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        --inside[target];
        return 0;
      });
  std::vector<VertexId> expected = degrees(list_, &TestEdge::target);
  for (const TestEdge& edge : list_.edges) ++expected[edge.source % 3 * 1000];
  EXPECT_EQ(faults, 0);
  EXPECT_EQ(collect(graph_, count), expected);
}

TEST_F(GeminiGraph, CopiesTheSelectiveBitmapFromItsOwnersAndFiltersNothing) {
  Bitmap selective(list_.vertices);
  for (VertexId v = 0; v < list_.vertices; ++v) {
    if (owns(graph_, v) == (v % 3 == 0)) selective.set_bit(v);
  }
  const auto signal = [&](VertexId target, List sources) {
    if ((selective.get_bit(target) != 0) == (target % 3 == 0)) graph_.emit(target, sources.end - sources.begin);
  };
  EXPECT_EQ((dense<size_t, long>(
                graph_, signal, [](VertexId, long count) { return count; }, &selective)),
            list_.edges.size());
  EXPECT_TRUE(selective.get_bit(3000));
}

TEST(GeminiMessages, MayHaveConstructorsOrBeNumbersOfAnotherType) {
  struct Pair {
    Pair(char from_tag, double from_value) : tag(from_tag), value(from_value) {}
    Pair(const Pair& other) : Pair(other.tag, other.value) {}
    char tag;
    double value;
  };
  const auto graph = load<Empty>({2, {{0, 1}}});
  const auto sent = [&](auto message) { return [&, message](VertexId target, List) { graph->emit(target, message); }; };
  const auto same = [](VertexId, auto message) { return message; };
  const auto product = [](VertexId, const Pair& pair) { return pair.tag * pair.value; };
  EXPECT_EQ((dense<double, Pair>(*graph, sent(Pair(3, 0.5)), product)), 1.5);
  EXPECT_EQ((dense<double, double>(*graph, sent(2), same)), 2);
  EXPECT_EQ((dense<float, float>(*graph, sent(0.25), same)), 0.25);
  EXPECT_EQ((dense<uint64_t, uint64_t>(*graph, sent(-1), same)), UINT64_MAX);
}

TEST_F(GeminiGraph, LeavesTheWorldToTheProgram) {
  int received = -1;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&received, 1, get_mpi_data_type<int>(), MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  const auto signal = [&](VertexId target, List) { graph_.emit(target, 7); };
  EXPECT_GT((dense<int, int>(graph_, signal, [](VertexId, int seven) { return seven; })), 0);
  MPI_Send(&graph_.partition_id, 1, MPI_INT, (graph_.partition_id + 1) % graph_.partitions, 0, MPI_COMM_WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT_EQ((received + 1) % graph_.partitions, graph_.partition_id);
}

TEST_F(GeminiGraph, DumpsRawValuesAndRestoresTheOwnedOnes) {
  std::vector<VertexId> ids(list_.vertices);
  std::iota(ids.begin(), ids.end(), 1);
  const Bitmap all = everything(list_.vertices);
  auto* array = graph_.alloc_vertex_array<VertexId>();
  graph_.process_vertices<int>([&](VertexId v) { return array[v] = v + 1; }, &all);
  const alhena::test::Scratch scratch;
  const std::string path = scratch.path("array");
  EXPECT_FALSE(file_exists(path));
  MPI_Barrier(MPI_COMM_WORLD);
  graph_.dump_vertex_array(array, path);
  EXPECT_EQ(file_size(path), 4 * list_.vertices);
  EXPECT_EQ(alhena::test::read_file(path), std::string(reinterpret_cast<char*>(ids.data()), 4 * ids.size()));
  graph_.fill_vertex_array(array, 0U);
  graph_.restore_vertex_array(array, path);
  EXPECT_EQ(collect(graph_, array), ids);
}

TEST_F(GeminiGraph, GivesZerosInAnArrayOfAnySizeThatWasUsedBefore) {
  using Row = std::array<char, 1000>;
  for (int use = 0; use < 2; ++use) {
    Row* rows = graph_.alloc_vertex_array<Row>();
    EXPECT_EQ(std::count(rows, rows + list_.vertices, Row{}), list_.vertices);
    graph_.fill_vertex_array(rows, Row{1});
    graph_.dealloc_vertex_array(rows);
  }
}

TEST(GeminiAtomics, LoseNothingAmongThreads) {
  double sum = 0;
  short least = 30000;
  Bitmap bits(20000);
#pragma omp parallel for schedule(static, 1)
  for (int i = 0; i < 20000; ++i) {
    write_add(&sum, 1.0);
    write_min(&least, static_cast<short>(20000 - i));
    bits.set_bit(i);
  }
  EXPECT_EQ(std::pair(sum, least), std::pair(20000.0, short{1}));
  EXPECT_FALSE(write_min(&least, least));
  EXPECT_TRUE(std::equal(bits.data, bits.data + WORD_OFFSET(20000) + 1, everything(20000).data));
}

}  // namespace
