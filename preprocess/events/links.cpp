#include "preprocess/events/links.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>

#include "preprocess/events/estimate.hpp"

namespace alhena::events {
namespace {

struct Link {
  std::uint32_t source;
  std::uint32_t target;
  double weight;

  auto fields() { return std::tie(source, target, weight); }
  std::uint64_t ends() const { return std::uint64_t{source} << 32 | target; }
};

// The links of one vertex at a time.
class Rows {
 public:
  Rows(const Shards& shards, const RelayTable& table, LinkRule rule) : table_(table), rule_(rule) {
    if (rule != LinkRule::jaccard) return;
    std::vector<std::uint32_t> mine;
    for (VertexId vertex = table.vertices().begin; vertex < table.vertices().end; ++vertex) {
      mine.push_back(static_cast<std::uint32_t>(table.of(vertex).size()));
    }
    degrees_ = shards.gather(mine);
  }

  // In no set order. `only_later` leaves out the links to earlier vertices, which those make themselves.
  std::vector<Link> of(VertexId vertex, bool only_later) const {
    std::size_t longest = 0;
    for (const Membership& in : table_.of(vertex)) longest = std::max<std::size_t>(longest, others(in, only_later));
    if (longest == 0) return {};
    std::vector<Link> links;
    absl::flat_hash_map<std::uint32_t, std::uint32_t> places(2 * longest);
    for (const Membership& in : table_.of(vertex)) {
      for (std::uint32_t other = only_later ? in.self : 0; other < in.size; ++other) {
        if (other == in.self) continue;
        const std::uint32_t target = in.members[other].vertex;
        const auto [place, is_new] = places.try_emplace(target, links.size());
        if (is_new) links.push_back({static_cast<std::uint32_t>(vertex), target, 0});
        links[place->second].weight +=
            link_share(rule_, in.members[in.self].strength, in.members[other].strength, in.size);
      }
    }
    if (rule_ == LinkRule::jaccard) {
      for (Link& link : links) link.weight /= 0.0 + degrees_[link.source] + degrees_[link.target] - link.weight;
    }
    return links;
  }

 private:
  const RelayTable& table_;
  LinkRule rule_;
  std::vector<std::uint32_t> degrees_;  // of every vertex in the graph, for Jaccard's weight
};

// A link that both ends chose comes twice, and is added once.
void append_sorted(std::vector<Link>& links, EdgeRun& run) {
  const auto by_ends = [](const Link& a, const Link& b) { return a.ends() < b.ends(); };
  if (!std::ranges::is_sorted(links, by_ends)) std::ranges::sort(links, by_ends);
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (i == 0 || by_ends(links[i - 1], links[i])) run.add(links[i].source, links[i].target, links[i].weight);
  }
}

// Between equal links, the one to the earlier label wins.
void keep_strongest(std::vector<Link>& links, std::size_t count) {
  if (links.size() <= count) return;
  const auto weakness = [](const Link& link) { return std::pair(-link.weight, link.target); };
  std::ranges::nth_element(links, links.begin() + static_cast<std::ptrdiff_t>(count), {}, weakness);
  links.resize(count);
}

}  // namespace

// Ties of equal points are taken together, since a large relay has far fewer distinct ones than members.
std::vector<double> member_weights(const Relay& relay, const Score& score, LinkRule rule) {
  struct Level {
    Points points;
    double strength;
    double ties = 0;
    double weight = 0;
  };
  const std::size_t members = relay.linking.size();
  if (members < 2) return std::vector<double>(members);
  std::vector<Level> levels;
  const auto level_of = [&](const Tie& tie) {
    return std::ranges::lower_bound(levels, tie.points, {}, &Level::points);
  };
  for (const Tie& tie : relay.linking) {
    auto level = level_of(tie);
    if (level == levels.end() || level->points != tie.points) {
      level = levels.insert(level, {tie.points, strength(tie.points, score)});
    }
    ++level->ties;
  }
  for (Level& own : levels) {
    for (const Level& other : levels) {
      own.weight += (other.ties - (&other == &own ? 1 : 0)) * link_share(rule, own.strength, other.strength, members);
    }
  }
  std::vector<double> weights;
  weights.reserve(members);
  for (const Tie& tie : relay.linking) weights.push_back(level_of(tie)->weight);
  return weights;
}

Links link_sides(const Shards& shards, Network& network, const Score& score) {
  Links links;
  shards.each([&](std::size_t local) {
    for (const Tie& tie : sorted_ties(network.ties[local].take())) {
      if (tie.points == 0) continue;
      links.runs[local].add(tie.relay, tie.member, strength(tie.points, score));
      links.runs[local].has_discussion.push_back(tie.has_discussion ? 1 : 0);
    }
  });
  return links;
}

Links project(const Shards& shards, Network& network, const Score& score, const LinkSettings& settings,
              const RelayVisitor& observe, app::Console& console) {
  const RelayTable table(shards, network, settings.limit, score, settings.rule == LinkRule::jaccard, observe);
  const Rows rows(shards, table, settings.rule);
  const bool only_later = !settings.keep_top;
  require_room(shards, table, settings, console);

  Links links{.census = table.census()};
  const Roster& roster = network.vertices;
  Mail<Link> chosen(shards);
  shards.each([&](std::size_t local) {
    const std::size_t shard = shards.first() + local;
    for (VertexId vertex = roster.starts[shard]; vertex < roster.starts[shard + 1]; ++vertex) {
      std::vector<Link> row = rows.of(vertex, only_later);
      if (only_later) {
        append_sorted(row, links.runs[local]);
        continue;
      }
      keep_strongest(row, *settings.keep_top);
      for (const Link& link : row) {
        const auto [source, target] = std::minmax(link.source, link.target);
        chosen.send(roster.shard_of(source), {source, target, link.weight});
      }
    }
    links.runs[local].edges.shrink_to_fit();
    links.runs[local].weights.shrink_to_fit();
    if (detail::thread_number() == 0) console.progress("linking", static_cast<double>(local + 1) / kShardsPerRank);
  });
  Piles<Link> received = chosen.deliver();
  shards.each([&](std::size_t local) {
    std::vector<Link> kept = received[local].take().unpack();
    append_sorted(kept, links.runs[local]);
  });
  return links;
}

}  // namespace alhena::events
