// The vertices that a page knows, as JSON for web/model.js. They come in order of need: those on the map, the largest
// groups' leaders, the map's neighbours, and then each measure's leaders in turn. A page takes as many as fit.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "alhena/app/leaders.hpp"
#include "alhena/app/report/grouping.hpp"
#include "alhena/app/report/neighbours.hpp"

namespace alhena::app::detail {

class VertexData {
 public:
  // The first of `measures` leads: it chooses the map's vertices. The first of any `groupings` colours them. Both
  // outlive this. Collective, and throws JobError.
  VertexData(const Graph<>& graph, const std::vector<Scores>& measures, const std::vector<Grouping>& groupings);

  // Only on the root.
  std::string json(std::size_t most_bytes) const;

 private:
  struct MeasureCells {
    HostArray<double> values;
    std::vector<std::uint32_t> positions;  // 0 for none, or if it is too far down to be known
  };
  struct GroupCells {
    std::vector<std::size_t> places;  // among the totals, which are in order of their first rows
    std::vector<GroupTotals> totals;
  };

  void choose_rows();
  void choose_map(std::span<const std::vector<Leader<double>>> rankings);  // the lead's, one for each kind
  void add_row(VertexId id);
  void fetch_cells();
  std::string description() const;
  std::string map() const;
  std::string row(std::size_t number) const;

  const Graph<>& graph_;
  const std::vector<Scores>& measures_;
  const std::vector<Grouping>& groupings_;
  std::vector<std::uint64_t> kind_counts_;
  double lead_sum_ = 0;

  std::vector<VertexId> ids_;
  std::unordered_map<VertexId, std::size_t> row_of_;
  std::size_t mapped_leaders_ = 0;
  Links links_;
  std::vector<Neighbourhood> neighbourhoods_;  // one for each row on the map

  // For each row.
  std::vector<std::string> labels_;
  HostArray<double> kinds_;
  HostArray<double> edges_;
  std::vector<MeasureCells> measure_cells_;
  std::vector<GroupCells> group_cells_;
};

}  // namespace alhena::app::detail
