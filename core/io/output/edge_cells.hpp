// A graph's edges as columns: `source` and `target`, by label, and `weight` if there are weights.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/output/label_cells.hpp"

namespace alhena::detail {

class EdgeCells {
 public:
  // `labels` is this rank's run. Collective.
  EdgeCells(const Communicator& communicator, EdgeSource& source, const Labels& labels, OutputFormat format);

  // They borrow this object, and know only the rows that are being visited.
  std::vector<OutputColumn> columns() const;

  // One pass, in which a row is an edge's place among all ranks'. Ranks take turns, batch by batch, so that one never
  // holds more than a batch's labels, and the others visit no rows meanwhile. Collective, as `visit` may be.
  void for_each_batch(const std::function<void(IdRange rows)>& visit);

 private:
  Cell end_of(std::uint64_t row, bool is_target) const;
  void fetch_ends();

  const Communicator& communicator_;
  EdgeSource& source_;
  const Labels& labels_;
  LabelCells cells_;
  EdgeBatch batch_;
  std::uint64_t first_row_ = 0;
  std::vector<std::string> ends_;  // the batch's labels, unless this rank knows them all
};

}  // namespace alhena::detail
