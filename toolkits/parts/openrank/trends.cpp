#include "toolkits/parts/openrank/trends.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/app/report/plots.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"

namespace alhena::app::detail {
namespace {

// Of the lines in a plot, this many are for the last month's leaders.
constexpr std::size_t kLatestShown = 5;

}  // namespace

void Trends::add_month(const alhena::detail::VertexTable& vertices, const std::vector<Past>& pasts) {
  values_.insert(values_.end(), pasts.begin(), pasts.end());
  const IdRange held = vertices.labels.ids();
  for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
    Leaders<double> mine(kColours);
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (vertices.kinds[i] == kind) mine.offer({pasts[i].value, held.begin + i});
    }
    std::vector<VertexId> ids;
    for (const Leader<double>& leader : mine.gather(communicator_)) ids.push_back(leader.id);
    const std::vector<std::string> labels = fetch_labels(communicator_, vertices.labels, ids);
    const HostArray<Past> leaders = alhena::detail::IdRoute(communicator_, held, ids.size(), [&](std::size_t i) {
                                      return ids[i];
                                    }).fetch([&](VertexId id) { return pasts[id - held.begin]; });
    kinds_[kind].latest.clear();
    for (std::size_t i = 0; i < ids.size(); ++i) {
      Contender& contender = kinds_[kind].contenders[leaders[i].serial];
      contender = {labels[i], std::max(contender.peak, leaders[i].value)};
      kinds_[kind].latest.push_back(leaders[i].serial);
    }
  }
}

std::vector<std::uint64_t> Trends::choose(const Kind& kind) const {
  std::vector<std::uint64_t> serials = kind.latest;
  const std::size_t latest = std::min(serials.size(), kLatestShown);
  serials.resize(latest);
  for (const auto& [serial, contender] : kind.contenders) {
    if (std::ranges::count(kind.latest.begin(), kind.latest.begin() + std::ptrdiff_t(latest), serial) == 0)
      serials.push_back(serial);
  }
  std::ranges::stable_sort(std::span(serials).subspan(latest), std::greater{},
                           [&](std::uint64_t serial) { return kind.contenders.at(serial).peak; });
  serials.resize(std::min(serials.size(), kColours));
  return serials;
}

Report::Section Trends::plot(std::uint8_t kind, const std::string& things, const std::vector<MonthFile>& files) const {
  const std::vector<std::uint64_t> serials = choose(kinds_[kind]);
  std::vector<Past> shown;
  std::ranges::copy_if(values_, std::back_inserter(shown),
                       [&](const Past& past) { return std::ranges::count(serials, past.serial) > 0; });
  shown = gather_all(communicator_, shown);
  std::ranges::sort(shown, {}, &Past::month);

  const MonthFile& first = files.front();
  std::vector<Series> lines;
  for (const std::uint64_t serial : serials) {
    Series line{kinds_[kind].contenders.at(serial).label};
    for (const Past& past : shown) {
      if (past.serial == serial) line.points.push_back({static_cast<double>(past.month - first.month), past.value});
    }
    lines.push_back(std::move(line));
  }
  std::vector<std::string> months;
  for (std::uint32_t month = first.month; month <= files.back().month; ++month) months.push_back(first.name_of(month));
  return {
      fmt::format("Leading {} over time", things),
      fmt::format("The last month's top {}, then the highest peaks, in the months that they took part.", kLatestShown),
      line_plot(lines, "month", "openrank", months)};
}

}  // namespace alhena::app::detail
