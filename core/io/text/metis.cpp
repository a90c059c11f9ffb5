#include "alhena/core/io/text/metis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/recognise.hpp"
#include "alhena/core/io/text/sample.hpp"
#include "alhena/core/io/text/vertex_rows.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kMaxListBytes = 1 << 26;  // a hub of the largest web graphs takes a tenth of this

// "VERTICES EDGES [FORMAT [WEIGHTS]]". The format's three digits announce vertex sizes, vertex weights and edge
// weights.
struct MetisHeader {
  VertexId vertices = 0;
  EdgeCount edges = 0;
  bool has_sizes = false;
  std::uint64_t vertex_weights = 0;
  bool has_edge_weights = false;
  std::uint64_t line = 0;
  TextBody body;

  // In the DIMACS 10 collection, the format 100 is no size: it allows loops, and `edges` counts the lists' entries.
  // Only that count tells the two apart, so until then a size is kept as if it were a neighbour.
  bool may_be_multigraph() const { return has_sizes && vertex_weights == 0 && !has_edge_weights; }
  std::uint64_t leading_fields() const { return (has_sizes && !may_be_multigraph() ? 1 : 0) + vertex_weights; }
};

std::optional<MetisHeader> find_metis_header(std::string_view head) {
  RowReader reader(head, kBlanks);
  if (!reader.next() || reader.fault() != RowFault::none) return {};
  const std::vector<std::string_view>& fields = reader.fields();
  if (fields.size() < 2 || fields.size() > 4) return {};
  const auto vertices = plain_count(fields[0]);
  const auto edges = plain_count(fields[1]);
  const std::string format = fmt::format("{:0>3}", fields.size() > 2 ? fields[2] : "");
  const auto weights = fields.size() > 3 ? plain_count(fields[3]) : 1;
  if (!vertices || !edges || !weights || *weights > kMaxListBytes || format.size() != 3 ||
      format.find_first_not_of("01") != std::string::npos) {
    return {};
  }
  return MetisHeader{*vertices,
                     *edges,
                     format[0] == '1',
                     format[1] == '1' ? std::max<std::uint64_t>(*weights, 1) : 0,
                     format[2] == '1',
                     reader.line(),
                     {head.size() - reader.rest().size(), reader.lines_read(), kBlanks, {.most_bytes = kMaxListBytes}}};
}

MetisHeader require_header(const TextHead& head) {
  const std::optional<MetisHeader> header = find_metis_header(head.text);
  if (!header) {
    fail_at(head.path, Sample(head.text, kBlanks).body_from(0).line,
            "expected the numbers of vertices and edges, and perhaps a format such as 011");
  }
  if (header->vertices > kMaxVertices) {
    fail_at(head.path, header->line,
            fmt::format("{} vertices are more than the limit of {}", header->vertices, kMaxVertices));
  }
  return *header;
}

// Empty at the end of the line.
std::string_view take_word(std::string_view& line) {
  const char* const end = line.data() + line.size();
  const char* const begin = std::find_if_not(line.data(), end, is_blank);
  line = {std::find_if(begin, end, is_blank), end};
  return {begin, line.data()};
}

void read_neighbours(std::string_view line, const MetisHeader& header, VertexChunk& chunk) {
  for (std::uint64_t field = 0; field < header.leading_fields(); ++field) {
    if (!read_number(take_word(line))) {
      throw RowError{fmt::format("the header calls for {} number{} before each vertex's neighbours",
                                 header.leading_fields(), header.leading_fields() == 1 ? "" : "s")};
    }
  }
  bool may_be_size = header.may_be_multigraph();
  for (std::string_view word; !(word = take_word(line)).empty(); may_be_size = false) {
    std::uint32_t id = 0;
    const auto [end, status] = std::from_chars(word.data(), word.data() + word.size(), id);
    if (status != std::errc{} || end != word.data() + word.size() ||
        (!may_be_size && (id == 0 || id > header.vertices))) {
      throw RowError{
          fmt::format("the neighbour {} is not among the header's vertices, 1 to {}", shown(word), header.vertices)};
    }
    chunk.add(id - 1);
    if (header.has_edge_weights) {
      chunk.weights.push_back(
          read_weight(take_word(line), DecimalMark::point, ". The header calls for one after each neighbour"));
    }
  }
}

void read_lists(RowReader& reader, const MetisHeader& header, VertexChunk& chunk) {
  for (; const std::optional<std::string_view> line = reader.next_line(); ++chunk.rows) {
    if (reader.fault() != RowFault::none)
      throw RowError{fmt::format("the line is longer than the limit of {} bytes", kMaxListBytes)};
    chunk.blank_rows = line->empty() ? chunk.blank_rows + 1 : 0;
    if (!line->empty()) read_neighbours(*line, header, chunk);
  }
}

// How the lists at the head of a file bear each other out.
struct HeadLists {
  bool are_sound = true;
  std::size_t arcs = 0;
  std::size_t inner = 0;  // arcs between two vertices whose lists were both read
  std::size_t mutual = 0;
};

