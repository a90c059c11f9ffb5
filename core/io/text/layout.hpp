// How a text file's rows become edges, as told from its head. Every rank works out the same, and throws the same
// JobError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/read_options.hpp"
#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/text/text_file.hpp"

namespace alhena::detail {

// The first lines of a file.
struct TextHead {
  std::string path;
  std::string_view text;
  std::optional<std::uint64_t> size;  // of the whole file, if known
  bool is_whole = false;              // whether `text` is all of it
};

// A count that the head of a file gives, and its line.
struct Declared {
  std::uint64_t count;
  std::uint64_t line;
};

// The row that was taken for the first edge, and what else the whole file may show it to be.
struct FirstRow {
  std::vector<std::string> fields;
  std::uint64_t line = 0;
  bool may_be_counts = false;  // of the vertices and the edges
  bool bounds_ids = false;     // and no id in the sample is larger
  bool may_be_header = false;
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
  Account account;         // of the columns
  bool bipartite = false;  // sources and targets are two sides, which number their vertices apart

  // Edge lists.
  std::vector<std::string> header;  // passed over wherever it recurs
  FirstRow first_row;
  bool takes_marked = false;             // a marked row that fits is an edge, and not only a doubt
  std::optional<std::size_t> type;       // Gephi's column, where every row must agree with `directed`
  std::optional<std::size_t> frequency;  // R's column, where 0 is no edge
  std::optional<std::size_t> change;     // KONECT's column, where -1 removes an edge
  std::optional<std::string> attribute;  // rows end in networkx's dictionaries, and this key is the weight
  std::optional<Declared> commented_vertices;
  std::string suspicion;  // what else the file may be, to follow any error in a row

  // MatrixMarket and DIMACS.
  std::optional<VertexId> vertices;  // ids are 1 to this, and `edges` is binding
  VertexId left_vertices = 0;        // of those, if bipartite. The right side's ids start from 1 again
  bool is_dimacs = false;
  char tag = 0;       // a letter before each edge
  bool skew = false;  // each entry implies its mirror image, negated
};

// Whether the text has MatrixMarket's banner, or DIMACS's problem line.
bool is_matrix_market(std::string_view head);
bool is_dimacs(std::string_view head);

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
