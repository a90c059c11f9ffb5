#include "core/detail/runtime.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <optional>
#include <utility>

#include "alhena/compat/arrays.hpp"
#include "alhena/compat/load.hpp"
#include "alhena/compat/mail.hpp"
#include "alhena/compat/parts.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/comm/launcher.hpp"
#include "alhena/core/comm/mpi.hpp"
#include "alhena/core/comm/threads.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"
#include "core/detail/failure.hpp"

namespace alhena::detail::gemini {
namespace {

// A task's share of the owned vertices: whole words of a bitmap.
struct VertexRuns {
  IdRange owned;
  VertexId size = divide_up(owned.size() + 1, kWordBits* kTasksPerThread* thread_count()) * kWordBits;

  std::size_t count() const { return divide_up(owned.size(), size); }
  VertexId start(std::size_t task) const { return std::min(owned.end, owned.begin + task * size); }
};

Communicator join_world() {
  int started = 0;
  MPI_Initialized(&started);
  if (started == 0) fail("MPI has not started: make an MPI_Instance before a Graph");
  Communicator world = mpi_communicator(MPI_COMM_WORLD);
  if (const std::string mismatch = launch_mismatch(world.size()); !mismatch.empty()) fail(mismatch);
  const std::string advice = choose_threads(world, std::nullopt);
  if (!advice.empty() && world.is_root()) fmt::print(stderr, "{}: {}\n", program_invocation_short_name, advice);
  return world;
}

}  // namespace

struct Runtime::State {
  Communicator communicator = join_world();
  PlainGraph graph{.blocks = {Partition(std::vector<VertexId>(communicator.size() + 1))}};
  std::vector<std::uint32_t> partition_offset;
  Mail mail{communicator, graph.blocks};
  VertexArrays arrays;

  const Partition& partition() const { return graph.blocks.partition; }
  IdRange owned() const { return partition().range(communicator.rank()); }
  std::size_t array_bytes(std::size_t item_bytes) const { return partition().vertices() * item_bytes; }

  void run(const std::function<void()>& work) const { or_fail(communicator, work); }

