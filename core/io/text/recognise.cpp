#include "alhena/core/io/text/recognise.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/content.hpp"
#include "alhena/core/io/text/fields.hpp"
#include "alhena/core/io/text/layout.hpp"

namespace alhena::detail {
namespace {

using namespace std::literals;

constexpr std::string_view kUnpack = "Unpack it first";
constexpr std::string_view kExport = "Export the edges as CSV from the program that wrote it";

constexpr Recognised kParquet{"a Parquet file", {}, GraphFormat::parquet};
constexpr Recognised kArrow{"an Arrow file", {}, GraphFormat::arrow};
constexpr Recognised kGraphml{"GraphML", {}, GraphFormat::graphml};
constexpr Recognised kGexf{"GEXF", {}, GraphFormat::gexf};
constexpr Recognised kWorkbook{"a spreadsheet's workbook", "Save the sheet as CSV"};
constexpr Recognised kZip{"a zip archive", kUnpack};
constexpr Recognised kWebPage{"an HTML page", "If it was downloaded, fetch the raw file instead"};
constexpr Recognised kXml{"XML other than GraphML and GEXF", kExport};
constexpr Recognised kJson{
    "JSON",
    "Write the edges as CSV, as jq -r '(.links // .edges)[] | [.source, .target] | @csv' does for a node-link "
    "graph. For GitHub's events, run preprocess/github"};
constexpr Recognised kPython{"Python's lists or tuples", "Write an edge on each row, with no brackets"};
constexpr Recognised kGml{"a GML file", "Convert it in Python: igraph.Graph.Read_GML(IN).write_graphml(OUT)"};
constexpr Recognised kPajek{"a Pajek network", "Convert it in Python: igraph.Graph.Read_Pajek(IN).write_graphml(OUT)"};
constexpr Recognised kDot{"a Graphviz DOT file", "Open it in Gephi, and export it as GraphML"};
constexpr Recognised kUcinet{"a UCINET DL file", "Convert it in Python: igraph.Graph.Read_DL(IN).write_graphml(OUT)"};
constexpr Recognised kRdf{"RDF",
                          "If it is N-Triples, give --format text --columns 1,3. Otherwise export the edges as CSV"};
constexpr Recognised kGephiReads{"a GDF, VNA or Tulip file", "Open it in Gephi, and export it as GraphML"};
constexpr Recognised kNetworkxList{
    kAdjacencyList.what,
    "Convert it in Python, with networkx.read_adjlist or read_multiline_adjlist, and write_graphml"};
constexpr Recognised kPickle{"a Python pickle", "Load it in Python, and write the edges as CSV"};
constexpr Recognised kGraph6{"a graph6 or sparse6 file",
                             "Convert it in Python, with networkx.read_graph6 or read_sparse6, and write_graphml"};

struct Signature {
  std::string_view bytes;
  Recognised format;
  std::size_t offset = 0;
};

// Each is long or odd enough that Gemini's first ids are unlikely to spell it.
constexpr std::array kSignatures{
    Signature{"PAR1\x15", kParquet},
    Signature{"ARROW1\0\0"sv, kArrow},
    Signature{"FEA1\0\0\0\0"sv, {"a Feather file of version 1", "Load it in pandas or R, and save it again"}},
    Signature{"PK\3\4", kZip},
    Signature{"PK\5\6\0\0"sv, kZip},
    Signature{"ustar\0"sv, {"a tar archive", kUnpack}, 257},
    Signature{"ustar  \0"sv, {"a tar archive", kUnpack}, 257},
    Signature{"7z\xbc\xaf\x27\x1c", {"a 7-Zip archive", kUnpack}},
    Signature{"Rar!\x1a\x07", {"a RAR archive", kUnpack}},
    Signature{"\xd0\xcf\x11\xe0\xa1\xb1", kWorkbook},
    Signature{"\x93NUMPY", {"a NumPy array", "Write it with numpy.savetxt"}},
    Signature{"\x80\x04\x95", kPickle},
    Signature{"\x80\x05\x95", kPickle},
    Signature{"\x89HDF\r\n", {"an HDF5 file", kExport}},
    Signature{"MATLAB 5.0", {"a MATLAB file", "Convert it in Python, with scipy.io.loadmat and scipy.io.mmwrite"}},
    Signature{"MATLAB 7.3", {"a MATLAB file", kExport}},
    Signature{"SQLite format 3\0"sv, {"an SQLite database", kExport}},
    Signature{"\xe2\x9b\xbe gt", {"a graph-tool file", "Save it from graph-tool as GraphML"}},
    Signature{"%PDF-", {"a PDF document", "Give a file of edges"}},
    Signature{"version https://git-lfs", {"a Git LFS pointer", "Run git lfs pull"}},
};

struct Clue {
  std::string_view words;  // separated by spaces
  Recognised format;
};

// How the outline of a text starts.
constexpr std::array kOutlines{
    Clue{"<!doctypehtml <html", kWebPage},
    Clue{"<?xml <!doctype <!-- <graphml <gexf", kXml},
    Clue{R"({" [{" [[" [[0,)", kJson},
    Clue{"[(0, [(' {0: {'", kPython},
    Clue{"graph[node[ graph[directed graph[multigraph graph[comment graph[label graph[name graph[id creator\"", kGml},
    Clue{"*vertices *network *arcs *edges", kPajek},
    Clue{"digraph{ graph{ strictdigraph strictgraph", kDot},
    Clue{"dln= dl,n= dlnr=", kUcinet},
    Clue{"nodedef> *nodedata (tlp\"", kGephiReads},
    Clue{">>graph0<< >>sparse0<<", kGraph6},
    Clue{"leda.graph", {"a LEDA graph", "Convert it in Python: networkx.write_graphml(networkx.read_leda(IN), OUT)"}},
    Clue{"adjacencygraph0 weightedadjacencygraph0", {"Ligra's adjacency arrays", "Write an edge on each row"}},
    Clue{"@prefix:< @prefixrdf @base<", kRdf},
};

// Names that settle the format of a text, and of a binary file that has no signature, or has lost it.
constexpr std::array kTextNames{
    Clue{"adjlist", kAdjacencyList},
    Clue{"g6 s6", kGraph6},
    Clue{"lgl", {"an LGL file", "Convert it in Python: igraph.Graph.Read_Lgl(IN).write_graphml(OUT)"}},
    Clue{"tgf", {"a Trivial Graph Format file", "Open it in yEd or Gephi, and export it as GraphML"}},
    Clue{"nt ttl", kRdf},
};
constexpr std::array kBinaryNames{
    Clue{"parquet", kParquet},
    Clue{"arrow arrows feather", kArrow},
    Clue{"pkl pickle gpickle", kPickle},
    Clue{"rds rda rdata", {"a file of R's", "Load it in R, and write the edges with write.csv"}},
    Clue{"orc avro duckdb dta sav", {"another program's table", kExport}},
    Clue{"xls xlsx ods", kWorkbook},
    Clue{"zip tar 7z rar", {"an archive", kUnpack}},
};

// `text` from its first line that is neither blank nor a comment.
std::string_view after_comments(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    const bool is_block = text.starts_with("/*") && text.find("*/") != std::string_view::npos;
    if (!is_block && !text.starts_with('#') && !text.starts_with('%') && !text.starts_with("//")) return text;
    text.remove_prefix(is_block ? text.find("*/") + 2 : std::min(text.find_first_of("\r\n"), text.size()));
  }
}

// The start of `text` in lower case, with no white space, and with 0 for each run of digits.
std::string outline_of(std::string_view text) {
  std::string outline;
  for (const std::string& word : lower_words(text.substr(0, 256))) {
    for (const char c : word) {
      if (!is_line_end(c) && !(is_digit(c) && outline.ends_with('0'))) outline += is_digit(c) ? '0' : c;
    }
  }
  return outline;
}

bool starts_with_any(std::string_view text, std::string_view starts) {
  return std::ranges::any_of(lower_words(starts), [&](const std::string& start) { return text.starts_with(start); });
}

bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

Recognised recognise_xml(std::string_view path, std::string_view start) {
  if (mentions(start, "<gexf")) return kGexf;
  if (mentions(start, "<graphml") || mentions(start, ":graphml ") || has_ending(path, "graphml")) return kGraphml;
  if (mentions(start, "urn:schemas-microsoft-com:office:spreadsheet")) return kWorkbook;
  return has_ending(path, "gexf") ? kGexf : kXml;
}

Recognised recognise_text(std::string_view path, std::string_view start) {
  const std::string_view text = after_comments(start);
  const std::string outline = outline_of(text);
  for (const auto& [starts, format] : kOutlines) {
    if (starts_with_any(outline, starts)) return format.what == kXml.what ? recognise_xml(path, start) : format;
  }
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  const std::string line = outline_of(first_line);
  if (line == "graph[" || (line == "graph" && outline.starts_with("graph["))) return kGml;
  if (starts_with_any(line, "graph digraph") && (mentions(line, "{") || outline.starts_with(line + '{')) &&
      !mentions(line, "{'") && !mentions(line, "{}")) {
    return kDot;
  }
  if (is_among(line, "(0,0) (0,0,0) (0,0,0.0) [0,0] [0,0,0] [0,0,0.0]")) return kPython;
  if (line.starts_with("<http") && line.ends_with('.')) return kRdf;
  const std::vector<Comment> comments = leading_comments(start);
  const bool is_networkx_list = comments.size() == 3 && comments[1].text.starts_with(" GMT ");
  return is_networkx_list ? kNetworkxList : Recognised{};
}

}  // namespace

bool has_ending(std::string_view path, std::string_view endings) {
  for (std::size_t dot = 0; (dot = path.rfind('.')) != std::string_view::npos; path = path.substr(0, dot)) {
    const std::vector<std::string> ending = lower_words(path.substr(dot + 1));
    if (ending.size() != 1) return false;
    if (!is_among(ending[0], "gz xz zst bz2")) return is_among(ending[0], endings);
  }
  return false;
}

Recognised recognise(std::string_view path, std::string_view start) {
  for (const auto& [bytes, format, offset] : kSignatures) {
    if (start.size() < offset || !start.substr(offset).starts_with(bytes)) continue;
    const bool is_workbook =
        format.what == kZip.what && (has_ending(path, "xlsx ods") || mentions(start, "xl/workbook.") ||
                                     mentions(start, "opendocument.spreadsheet"));
    return is_workbook ? kWorkbook : format;
  }
  // Stray lines before the markup, or the zeros that a crash leaves after it, are for the XML parser to name.
  const bool has_markup = mentions(start, "<graphml") || mentions(start, "<gexf");
  if (has_markup && (has_ending(path, "graphml gexf") || start.starts_with("<?xml"))) return recognise_xml(path, start);
  const bool is_binary = looks_binary(start);
  // An Arrow stream starts with a word of ones, which is not an id, a size, and an offset that depends on its writer.
  const std::string_view words = start.substr(0, 16);
  const bool has_offset = mentions(words, "\0\0\x10\0\0\0"sv) || mentions(words, "\0\0\4\0\0\0"sv);
  if (is_binary && start.starts_with("\xff\xff\xff\xff") && has_offset) return kArrow;
  if (!is_binary) {
    if (const Recognised found = recognise_text(path, without_mark(start)); !found.what.empty()) return found;
  }
  for (const auto& [endings, format] : is_binary ? std::span<const Clue>(kBinaryNames) : kTextNames) {
    if (has_ending(path, endings)) return format;
  }
  return {};
}

}  // namespace alhena::detail
