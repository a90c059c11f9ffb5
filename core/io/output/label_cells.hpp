// A graph's labels as cells: text, or whole numbers where all of them are such and the format has types.
#pragma once

#include <string_view>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/labels.hpp"
#include "alhena/core/io/output/cells.hpp"
#include "alhena/core/io/output/destination.hpp"

namespace alhena::detail {

// Borrows the labels, as its copies do.
class LabelCells {
 public:
  // Collective.
  LabelCells(const Communicator& communicator, const Labels& labels, OutputFormat format);

  CellType type() const { return type_; }

  // Whether `of` needs no other rank for this vertex.
  bool knows(VertexId id) const { return labels_->is_numbered() || labels_->ids().contains(id); }

  Cell of(VertexId id) const {
    return labels_->is_numbered() ? Cell(id + labels_->first_label()) : of_text(labels_->view(id));
  }

  // For a label that another rank holds. The cell may borrow it.
  Cell of_text(std::string_view label) const;

  // `label`, whose rows are this rank's ids.
  OutputColumn column() const;

 private:
  const Labels* labels_;
  CellType type_ = CellType::text;
};

}  // namespace alhena::detail