  // Calls body(task, run) for the messages that have arrived.
  template <class Body>
  void for_each_run(const Body& body) const {
    run([&] {
      parallel_tasks(mail.tasks(), [&](std::size_t task) {
        for (const Run messages : mail.runs(task)) body(task, messages);
      });
    });
  }
};

Runtime::Runtime() : state_(std::make_unique<State>()) {}
Runtime::~Runtime() = default;

int Runtime::rank() const { return state_->communicator.rank(); }
int Runtime::ranks() const { return state_->communicator.size(); }
int Runtime::threads() const { return granted_threads(); }

Loaded Runtime::load(const std::string& path, std::uint32_t vertices, EdgeType edge_type, bool both_ways) {
  PlainGraph& graph = state_->graph;
  state_->run([&] { graph = load_plain_graph(state_->communicator, {path, vertices, edge_type, both_ways}); });
  const std::vector<std::size_t> offsets = part_offsets(state_->partition(), ranks(), 1);
  state_->partition_offset.assign(offsets.begin(), offsets.end());
  return {graph.edges, graph.sides.size() == 1, state_->partition_offset.data(), graph.sides.front().degree.data(),
          graph.sides.back().degree.data()};
}

void Runtime::transpose() { std::ranges::reverse(state_->graph.sides); }
ListsView Runtime::outgoing() const { return state_->graph.sides.front().lists.view(); }
ListsView Runtime::incoming() const {
  if (state_->graph.sides.empty()) fail("process_edges was called before a graph was loaded");
  return state_->graph.sides.back().lists.view();
}

void* Runtime::allocate(std::size_t item_bytes) const {
  void* array = nullptr;
  state_->run([&] { array = state_->arrays.allocate(state_->partition().vertices(), item_bytes); });
  return array;
}

void Runtime::release(void* array, std::size_t item_bytes) const {
  state_->arrays.release(array, state_->partition().vertices(), item_bytes);
}

void Runtime::gather(void* array, std::size_t item_bytes, int root) const {
  if (root < 0 || root >= ranks()) fail(fmt::format("gather_vertex_array: no rank is {}", root));
  state_->run(
      [&] { share_parts(state_->communicator, array, part_offsets(state_->partition(), ranks(), item_bytes), root); });
}

void Runtime::dump(const void* array, std::size_t item_bytes, const std::string& path) const {
  constexpr std::size_t kPieceBytes = std::size_t{16} << 20;
  const IdRange owned = state_->owned();
  std::string_view rest(static_cast<const char*>(array) + owned.begin * item_bytes, owned.size() * item_bytes);
  state_->run([&] {
    write_shared(state_->communicator, path, "", [&] {
      std::string piece(rest.substr(0, kPieceBytes));
      rest.remove_prefix(piece.size());
      return piece;
    });
  });
}

void Runtime::restore(void* array, std::size_t item_bytes, const std::string& path) const {
  state_->run([&] {
    const InputFile file(path);
    if (file.size() != state_->array_bytes(item_bytes)) {
      throw Error(fmt::format("{} has {} bytes, and not the {} of {} values. Restore the type that was dumped", path,
                              file.size(), state_->array_bytes(item_bytes), state_->partition().vertices()));
    }
    const std::size_t offset = state_->owned().begin * item_bytes;
    file.read(offset, {static_cast<std::byte*>(array) + offset, state_->owned().size() * item_bytes});
  });
}

void Runtime::all_gather(const void* mine, std::size_t bytes, void* all) const {
  state_->run([&] {
    std::ranges::copy(state_->communicator.all_gather_each(std::span(static_cast<const char*>(mine), bytes)),
                      static_cast<char*>(all));
  });
}

void Runtime::spread(unsigned long* words) const {
  std::vector<std::size_t> offsets = part_offsets(state_->partition(), ranks(), 1);
  for (std::size_t& offset : offsets) offset = divide_up(offset, kWordBits) * sizeof *words;
  state_->run([&] { share_parts(state_->communicator, words, offsets); });
}

bool Runtime::has_fewer_edges(const unsigned long* active, const std::uint32_t* degree, std::uint64_t limit) const {
  std::atomic<EdgeCount> mine = 0;
  for_each_vertex_run([&](std::size_t, VertexId begin, VertexId end) {
    if (mine >= limit) return;
    EdgeCount edges = 0;
    for_each_member(active, begin, end, [&](std::uint32_t vertex) { edges += degree[vertex]; });
    if (edges > 0) mine += edges;
  });
  EdgeCount edges = 0;
  state_->run([&] { edges = state_->communicator.sum(mine.load()); });
  return edges < limit;
}

std::size_t Runtime::vertex_tasks() const { return VertexRuns{state_->owned()}.count(); }

void Runtime::for_each_vertex_run(const VertexTask& body) const {
  const VertexRuns runs{state_->owned()};
  state_->run([&] {
    parallel_tasks(runs.count(), [&](std::size_t task) { body(task, runs.start(task), runs.start(task + 1)); });
  });
}

std::size_t Runtime::signal_sparse(const MessageType& type, const SignalTask& body) {
  const VertexRuns runs{state_->owned()};
  state_->run([&] {
    state_->mail.send_to_all(type, runs.count(),
                             [&](std::size_t task) { body(runs.start(task), runs.start(task + 1)); });
  });
  return state_->mail.tasks();
}

void Runtime::run_sparse_slots(const SlotTask& body) const {
  const NeighbourLists& lists = state_->graph.sides.front().lists;
  const std::size_t unit = state_->mail.unit_bytes();
  const auto entries_for = [&](const char* message) {
    const std::size_t list = lists.list_of[vertex_in(message)];
    return lists.entries_of({list, list + 1});
  };
  Prefetchers prefetchers(state_->arrays.worth_prefetching());
  state_->for_each_run([&](std::size_t task, Run run) {
    for (Run window{run.begin, run.begin}; window.end != run.end; window.begin = window.end) {
      std::size_t bytes = 0;
      for (; window.end != run.end && bytes < kWindowEntries * lists.entry_bytes; window.end += unit) {
        __builtin_prefetch(entries_for(window.end).data());
        bytes += entries_for(window.end).size();
      }
      const auto prefetch = [&](VertexArrayPlace array) {
        for (const char* message = window.begin; message != window.end; message += unit) {
          array.prefetch(entries_for(message), lists.entry_bytes);
        }
      };
      prefetchers.run(bytes, prefetch, [&] { body(task, window.begin, window.end); });
    }
  });
}

std::size_t Runtime::signal_dense(const MessageType& type, const SignalTask& body) {
  const NeighbourLists& lists = state_->graph.sides.back().lists;
  const std::size_t windows = lists.windows.size() - 1;
  const std::size_t tasks = std::min(windows, kTasksPerThread * thread_count());
  Prefetchers prefetchers(state_->arrays.worth_prefetching());
  state_->run([&] {
    state_->mail.send_to_owners(type, tasks, [&](std::size_t task) {
      const IdRange share = even_share(windows, task, tasks);
      for (std::size_t i = share.begin; i < share.end; ++i) {
        const IdRange window{lists.windows[i], lists.windows[i + 1]};
        const auto entries = lists.entries_of(window);
        const auto prefetch = [&](VertexArrayPlace array) { array.prefetch(entries, lists.entry_bytes); };
        prefetchers.run(entries.size(), prefetch, [&] { body(window.begin, window.end); });
      }
    });
  });
  return state_->mail.tasks();
}

void Runtime::run_dense_slots(const SlotTask& body) const {
  state_->for_each_run([&](std::size_t task, Run run) { body(task, run.begin, run.end); });
}

}  // namespace alhena::detail::gemini
