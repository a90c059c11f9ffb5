// Loops over vertices whose work follows their degrees. On a CPU a vertex's team is one thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "alhena/core/base/memory.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/team.hpp"
#include "alhena/core/graph/list_runs.hpp"

namespace alhena::detail {

// Tasks are small enough that the hubs at the front are shared out.
template <class Function>
void for_each_on_host(std::size_t count, const Function& function) {
  constexpr std::size_t kListsPerTask = 64;
  parallel_tasks(divide_up(count, kListsPerTask), [&](std::size_t task) {
    const Function local = function;
    const std::size_t end = std::min(count, (task + 1) * kListsPerTask);
    for (std::size_t i = task * kListsPerTask; i < end; ++i) local(HostThread{}, i);
  });
}

// A thread uses one room for all its targets, so that it stays in the cache. Rooms are kept for the next call, unless a
// hub has made them large: in time every thread would meet that hub.
template <class Function>
void gather_on_host(std::size_t targets, const Function& function, std::vector<HostArray<std::byte>>& rooms) {
  constexpr std::size_t kMostKeptBytes = 16 << 20;
  constexpr EdgeCount kEdgesPerTask = 1 << 13;  // a gathered edge costs several times a pulled one
  const ListRuns runs(
      targets, [&](std::size_t i) { return function.lists.edges_before(i); }, kEdgesPerTask);
  rooms.resize(thread_count());
  parallel_tasks(runs.size(), [&](std::size_t task) {
    HostArray<std::byte>& room = rooms[thread_number()];
    const IdRange run = runs[task];
    for (std::size_t i = run.begin; i < run.end; ++i) {
      const std::size_t bytes = function.lists.size(i) * Function::kBytesPerEdge;
      if (room.size() < bytes) room = HostArray<std::byte>(2 * bytes);
      function(HostThread{}, i, room.data());
    }
  });
  std::erase_if(rooms, [](const HostArray<std::byte>& room) { return room.size() > kMostKeptBytes; });
}

}  // namespace alhena::detail
