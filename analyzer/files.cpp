// The members of Analyzer and Table that touch files. A program that calls none of them links no reader or writer.
#include "alhena/analyzer/files.hpp"

#include <filesystem>

#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/column_file.hpp"
#include "alhena/analyzer/placement.hpp"
#include "alhena/analyzer/state.hpp"
#include "alhena/core/graph/save_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"

namespace alhena {
namespace detail {
namespace {

// A graph that a reading option has reshaped does not keep its file, though its vertices may still be the file's.
std::shared_ptr<const AlhenaReader> file_of(const Graph<>& graph, const std::string& path, const ReadOptions& reading) {
  if (!reading.labels_file.empty()) return nullptr;
  if (shard_of(graph).file) return shard_of(graph).file;
  std::error_code absent;
  const bool is_file = path != "-" && std::filesystem::is_regular_file(path, absent);
  return is_file && looks_like_alhena(InputFile(path)) ? std::make_shared<const AlhenaReader>(path) : nullptr;
}

// Nothing if the file has none.
std::optional<HostArray<std::uint64_t>> read_ids(const Graph<>& graph, const AlhenaReader* file) {
  if (file == nullptr || !file->has(section::kGitHubIds)) return std::nullopt;
  if (file->summary().vertices != graph.vertices()) return std::nullopt;  // a vertex file has added some
  file->require_items(section::kGitHubIds, graph.vertices(), sizeof(std::uint64_t));
  HostArray<std::byte> buffer;
  return HostArray<std::uint64_t>(file->read_items<std::uint64_t>(section::kGitHubIds, graph.owned(), buffer));
}

}  // namespace

Table vertex_table_of(const Graph<>& graph, const std::string& path, const ReadOptions& reading) {
  const auto shared = std::make_shared<const Graph<>>(graph);
  std::vector<Column> columns;
  std::optional<HostArray<std::uint64_t>> ids;
  graph.communicator().agree([&] { ids = read_ids(graph, file_of(graph, path, reading).get()); });
  if (const bool all_have_ids = !graph.communicator().any(!ids); all_have_ids && ids) {
    columns.emplace_back(ColumnInfo{"id", ColumnRole::identifier, "id"}, std::move(*ids));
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
  const LoadOptions loading{.layouts = detail::plan_reading(given.measures, given.reading),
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
  detail::require_one_merge(given.measures, given.reading, graph());
  state_->stop_if_cancelled();
}

Table Analyzer::vertex_table() const { return detail::vertex_table_of(graph(), state_->path, state_->options.reading); }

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
