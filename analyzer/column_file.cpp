#include "alhena/analyzer/column_file.hpp"

#include <algorithm>
#include <limits>
#include <memory>

#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/output/label_cells.hpp"
#include "alhena/core/io/xml/write_xml.hpp"

namespace alhena::detail {
namespace {

// Fetches only the labels that other ranks hold, once each: a string for every vertex would outweigh a sparse graph.
OutputColumn cells_of_groups(const Graph<>& graph, const LabelCells& labels, const Column& column) {
  const std::span<const VertexId> groups = column.as<VertexId>();
  std::vector<VertexId> remote;
  for (const VertexId group : groups) {
    if (!labels.knows(group) && (remote.empty() || remote.back() != group)) remote.push_back(group);
  }
  std::ranges::sort(remote);
  remote.erase(std::unique(remote.begin(), remote.end()), remote.end());
  std::vector<std::string> fetched = fetch_labels(graph.communicator(), graph.labels(), remote);
  return {column.info().name, labels.type(),
          [labels, first = graph.owned().begin, groups, remote = std::move(remote),
           fetched = std::move(fetched)](VertexId id) {
            const VertexId group = groups[id - first];
            if (labels.knows(group)) return labels.of(group);
            return labels.of_text(fetched[std::ranges::lower_bound(remote, group) - remote.begin()]);
          }};
}

// An integer type's greatest value stands for infinity.
template <class T>
OutputColumn cells_of_numbers(const std::string& name, VertexId first, std::span<const T> values) {
  if constexpr (std::is_floating_point_v<T>) {
    return {name, std::is_same_v<T, float> ? CellType::single : CellType::real,
            [=](VertexId id) { return values[id - first]; }};
  } else {
    constexpr bool kIsWide = std::is_same_v<T, std::uint64_t>;
    return {name, kIsWide ? CellType::natural : CellType::integer, [=](VertexId id) -> Cell {
              const T value = values[id - first];
              if (value == std::numeric_limits<T>::max()) return std::numeric_limits<double>::infinity();
              return std::conditional_t<kIsWide, T, std::int64_t>{value};
            }};
  }
}

OutputColumn cells_of(const Graph<>& graph, const LabelCells& labels, const Column& column) {
  const ColumnInfo& info = column.info();
  const VertexId first = graph.owned().begin;
  if (info.role == ColumnRole::group) return cells_of_groups(graph, labels, column);
  if (info.role == ColumnRole::category) {
    return {info.name, CellType::text, [&info, first, places = column.as<std::uint8_t>()](VertexId id) {
              return std::string_view(info.categories.at(places[id - first]));
            }};
  }
  if (info.role == ColumnRole::identifier) {
    return {info.name, CellType::natural, [first, numbers = column.as<std::uint64_t>()](VertexId id) {
              return numbers[id - first] == 0 ? Cell() : Cell(numbers[id - first]);
            }};
  }
  return std::visit([&](auto values) { return cells_of_numbers(info.name, first, values); }, column.values());
}

// Makes the cells take a place in the list of the vertices that match, and gives those places.
IdRange keep_matches(std::vector<OutputColumn>& cells, IdRange ids, std::span<const double> values) {
  const auto matches = std::make_shared<std::vector<VertexId>>();
  for (VertexId id = ids.begin; id < ids.end; ++id) {
    if (values[id - ids.begin] != 0) matches->push_back(id);
  }
  for (OutputColumn& column : cells) {
    column.cell = [matches, of_id = std::move(column.cell)](std::uint64_t row) { return of_id((*matches)[row]); };
  }
  return {0, matches->size()};
}

}  // namespace

Warnings write_columns(const Graph<>& graph, std::span<const Column> columns, const Destination& destination,
                       bool is_table) {
  const Communicator& communicator = graph.communicator();
  const LabelCells labels(communicator, graph.labels(), destination.format);
  std::vector<OutputColumn> cells{labels.column()};
  for (const Column& column : columns) cells.push_back(cells_of(graph, labels, column));
  if (!is_xml(destination.format)) {
    const bool lists_matches = !is_table && columns.front().info().role == ColumnRole::match;
    const IdRange rows =
        lists_matches ? keep_matches(cells, graph.owned(), columns.front().as<double>()) : graph.owned();
    return write_table(communicator, destination, std::move(cells), rows, {.has_tsv_header = is_table});
  }
  return write_xml(communicator, destination, *sorted_edges_of(shard_of(graph)), graph.labels(),
                   std::span(cells).subspan(1));
}

}  // namespace alhena::detail
