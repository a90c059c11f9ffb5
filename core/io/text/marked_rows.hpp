// A line of an edge list that starts with # or % is a comment, a header, or an edge from a label such as #rust.
#pragma once

#include <optional>
#include <vector>

#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {

struct EdgeListSample {
  Sample sample;                   // with the marked rows that are taken for edges
  std::vector<SampleRow> doubted;  // marked rows that are taken for comments, but would fit
  bool takes_marked = false;       // since other labels start with a mark too
};

// Whether a marked row as wide as an edge is more than a comment with that many words, whatever its weight holds.
inline bool is_no_prose(char delimiter, std::string_view target) {
  return delimiter != kBlanks || (!target.empty() && is_comment_mark(target[0]));
}

// The sample's rules offer marked rows to the parser, unless the options or a first column of numbers settle them.
EdgeListSample sample_edge_list(std::string_view head, const ReadOptions& options);

// A comment above the rows that names their columns, less its mark.
std::optional<SampleRow> find_commented_header(std::string_view head, const Sample& sample, const ReadOptions& options);

}  // namespace alhena::detail
