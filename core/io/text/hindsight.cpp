#include "alhena/core/io/text/hindsight.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/wording.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {
namespace {

// How many vertices only the first edge has.
VertexId count_lone_ends(const Communicator& communicator, const EdgeChunks& chunks) {
  const HostArray<bool> holders = communicator.all_gather(!chunks.empty());
  const StoredEdge own_first = chunks.empty() ? StoredEdge{} : chunks[0]->edges[0];
  const StoredEdge first = communicator.all_gather(own_first)[std::ranges::find(holders, true) - holders.begin()];
  const auto is_lone = [&](std::uint32_t id) {
    EdgeCount uses = 0;
    for (std::size_t i = 0; i < chunks.size() && uses < 2; ++i) {
      uses += std::ranges::count_if(chunks[i]->edges, [id](StoredEdge e) { return e.source == id || e.target == id; });
    }
    return communicator.sum(uses) == 1;
  };
  const VertexId lone = is_lone(first.source) ? 1 : 0;
  return lone + (first.target != first.source && is_lone(first.target) ? 1 : 0);
}

// Whether the row is "n m" or "n n m" for the graph that the other rows make, which may leave some vertices unlinked.
bool are_counts(const Communicator& communicator, const EdgeChunks& chunks, const FirstRow& first,
                const SourceInfo& info) {
  constexpr EdgeCount kLeastEdges = 3;  // with fewer, bounds hold by chance
  const SampleRow row{first.fields};
  const EdgeCount edges = info.edges - 1;
  if (first.bounds_ids && edges >= kLeastEdges && plain_count(first.fields.back()) == edges) return true;
  if (plain_count(row[1]) != edges && (row[0] != row[1] || plain_count(row[2]) != edges)) return false;
  return plain_count(row[0]) == *info.vertices - count_lone_ends(communicator, chunks);
}

}  // namespace

void pass_over(const Communicator& communicator, std::uint64_t own_rows, std::string_view reason, Account& account) {
  if (const std::uint64_t rows = communicator.sum(own_rows); rows > 0)
    account.passed_over.push_back({std::string(reason), rows});
}

void report_odd_rows(const Communicator& communicator, const std::vector<std::unique_ptr<Chunk>>& parsed,
                     const TextLayout& layout, SourceInfo& info) {
  OddRows own{.first_marked_line = ~std::uint64_t{0}};
  for (const auto& chunk : parsed) {
    const OddRows& odd = static_cast<const EdgeChunk&>(*chunk).odd;
    if (own.marked == 0 && odd.marked > 0) own.first_marked_line = chunk->first_line + odd.first_marked_line;
    own.comments += odd.comments;
    own.empty += odd.empty;
    own.headers += odd.headers;
    own.zero_frequency += odd.zero_frequency;
    own.marked += odd.marked;
  }
  pass_over(communicator, own.comments, layout.is_dimacs ? "starting with c or n" : kCommentRows, info.account);
  pass_over(communicator, own.empty, kEmptyRows, info.account);
  pass_over(communicator, own.headers, "repeating the header", info.account);
  pass_over(communicator, own.zero_frequency, "with a Freq of 0", info.account);

  const std::uint64_t marked = communicator.sum(own.marked);
  if (marked == 0) return;
  const std::string rows = marked == 1 ? "this row" : fmt::format("this row and {} more", with_commas(marked - 1));
  info.warnings.push_back(
      at_line(info.name, std::ranges::min(communicator.all_gather(own.first_marked_line)),
              layout.takes_marked ? fmt::format("# or % was taken for part of a label in {}, since targets start so "
                                                "too. Give --comments no to confirm it, or --comments yes",
                                                rows)
                                  : fmt::format("# or % was taken for the start of a comment in {}, which would also "
                                                "fit the columns. Give --comments yes to confirm it, or --comments no",
                                                rows)));
}

// A count in a comment is not binding: people cut such files down, and some sources count differently.
void check_declared_counts(const TextLayout& layout, SourceInfo& info) {
  const auto [edges, line] = layout.edges.value_or(Declared{info.edges});
  if (info.edges < edges || (info.edges > edges && layout.vertices)) {
    const std::string problem = fmt::format("the header declares {} entries, but the file has {}. {}", edges,
                                            info.edges, info.edges < edges ? "Is it cut short?" : "Correct the header");
    if (layout.vertices) fail_at(info.name, line, problem);
    info.warnings.push_back(at_line(info.name, line, problem));
  } else if (layout.commented_vertices && layout.commented_vertices->count > *info.vertices) {
    info.warnings.push_back(at_line(info.name, layout.commented_vertices->line,
                                    fmt::format("the header declares {} vertices, but only {} have an edge. To add the "
                                                "others, list them in a --vertex-file",
                                                layout.commented_vertices->count, *info.vertices)));
  }
}

void doubt_first_row(const Communicator& communicator, const EdgeChunks& chunks, const FirstRow& row,
                     SourceInfo& info) {
  if (info.edges == 0) return;
  const auto warn = [&](std::string_view doubt) {
    info.warnings.push_back(at_line(info.name, row.line, fmt::format("this was read as an edge, but {}", doubt)));
  };
  if (row.may_be_counts && are_counts(communicator, chunks, row, info)) {
    warn("equals the counts of vertices and edges. If it is those, give --header yes");
  }
  const bool others_recur = *info.vertices < 2 * info.edges;
  if (row.may_be_header && others_recur && count_lone_ends(communicator, chunks) == 2) {
    warn("no other row has either word. If it is a header, give --header yes, and if not, --header no");
  }
}

}  // namespace alhena::detail
