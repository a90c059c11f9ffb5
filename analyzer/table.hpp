// Results: a row for each vertex, spread over the ranks as the graph is.
#pragma once

#include <any>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/column.hpp"
#include "alhena/core/base/types.hpp"

namespace alhena {

template <class EdgeData>
class Graph;

// A number about the whole graph, the same on every rank.
struct Figure {
  std::string name;  // "triangles"
  double value;
  std::string sentence;  // "Found 3 triangles"
};

// Keeps its graph's labels alive, so it may outlast the Analyzer. Copies share the values.
class Table {
 public:
  // Each column has a value for each of graph->owned().
  explicit Table(std::shared_ptr<const Graph<Weight>> graph, std::vector<Column> columns = {},
                 std::vector<Figure> figures = {});

  Table(const Table&);
  Table(Table&&) noexcept;
  Table& operator=(const Table&);
  Table& operator=(Table&&) noexcept;
  ~Table();

  // This rank's vertices, in label order. Entry i of a column is that of rows().begin + i.
  IdRange rows() const;
  std::string label(VertexId row) const;

  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<Figure>& figures() const { return figures_; }

  // Both throw Error if there is none of that name.
  const Column& operator[](std::string_view name) const;
  double figure(std::string_view name) const;

  // Adds the columns and figures of another table of the same graph. Throws Error if a column's name is taken.
  void append(const Table& other);

  // The labels of any vertices, such as those that a column of groups names. Collective; ranks may ask for different
  // ones.
  std::vector<std::string> labels_of(std::span<const VertexId> ids) const;

  // Writes every rank's rows, whole or not at all, in the format that the name chooses; `-` is standard output. Returns
  // any warnings, as that a label was changed. Collective, and throws JobError.
  std::vector<std::string> write(const std::string& path) const;

  // For the Analyzer and the programs: what a measure makes beside columns and figures, such as a path.
  friend std::any& product_of(Table& table) { return table.product_; }
  friend const std::any& product_of(const Table& table) { return table.product_; }

 private:
  std::shared_ptr<const Graph<Weight>> graph_;
  std::vector<Column> columns_;
  std::vector<Figure> figures_;
  std::any product_;
};

}  // namespace alhena
