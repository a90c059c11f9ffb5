// Stage 5: the edges. In a projection, a vertex's owner sums its links over its relays in their order, so a weight has
// the same bits at any rank or thread count.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "alhena/core/io/edge_source.hpp"
#include "preprocess/events/relays.hpp"

namespace alhena::events {

enum class LinkRule { harmonic, shared, newman, jaccard };

// What a relay with `members` adds to the link between two of them, whose ties have the strengths x and y. Jaccard's
// weight divides the sum afterwards.
inline double link_share(LinkRule rule, double x, double y, std::size_t members) {
  return rule == LinkRule::harmonic ? x * y / (x + y)
         : rule == LinkRule::newman ? 1 / static_cast<double>(members - 1)
                                    : 1;
}

// For each of a relay's linking ties, the sum of those shares over the member's links.
std::vector<double> member_weights(const Relay& relay, const Score& score, LinkRule rule);

struct LinkSettings {
  LinkRule rule = LinkRule::harmonic;
  DegreeLimit limit;
  std::optional<std::uint64_t> keep_top;
  std::optional<double> memory;  // bytes that one rank may spend on links; else what the machine has free
};

// The edges whose sources lie in one shard, in order.
struct EdgeRun {
  std::vector<detail::StoredEdge> edges;
  std::vector<double> weights;
  std::vector<std::uint8_t> has_discussion;  // only in the bipartite graph

  void add(std::uint64_t source, std::uint64_t target, double weight) {
    edges.push_back({static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(target)});
    weights.push_back(weight);
  }
};

struct Links {
  std::vector<EdgeRun> runs = std::vector<EdgeRun>(kShardsPerRank);
  RelayCensus census;
};

// Both empty the network's ties, and are collective.
Links link_sides(const Shards& shards, Network& network, const Score& score);

// Throws JobError, before making any link, if they would not fit in memory.
Links project(const Shards& shards, Network& network, const Score& score, const LinkSettings& settings,
              const RelayVisitor& observe, app::Console& console);

}  // namespace alhena::events
