// How a text file's rows become edges, as told from its head. Every rank works out the same, and throws the same
// JobError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/io/read_options.hpp"
#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

// The first lines of a file.
struct TextHead {
  std::string path;
  std::string_view text;
  std::optional<std::uint64_t> size;  // of the whole file, if known
};

// A count that the head of a file gives, and its line.
struct Declared {
  std::uint64_t count;
  std::uint64_t line;
};

struct TextLayout {
  TextBody body;
  std::size_t width = 2;         // fields in every row; empty ones may follow
  bool allows_more = false;      // any others may follow too
  std::uint64_t model_line = 0;  // the line that set the width
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  DecimalMark mark = DecimalMark::point;
  std::string weight_origin;
  bool directed = true;
  std::optional<Declared> edges;
  std::vector<std::string> warnings;

  // Edge lists.
  std::vector<std::string> header;           // passed over wherever it recurs
  std::vector<std::string> possible_counts;  // the first row, if it could be the numbers of vertices and edges
  std::optional<std::size_t> type;           // Gephi's column, where every row must agree with `directed`
  bool bipartite = false;                    // KONECT's two sides, which number their vertices apart

  // MatrixMarket and DIMACS.
  std::optional<VertexId> vertices;  // ids are 1 to this, and `edges` is binding
  bool is_dimacs = false;
  char tag = 0;       // a letter before each edge
  bool skew = false;  // each entry implies its mirror image, negated
};

// MatrixMarket, DIMACS, or else text.
GraphFormat tell_text_format(std::string_view head);

TextLayout edge_list_layout(const TextHead& file, const ReadOptions& options);
TextLayout matrix_market_layout(const TextHead& file, const ReadOptions& options);
TextLayout dimacs_layout(const TextHead& file, const ReadOptions& options);

// The comments that a text starts with, less their marks, and the line of each. The first `passed_lines` lines may hold
// other things too.
struct Comment {
  std::string text;
  char mark;
  std::uint64_t line;
};
std::vector<Comment> leading_comments(std::string_view head, std::uint64_t passed_lines = 0);

// The words of `text`, in lower case.
std::vector<std::string> lower_words(std::string_view text);

}  // namespace alhena::detail
