// Small graphs that every rank holds whole, and how they are loaded.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <vector>

#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::test {

struct TestEdge {
  VertexId source;
  VertexId target;
  double weight = 1;
};

struct TestGraph {
  VertexId vertices = 0;
  std::vector<TestEdge> edges;
  bool directed = true;
  bool weighted = false;

  // An undirected edge both ways, and a loop once. Weights are 1 unless the graph is weighted.
  std::vector<TestEdge> arcs() const;
};

std::ostream& operator<<(std::ostream& stream, const TestGraph& graph);

// Uniform, skewed, long and thin, or in many pieces; with loops, parallel edges and unlinked vertices; directed or not;
// unweighted, or with weights of 0 or more that are exact as floats, or that are not.
TestGraph random_graph(std::uint64_t seed, VertexId vertices, std::size_t edges);

TestGraph path(VertexId vertices);

// How a graph is run. None of this may change an answer.
struct RunSetup {
  Mode mode = Mode::automatic;
  bool small_pieces = true;        // batches, stripes, tiles and slabs so small that a test graph has many
  bool streams_edges = false;      // a GPU has room for little but the vertices
  std::optional<Layouts> layouts;  // in place of the algorithm's own
  std::vector<double> shares;
  std::uint64_t most_rounds = 100000;  // of shortest paths, before the run fails
  std::optional<bool> patches;         // whether a sweep takes those wherever it can, or never; unset, where they pay
  unsigned vector_bits = 512;
  bool is_stored = false;                  // the graph is saved, and its lists are read from the file
  std::optional<Layouts> earlier_layouts;  // that an engine on the CPU, which shared the graph, has used
  detail::Paths paths;
};

std::ostream& operator<<(std::ostream& stream, const RunSetup& setup);

// Each rank brings a share of the edges. Collective.
Graph<> load(const TestGraph& graph, Layouts layouts, const RunSetup& setup, bool simplified = false);

// Three numbers that no built-in edge data could hold.
struct Toll {
  std::int32_t fee;
  std::int32_t factor;
  std::int32_t unused;
};

Toll toll_of(const TestEdge& edge);
Graph<Toll> load_with_tolls(const TestGraph& graph, const RunSetup& setup);

// ALHENA_TEST_DEVICE is cpu, gpu, or mixed for a GPU on every other rank.
bool uses_gpu();
bool any_rank_uses_gpu();
bool every_rank_uses_gpu();

// This rank's card, if it has one. The first call is collective.
const std::optional<Card>& card();

GpuOptions gpu_options(const detail::Shard& shard, const RunSetup& setup);

}  // namespace alhena::test
