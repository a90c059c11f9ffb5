#include "alhena/app/input_options.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/arrow/parts.hpp"

namespace alhena::app::detail {
namespace {

std::vector<std::string> parse_columns(const std::string& given) {
  std::vector<std::string> columns = alhena::detail::split_commas(given);
  if (columns.size() < 2 || columns.size() > 3 || std::ranges::count(columns, "") > 0) {
    throw UsageError("give two or three columns, such as from,to or 1,2,4");
  }
  if (std::ranges::count(columns, "0") > 0) throw UsageError("columns are numbered from 1");
  return columns;
}

void declare_direction(Options& options, ReadOptions& read) {
  struct Flags {
    bool undirected = false;
    bool directed = false;
  };
  const auto flags = std::make_shared<Flags>();
  options.flag("undirected", flags->undirected, "read every edge as going both ways");
  options.flag("directed", flags->directed, "read every edge as going one way, as it is written");
  options.check([flags, &read] {
    if (flags->undirected && flags->directed) throw UsageError("give --directed or --undirected, not both");
    if (flags->undirected || flags->directed) read.directed = flags->directed;
  });
}

}  // namespace

void declare_input_options(Options& options, ReadOptions& read) {
  const auto set_format = [&read](const std::string& given) {
    using enum GraphFormat;
    constexpr std::array kFormats{alhena, gemini, gemini_weighted, text,  matrix_market, dimacs,
                                  metis,  matrix, parquet,         arrow, graphml,       gexf};
    read.format = kFormats[parse_choice(given, {"alhena", "gemini", "gemini-weighted", "text", "mtx", "dimacs", "metis",
                                                "matrix", "parquet", "arrow", "graphml", "gexf"})];
  };
  const auto set_columns = [&read](const std::string& given) { read.columns = parse_columns(given); };
  const auto set_vertices = [&read](const std::string& given) { read.vertices = parse_count(given, 0, kMaxVertices); };

  options.parts(read.parts, alhena::detail::is_table_name);
  options.heading("Reading the graph");
  options.value("format", "NAME", set_format,
                "alhena, gemini, gemini-weighted, text, mtx, dimacs, metis, matrix, parquet, arrow, graphml or gexf "
                "(told from the content)");
  declare_direction(options, read);
  options.flag("unweighted", read.unweighted, "ignore weights");
  options.flag("simplify", read.simplify, "drop loops and merge parallel edges");
  options.value("columns", "SRC,DST[,WEIGHT]", set_columns, "a table's columns, by header name or by number from 1");
  options.choice("header", read.header, {{"yes", true}, {"no", false}}, "whether the first row of text is a header");
  options.choice("comments", read.comments, {{"yes", true}, {"no", false}},
                 "whether a row of text that starts with # or % is a comment");
  options.value("vertices", "N", set_vertices, "a Gemini file's vertex count (the largest id, plus 1)");
  options.text("vertex-file", "FILE", read.vertex_file, "further vertices: the first field of each line");
  options.text("labels", "FILE", read.labels_file, "names for numeric vertices: id,name rows, or one name a line");
}

}  // namespace alhena::app::detail
