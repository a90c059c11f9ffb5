#include "preprocess/events/explain.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "preprocess/events/machines.hpp"
#include "preprocess/events/parties.hpp"
#include "preprocess/events/phrases.hpp"

namespace alhena::events {
namespace {

using Lines = std::vector<std::string>;
using Grid = std::vector<std::vector<std::string>>;

// The party at the other end of the ties that are asked about.
struct Partner {
  VertexId number = 0;
  std::vector<Points> points;  // with each party that was named
  std::uint64_t degree = 0;
  double weight = 0;
  std::string remark;

  auto fields() { return std::tie(number, points, degree, weight, remark); }
};

std::string_view singular(Side side) { return side == Side::developer ? "developer" : "repository"; }
std::string_view plural(Side side) { return side == Side::developer ? "developers" : "repositories"; }
Side opposite(Side side) { return side == Side::developer ? Side::repository : Side::developer; }
std::string parties(std::uint64_t count, Side side) { return counted(count, singular(side), plural(side)); }
std::string figure(double number) { return fmt::format("{:.9g}", std::round(number * 1e4) / 1e4); }
std::string in_units(Points points) { return fmt::format("{}", static_cast<double>(points) / kPointsPerUnit); }

std::string remark_on(const Relay& relay) {
  if (side_of(relay.entry.key) != Side::developer) return {};
  const std::string signs = signs_of_machine(relay.entry, relay.ties.size());
  return signs.empty() ? "" : "like a machine: " + signs;
}

// The first column is set to the left, and the others to the right. A cell with no heading is not padded.
void add_grid(const Grid& grid, Lines& lines) {
  if (grid.size() == 1) return;
  std::vector<std::size_t> widths;
  for (const auto& row : grid) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < grid[0].size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : grid) {
    std::string& line = lines.emplace_back(fmt::format("  {:<{}}", row[0], widths[0]));
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
  }
}

class Explainer {
 public:
  Explainer(const Shards& shards, const Network& network, const Settings& settings, const Score& score)
      : shards_(shards),
        network_(network),
        linking_(settings.linking),
        score_(score),
        is_bipartite_(settings.graph == GraphKind::bipartite) {
    for (const std::string& name : settings.explain) named_.push_back(find_party(shards, network, name));
  }

  Lines lines() const {
    const NamedParty& first = named_.front();
    const NamedParty& last = named_.back();
    const bool is_pair = named_.size() == 2;
    if (is_pair && first.key == last.key) throw JobError(fmt::format("--explain names {} twice", first.label));
    if (!is_bipartite_ && !is_relay(first) && !is_relay(last)) return relays();
    if (!is_pair || side_of(first.key) != side_of(last.key)) return ties();
    throw JobError(fmt::format("{} and {} are not linked in this graph. Explain them with --graph {}", first.label,
                               last.label, side_of(first.key) == Side::developer ? "developers" : "repos"));
  }

 private:
  Side relay_side() const { return linking_.limit.relays; }
  bool is_relay(const NamedParty& party) const { return side_of(party.key) == relay_side(); }
  const Roster& roster_of(Side side) const {
    return side == relay_side() && !is_bipartite_ ? network_.relays : network_.vertices;
  }

  // What `add` makes of each relay: the heaviest first, then those with most points, then in label order.
  std::vector<Partner> collect(const std::function<void(const Relay&, std::vector<Partner>&)>& add) const {
    std::vector<std::vector<Partner>> found(kShardsPerRank);
    shards_.each([&](std::size_t local) {
      visit_relays(shards_, roster_of(relay_side()), local, sorted_ties(network_.ties[local]), linking_.limit,
                   [&](std::size_t, const Relay& relay) { add(relay, found[local]); });
    });
    std::vector<Partner> partners = shards_.gather_lists<Partner>(found);
    std::ranges::sort(partners, [](const Partner& a, const Partner& b) {
      return std::tie(b.weight, b.points, a.number) < std::tie(a.weight, a.points, b.number);
    });
    return partners;
  }

  std::vector<std::string> labels(const std::vector<Partner>& partners, Side side) const {
    std::vector<VertexId> numbers(partners.size());
    std::ranges::transform(partners, numbers.begin(), &Partner::number);
    return labels_of(shards_, roster_of(side), numbers);
  }

