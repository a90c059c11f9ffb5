// All of Alhena's public interface that needs neither MPI's nor CUDA's headers. For those, add core/comm/mpi.hpp or
// gpu/backend.hpp. A program links only what it calls.
//
// This is also the list of public headers: an installation holds these, those two, and what they include.
#pragma once

// Graphs and the engine. `Cpu` comes with app/toolkit.hpp, which has `Gpu` in its place in a toolkit's pass for the
// GPU.
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/graph/simple_graph.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/provenance.hpp"

// The primitives.
#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/batch_levels.hpp"
#include "alhena/core/engine/bucketed_frontier.hpp"
#include "alhena/core/engine/contraction.hpp"
#include "alhena/core/engine/disjoint_sets.hpp"
#include "alhena/core/engine/frontier_algebra.hpp"
#include "alhena/core/engine/gather_step.hpp"
#include "alhena/core/engine/keyed_step.hpp"
#include "alhena/core/engine/levels.hpp"
#include "alhena/core/engine/local_graph.hpp"
#include "alhena/core/engine/local_rounds.hpp"
#include "alhena/core/engine/searches.hpp"
#include "alhena/core/engine/shared_neighbours.hpp"
#include "alhena/core/engine/strong_sets.hpp"
#include "alhena/core/engine/subgraph.hpp"
#include "alhena/core/engine/triangles.hpp"
#include "alhena/core/engine/triplets.hpp"
#include "alhena/core/engine/vector_steps.hpp"
#include "alhena/core/engine/wide_number.hpp"

// The built-in algorithms, as templates and compiled.
#include "alhena/algorithms/bc.hpp"
#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/cc.hpp"
#include "alhena/algorithms/cdlp.hpp"
#include "alhena/algorithms/closeness.hpp"
#include "alhena/algorithms/component_sizes.hpp"
#include "alhena/algorithms/degree.hpp"
#include "alhena/algorithms/eigenvector.hpp"
#include "alhena/algorithms/hits.hpp"
#include "alhena/algorithms/info.hpp"
#include "alhena/algorithms/katz.hpp"
#include "alhena/algorithms/kcore.hpp"
#include "alhena/algorithms/lcc.hpp"
#include "alhena/algorithms/leiden.hpp"
#include "alhena/algorithms/neighbourhood.hpp"
#include "alhena/algorithms/openrank.hpp"
#include "alhena/algorithms/pagerank.hpp"
#include "alhena/algorithms/path.hpp"
#include "alhena/algorithms/path_counts.hpp"
#include "alhena/algorithms/scc.hpp"
#include "alhena/algorithms/similar.hpp"
#include "alhena/algorithms/sssp.hpp"
#include "alhena/analyzer/analyzer.hpp"

// Files.
#include "alhena/core/graph/save_graph.hpp"
#include "alhena/core/io/result_file.hpp"
#include "alhena/core/io/vertex_files.hpp"

// Programs with the toolkits' options.
#include "alhena/app/program.hpp"
#include "alhena/app/toolkit.hpp"
