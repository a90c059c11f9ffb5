#include "alhena/analyzer/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/graph/graph.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena {
namespace {

[[noreturn]] void refuse(const std::string& message) { throw Error(message, ErrorKind::argument); }

const std::string& name_of(const Column& column) { return column.info().name; }

}  // namespace

Table::Table(std::shared_ptr<const Graph<>> graph, std::vector<Column> columns, std::vector<Figure> figures)
    : graph_(std::move(graph)), columns_(std::move(columns)), figures_(std::move(figures)) {
  for (const Column& column : columns_) {
    const std::size_t size = std::visit([](auto values) { return values.size(); }, column.values());
    if (size == rows().size()) continue;
    refuse(fmt::format("the column {} has {} values for {} rows", name_of(column), size, rows().size()));
  }
}

Table::Table(const Table&) = default;
Table::Table(Table&&) noexcept = default;
Table& Table::operator=(const Table&) = default;
Table& Table::operator=(Table&&) noexcept = default;
Table::~Table() = default;

IdRange Table::rows() const { return graph_->owned(); }

std::string Table::label(VertexId row) const {
  if (!rows().contains(row)) refuse(fmt::format("vertex {} is not among this rank's rows. Use labels_of", row));
  return graph_->labels()[row];
}

const Column& Table::operator[](std::string_view name) const {
  const auto found = std::ranges::find(columns_, name, name_of);
  if (found == columns_.end()) refuse(fmt::format("the table has no column named '{}'", name));
  return *found;
}

double Table::figure(std::string_view name) const {
  const auto found = std::ranges::find(figures_, name, &Figure::name);
  if (found == figures_.end()) refuse(fmt::format("the table has no figure named '{}'", name));
  return found->value;
}

void Table::append(const Table& other) {
  if (&other.graph_->labels() != &graph_->labels()) refuse("only tables of one graph can be joined");
  for (const Column& column : other.columns_) {
    if (std::ranges::count(columns_, name_of(column), name_of) == 0) continue;
    refuse(fmt::format("the table already has a column named '{}'", name_of(column)));
  }
  const std::vector<Figure> figures = other.figures_;  // `other` may be this table
  columns_.insert(columns_.end(), other.columns_.begin(), other.columns_.end());
  figures_.insert(figures_.end(), figures.begin(), figures.end());
}

std::vector<std::string> Table::labels_of(std::span<const VertexId> ids) const {
  graph_->communicator().agree([&] {
    for (const VertexId id : ids) {
      if (id >= graph_->vertices())
        refuse(fmt::format("vertex {} is not among the graph's {}", id, graph_->vertices()));
    }
  });
  return fetch_labels(graph_->communicator(), graph_->labels(), ids);
}

}  // namespace alhena
