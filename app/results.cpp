#include "alhena/app/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "alhena/app/report/report.hpp"
#include "alhena/core/io/id_route.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/result_file.hpp"

namespace alhena::app::detail {
namespace {

// A longer label pushes its own value aside, and not the whole column.
constexpr std::size_t kWidestColumn = 60;

// The columns that `label` takes on a terminal, up to kWidestColumn.
std::size_t shown_width(std::string_view label) {
  return kWidestColumn - (fmt::formatted_size("{:<{}}", label, kWidestColumn) - label.size());
}

// Six digits, or the whole part if that is longer.
template <class T>
std::string shown_value(T value) {
  if constexpr (std::is_integral_v<T>) {
    return fmt::to_string(value);
  } else {
    const bool is_long = std::abs(value) >= 1e5 && std::abs(value) < 1e15;
    return is_long ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
  }
}

template <class T>
std::vector<Ranking::Row> rows_of(const Graph<>& graph, Leaders<T> leaders) {
  const Communicator& communicator = graph.communicator();
  std::vector<Ranking::Row> rows;
  std::vector<VertexId> ids;
  for (const auto [value, id] : leaders.gather(communicator)) {
    rows.push_back({id, "", static_cast<double>(value), shown_value(value)});
    if (communicator.is_root()) ids.push_back(id);
  }
  std::vector<std::string> labels = fetch_labels(communicator, graph.labels(), ids);
  for (std::size_t i = 0; i < labels.size(); ++i) rows[i].label = std::move(labels[i]);
  return rows;
}

void print_ranking(const Ranking& ranking, std::uint64_t count, Console& console) {
  const auto rows = std::span(ranking.rows).first(std::min<std::uint64_t>(ranking.rows.size(), count));
  if (rows.empty()) return;
  const std::size_t place_width = fmt::to_string(rows.size()).size() + 1;
  std::size_t label_width = ranking.label_heading.size();
  for (const Ranking::Row& row : rows) {
    const std::size_t width = shown_width(printable(row.label));
    if (width < kWidestColumn) label_width = std::max(label_width, width);
  }
  const auto print_row = [&](std::string_view place, std::string_view label, std::string_view value) {
    console.print(fmt::format("{:>{}}  {:<{}}  {}", place, place_width, printable(label), label_width, value));
  };
  console.describe("");
  console.print(fmt::format("Top {} by {}:", ranking.things, ranking.measure));
  print_row("", ranking.label_heading, ranking.value_heading);
  for (std::size_t i = 0; i < rows.size(); ++i) print_row(fmt::to_string(i + 1), rows[i].label, rows[i].shown_value);
}

std::uint64_t rows_wanted(const JobOptions& options, const Report* report) {
  return report != nullptr ? std::max(options.top, Report::kLeastRows) : options.top;
}

// The size of the group that each owned vertex names.
VertexValues<std::uint64_t> group_sizes(const Communicator& communicator, const VertexValues<VertexId>& groups) {
  VertexValues<std::uint64_t> sizes{groups.ids, HostArray<std::uint64_t>(groups.ids.size(), 0)};
  std::unordered_map<VertexId, std::uint64_t> elsewhere;
  for (const VertexId group : groups.values) ++(sizes.ids.contains(group) ? sizes[group] : elsewhere[group]);
  const std::vector<std::pair<VertexId, std::uint64_t>> counts(elsewhere.begin(), elsewhere.end());
  const alhena::detail::IdRoute route(communicator, sizes.ids, counts.size(),
                                      [&](std::size_t i) { return counts[i].first; });
  const Parcels<std::uint64_t> arrived = route.send([&](std::size_t i) { return counts[i].second; });
  for (std::size_t i = 0; i < arrived.items.size(); ++i) sizes[route.asked().items[i]] += arrived.items[i];
  return sizes;
}

// Fetches only the labels that other ranks hold, once each: a string for every vertex would outweigh a sparse graph.
void write_groups(const Graph<>& graph, const VertexValues<VertexId>& groups, std::string_view name,
                  const std::string& path) {
  const Labels& labels = graph.labels();
  const auto is_at_hand = [&](VertexId group) { return groups.ids.contains(group); };
  std::vector<VertexId> remote;
  for (const VertexId group : groups.values) {
    if (!is_at_hand(group) && (remote.empty() || remote.back() != group)) remote.push_back(group);
  }
  std::ranges::sort(remote);
  remote.erase(std::unique(remote.begin(), remote.end()), remote.end());
  const std::vector<std::string> fetched = fetch_labels(graph.communicator(), labels, remote);
  write_results(graph.communicator(), path, labels, name, [&](VertexId id, std::string& out) {
    const VertexId group = groups[id];
    out += is_at_hand(group) ? labels[group] : fetched[std::ranges::lower_bound(remote, group) - remote.begin()];
  });
}

}  // namespace

void report_groups(const Graph<>& graph, const VertexValues<VertexId>& groups, std::string_view name,
                   std::string_view plural, const JobOptions& options, Console& console, Report* report) {
  const Communicator& communicator = graph.communicator();
  if (!options.output.empty()) write_groups(graph, groups, name, options.output);
  const VertexValues<std::uint64_t> sizes = group_sizes(communicator, groups);
  Leaders<std::uint64_t> leaders(rows_wanted(options, report));
  std::uint64_t count = 0;
  for (VertexId id = sizes.ids.begin; id < sizes.ids.end; ++id) {
    if (sizes[id] == 0) continue;
    leaders.offer({sizes[id], id});
    ++count;
  }
  const std::string found = "Found " + counted(communicator.sum(count), name, plural);
  const Ranking ranking{std::string(plural), "size", std::string(name), "vertices", rows_of(graph, std::move(leaders))};
  console.print(found);
  print_ranking(ranking, options.top, console);
  if (report == nullptr) return;
  report->note(found);
  report->add_groups(graph, ranking, groups, sizes);
}

template <Reportable T>
void report_values(const Graph<>& graph, const VertexValues<T>& values, std::string_view name,
                   const JobOptions& options, Console& console, Report* report) {
  if (!options.output.empty()) {
    write_results(graph.communicator(), options.output, graph.labels(), name, [&](VertexId id, std::string& out) {
      out += is_finite(values[id]) ? fmt::to_string(values[id]) : "inf";
    });
  }
  const auto& table = shard_of(graph).table;
  const bool has_kinds = !table.kind_names.empty();
  std::vector<Ranking> rankings;
  for (std::size_t kind = 0; kind < (has_kinds ? table.kind_names.size() : 1); ++kind) {
    Leaders<T> leaders(rows_wanted(options, report));
    for (VertexId id = values.ids.begin; id < values.ids.end; ++id) {
      if (is_finite(values[id]) && (!has_kinds || table.kinds[id - values.ids.begin] == kind))
        leaders.offer({values[id], id});
    }
    rankings.push_back({has_kinds ? table.kind_names[kind] : "vertices", std::string(name), "label", std::string(name),
                        rows_of(graph, std::move(leaders))});
    print_ranking(rankings.back(), options.top, console);
  }
  if (report == nullptr) return;
  report->add_values(graph, rankings, [&](VertexId id) {
    return is_finite(values[id]) ? static_cast<double>(values[id]) : Min::identity<double>();
  });
}

template void report_values(const Graph<>&, const VertexValues<float>&, std::string_view, const JobOptions&, Console&,
                            Report*);
template void report_values(const Graph<>&, const VertexValues<double>&, std::string_view, const JobOptions&, Console&,
                            Report*);
template void report_values(const Graph<>&, const VertexValues<std::int32_t>&, std::string_view, const JobOptions&,
                            Console&, Report*);
template void report_values(const Graph<>&, const VertexValues<std::int64_t>&, std::string_view, const JobOptions&,
                            Console&, Report*);
template void report_values(const Graph<>&, const VertexValues<std::uint32_t>&, std::string_view, const JobOptions&,
                            Console&, Report*);
template void report_values(const Graph<>&, const VertexValues<std::uint64_t>&, std::string_view, const JobOptions&,
                            Console&, Report*);

}  // namespace alhena::app::detail