  // The ties of the first party, with the second if there is one.
  Lines ties() const {
    const NamedParty& own = named_.front();
    const std::vector<Partner> partners = collect([&](const Relay& relay, std::vector<Partner>& found) {
      for (const Tie& tie : relay.ties) {
        const auto is_end = [&](const NamedParty& party) {
          return party.number == (is_relay(party) ? tie.relay : tie.member);
        };
        if (tie.points > 0 && std::ranges::all_of(named_, is_end)) {
          found.push_back({is_relay(own) ? tie.member : tie.relay, {tie.points}});
        }
      }
    });
    const Side side = opposite(side_of(own.key));
    if (named_.size() == 2) {
      return {fmt::format("The points between {} and {}: {}", own.label, named_[1].label,
                          partners.empty() ? "none" : in_units(partners[0].points[0]))};
    }
    Grid grid{{std::string(singular(side)), "points"}};
    for (std::string& label : labels(partners, side)) {
      grid.push_back({std::move(label), in_units(partners[grid.size() - 1].points[0])});
    }
    Lines lines{fmt::format("{} has ties with {}", own.label, parties(partners.size(), side))};
    add_grid(grid, lines);
    return lines;
  }

  // The relays that have every named vertex as a member, with the weight that each gives.
  std::vector<Partner> shared_relays() const {
    std::atomic<std::uint64_t> with_either = 0;
    std::vector<Partner> partners = collect([&](const Relay& relay, std::vector<Partner>& found) {
      Partner partner{.number = relay.ties[0].relay, .degree = relay.ties.size()};
      std::vector<std::size_t> places;  // among the linking ties
      for (const NamedParty& party : named_) {
        const std::size_t place = std::ranges::find(relay.ties, party.number, &Tie::member) - relay.ties.begin();
        if (place < relay.ties.size()) partner.points.push_back(relay.ties[place].points);
        if (place < relay.linking.size()) places.push_back(place);
      }
      if (!places.empty()) ++with_either;
      if (partner.points.size() < named_.size()) return;
      const bool is_limited = places.size() < named_.size();
      partner.remark = is_limited ? "above --max-degree" : remark_on(relay);
      if (!is_limited) {
        partner.weight = named_.size() == 1 ? member_weights(relay, score_, linking_.rule)[places[0]]
                                            : link_share(linking_.rule, strength(partner.points[0], score_),
                                                         strength(partner.points[1], score_), relay.linking.size());
      }
      found.push_back(std::move(partner));
    });
    const std::uint64_t either = shards_.communicator().sum(with_either.load());
    if (linking_.rule == LinkRule::jaccard && named_.size() == 2 && either > 0) {
      for (Partner& partner : partners) partner.weight /= static_cast<double>(either);
    }
    return partners;
  }

  std::string headline(std::size_t relays, double weight) const {
    const std::string count = parties(relays, relay_side());
    const std::string_view cut = linking_.keep_top && weight > 0 ? ", before --keep-top" : "";
    if (named_.size() == 2) {
      return fmt::format("{} and {} share {}, {}{}", named_[0].label, named_[1].label, count,
                         weight > 0 ? "for a link of weight " + figure(weight) : "and have no link", cut);
    }
    if (weight == 0) return fmt::format("{} has {}, and no link", named_[0].label, count);
    return fmt::format("{} has {}, and its links weigh {} in all{}{}", named_[0].label, count, figure(weight),
                       linking_.rule == LinkRule::jaccard ? " if shared neighbours are only counted" : "", cut);
  }

  Lines relays() const {
    const std::vector<Partner> partners = shared_relays();
    const auto add_weight = [](double sum, const Partner& partner) { return sum + partner.weight; };
    const double total = std::accumulate(partners.begin(), partners.end(), 0.0, add_weight);
    Grid grid{{std::string(singular(relay_side()))}};
    for (const NamedParty& party : named_)
      grid[0].push_back(named_.size() == 1 ? "points" : "points with " + party.label);
    grid[0].insert(grid[0].end(), {std::string(plural(opposite(relay_side()))), "weight", "share"});
    for (std::string& label : labels(partners, relay_side())) {
      const Partner& partner = partners[grid.size() - 1];
      std::vector<std::string> row{std::move(label)};
      for (const Points points : partner.points) row.push_back(in_units(points));
      row.insert(row.end(),
                 {with_commas(partner.degree), fmt::format("{:.4f}", partner.weight), percent(partner.weight, total)});
      if (!partner.remark.empty()) row.push_back(partner.remark);
      grid.push_back(std::move(row));
    }
    Lines lines{headline(partners.size(), total)};
    add_grid(grid, lines);
    return lines;
  }

  const Shards& shards_;
  const Network& network_;
  const LinkSettings& linking_;
  const Score& score_;
  bool is_bipartite_;
  std::vector<NamedParty> named_;  // one or two
};

}  // namespace

std::vector<std::string> explain(const Shards& shards, const Network& network, const Settings& settings,
                                 const Score& score) {
  return Explainer(shards, network, settings, score).lines();
}

}  // namespace alhena::events
