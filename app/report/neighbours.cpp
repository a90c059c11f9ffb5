#include "alhena/app/report/neighbours.hpp"

#include <algorithm>
#include <map>

#include "alhena/app/leaders.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// Calls visit(place, weights) for each of `ids` that this rank owns. The weights are by the sources' indexes.
using SourceWeights = std::vector<std::pair<std::uint32_t, double>>;
void visit_lists(const Graph<>& graph, const std::vector<VertexId>& ids,
                 const std::function<void(std::uint32_t, const SourceWeights&)>& visit) {
  const core::Shard& shard = shard_of(graph);
  graph.communicator().agree([&] {
    const std::shared_ptr<const core::Lists> lists = shard.sides.pull(0);
    for (std::uint32_t place = 0; place < ids.size(); ++place) {
      if (!graph.owned().contains(ids[place])) continue;
      const IdRange list = lists->view().edges(shard.order.index_of()[ids[place] - graph.owned().begin]);
      SourceWeights weights;
      for (EdgeCount edge = list.begin; edge < list.end; ++edge) {
        const std::uint32_t source = lists->neighbours[edge];
        if (weights.empty() || weights.back().first != source) weights.emplace_back(source, 0);
        weights.back().second += core::weight_of(shard.info.data, lists->data.data(), edge);
      }
      visit(place, weights);
    }
  });
}

struct Sender {
  double value;
  double per_weight;
};

// By index: this rank's vertices, and then its mirrors.
std::vector<Sender> senders_of(const Graph<>& graph, const Scores& scores) {
  const core::Shard& shard = shard_of(graph);
  const core::Degrees& degrees = shard.census.degrees;
  std::vector<Sender> senders(graph.owned().size());
  for (std::size_t index = 0; index < senders.size(); ++index) {
    const VertexId id = graph.owned().begin + shard.order.offset_of[index];
    const double value = scores.values[id];
    const double weight = graph.has_edge_data() ? degrees.out_weight[index] : degrees.out[index];
    senders[index] = {value, scores.account.inflow && weight > 0 ? scores.account.inflow->sent(id, value) / weight : 0};
  }
  const Parcels<std::uint32_t>& exported = shard.sides.open(0).exported;
  std::vector<Sender> outgoing(exported.items.size());
  for (std::size_t i = 0; i < outgoing.size(); ++i) outgoing[i] = senders[exported.items[i]];
  const Parcels<Sender> mirrored = graph.communicator().exchange(outgoing.data(), exported.offsets);
  senders.insert(senders.end(), mirrored.items.begin(), mirrored.items.end());
  return senders;
}

}  // namespace

std::vector<Neighbourhood> find_neighbours(const Graph<>& graph, const Scores& scores, const std::vector<VertexId>& ids,
                                           std::size_t most) {
  struct Found {
    std::uint32_t place;
    std::uint64_t count;
    double share;
    Neighbour neighbour;
  };
  const HostArray<std::uint32_t> source_ids = core::source_ids(shard_of(graph), 0);
  const std::vector<Sender> senders = senders_of(graph, scores);
  const auto standing = [&](const Neighbour& neighbour) {
    return Leader<double>{scores.account.inflow ? neighbour.share : scores.merit(neighbour.value), neighbour.id};
  };
  std::vector<Found> mine;
  visit_lists(graph, ids, [&](std::uint32_t place, const SourceWeights& weights) {
    double given = 0;
    for (const auto& [source, weight] : weights) given += weight * senders[source].per_weight;
    const double whole = std::max(given, scores.values[ids[place]]);  // before convergence, either may be larger
    const auto share_of = [&](double amount) { return amount > 0 ? amount / whole : 0; };
    std::vector<Neighbour> all;
    for (const auto& [source, weight] : weights) {
      all.push_back({source_ids[source], weight, senders[source].value, share_of(weight * senders[source].per_weight)});
    }
    const auto end = all.begin() + static_cast<std::ptrdiff_t>(std::min(most, all.size()));
    std::partial_sort(all.begin(), end, all.end(),
                      [&](const Neighbour& a, const Neighbour& b) { return standing(a) < standing(b); });
    for (auto next = all.begin(); next != end; ++next) mine.push_back({place, all.size(), share_of(given), *next});
  });
  std::vector<Neighbourhood> neighbourhoods(ids.size());
  for (const auto& [place, count, share, neighbour] : gather_all(graph.communicator(), mine)) {
    neighbourhoods[place].count = count;
    neighbourhoods[place].share = share;
    neighbourhoods[place].leading.push_back(neighbour);
  }
  return neighbourhoods;
}

Links find_links(const Graph<>& graph, const std::vector<VertexId>& ids, std::size_t most) {
  const HostArray<std::uint32_t> source_ids = core::source_ids(shard_of(graph), 0);
  std::map<VertexId, std::uint32_t> place_of;
  for (std::uint32_t place = 0; place < ids.size(); ++place) place_of.emplace(ids[place], place);
  std::vector<Link> mine;
  bool drops_some = false;
  visit_lists(graph, ids, [&](std::uint32_t to, const SourceWeights& weights) {
    std::vector<Leader<double>> heaviest;
    for (const auto& [source, weight] : weights) {
      const auto from = place_of.find(source_ids[source]);
      if (from != place_of.end() && from->second != to) heaviest.push_back({weight, from->second});
    }
    std::sort(heaviest.begin(), heaviest.end());
    drops_some = drops_some || heaviest.size() > most;
    heaviest.resize(std::min(most, heaviest.size()));
    for (const auto [weight, from] : heaviest) mine.push_back({static_cast<std::uint32_t>(from), to, weight});
  });
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> weights;
  for (const auto [from, to, weight] : gather_all(graph.communicator(), mine)) {
    weights[graph.is_directed() || from < to ? std::pair{from, to} : std::pair{to, from}] = weight;
  }
  Links links{.are_all = !graph.communicator().any(drops_some)};
  for (const auto& [ends, weight] : weights) links.kept.push_back({ends.first, ends.second, weight});
  return links;
}

}  // namespace alhena::app::detail
