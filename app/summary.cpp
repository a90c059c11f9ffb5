#include "alhena/app/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "alhena/analyzer/column_file.hpp"
#include "alhena/app/group_sizes.hpp"
#include "alhena/app/report/report.hpp"
#include "alhena/app/scan.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::app::detail {
namespace {

// A longer label pushes its own value aside, and not the whole column.
constexpr std::size_t kWidestColumn = 60;

// Leaders as they are shown. Only the root has the labels.
struct Ranking {
  struct Row {
    std::string label;
    std::string shown_value;
  };

  std::string things;  // "vertices", "developers", "components"
  std::string measure;
  std::string label_heading;
  std::string value_heading;
  std::vector<Row> rows;
};

// The columns that `label` takes on a terminal, up to kWidestColumn.
std::size_t shown_width(std::string_view label) {
  return kWidestColumn - (fmt::formatted_size("{:<{}}", label, kWidestColumn) - label.size());
}

std::string shown_value(AnyValue value, bool is_whole) {
  if (is_whole)
    return value < 0 ? std::to_string(static_cast<std::int64_t>(value))
                     : std::to_string(static_cast<std::uint64_t>(value));
  return alhena::detail::rounded(static_cast<double>(value));
}

std::vector<Ranking::Row> rows_of(const Graph<>& graph, Leaders<AnyValue> leaders, bool are_whole) {
  const Communicator& communicator = graph.communicator();
  std::vector<Ranking::Row> rows;
  std::vector<VertexId> ids;
  for (const auto [value, id] : leaders.gather(communicator)) {
    rows.push_back({"", shown_value(value, are_whole)});
    if (communicator.is_root()) ids.push_back(id);
  }
  std::vector<std::string> labels = fetch_labels(communicator, graph.labels(), ids);
  for (std::size_t i = 0; i < labels.size(); ++i) rows[i].label = std::move(labels[i]);
  return rows;
}

void print_ranking(const Ranking& ranking, Console& console) {
  const std::vector<Ranking::Row>& rows = ranking.rows;
  if (rows.empty()) return;
  const std::size_t place_width = std::to_string(rows.size()).size() + 1;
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
  for (std::size_t i = 0; i < rows.size(); ++i) print_row(std::to_string(i + 1), rows[i].label, rows[i].shown_value);
}

void summarise_groups(Job& job, const ColumnInfo& info, std::span<const VertexId> groups) {
  const Graph<>& graph = graph_of(job);
  const VertexValues<std::uint32_t> sizes = group_sizes(graph.communicator(), graph.owned(), groups);
  auto [leaders, count] =
      scan(sizes.ids, std::span<const std::uint32_t>(sizes.values), options_of(job).top, {.are_nonzero = true});
  job.announce("Found " + counted(graph.communicator().sum(count), info.noun, info.plural));
  const Ranking ranking{info.plural, "size", info.noun, "vertices", rows_of(graph, std::move(leaders), true)};
  print_ranking(ranking, job.console());
}

void summarise_values(Job& job, const ColumnInfo& info, const Column::Values& values, bool ranks_zeros) {
  const Graph<>& graph = graph_of(job);
  const auto& table = shard_of(graph).table;
  const bool are_whole = std::visit([]<class T>(std::span<const T>) { return std::is_integral_v<T>; }, values);
  std::vector<Ranking> rankings;
  std::uint64_t reached = 0;
  for (const std::string& things : table.kind_names.empty() ? std::vector<std::string>{"vertices"} : table.kind_names) {
    auto [leaders, count] =
        scan(graph.owned(), values, options_of(job).top,
             {.are_nonzero = !ranks_zeros, .kinds = table.kinds, .kind = static_cast<std::uint8_t>(rankings.size())});
    rankings.push_back({things, info.noun, "label", info.noun, rows_of(graph, std::move(leaders), are_whole)});
    reached += count;
  }
  if (info.role == ColumnRole::distance || info.role == ColumnRole::match) {
    job.announce(fmt::format("{} {} of {}", info.role == ColumnRole::match ? "Matched" : "Reached",
                             with_commas(graph.communicator().sum(reached)),
                             counted(graph.vertices(), "vertex", "vertices")));
  }
  for (const Ranking& ranking : rankings) print_ranking(ranking, job.console());
}

}  // namespace

void summarise(Job& job, const Column& column, const Account& account) {
  if (Report* const report = report_of(job)) report->add_column(graph_of(job), column, account);
  if (column.info().role == ColumnRole::group) return summarise_groups(job, column.info(), column.as<VertexId>());
  summarise_values(job, column.info(), column.values(), account.ranks_zeros);
}

void write_output(Job& job, std::span<const Column> columns, bool is_table) {
  if (options_of(job).output.empty()) return;
  for (const std::string& warning : write_columns(graph_of(job), columns, options_of(job).destination(), is_table)) {
    job.console().warn(warning);
  }
}

void report_column(Job& job, const Column& column, const Account& account) {
  const Column written = column.described({column.info().noun, column.info().role});
  write_output(job, {&written, 1}, false);
  summarise(job, column, account);
}

template <Reportable T>
void report_values(Job& job, std::span<const T> values, std::string_view name, bool counts_reached) {
  const ColumnRole role = counts_reached ? ColumnRole::distance : ColumnRole::quantity;
  report_column(job, Column({.role = role, .noun = std::string(name)}, values));
}

template void report_values(Job&, std::span<const float>, std::string_view, bool);
template void report_values(Job&, std::span<const double>, std::string_view, bool);
template void report_values(Job&, std::span<const std::int32_t>, std::string_view, bool);
template void report_values(Job&, std::span<const std::int64_t>, std::string_view, bool);
template void report_values(Job&, std::span<const std::uint32_t>, std::string_view, bool);
template void report_values(Job&, std::span<const std::uint64_t>, std::string_view, bool);

}  // namespace alhena::app::detail

namespace alhena::app {

void Job::report_groups(const VertexValues<VertexId>& groups, std::string_view name, std::string_view plural) {
  const ColumnInfo info{.role = ColumnRole::group, .noun = std::string(name), .plural = std::string(plural)};
  detail::report_column(*this, Column(info, std::span<const VertexId>(groups.values)));
}

}  // namespace alhena::app
