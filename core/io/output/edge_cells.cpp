#include "alhena/core/io/output/edge_cells.hpp"

#include <algorithm>

#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::detail {

EdgeCells::EdgeCells(const Communicator& communicator, EdgeSource& source, const Labels& labels, OutputFormat format)
    : communicator_(communicator), source_(source), labels_(labels), cells_(communicator, labels, format) {}

std::vector<OutputColumn> EdgeCells::columns() const {
  std::vector<OutputColumn> columns{{"source", cells_.type(), [this](std::uint64_t row) { return end_of(row, false); }},
                                    {"target", cells_.type(), [this](std::uint64_t row) { return end_of(row, true); }}};
  if (const EdgeData data = source_.info().data; data != EdgeData::none) {
    columns.push_back({"weight", CellType::real,
                       [this, data](std::uint64_t row) { return weight_of(data, batch_.data, row - first_row_); }});
  }
  return columns;
}

void EdgeCells::for_each_batch(const std::function<void(IdRange)>& visit) {
  first_row_ = 0;
  const HostArray<EdgeCount> shares = communicator_.all_gather(source_.share());
  for (int turn = 0; turn < communicator_.size(); ++turn) {
    for (EdgeCount first = 0; first < shares[turn]; first += kBatchEdges) {
      const std::size_t count = std::min(kBatchEdges, shares[turn] - first);
      communicator_.agree([&] { batch_ = turn == communicator_.rank() ? source_.read(first, count) : EdgeBatch{}; });
      fetch_ends();
      visit({first_row_, first_row_ + batch_.edges.size()});
      first_row_ += count;
    }
  }
}

Cell EdgeCells::end_of(std::uint64_t row, bool is_target) const {
  const std::size_t i = row - first_row_;
  if (!ends_.empty()) return cells_.of_text(ends_[2 * i + (is_target ? 1 : 0)]);
  return cells_.of(is_target ? batch_.edges[i].target : batch_.edges[i].source);
}

void EdgeCells::fetch_ends() {
  if (labels_.is_numbered() || communicator_.size() == 1) return;
  std::vector<VertexId> ids;
  for (const auto [source, target] : batch_.edges) ids.insert(ids.end(), {source, target});
  ends_ = fetch_labels(communicator_, labels_, ids);
}

}  // namespace alhena::detail
