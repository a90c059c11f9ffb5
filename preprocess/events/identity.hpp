// Stage 3: settles who is who, gives each party a label of its own, and numbers them in label order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "alhena/core/base/types.hpp"
#include "preprocess/events/tally.hpp"

namespace alhena::events {

struct Entry {
  std::string_view label;
  Key key = 0;
  Points points = 0;
  Habits habits;

  auto fields() { return std::tie(label, key, points, habits); }
};

// Parties numbered from 0 in label order. Each shard holds a run of them.
struct Roster {
  Piles<Entry> entries;
  std::vector<VertexId> starts{0};  // of every shard in the job, and then the count

  VertexId size() const { return starts.back(); }
  std::size_t shard_of(VertexId number) const { return std::ranges::upper_bound(starts, number) - starts.begin() - 1; }
  IdRange ids_of_rank(std::size_t rank) const {
    return {starts[rank * kShardsPerRank], starts[(rank + 1) * kShardsPerRank]};
  }
};

struct Network {
  Roster vertices;
  Roster relays;    // empty in the bipartite graph, where the vertices are both sides
  Piles<Tie> ties;  // between numbers, in the shard of the relay
  std::uint64_t developers = 0;
  std::uint64_t repositories = 0;
};

// `relays` is unset for the bipartite graph. Empties the tally. Collective.
Network identify(const Shards& shards, Tally& tally, std::optional<Side> relays);

}  // namespace alhena::events
