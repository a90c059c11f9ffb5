// What each column of an edge list is for.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {

struct SampledEdges {
  const Sample& sample;
  std::size_t first = 0;              // the first row that is an edge
  const SampleRow* header = nullptr;  // marked if it is a comment
  std::vector<std::string> names;     // of the columns, if there is a header

  SampleRows rows() const { return SampleRows(sample.rows).subspan(first); }
};

// Given the layout's width, sets its columns and their account, and warns where it had to guess.
void choose_columns(const std::string& path, const SampledEdges& table, const ReadOptions& options, TextLayout& layout);

}  // namespace alhena::detail
