#include "alhena/app/report/vertex_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/app/report/page.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"

namespace alhena::app::detail {
namespace {

// The map has the leaders, and then the neighbours that give one of them a large share, without which a star is a dot.
constexpr std::size_t kMappedLeaders = 250;
constexpr std::size_t kMostMapped = 350;
constexpr double kLargeShare = 0.05;

constexpr std::size_t kMostLinksOfAVertex = 40;
constexpr std::size_t kNeighboursListed = 10;

// More rows than a page has room for; but each rank gets every rank's candidates, so many ranks offer fewer.
std::size_t most_rows(const Communicator& communicator) {
  return std::clamp(4'000'000 / communicator.size(), 2'000, 80'000);
}

using Rankings = std::vector<std::vector<Leader<double>>>;

// Adds a list for each kind of vertex.
void add_rankings(const Graph<>& graph, const Scores& scores, Rankings& rankings) {
  std::vector<Leaders<double>> kinds(kinds_of(graph).size(), Leaders<double>(most_rows(graph.communicator())));
  for (VertexId id = graph.owned().begin; id < graph.owned().end; ++id) {
    kinds[kind_of(graph, id)].offer({scores.merit(scores.values[id]), id});
  }
  for (Leaders<double>& leaders : kinds) rankings.push_back(leaders.gather(graph.communicator()));
}

// Visits every list's first, then every list's second, and so on.
void take_turns(std::span<const Rankings::value_type> lists, const std::function<void(Leader<double>)>& visit) {
  std::size_t longest = 0;
  for (const auto& list : lists) longest = std::max(longest, list.size());
  for (std::size_t place = 0; place < longest; ++place) {
    for (const auto& list : lists) {
      if (place < list.size()) visit(list[place]);
    }
  }
}

std::string json_array(const std::vector<std::string>& items) { return '[' + alhena::detail::joined(items, ",") + ']'; }

}  // namespace

VertexData::VertexData(const Graph<>& graph, const std::vector<Scores>& measures,
                       const std::vector<Grouping>& groupings)
    : graph_(graph), measures_(measures), groupings_(groupings), kind_counts_(kind_counts(graph)) {
  for (const double value : measures.front().values.values) lead_sum_ += value;
  lead_sum_ = graph.communicator().sum(lead_sum_);
  choose_rows();
  fetch_cells();
}

void VertexData::add_row(VertexId id) {
  if (ids_.size() < most_rows(graph_.communicator()) && row_of_.emplace(id, ids_.size()).second) ids_.push_back(id);
}

void VertexData::choose_map(std::span<const std::vector<Leader<double>>> rankings) {
  const Scores& lead = measures_.front();
  take_turns(rankings, [&](Leader<double> leader) {
    if (ids_.size() < kMappedLeaders && std::isfinite(leader.value)) add_row(leader.id);
  });
  mapped_leaders_ = ids_.size();
  neighbourhoods_ = find_neighbours(graph_, lead, ids_, kNeighboursListed);
  for (const Neighbourhood& neighbourhood : neighbourhoods_) {
    for (const Neighbour& neighbour : neighbourhood.leading) {
      if (ids_.size() < kMostMapped && neighbour.share >= kLargeShare) add_row(neighbour.id);
    }
  }
  if (ids_.size() > mapped_leaders_) neighbourhoods_ = find_neighbours(graph_, lead, ids_, kNeighboursListed);
  links_ = find_links(graph_, ids_, kMostLinksOfAVertex);
}

void VertexData::choose_rows() {
  const std::size_t kinds = kind_counts_.size();
  Rankings rankings;
  for (const Scores& scores : measures_) add_rankings(graph_, scores, rankings);
  choose_map(std::span(rankings).first(kinds));
  for (const Grouping& grouping : groupings_) {
    for (const VertexId id : grouping.leaders(graph_.communicator(), measures_.front())) add_row(id);
  }
  for (const Neighbourhood& neighbourhood : neighbourhoods_) {
    for (const Neighbour& neighbour : neighbourhood.leading) add_row(neighbour.id);
  }
  take_turns(rankings, [&](Leader<double> leader) { add_row(leader.id); });

  measure_cells_.resize(measures_.size());
  for (std::size_t list = 0; list < rankings.size(); ++list) {
    std::vector<std::uint32_t>& positions = measure_cells_[list / kinds].positions;
    positions.resize(ids_.size());
    for (std::uint32_t place = 0; place < rankings[list].size(); ++place) {
      const auto [merit, id] = rankings[list][place];
      if (std::isfinite(merit) && row_of_.contains(id)) positions[row_of_[id]] = place + 1;
    }
  }
}

void VertexData::fetch_cells() {
  const Communicator& communicator = graph_.communicator();
  const std::span<const VertexId> asked(ids_.data(), communicator.is_root() ? ids_.size() : 0);
  const alhena::detail::IdRoute route(communicator, graph_.owned(), asked.size(),
                                      [&](std::size_t i) { return asked[i]; });
  const auto fetch = [&](const std::function<double(VertexId)>& value_of) { return route.fetch(value_of); };
  labels_ = fetch_labels(communicator, graph_.labels(), asked);
  kinds_ = fetch([&](VertexId id) { return static_cast<double>(kind_of(graph_, id)); });
  const Scores edges = edge_counts(graph_);
  edges_ = fetch([&](VertexId id) { return edges.values[id]; });
  for (std::size_t i = 0; i < measures_.size(); ++i) {
    measure_cells_[i].values = fetch([&](VertexId id) { return measures_[i].values[id]; });
  }
  for (const Grouping& grouping : groupings_) {
    GroupCells& cells = group_cells_.emplace_back();
    std::vector<VertexId> named;
    std::unordered_map<VertexId, std::size_t> place_of;
    for (const double group : fetch([&](VertexId id) { return static_cast<double>(grouping.groups[id]); })) {
      const auto [entry, is_new] = place_of.emplace(static_cast<VertexId>(group), named.size());
      if (is_new) named.push_back(entry->first);
      cells.places.push_back(entry->second);
    }
    cells.totals = grouping.totals(communicator, measures_.front(), gather_all(communicator, named));
  }
}

std::string VertexData::description() const {
  std::vector<std::string> kinds;
  for (const std::string& name : kinds_of(graph_)) {
    kinds.push_back(fmt::format(R"({{"name":{},"count":{}}})", json_text(name), kind_counts_[kinds.size()]));
  }
  std::vector<std::string> measures;
  for (const Scores& scores : measures_) {
    const std::optional<Inflow>& inflow = scores.account.inflow;
    measures.push_back(fmt::format(R"({{"name":{},"isDistance":{},"rest":{}}})", json_text(scores.name),
                                   scores.are_distances, inflow ? json_text(inflow->rest) : "null"));
  }
  std::vector<std::string> groupings;
  for (const Grouping& grouping : groupings_) {
    groupings.push_back(fmt::format(R"({{"name":{},"plural":{},"count":{}}})", json_text(grouping.info.noun),
                                    json_text(grouping.info.plural), grouping.count));
  }
  return fmt::format(R"("isDirected":{},"isWeighted":{},"kinds":{},"measures":{},"groupings":{},"leadSum":{})",
                     graph_.is_directed(), graph_.has_edge_data(), json_array(kinds), json_array(measures),
                     json_array(groupings), json_number(lead_sum_));
}

std::string VertexData::map() const {
  std::vector<std::string> links;
  for (const auto [from, to, weight] : links_.kept)
    links.push_back(fmt::format("[{},{},{}]", from, to, json_number(weight)));
  std::vector<std::string> neighbourhoods;
  for (const auto& [count, share, leading] : neighbourhoods_) {
    std::vector<std::string> listed;
    for (const Neighbour& neighbour : leading) {
      const auto row = row_of_.find(neighbour.id);
      if (row == row_of_.end()) continue;
      listed.push_back(fmt::format("[{},{},{:.4g}]", row->second, json_number(neighbour.weight), neighbour.share));
    }
    neighbourhoods.push_back(fmt::format("[{},{:.4g},{}]", count, share, json_array(listed)));
  }
  return fmt::format(R"("mappedLeaders":{},"links":{},"hasAllLinks":{},"neighbourhoods":{})", mapped_leaders_,
                     json_array(links), links_.are_all, json_array(neighbourhoods));
}

std::string VertexData::row(std::size_t number) const {
  std::string text =
      fmt::format("[{},{},{}", json_text(labels_[number], kMostLabelColumns), kinds_[number], edges_[number]);
  for (const MeasureCells& cells : measure_cells_) {
    text += fmt::format(",{},{}", json_number(cells.values[number]), cells.positions[number]);
  }
  for (const GroupCells& cells : group_cells_) text += fmt::format(",{}", cells.places[number]);
  return text + ']';
}

std::string VertexData::json(std::size_t most_bytes) const {
  const std::string head = description() + ',' + map();
  std::vector<std::string> rows;
  std::vector<std::vector<std::string>> groups(group_cells_.size());
  for (std::size_t bytes = head.size(); rows.size() < ids_.size();) {
    std::string next = row(rows.size());
    bytes += next.size() + 1;
    if (bytes > most_bytes) break;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (group_cells_[i].places[rows.size()] < groups[i].size()) continue;
      const auto [size, sum] = group_cells_[i].totals[groups[i].size()];
      bytes += groups[i].emplace_back(fmt::format("[{},{}]", size, json_number(sum))).size() + 1;
    }
    rows.push_back(std::move(next));
  }
  std::vector<std::string> totals(groups.size());
  std::transform(groups.begin(), groups.end(), totals.begin(), json_array);
  return fmt::format(R"({{{},"groups":{},"rows":{}}})", head, json_array(totals), json_array(rows));
}

}  // namespace alhena::app::detail
