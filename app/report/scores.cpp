#include "alhena/app/report/scores.hpp"

#include <algorithm>

#include "alhena/app/results.hpp"

namespace alhena::app::detail {

Scores scores_of(const Graph<>& graph, const Column& column, Account account) {
  HostArray<double> values(graph.owned().size());
  const auto as_double = [](auto value) { return is_finite(value) ? static_cast<double>(value) : HUGE_VAL; };
  std::visit([&](auto typed) { std::transform(typed.begin(), typed.end(), values.begin(), as_double); },
             column.values());
  return {column.info().noun,
          {graph.owned(), std::move(values)},
          column.info().role == ColumnRole::distance,
          std::move(account)};
}

Scores edge_counts(const Graph<>& graph) {
  const auto& shard = shard_of(graph);
  HostArray<double> counts(graph.owned().size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::uint32_t index = shard.order.index_of()[i];
    counts[i] =
        static_cast<double>(shard.census.degrees.out[index]) + (graph.is_directed() ? shard.in_degrees()[index] : 0);
  }
  return {"edges", {graph.owned(), std::move(counts)}};
}

std::string github_kind(const Provenance& provenance) {
  const auto fact = std::ranges::find(provenance.facts, "graph", &Provenance::Fact::name);
  for (const char* kind : {"repositories", "developers"}) {
    if (fact != provenance.facts.end() && fact->value.starts_with(std::string("GitHub ") + kind + ',')) return kind;
  }
  return "";
}

std::vector<std::string> kinds_of(const Graph<>& graph) {
  if (const std::vector<std::string>& names = shard_of(graph).table.kind_names; !names.empty()) return names;
  const std::string kind = github_kind(graph.provenance());
  return {kind.empty() ? "vertices" : kind};
}

std::size_t kind_of(const Graph<>& graph, VertexId id) {
  const auto& table = shard_of(graph).table;
  return table.kind_names.empty() ? 0 : table.kinds[id - graph.owned().begin];
}

std::vector<std::uint64_t> kind_counts(const Graph<>& graph) {
  std::vector<std::uint64_t> counts(kinds_of(graph).size());
  for (VertexId id = graph.owned().begin; id < graph.owned().end; ++id) ++counts[kind_of(graph, id)];
  for (std::uint64_t& count : counts) count = graph.communicator().sum(count);
  return counts;
}

}  // namespace alhena::app::detail
