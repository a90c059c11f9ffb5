#include "preprocess/events/output.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::events {
namespace {

namespace section = detail::section;
using detail::bytes_of;
using detail::Per;

template <class T>
void append_value(std::string& out, const T& value) {
  out += bytes_of(std::span(&value, 1));
}

detail::ExtraSection extra(std::string_view name, std::string bytes, Per per, std::uint16_t item_bytes = 0) {
  return {std::string(name), detail::owning_producer(std::move(bytes)), per, item_bytes};
}

// Returns the labels and kinds, and adds the rest to `info`.
detail::VertexTable describe_vertices(const Communicator& communicator, const Roster& vertices, bool has_kinds,
                                      detail::SourceInfo& info) {
  detail::VertexTable table{Labels(vertices.ids_of_rank(communicator.rank()).begin)};
  if (has_kinds) table.kind_names = {"developers", "repositories"};
  std::string ids;
  std::string points;
  for (std::size_t local = 0; local < kShardsPerRank; ++local) {
    vertices.entries[local].for_each([&](const Entry& entry) {
      table.labels.append(entry.label);
      if (has_kinds) table.kinds.push_back(static_cast<std::uint8_t>(side_of(entry.key)));
      append_value(ids, id_of(entry.key).value_or(0));
      append_value(points, static_cast<double>(entry.points) / kPointsPerUnit);
    });
  }
  info.extras.push_back(extra(section::kGitHubIds, std::move(ids), Per::vertex, sizeof(std::uint64_t)));
  info.extras.push_back(extra(section::kGitHubPoints, std::move(points), Per::vertex, sizeof(double)));
  return table;
}

void describe_ties(bool is_root, const BipartiteFacts& facts, const std::vector<EdgeRun>& runs,
                   detail::SourceInfo& info) {
  const std::array period{std::min(facts.first, facts.last), facts.last};
  const auto add = [&](std::string_view name, std::string_view bytes) {
    info.extras.push_back(extra(name, std::string(is_root ? bytes : ""), Per::graph));
  };
  add(section::kGitHubPeriod, bytes_of(std::span<const Time>(period)));
  add(section::kGitHubStrength, facts.takes_square_root ? "square root" : "points");
  std::string discussed;
  for (const EdgeRun& run : runs) discussed += bytes_of(std::span(run.has_discussion));
  info.extras.push_back(extra(section::kGitHubDiscussion, std::move(discussed), Per::edge, 1));
}

}  // namespace

detail::WrittenGraph write_network(const Shards& shards, const detail::Destination& destination, const Roster& vertices,
                                   std::vector<EdgeRun> runs, Provenance provenance,
                                   const std::optional<BipartiteFacts>& bipartite) {
  const Communicator& communicator = shards.communicator();
  detail::SourceInfo info{.name = destination.path, .directed = false, .provenance = std::move(provenance)};
  detail::set_weights(info, detail::EdgeData::double_weight);
  detail::VertexTable table;
  std::vector<detail::EdgePiece> pieces;
  communicator.agree([&] {
    table = describe_vertices(communicator, vertices, bipartite.has_value(), info);
    if (bipartite) describe_ties(communicator.is_root(), *bipartite, runs, info);
    for (EdgeRun& held : runs) {
      const EdgeRun run = std::move(held);
      pieces.push_back({HostArray(std::span(run.edges)), HostArray(std::as_bytes(std::span(run.weights)))});
    }
  });
  const auto source = detail::piecewise_memory_source(communicator, std::move(info), std::move(pieces),
                                                      std::move(table), detail::Reuse::spent);
  return write_graph(communicator, destination, *source);
}

}  // namespace alhena::events