HeadLists read_head_lists(std::string_view head, const MetisHeader& header) {
  HeadLists lists;
  VertexChunk chunk;
  try {
    RowReader reader(head.substr(header.body.offset), kBlanks, header.body.rules);
    read_lists(reader, header, chunk);
  } catch (const RowError&) {
    lists.are_sound = false;
  }
  std::vector<std::uint64_t> keys;
  for (const auto [from, to] : chunk.arcs) {
    if (from != to && std::max(from, to) < chunk.rows) keys.push_back(std::uint64_t{from} << 32 | to);
  }
  std::sort(keys.begin(), keys.end());
  lists.arcs = chunk.arcs.size();
  lists.inner = keys.size();
  for (const std::uint64_t key : keys)
    lists.mutual += std::binary_search(keys.begin(), keys.end(), key << 32 | key >> 32) ? 1 : 0;
  return lists;
}

// Whether a simple graph with these counts could have `width` fields in every row.
bool could_be_regular(const MetisHeader& header, std::size_t width) {
  if (width <= header.leading_fields() || header.vertices > kMaxVertices) return false;
  const std::uint64_t degree = (width - header.leading_fields()) / (header.has_edge_weights ? 2 : 1);
  return degree > 0 && degree < header.vertices && header.vertices * degree == 2 * header.edges;
}

void check_rows(const VertexRows& lists, const MetisHeader& header, SourceInfo& info) {
  const auto problem = [&](std::uint64_t rows, std::string_view remedy) {
    return at_line(
        info.name, header.line,
        fmt::format("the header declares {} vertices, but {} lines follow. {}", header.vertices, rows, remedy));
  };
  if (lists.filled_rows() > header.vertices)
    throw JobError(problem(lists.filled_rows(), "Correct the header. A blank line is a vertex with no neighbours"));
  if (lists.rows() + 1 < header.vertices)
    throw JobError(problem(lists.rows(), "Is it cut short? A vertex with no neighbours needs a blank line"));
  if (lists.rows() < header.vertices)
    info.warnings.push_back(
        problem(lists.rows(), "The last is taken to have no neighbours. Add a blank line to say so"));
}

}  // namespace

MetisLikeness metis_likeness(const TextHead& head) {
  using enum MetisLikeness;
  const std::optional<MetisHeader> header = find_metis_header(head.text);
  if (has_ending(head.path, "metis")) return clear;
  if (!header) return none;
  const HeadLists lists = read_head_lists(head.text, *header);
  const bool is_named = has_ending(head.path, "graph");
  if (!is_named && !lists.are_sound) return none;

  const Sample sample(head.text, kBlanks);
  const SampleRows body = SampleRows(sample.rows).subspan(1);
  const std::size_t width = usual_width(body);
  const bool is_ragged = std::ranges::any_of(body, [&](const SampleRow& row) { return row.fields.size() != width; }) &&
                         std::ranges::all_of(body, [](const SampleRow& row) { return is_plain_integer(row[0]); });
  const bool is_mutual = 2 * lists.mutual > lists.inner;
  if (is_named && (is_ragged || is_mutual || could_be_regular(*header, width))) return clear;
  if (is_named) return lists.are_sound && lists.arcs / 2 <= header->edges ? possible : none;  // and cut short
  if (is_ragged || sample.rows[0].fields.size() != width) {
    return is_mutual || (is_ragged && lists.inner == 0 && !head.is_whole) ? clear : none;
  }
  return is_mutual && could_be_regular(*header, width) ? possible : none;
}

SourcePointer read_metis(const Communicator& communicator, TextFile& file, const TextHead& head) {
  const MetisHeader header = require_header(head);
  VertexRows lists(communicator, file, header.body,
                   [&](RowReader& reader, VertexChunk& chunk) { read_lists(reader, header, chunk); });
  SourceInfo info{.name = file.path(),
                  .vertices = header.vertices,
                  .directed = false,
                  .weight_origin = header.has_edge_weights ? "the file" : ""};
  check_rows(lists, header, info);
  const auto count_arcs = [&](auto is_counted) {
    EdgeCount count = 0;
    for (const auto& chunk : lists.chunks()) count += std::ranges::count_if(chunk->arcs, is_counted);
    return communicator.sum(count);
  };
  const auto any = [](StoredEdge /*arc*/) { return true; };
  const bool is_multigraph = header.may_be_multigraph() && count_arcs(any) == header.edges;
  if (header.may_be_multigraph() && !is_multigraph) {
    lists.for_each_chunk([](VertexChunk& chunk) {
      chunk.keep_arcs([&](std::size_t i) { return i > 0 && chunk.arcs[i].source == chunk.arcs[i - 1].source; });
    });
  }
  if (header.has_sizes && !is_multigraph) info.account.unused_columns.emplace_back("vertex size");
  if (header.vertex_weights > 0) info.account.unused_columns.emplace_back("vertex weight");

  if (const auto vertex = lists.find_one_sided()) {
    throw JobError(
        fmt::format("{}: the list of vertex {} disagrees with its neighbours' lists. METIS gives each edge from both "
                    "ends{}. Is the file cut short or damaged?",
                    file.path(), *vertex + 1, header.has_edge_weights ? ", with one weight" : ""));
  }
  // Writers count a loop as an edge or as half of one.
  const EdgeCount loops = count_arcs([](StoredEdge arc) { return arc.source == arc.target; });
  const EdgeCount pairs = (count_arcs(any) - loops) / 2;
  if (!is_multigraph && header.edges != pairs + loops && header.edges != pairs + loops / 2) {
    fail_at(file.path(), header.line,
            fmt::format("the header declares {} edges, but the lists hold {}. Correct the header", header.edges,
                        pairs + loops));
  }
  lists.keep_one_way();
  return std::move(lists).finish(std::move(info), {Labels::numbered({}, 1)});
}

}  // namespace alhena::detail
