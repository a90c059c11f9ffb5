// MatrixMarket and DIMACS: formats that declare their counts, and number their vertices from 1.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/content.hpp"
#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {
namespace {

std::uint64_t read_count(const TextHead& file, const SampleRow& row, std::size_t column, std::string_view what) {
  const std::string_view field = row[column];
  std::uint64_t count = 0;
  const auto [end, status] = std::from_chars(field.data(), field.data() + field.size(), count);
  if (status != std::errc{} || end != field.data() + field.size()) {
    fail_at(file.path, row.line, fmt::format("the number of {}, {}, is not a 64-bit count", what, shown(field)));
  }
  return count;
}

void declare_counts(const TextHead& file, TextLayout& layout, VertexId vertices, Declared edges) {
  if (vertices > kMaxVertices) {
    fail_at(file.path, edges.line, fmt::format("{} vertices are more than the limit of {}", vertices, kMaxVertices));
  }
  constexpr std::uint64_t kShortestRow = 4;  // "1 2" and its line end
  if (file.size && edges.count > *file.size / kShortestRow) {
    fail_at(file.path, edges.line,
            fmt::format("the header declares {} entries, more than a file of {} bytes can hold. Is it cut short?",
                        edges.count, *file.size));
  }
  layout.vertices = vertices;
  layout.edges = edges;
}

bool is_dimacs_comment(std::string_view first_field) { return first_field == "c" || first_field == "n"; }

// The first row that is not a DIMACS comment, which may hold any text, stray quotes included. `rest` gets what follows.
SampleRow next_dimacs_row(std::string_view head, TextBody& rest) {
  RowReader reader(head.substr(rest.offset), kBlanks);
  SampleRow row;
  while (row.fields.empty() && reader.next()) {
    if (reader.fields().empty() || is_dimacs_comment(reader.fields()[0])) continue;
    row = {{reader.fields().begin(), reader.fields().end()}, 0, rest.line + reader.line()};
  }
  rest = {head.size() - reader.rest().size(), rest.line + reader.lines_read(), kBlanks};
  return row;
}

}  // namespace

std::vector<std::string> lower_words(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) {
    if (!is_blank(c)) words.back() += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (is_blank(c) && !words.back().empty()) words.emplace_back();
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::vector<Comment> leading_comments(std::string_view head, std::uint64_t passed_lines) {
  constexpr std::size_t kMost = 100;
  head = without_mark(head);
  std::vector<Comment> comments;
  const char* const end = head.data() + head.size();
  std::uint64_t line = 0;
  for (const char* at = head.data(); at < end && comments.size() < kMost; ++line) {
    const char* const line_end = std::find_if(at, end, is_line_end);
    at = std::find_if_not(at, line_end, is_blank);
    const bool is_comment = at < line_end && is_comment_mark(*at);
    if (at < line_end && !is_comment && line >= passed_lines) break;
    const char* const text = std::find_if_not(at, line_end, is_comment_mark);
    if (is_comment) comments.push_back({{text, line_end}, *at, line});
    at = line_end < end ? after_line_end(line_end, end) : end;
  }
  return comments;
}

namespace {

// The words of the banner, and its line; no words if there is none.
std::pair<std::vector<std::string>, std::uint64_t> find_banner(std::string_view head) {
  for (const Comment& comment : leading_comments(head)) {
    std::vector<std::string> words = lower_words(comment.text);
    if (comment.mark == '%' && !words.empty() && words[0].starts_with("matrixmarket"))
      return {std::move(words), comment.line};
  }
  return {};
}

}  // namespace

bool is_matrix_market(std::string_view head) { return !find_banner(head).first.empty(); }

bool is_dimacs(std::string_view head) {
  TextBody rest;
  const SampleRow row = next_dimacs_row(head, rest);
  return row[0] == "p" && is_among(row[1], "sp tw edge edges col max min asn cnf") && row.fields.size() >= 4;
}

TextLayout matrix_market_layout(const TextHead& file, const ReadOptions& options) {
  auto [banner, line] = find_banner(file.text);
  banner.resize(5);
  const std::string& field = banner[3];
  const std::string& symmetry = banner[4];
  if (banner[2] == "array")
    fail_at(file.path, line,
            "this is a dense matrix. Save it in coordinate form, or as rows of numbers for --format matrix");
  if (banner[1] != "matrix" || banner[2] != "coordinate" || !is_among(field, "pattern integer real double complex") ||
      !is_among(symmetry, "general symmetric skew-symmetric hermitian")) {
    fail_at(file.path, line, "expected a banner such as %%MatrixMarket matrix coordinate real general");
  }
  if (field == "complex" && !options.unweighted) {
    fail_at(file.path, line, "complex entries cannot be weights. Give --unweighted to read the pattern");
  }
  const Sample sample(file.text, kBlanks);
  if (sample.rows.empty() || sample.rows[0].fields.size() != 3) {
    fail_at(file.path, sample.body_from(0).line, "expected the numbers of rows, columns and entries");
  }
  const SampleRow& sizes = sample.rows[0];
  const std::uint64_t rows = read_count(file, sizes, 0, "rows");
  const std::uint64_t columns = read_count(file, sizes, 1, "columns");
  if (columns != rows && symmetry != "general") {
    fail_at(file.path, sizes.line,
            fmt::format("a {} x {} matrix is not square, so it cannot be {}", rows, columns, symmetry));
  }
  TextLayout layout{sample.body_from(1), field == "pattern" ? 2U : field == "complex" ? 4U : 3U};
  layout.bipartite = columns != rows;
  layout.left_vertices = layout.bipartite ? rows : 0;
  const VertexId larger = std::max(rows, columns);
  declare_counts(file, layout, larger > kMaxVertices ? larger : layout.left_vertices + columns,
                 {read_count(file, sizes, 2, "entries"), sizes.line});
  layout.model_line = line;
  if (field != "pattern" && !options.unweighted) layout.weight = 2;
  layout.weight_origin = "the matrix's entries";
  layout.skew = symmetry == "skew-symmetric";
  layout.directed = (symmetry == "general" && !layout.bipartite) || layout.skew;
  return layout;
}

TextLayout dimacs_layout(const TextHead& file, const ReadOptions& options) {
  TextLayout layout;
  const SampleRow problem = next_dimacs_row(file.text, layout.body);
  const std::string_view kind = problem[1];
  if (problem[0] != "p" || !is_among(kind, "sp tw edge edges col") || problem.fields.size() != 4) {
    fail_at(file.path, problem.line, "expected 'p sp', 'p tw' or 'p edge', and the numbers of vertices and edges");
  }
  declare_counts(file, layout, read_count(file, problem, 2, "vertices"),
                 {read_count(file, problem, 3, "edges"), problem.line});
  layout.is_dimacs = true;
  layout.directed = kind == "sp";
  layout.tag = kind == "sp" ? 'a' : kind == "tw" ? '\0' : 'e';
  layout.source = layout.tag == '\0' ? 0 : 1;
  layout.target = layout.source + 1;

  TextBody rest = layout.body;
  const SampleRow first = next_dimacs_row(file.text, rest);
  const bool weighted = kind == "sp" || (layout.tag == 'e' && first.fields.size() == 4);
  layout.width = layout.target + (weighted ? 2 : 1);
  layout.model_line = layout.tag == 'e' ? first.line : problem.line;
  if (weighted && !options.unweighted) layout.weight = layout.target + 1;
  layout.weight_origin = "the edges' lengths";
  return layout;
}

}  // namespace alhena::detail
