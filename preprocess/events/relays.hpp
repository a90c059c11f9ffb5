// Stage 4: applies the degree limit, and gives each rank the relays that its own vertices belong to.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "preprocess/events/identity.hpp"

namespace alhena::events {

// A developer above the limit is dropped, since such accounts are machines. A repository is cut to its strongest ties,
// since such projects are the ones that matter most.
struct DegreeLimit {
  Side relays = Side::developer;
  std::uint64_t most = 0;  // 0 is no limit

  static DegreeLimit usual(Side side) { return {side, side == Side::developer ? 200U : 1000U}; }

  std::uint64_t apply(std::uint64_t degree) const {
    if (most == 0 || degree <= most) return degree;
    return relays == Side::developer ? 0 : most;
  }
};

struct Relay {
  const Entry& entry;
  std::span<const Tie> ties;
  std::span<const Tie> linking;  // the first of those: what the limit leaves, in order of member
};

// Is called on any thread, with the local number of the relay's shard.
using RelayVisitor = std::function<void(std::size_t, const Relay&)>;

// Visits the relays of one shard in order, given the roster that numbers them and the shard's ties.
void visit_relays(const Shards& shards, const Roster& relays, std::size_t local, std::vector<Tie> sorted,
                  DegreeLimit limit, const RelayVisitor& visit);

// How many relays have one degree, before the limit.
struct DegreeCount {
  std::uint64_t degree = 0;
  std::uint64_t relays = 0;
  auto fields() { return std::tie(degree, relays); }
};

struct LimitedRelay {
  std::string label;
  std::uint64_t degree = 0;
  auto fields() { return std::tie(label, degree); }
};

// The same on every rank.
struct RelayCensus {
  std::vector<DegreeCount> degrees;  // a degree may appear several times
  std::uint64_t limited = 0;
  std::vector<LimitedRelay> largest_limited;  // largest first
};

struct Member {
  std::uint32_t vertex;
  double strength;
};

// A vertex's place in one relay, whose members are in order.
struct Membership {
  const Member* members;
  std::uint32_t size;
  std::uint32_t self;
};

class RelayTable {
 public:
  // Empties the network's ties. Relays with one member link nothing, and are left out unless `keep_lone`.
  // `observe` sees them all. Collective.
  RelayTable(const Shards& shards, Network& network, DegreeLimit limit, const Score& score, bool keep_lone,
             const RelayVisitor& observe);

  const RelayCensus& census() const { return census_; }

  // This rank's vertices.
  IdRange vertices() const { return vertices_; }

  // In order of relay.
  std::span<const Membership> of(VertexId vertex) const {
    const std::size_t row = vertex - vertices_.begin;
    return {memberships_.data() + offsets_[row], memberships_.data() + offsets_[row + 1]};
  }

 private:
  void index(const std::vector<std::vector<std::uint32_t>>& sizes);

  RelayCensus census_;
  IdRange vertices_;
  std::vector<std::vector<Member>> members_;  // for each shard, its relays end to end
  std::vector<std::size_t> offsets_;
  HostArray<Membership> memberships_;
};

}  // namespace alhena::events
