// The bipartite graphs of preprocess/github, as OpenRank needs them. Everything here is collective, and throws
// JobError.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "alhena/core/graph/open_graph.hpp"

namespace alhena::app::detail {

// The kinds of vertex, as the files number them.
inline constexpr std::uint8_t kDeveloper = 0;
inline constexpr std::uint8_t kRepository = 1;

struct MonthFile {
  std::string path;
  std::uint32_t month = 0;  // since January 1970; or, if its events have no times, its place among the files
  bool is_dated = false;
  bool has_square_roots = false;

  // "2015-01", or "month-1", for a month counted as this file's is.
  std::string name_of(std::uint32_t any_month) const;
};

// Checks that each file is such a graph of one month, and that they are in time order. Reads no edges.
std::vector<MonthFile> survey_months(const Communicator& communicator, const std::vector<std::string>& paths);

// A month without the ties that have no discussion, the developers who have too many repositories, and the vertices
// that this leaves unlinked. Weights are points.
struct Month {
  std::unique_ptr<alhena::detail::EdgeSource> source;
  std::string left_out;  // in words

  // A run of its vertices. The ranks' runs follow each other, and are not those that the loader will choose.
  alhena::detail::VertexTable vertices;
  std::vector<std::uint64_t> github_ids;  // 0 for none
};

Month read_month(const Communicator& communicator, const MonthFile& file, const ReadOptions& options);

}  // namespace alhena::app::detail
