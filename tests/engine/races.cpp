// What races_test.sh adds to the engine's tests: a schedule that hides no race, and a planted race.
#include <gtest/gtest.h>

#include <cstdint>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/local_graph.hpp"
#include "tests/engine/graphs.hpp"

// A thread that wakes late may find every task taken, and one thread cannot race. So the linker sends libomp's call
// for a dynamic loop here, and the tasks are dealt round the threads instead.
extern "C" {
void __real___kmpc_dispatch_init_8u(void* place, int thread, int schedule, std::uint64_t first, std::uint64_t last,
                                    std::int64_t stride, std::int64_t chunk);
void __wrap___kmpc_dispatch_init_8u(void* place, int thread, int, std::uint64_t first, std::uint64_t last,
                                    std::int64_t stride, std::int64_t chunk) {
  constexpr int kStaticChunked = 33;
  __real___kmpc_dispatch_init_8u(place, thread, kStaticChunked, first, last, stride, chunk);
}
}

namespace alhena::test {
namespace {

// Only the first and the last vertex count, and theirs are the only two tasks.
template <class Increment>
std::uint32_t count_the_ends(const Increment& increment) {
  constexpr VertexId kVertices = detail::kItemsPerTask + 1;
  Engine<Cpu> engine(load({.vertices = kVertices}, {.push = true}, {.small_pieces = false}));
  auto counts = engine.vertex_array(std::uint32_t{0});
  const auto count = [&, id = engine.ids(), view = counts.view()](Vertex vertex) {
    if (id[vertex] == 0 || id[vertex] == kVertices - 1) increment(view, Vertex{0});
  };
  engine.process_vertices(count, engine.all_vertices());
  return engine.process_vertices(ValueOf<std::uint32_t>{counts.view()}, engine.all_vertices());
}

TEST(Planted, AtomicUpdatesDoNotRace) {
  const auto add = [](View<std::uint32_t> counts, Vertex vertex) {
    AtomicView<Cpu, std::uint32_t>(counts).add(vertex, 1);
  };
  EXPECT_EQ(count_the_ends(add), 2);
}

TEST(Planted, DISABLED_PlainUpdatesRace) {
  EXPECT_EQ(count_the_ends([](View<std::uint32_t> counts, Vertex vertex) { ++counts[vertex]; }), 2);
}

}  // namespace
}  // namespace alhena::test
