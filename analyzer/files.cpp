// The members of Analyzer and Table that touch files. A program that calls none of them links no reader or writer.
#include "alhena/analyzer/files.hpp"

#include <numeric>

#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/column_file.hpp"
#include "alhena/analyzer/placement.hpp"
#include "alhena/analyzer/state.hpp"
#include "alhena/core/graph/cutout.hpp"
#include "alhena/core/graph/save_graph.hpp"
#include "alhena/core/io/binary/alhena_layout.hpp"

namespace alhena {
namespace detail {

Table vertex_table_of(const Graph<>& graph) {
  const auto shared = std::make_shared<const Graph<>>(graph);
  std::vector<Column> columns;
  for (const ExtraSection& extra : shard_of(graph).info.extras) {
    if (extra.name != section::kGitHubIds || extra.per != Per::vertex || extra.item_bytes != sizeof(std::uint64_t))
      continue;
    HostArray<VertexId> owned(graph.owned().size());
    std::iota(owned.begin(), owned.end(), graph.owned().begin);
    const auto ids = std::make_shared<const HostArray<std::byte>>(items_of(graph.communicator(), extra, owned));
    columns.emplace_back(ColumnInfo{"id", ColumnRole::identifier, "id"},
                         std::span(data_as<std::uint64_t>(ids->data()), owned.size()), ids);
  }
  if (const VertexTable& table = shard_of(*shared).table; !table.kind_names.empty()) {
    columns.emplace_back(ColumnInfo{"kind", ColumnRole::category, "kind", "", table.kind_names},
                         std::span<const std::uint8_t>(table.kinds), shared);
  }
  return Table(shared, std::move(columns));
}

}  // namespace detail

Analyzer::Analyzer(const std::string& path, AnalyzerOptions options)
    : Analyzer(Communicator(), path, std::move(options)) {}

Analyzer::Analyzer(const Communicator& communicator, const std::string& path, AnalyzerOptions options)
    : state_(std::make_unique<detail::AnalyzerState>(communicator, std::move(options))) {
  AnalyzerOptions& given = state_->options;
  const std::vector<detail::Demand> demands = detail::demands_of(given.measures);
  const LoadOptions loading{.layouts = detail::plan_reading(demands, given.reading),
                            .mode = given.mode,
                            .shares = given.shares,
                            .progress = [&given](double done) { given.progress({.round = {.done = done}}); }};
  try {
    const auto source = detail::open_to_load(communicator, path, given.reading);
    state_->take(detail::load_for_devices(communicator, *source, loading, state_->gpu, given.notice));
  } catch (const JobError& error) {
    if (error.kind() != ErrorKind::other) throw;
    throw JobError(error.what(), ErrorKind::input);  // the readers' many complaints are all of this kind
  }
  state_->path = path;
  detail::require_one_merge(demands, given.reading, graph());
  state_->stop_if_cancelled();
}

Table Analyzer::vertex_table() const { return detail::vertex_table_of(graph()); }

std::vector<std::string> Analyzer::save(const std::string& path) const {
  if (!state_->path.empty() && !state_->options.measures.empty()) {
    detail::refuse_argument(
        "a graph that was read only for some measures may lack weights or edges. To save it, open it with no "
        "`measures`");
  }
  return save_graph(graph(), path);
}

std::vector<std::string> Table::write(const std::string& path) const {
  return detail::write_columns(*graph_, columns_, detail::destination_of(path, detail::Contents::results));
}

}  // namespace alhena
