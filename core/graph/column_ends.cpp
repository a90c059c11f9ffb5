#include "alhena/core/graph/column_ends.hpp"

#include <algorithm>

#include "alhena/core/graph/column_checks.hpp"

namespace alhena::detail {
namespace {

template <std::uint32_t StoredEdge::*End>
void copy_ends(const IntegerColumn& column, std::size_t first, std::span<StoredEdge> edges) {
  const auto copy = [=](auto values) {
    for (std::size_t i = 0; i < edges.size(); ++i) edges[i].*End = static_cast<std::uint32_t>(values[first + i]);
  };
  std::visit(copy, column);
}

template <class Offset>
void fill_sources(std::span<const Offset> offsets, VertexId first_row, std::size_t first, std::span<StoredEdge> edges) {
  std::size_t row = std::ranges::upper_bound(offsets, static_cast<Offset>(first)) - offsets.begin() - 1;
  for (std::size_t i = 0; i < edges.size(); ++row) {
    const std::size_t end = std::min(static_cast<std::size_t>(offsets[row + 1]) - first, edges.size());
    for (; i < end; ++i) edges[i].source = static_cast<std::uint32_t>(first_row + row);
  }
}

}  // namespace

ColumnEnds ends_of(const IntegerColumn& sources, const IntegerColumn& targets) {
  return {size_of(sources), [=](EdgeCount first, std::span<StoredEdge> edges) {
            copy_ends<&StoredEdge::source>(sources, first, edges);
            copy_ends<&StoredEdge::target>(targets, first, edges);
          }};
}

ColumnEnds ends_of(const CompressedRows& rows, IdRange run) {
  return {run.size(), [=](EdgeCount first, std::span<StoredEdge> edges) {
            first += run.begin;
            std::visit([&](auto offsets) { fill_sources(offsets, rows.first_row, first, edges); }, rows.offsets);
            copy_ends<&StoredEdge::target>(rows.neighbours, first, edges);
          }};
}

}  // namespace alhena::detail
