// Messages above 2 GiB travel in pieces. With pieces of 64 bytes, loading and the algorithms take that path.
#include <gtest/gtest.h>

#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/cc.hpp"
#include "alhena/algorithms/pagerank.hpp"
#include "alhena/core/comm/mpi.hpp"
#include "alhena/core/cpu/backend.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

TEST(SmallMessages, GiveTheRightAnswersOnACycle) {
  constexpr VertexId kVertices = 100;
  constexpr VertexId kStride = 37;  // so that nearly every edge joins two ranks
  std::string edges;
  for (VertexId id = 0; id < kVertices; ++id) {
    edges += std::to_string(id) + ' ' + std::to_string((id + kStride) % kVertices) + '\n';
  }
  const Scratch scratch;
  const std::string path = scratch.write("cycle", edges);
  const Communicator ranks = mpi_communicator(MPI_COMM_WORLD, {.max_message_bytes = 64});
  for (const Mode mode : {Mode::sparse, Mode::dense}) {
    Engine<Cpu> engine(load_graph(ranks, path, {.mode = mode}));
    const auto rank = all_values(ranks, pagerank(engine, {.iterations = 5}).rank);
    const auto depth = all_values(ranks, bfs(engine, 0));
    EXPECT_EQ(all_values(ranks, connected_components(engine)), std::vector<VertexId>(kVertices, 0));
    for (VertexId step = 0; step < kVertices; ++step) {
      EXPECT_NEAR(rank.at(step), 0.01, 1e-15);
      EXPECT_EQ(depth.at(step * kStride % kVertices), step);
    }
  }
}

}  // namespace
}  // namespace alhena::test
