#include "alhena/core/io/output/label_cells.hpp"

#include <charconv>
#include <limits>
#include <optional>

#include "alhena/core/io/numbering/label_order.hpp"

namespace alhena::detail {
namespace {

std::optional<std::int64_t> integer_of(std::string_view label) {
  std::int64_t number = 0;
  if (!is_plain_integer(label)) return std::nullopt;
  if (std::from_chars(label.data(), label.data() + label.size(), number).ec != std::errc{}) return std::nullopt;
  return number;
}

}  // namespace

LabelCells::LabelCells(const Communicator& communicator, const Labels& labels, OutputFormat format) : labels_(&labels) {
  if (labels.is_numbered()) {
    const bool fits = labels.first_label() <= std::numeric_limits<std::int64_t>::max() - kMaxVertices;
    type_ = fits ? CellType::integer_label : CellType::natural;
  } else if (is_columnar(format)) {
    VertexId id = labels.ids().begin;
    while (id < labels.ids().end && integer_of(labels.view(id))) ++id;
    if (!communicator.any(id < labels.ids().end)) type_ = CellType::integer_label;
  }
}

Cell LabelCells::of_text(std::string_view label) const {
  return type_ == CellType::text ? Cell(label) : Cell(integer_of(label).value());
}

OutputColumn LabelCells::column() const {
  return {"label", type_, [cells = *this](VertexId id) { return cells.of(id); }};
}

}  // namespace alhena::detail
