#include "alhena/app/report/top_links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "alhena/app/console.hpp"
#include "alhena/app/report/network_plot.hpp"
#include "alhena/app/report/plots.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

constexpr std::size_t kMostDrawn = 48;
constexpr std::size_t kAlwaysDrawn = 10;
constexpr std::size_t kMostCandidates = 300;

// Links join indexes into `ids`. Loops are left out, and parallel edges are one link with the sum of their weights.
std::vector<Link> find_links(const Graph<>& graph, const std::vector<VertexId>& ids) {
  const Communicator& communicator = graph.communicator();
  const core::Shard& shard = shard_of(graph);
  std::map<VertexId, std::size_t> index_of;
  for (const VertexId id : ids) index_of.emplace(id, index_of.size());
  const HostArray<std::uint32_t> source_ids = core::source_ids(shard, 0);
  std::map<std::pair<std::size_t, std::size_t>, double> weights;
  communicator.agree([&] {
    const std::shared_ptr<const core::Lists> lists = shard.sides.pull(0);
    for (const auto& [target, to] : index_of) {
      if (!graph.owned().contains(target)) continue;
      const IdRange list = lists->view().edges(shard.order.index_of[target - graph.owned().begin]);
      for (EdgeCount edge = list.begin; edge < list.end; ++edge) {
        const auto from = index_of.find(source_ids[lists->neighbours[edge]]);
        if (from == index_of.end() || from->second == to || (!graph.is_directed() && from->second > to)) continue;
        weights[{from->second, to}] += core::weight_of(shard.info.data, lists->data.data(), edge);
      }
    }
  });
  const auto drain = [&] {
    std::vector<Link> links;
    for (const auto& [ends, weight] : std::exchange(weights, {})) links.push_back({ends.first, ends.second, weight});
    return links;
  };
  for (const Link& link : gather_all(communicator, drain())) weights[{link.from, link.to}] += link.weight;
  return drain();
}

// Of the first `count` candidates, those to draw: the very first, and any that are linked to another.
std::vector<std::size_t> worth_drawing(std::size_t count, const std::vector<Link>& links) {
  std::vector<bool> is_linked(count);
  for (const Link& link : links) {
    if (std::max(link.from, link.to) < count) is_linked[link.from] = is_linked[link.to] = true;
  }
  std::vector<std::size_t> drawn;
  for (std::size_t i = 0; i < count; ++i) {
    if (i < kAlwaysDrawn || is_linked[i]) drawn.push_back(i);
  }
  return drawn;
}

// Numbers the linked sets, in order of their first nodes.
void group_by_links(Network& network) {
  std::vector<std::size_t> firsts(network.nodes.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  for (const Link& link : network.links) {
    const auto [kept, merged] = std::minmax({firsts[link.from], firsts[link.to]});
    std::ranges::replace(firsts, merged, kept);
  }
  std::size_t groups = 0;
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    network.nodes[i].group = firsts[i] == i ? groups++ : network.nodes[firsts[i]].group;
  }
}

std::string reading_help(const Graph<>& graph, bool has_links, std::string_view size) {
  return fmt::format("Dots grow with {}{}. {}", size,
                     has_links && graph.has_edge_data() ? ", and links with weight" : "",
                     has_links ? "Point at a vertex to see its links." : "None is linked to another.");
}

}  // namespace

std::uint64_t degree_of(const Graph<>& graph, VertexId id) {
  const core::Shard& shard = shard_of(graph);
  const std::uint32_t index = shard.order.index_of[id - graph.owned().begin];
  return std::uint64_t{shard.census.degrees.out[index]} + (graph.is_directed() ? shard.in_degrees()[index] : 0);
}

Report::Section links_among_leaders(const Graph<>& graph, const std::vector<Ranking>& rankings) {
  // The kinds take turns, so that any first few are the top of each.
  std::vector<Node> candidates;
  std::vector<VertexId> ids;
  for (std::size_t place = 0; place < kMostCandidates / rankings.size(); ++place) {
    for (std::size_t kind = 0; kind < rankings.size(); ++kind) {
      const Ranking& ranking = rankings[kind];
      if (place >= ranking.rows.size()) continue;
      const Ranking::Row& row = ranking.rows[place];
      candidates.push_back({row.label, fmt::format("#{}", place + 1),
                            fmt::format("{}: {} {}", row.label, ranking.measure, row.shown_value), row.value, kind});
      ids.push_back(row.id);
    }
  }
  const std::vector<Link> links = find_links(graph, ids);
  std::size_t count = std::min(ids.size(), kAlwaysDrawn);
  while (count < ids.size() && worth_drawing(count + 1, links).size() <= kMostDrawn) ++count;
  const std::vector<std::size_t> drawn = worth_drawing(count, links);

  Network network{.is_directed = graph.is_directed(), .has_sides = rankings.size() == 2};
  for (const std::size_t i : drawn) network.nodes.push_back(candidates[i]);
  const auto place_of = [&](std::size_t i) -> std::size_t { return std::ranges::find(drawn, i) - drawn.begin(); };
  for (const auto [from, to, weight] : links) {
    if (std::max(from, to) < count) network.links.push_back({place_of(from), place_of(to), weight});
  }
  if (rankings.size() == 1) group_by_links(network);
  std::string caption = "The top " + counted(count, "vertex", "vertices");
  if (network.has_sides)
    caption += fmt::format(", {} on the left and {} on the right", rankings[0].things, rankings[1].things);
  if (drawn.size() < count)
    caption += fmt::format(", without {} that have no link to the others", count - drawn.size());
  return {"Links among the top vertices",
          caption + ". " + reading_help(graph, !network.links.empty(), rankings.front().measure), network_plot(network),
          Width::whole};
}

Report::Section links_among_groups(const Graph<>& graph, const Ranking& ranking, const VertexValues<VertexId>& groups) {
  const std::size_t count = std::min(ranking.rows.size(), kColours);
  Network network{.is_directed = graph.is_directed()};
  std::vector<VertexId> ids;
  for (std::size_t group = 0; group < count; ++group) {
    Leaders<std::uint64_t> members(kMostDrawn / count);
    for (VertexId id = groups.ids.begin; id < groups.ids.end; ++id) {
      if (groups[id] == ranking.rows[group].id) members.offer({degree_of(graph, id), id});
    }
    for (const auto [degree, id] : members.gather(graph.communicator())) {
      const std::string tip =
          fmt::format(": {}, in {} {}", counted(degree, "edge"), ranking.label_heading, ranking.rows[group].label);
      network.nodes.push_back({"", fmt::format("#{}", group + 1), tip, static_cast<double>(degree), group});
      ids.push_back(id);
    }
  }
  const std::vector<std::string> labels = fetch_labels(graph.communicator(), graph.labels(), ids);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    network.nodes[i].label = labels[i];
    network.nodes[i].tip.insert(0, labels[i]);
  }
  network.links = find_links(graph, ids);
  return {"Links among the top vertices",
          fmt::format("The best-linked vertices of the top {}, which have a colour and a number each. {}",
                      counted(count, ranking.label_heading, ranking.things),
                      reading_help(graph, !network.links.empty(), "edges")),
          network_plot(network), Width::whole};
}

}  // namespace alhena::app::detail
