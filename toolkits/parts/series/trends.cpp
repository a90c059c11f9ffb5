#include "toolkits/parts/series/trends.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "alhena/app/leaders.hpp"
#include "alhena/app/report/plots.hpp"

namespace alhena::app::detail {
namespace {

using Period = Standings::Period;

// Of the lines in a plot, this many are for the last period's leaders.
constexpr std::size_t kLatestShown = 5;

// Risers end among this many leaders, and fallers start there.
constexpr std::size_t kLeadersWatched = 100;
constexpr std::size_t kMoversShown = 10;
constexpr std::size_t kLastLeadersShown = 500;

// The sections for one kind of vertex.
class Trends {
 public:
  Trends(const Standings& standings, std::size_t kind, std::string measure, const Period& before, const Period& last)
      : standings_(standings),
        kind_(kind),
        measure_(std::move(measure)),
        before_(before),
        last_(last),
        things_(standings.kind_names()[kind].empty() ? "vertices" : standings.kind_names()[kind]) {}

  Section plot(const std::string& period_noun) const {
    const std::vector<std::size_t> parties = choose_lines();
    std::vector<Series> lines(parties.size());
    std::ranges::transform(parties, lines.begin(), [&](std::size_t party) { return Series{name_of(party)}; });
    std::vector<std::string> names;
    Prelude prelude;
    for (const Period& period : standings_.periods()) {
      const auto x = static_cast<double>(names.size());
      names.push_back(period.name);
      if (period.is_warming_up) prelude = {"warming up", x};
      for (const auto [party, value] : period.of(kind_)) {
        const auto line = std::ranges::find(parties, party);
        if (line != parties.end()) lines[line - parties.begin()].points.push_back({x, value});
      }
    }
    return {fmt::format("Leading {} over time", things_),
            fmt::format("The top {} of {}, and then those with the best peaks, whenever they took part.", kLatestShown,
                        last_.name),
            line_plot(lines, period_noun, measure_, names, prelude)};
  }

  // A move is the ratio of two positions, so that 9th to 3rd counts as 90th to 30th does.
  Section movers(bool rise) const {
    const std::span<const Standings::Entry> high = (rise ? last_ : before_).of(kind_);
    const std::span<const Standings::Entry> low = (rise ? before_ : last_).of(kind_);
    const auto low_places = places_in(low);
    Leaders<double> moves(kMoversShown);
    for (std::size_t place = 0; place < std::min(high.size(), kLeadersWatched); ++place) {
      const auto found = low_places.find(high[place].party);
      const std::size_t other = found != low_places.end() ? found->second : std::max(low.size(), high.size());
      if (other > place) moves.offer({static_cast<double>(other + 1) / static_cast<double>(place + 1), place});
    }
    std::vector<std::vector<Cell>> rows;
    for (const auto [ratio, place] : moves.gather(Communicator())) {
      const auto [party, value] = high[place];
      const Cell other = position_cell(low_places, party);
      rows.push_back({{name_of(party)},
                      rise ? other : count_cell(place + 1),
                      rise ? count_cell(place + 1) : other,
                      value_cell(value)});
    }
    return {fmt::format("{} among {}", rise ? "Risers" : "Fallers", things_),
            fmt::format("Of the top {} of {}, those whose position changed by the greatest ratio.", kLeadersWatched,
                        (rise ? last_ : before_).name),
            table({{"name"}, {before_.name, true}, {last_.name, true}, {rise ? measure_ : "earlier " + measure_, true}},
                  rows)};
  }

  Section last_leaders() const {
    const auto earlier_places = places_in(before_.of(kind_));
    std::vector<std::vector<Cell>> rows;
    for (const auto [party, value] : last_.of(kind_).first(std::min(last_.of(kind_).size(), kLastLeadersShown))) {
      rows.push_back(
          {count_cell(rows.size() + 1), {name_of(party)}, value_cell(value), position_cell(earlier_places, party)});
    }
    return {fmt::format("{} {} of {}", standings_.are_distances() ? "Nearest" : "Top", things_, last_.name),
            fmt::format("The first {}, with their positions before.", with_commas(rows.size())),
            table({{"#", true}, {"name"}, {measure_, true, true}, {before_.name, true}}, rows)};
  }

 private:
  using Places = std::unordered_map<std::size_t, std::size_t>;  // by party

  static Places places_in(std::span<const Standings::Entry> list) {
    Places places;
    for (std::size_t place = 0; place < list.size(); ++place) places.emplace(list[place].party, place);
    return places;
  }

  static Cell position_cell(const Places& places, std::size_t party) {
    const auto found = places.find(party);
    return found != places.end() ? count_cell(found->second + 1) : Cell{"absent", HUGE_VAL};
  }

  static Cell value_cell(double value) { return {json_number(value), value}; }
  const std::string& name_of(std::size_t party) const { return standings_.parties()[party].name; }

  std::vector<std::size_t> choose_lines() const {
    std::vector<Leader<double>> peaks;
    for (const Period& period : standings_.periods()) {
      for (const auto [party, value] : period.of(kind_).first(std::min(period.of(kind_).size(), kColours))) {
        peaks.push_back({standings_.are_distances() ? -value : value, party});
      }
    }
    std::sort(peaks.begin(), peaks.end());
    std::vector<std::size_t> parties;
    for (const auto [party, value] : last_.of(kind_).first(std::min(last_.of(kind_).size(), kLatestShown)))
      parties.push_back(party);
    for (const auto [merit, party] : peaks) {
      if (parties.size() < kColours && std::ranges::count(parties, party) == 0) parties.push_back(party);
    }
    return parties;
  }

  const Standings& standings_;
  std::size_t kind_;
  std::string measure_;
  const Period& before_;
  const Period& last_;
  std::string things_;
};

}  // namespace

std::vector<Section> trend_sections(const Standings& standings, const TrendOptions& options) {
  std::vector<const Period*> filled;
  for (const Period& period : standings.periods()) {
    if (!period.kinds.empty()) filled.push_back(&period);
  }
  if (filled.size() < 2) return {};
  std::vector<Trends> kinds;
  for (std::size_t kind = 0; kind < standings.kind_names().size(); ++kind) {
    kinds.emplace_back(standings, kind, options.measure, *filled[filled.size() - 2], *filled.back());
  }
  std::vector<Section> sections;
  for (const Trends& trends : kinds) {
    if (options.lists_last_leaders) sections.push_back(trends.last_leaders());
    sections.push_back(trends.plot(options.period));
  }
  for (const Trends& trends : kinds) {
    for (const bool rise : {true, false}) sections.push_back(trends.movers(rise));
  }
  return sections;
}

}  // namespace alhena::app::detail
