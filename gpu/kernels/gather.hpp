// Gives each target of a gather its team and its room. Rooms lie in the order of the edges, and if the card cannot hold
// all, the targets take turns in one window of them.
#pragma once

#include <algorithm>
#include <cstddef>

#include "alhena/gpu/bulk_memory.hpp"
#include "alhena/gpu/kernels/teams.hpp"

namespace alhena::detail {

// For the targets whose edges start in the window.
template <class Function>
struct CallWithRoom {
  Function function;
  IdRange window;
  std::byte* room;

  __device__ EdgeCount size(std::size_t target) const { return function.lists.size(target); }

  template <class Team>
  __device__ void operator()(Team team, std::size_t target) const {
    const EdgeCount start = function.lists.edges_before(target);
    if (window.contains(start)) function(team, target, room + (start - window.begin) * Function::kBytesPerEdge);
  }
};

template <class Function>
void gather_on_card(BulkMemory& memory, std::size_t targets, EdgeCount edges, const Function& function) {
  const EdgeCount most = function.most_edges;
  constexpr EdgeCount kMostTurns = 32;  // each looks at every target
  const EdgeCount fitting = memory.room_for_work() / Function::kBytesPerEdge;
  const EdgeCount window =
      edges <= fitting ? edges + 1 : std::max(fitting - std::min(fitting, most), edges / kMostTurns + 1);
  auto room = memory.for_work<std::byte>(std::min(edges, window + most) * Function::kBytesPerEdge,
                                         "messages and scratch space of gather_edges or sum_by_key");
  for (EdgeCount begin = 0; begin <= edges; begin += window) {
    const CallWithRoom<Function> call{function, {begin, begin + window}, room.data()};
    if constexpr (Function::kTakesTeams) {
      launch_teams(*memory.device(), targets, most, call);
    } else {
      launch_teams<kAnySize, kAnySize>(*memory.device(), targets, most, call);
    }
  }
}

}  // namespace alhena::detail
