// All of a Gemini graph that needs no knowledge of the program's types. It is compiled once, and calls the program back
// for a run of vertices or messages at a time. Whatever fails here ends the job.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <functional>
#include <memory>
#include <string>

#include "core/detail/outbox.hpp"

namespace alhena {
namespace detail {
namespace gemini {

// A list for each vertex of the graph that has neighbours on this rank, with those. List 0 is empty.
struct ListsView {
  const uint32_t* list_of;  // for each vertex
  const uint32_t* vertex;   // for each list
  const uint64_t* starts;   // for each list, and then the number of entries
  void* entries;
  uint64_t count;
};

// What is in a file's records after the two ids.
struct EdgeType {
  size_t bytes;
  bool is_float;
};

// The runtime owns the arrays.
struct Loaded {
  uint64_t edges;
  bool symmetric;
  uint32_t* partition_offset;
  uint32_t* out_degree;
  uint32_t* in_degree;
};

// Calls body(vertex) for a bitmap's members from `begin`, which starts a word, up to `end`.
template <class Body>
void for_each_member(const unsigned long* words, uint64_t begin, uint64_t end, Body&& body) {
  for (uint64_t first = begin; first < end; first += 64) {
    unsigned long word = words[first / 64];
    if (end - first < 64) word &= (1UL << (end - first)) - 1;
    for (; word != 0; word &= word - 1) body(static_cast<uint32_t>(first + __builtin_ctzl(word)));
  }
}

// Each takes the things from `begin` up to `end`, on any thread. A task's number is its place for a result.
using VertexTask = std::function<void(size_t task, uint64_t begin, uint64_t end)>;
using SignalTask = std::function<void(uint64_t begin, uint64_t end)>;
using SlotTask = std::function<void(size_t task, const char* begin, const char* end)>;

// Whatever communicates is collective. It uses a copy of MPI_COMM_WORLD, which leaves that to the program.
class Runtime {
 public:
  Runtime();
  ~Runtime();

  int rank() const;
  int ranks() const;
  int threads() const;

  Loaded load(const std::string& path, uint32_t vertices, EdgeType edge_type, bool both_ways);
  void transpose();
  ListsView outgoing() const;
  ListsView incoming() const;

  // Arrays with `item_bytes` for each vertex of the graph.
  void* allocate(size_t item_bytes) const;
  void release(void* array, size_t item_bytes) const;
  void gather(void* array, size_t item_bytes, int root) const;
  void dump(const void* array, size_t item_bytes, const std::string& path) const;
  void restore(void* array, size_t item_bytes, const std::string& path) const;

  // Every rank's `bytes`, in rank order.
  void all_gather(const void* mine, size_t bytes, void* all) const;

  // Copies each word of a bitmap from its owner to all.
  void spread(unsigned long* words) const;

  // Whether the degrees of the active vertices sum to less than `limit`, over all ranks.
  bool has_fewer_edges(const unsigned long* active, const uint32_t* degree, uint64_t limit) const;

  // Tasks over the owned vertices. Each starts at a whole word of a bitmap.
  size_t vertex_tasks() const;
  void for_each_vertex_run(const VertexTask& body) const;

  // The first half of a step, over owned vertices or over incoming lists. Each runs the signals, brings the messages to
  // the ranks that need them, and returns the number of tasks in the second half.
  size_t signal_sparse(const MessageType& type, const SignalTask& body);
  size_t signal_dense(const MessageType& type, const SignalTask& body);

  // A task may take several runs, one after another. In a dense step, all of a vertex's messages are in one task.
  void run_sparse_slots(const SlotTask& body) const;
  void run_dense_slots(const SlotTask& body) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gemini
}  // namespace detail
}  // namespace alhena
