#include "preprocess/events/relays.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace alhena::events {
namespace {

constexpr std::size_t kRelaysNamed = 5;

template <class Visit>
void for_each_relay(std::span<Tie> sorted, const Visit& visit) {
  while (!sorted.empty()) {
    const auto end = std::ranges::find_if(sorted, [&](const Tie& tie) { return tie.relay != sorted[0].relay; });
    const std::size_t size = end - sorted.begin();
    visit(sorted.first(size));
    sorted = sorted.subspan(size);
  }
}

// Between equal ties, the earlier label wins. The result is in order of member.
std::span<Tie> strongest(std::span<Tie> ties, std::size_t count) {
  if (count == 0 || count == ties.size()) return ties.first(count);
  std::ranges::stable_sort(ties, std::greater{}, &Tie::points);
  std::ranges::sort(ties.first(count), {}, &Tie::member);
  return ties.first(count);
}

// The relays come in label order, which settles equal degrees.
void keep_largest(std::vector<LimitedRelay>& relays) {
  std::ranges::stable_sort(relays, std::greater{}, &LimitedRelay::degree);
  relays.resize(std::min(relays.size(), kRelaysNamed));
}

// Sends each relay's ties to every rank that owns one of its members. A rank's shards get the relays in their order.
Piles<Tie> spread(const Shards& shards, Network& network, DegreeLimit limit, bool keep_lone,
                  const RelayVisitor& observe, RelayCensus& census) {
  Mail<Tie> mail(shards);
  std::vector<std::vector<DegreeCount>> degrees(kShardsPerRank);
  std::vector<std::vector<LimitedRelay>> limited(kShardsPerRank);
  shards.each([&](std::size_t local) {
    const std::size_t shard = shards.first() + local;
    std::vector<Tie> sorted = sorted_ties(network.ties[local].take());
    std::map<std::uint64_t, std::uint64_t> counts;
    visit_relays(shards, network.relays, local, std::move(sorted), limit, [&](std::size_t, const Relay& relay) {
      observe(local, relay);
      ++counts[relay.ties.size()];
      const std::span<const Tie> ties = relay.linking;
      if (ties.size() < relay.ties.size())
        limited[local].push_back({std::string(relay.entry.label), relay.ties.size()});
      if (ties.size() < 2 && !keep_lone) return;
      for (auto next = ties.begin(); next != ties.end();) {
        const std::size_t rank = network.vertices.shard_of(next->member) / kShardsPerRank;
        for (const Tie& tie : ties) mail.send(rank * kShardsPerRank + shard / shards.ranks(), tie);
        next = std::ranges::lower_bound(ties, network.vertices.ids_of_rank(rank).end, {}, &Tie::member);
      }
    });
    for (const auto& [degree, relays] : counts) degrees[local].push_back({degree, relays});
    keep_largest(limited[local]);
  });
  census.degrees = shards.gather_lists<DegreeCount>(degrees);
  for (const auto& [degree, relays] : census.degrees) census.limited += limit.apply(degree) < degree ? relays : 0;
  census.largest_limited = shards.gather_lists<LimitedRelay>(limited);
  keep_largest(census.largest_limited);
  return mail.deliver();
}

}  // namespace

void visit_relays(const Shards& shards, const Roster& relays, std::size_t local, std::vector<Tie> sorted,
                  DegreeLimit limit, const RelayVisitor& visit) {
  const std::vector<Entry> entries = relays.entries[local].unpack();
  const VertexId first = relays.starts[shards.first() + local];
  for_each_relay(sorted, [&](std::span<Tie> ties) {
    visit(local, {entries[ties[0].relay - first], ties, strongest(ties, limit.apply(ties.size()))});
  });
}

RelayTable::RelayTable(const Shards& shards, Network& network, DegreeLimit limit, const Score& score, bool keep_lone,
                       const RelayVisitor& observe)
    : vertices_(network.vertices.ids_of_rank(shards.communicator().rank())), members_(kShardsPerRank) {
  Piles<Tie> received = spread(shards, network, limit, keep_lone, observe, census_);
  network.relays = {};
  std::vector<std::vector<std::uint32_t>> sizes(kShardsPerRank);
  shards.each([&](std::size_t local) {
    std::vector<Tie> ties = sorted_ties(received[local].take());
    for_each_relay(ties,
                   [&](std::span<Tie> relay) { sizes[local].push_back(static_cast<std::uint32_t>(relay.size())); });
    members_[local].reserve(ties.size());
    for (const Tie& tie : ties) {
      members_[local].push_back({static_cast<std::uint32_t>(tie.member), strength(tie.points, score)});
    }
  });
  shards.communicator().agree([&] { index(sizes); });
}

// A counting sort by vertex. `sizes` cuts each shard's members into relays.
void RelayTable::index(const std::vector<std::vector<std::uint32_t>>& sizes) {
  const auto for_each_own = [&](const auto& visit) {
    for (std::size_t local = 0; local < kShardsPerRank; ++local) {
      const Member* members = members_[local].data();
      for (const std::uint32_t size : sizes[local]) {
        for (std::uint32_t self = 0; self < size; ++self) {
          const VertexId vertex = members[self].vertex;
          if (vertices_.contains(vertex)) visit(vertex - vertices_.begin, Membership{members, size, self});
        }
        members += size;
      }
    }
  };
  // Row r is counted at r + 2, so that placing its entries moves offset r + 1 from its start to its end.
  offsets_.assign(vertices_.size() + 2, 0);
  for_each_own([&](std::size_t row, Membership) { ++offsets_[row + 2]; });
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  memberships_ = HostArray<Membership>(offsets_.back());
  for_each_own([&](std::size_t row, Membership membership) { memberships_[offsets_[row + 1]++] = membership; });
}

}  // namespace alhena::events
