// Gemini's graph and its two steps, over Alhena's loader, partition and communicator. See docs/gemini.md.
#pragma once

// Programs lean on these without naming them.
#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <numa.h>
#include <omp.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/atomic.hpp"
#include "core/bitmap.hpp"
#include "core/constants.hpp"
#include "core/detail/steps.hpp"
#include "core/filesystem.hpp"
#include "core/mpi.hpp"
#include "core/time.hpp"
#include "core/type.hpp"

// Making a graph, loading, gathering, dumping and both steps are collective. A failure ends the job with a message.
template <class EdgeData = Empty>
class Graph {
  std::shared_ptr<alhena::detail::gemini::Runtime> runtime_ = std::make_shared<alhena::detail::gemini::Runtime>();

 public:
  int partition_id = runtime_->rank();
  int partitions = runtime_->ranks();
  int threads = runtime_->threads();
  int sockets = 1;  // memory is interleaved, so all threads are alike
  int threads_per_socket = threads;
  size_t alpha = 8 * static_cast<size_t>(partitions - 1);  // only read by programs: the partition has its own weights

  size_t edge_data_size = sizeof(AdjUnit<EdgeData>) - sizeof(VertexId);
  size_t unit_size = sizeof(AdjUnit<EdgeData>);
  size_t edge_unit_size = sizeof(EdgeUnit<EdgeData>);

  // Set by loading.
  VertexId vertices = 0;
  EdgeId edges = 0;  // records in the file
  bool symmetric = false;
  VertexId* out_degree = nullptr;
  VertexId* in_degree = nullptr;
  VertexId* partition_offset = nullptr;        // each rank's first vertex, and then the count
  VertexId* local_partition_offset = nullptr;  // the same for this rank's one socket
  VertexId owned_vertices = 0;

  void load_directed(const std::string& path, VertexId vertex_count) { load(path, vertex_count, false); }

  // Every record goes both ways, so a loop counts twice.
  void load_undirected_from_directed(const std::string& path, VertexId vertex_count) { load(path, vertex_count, true); }

  void transpose() {
    runtime_->transpose();
    std::swap(out_degree, in_degree);
  }

  int get_partition_id(VertexId vertex) const {
    if (vertex >= vertices) alhena::detail::gemini::fail("get_partition_id: no vertex is " + std::to_string(vertex));
    return static_cast<int>(std::upper_bound(partition_offset, partition_offset + partitions, vertex) -
                            partition_offset - 1);
  }
  int get_local_partition_id(VertexId /*vertex*/) const { return 0; }
  int get_socket_id(int /*thread*/) const { return 0; }
  int get_socket_offset(int thread) const { return thread; }

  // An entry for every vertex, all zero. Pages cost nothing until they are written.
  template <class T>
  T* alloc_vertex_array() const {
    return static_cast<T*>(runtime_->allocate(sizeof(T)));
  }

  template <class T>
  T* alloc_interleaved_vertex_array() const {
    return alloc_vertex_array<T>();
  }

  template <class T>
  void dealloc_vertex_array(T* array) const {
    runtime_->release(array, sizeof(T));
  }

  VertexSubset* alloc_vertex_subset() const { return new VertexSubset(vertices); }

  // The owned entries.
  template <class T>
  void fill_vertex_array(T* array, T value) const {
    runtime_->for_each_vertex_run(
        [&](size_t, uint64_t begin, uint64_t end) { std::fill(array + begin, array + end, value); });
  }

  // Copies every rank's owned entries to `root`.
  template <class T>
  void gather_vertex_array(T* array, int root) const {
    runtime_->gather(array, sizeof(T), root);
  }

  // The file holds the owners' entries as raw values, and appears whole or not at all.
  template <class T>
  void dump_vertex_array(T* array, const std::string& path) const {
    runtime_->dump(array, sizeof(T), path);
  }

  // Reads the owned entries.
  template <class T>
  void restore_vertex_array(T* array, const std::string& path) const {
    runtime_->restore(array, sizeof(T), path);
  }

  // Calls function(vertex) for the active vertices, each on its owner, and sums the results over all ranks.
  template <class Result, class Function>
  Result process_vertices(Function function, const Bitmap* active) const {
    return alhena::detail::gemini::vertex_step<Result>(*runtime_, function, *active);
  }

  // For signals, any number of times. A number is converted to the step's type of message.
  template <class Message>
  void emit(VertexId vertex, Message message) const {
    alhena::detail::gemini::emit(vertex, message);
  }

  // If the active vertices have fewer than a twentieth of the edges, calls
  //   sparse_signal(source) on the owner of each active vertex, and then
  //   sparse_slot(source, message, list) for each message, wherever the source has targets, with those.
  // Otherwise copies `dense_selective` from its owners to all ranks, and calls
  //   dense_signal(target, list) wherever a vertex has sources, with those, active or not, and then
  //   dense_slot(target, message) for each message on its owner, never twice at once for one vertex.
  // A rank's signals end before its slots start. Returns the sum of the slots' results over all ranks.
  template <class Result, class Message, class SparseSignal = std::nullptr_t, class SparseSlot = std::nullptr_t,
            class DenseSignal = std::nullptr_t, class DenseSlot = std::nullptr_t>
  Result process_edges(SparseSignal sparse_signal, SparseSlot sparse_slot, DenseSignal dense_signal,
                       DenseSlot dense_slot, const Bitmap* active, Bitmap* dense_selective = nullptr) const {
    namespace gemini = alhena::detail::gemini;
    if (runtime_->has_fewer_edges(active->data, out_degree, edges / 20)) {
      return gemini::sparse_step<Result, Message, EdgeData>(*runtime_, gemini::given(sparse_signal),
                                                            gemini::given(sparse_slot), *active);
    }
    if (dense_selective != nullptr) runtime_->spread(dense_selective->data);
    return gemini::dense_step<Result, Message, EdgeData>(*runtime_, gemini::given(dense_signal),
                                                         gemini::given(dense_slot));
  }

 private:
  void load(const std::string& path, VertexId vertex_count, bool both_ways) {
    const alhena::detail::gemini::Loaded loaded =
        runtime_->load(path, vertex_count, {edge_data_size, std::is_same<EdgeData, float>::value}, both_ways);
    vertices = vertex_count;
    edges = loaded.edges;
    symmetric = loaded.symmetric;
    out_degree = loaded.out_degree;
    in_degree = loaded.in_degree;
    partition_offset = loaded.partition_offset;
    local_partition_offset = partition_offset + partition_id;
    owned_vertices = local_partition_offset[1] - local_partition_offset[0];
  }
};
