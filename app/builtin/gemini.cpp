#include "alhena/app/builtin/gemini.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "alhena/analyzer/call.hpp"
#include "alhena/app/summary.hpp"
#include "alhena/core/io/label_lookup.hpp"

namespace alhena::app::detail {
namespace {

struct Peak {
  double value;
  VertexId id;
};

// The finite value that most exceeds `start`'s, at the lowest id on a tie; else `start`.
Peak find_peak(const Graph<>& graph, std::span<const double> values, Peak start) {
  const auto higher = [](Peak first, Peak later) { return later.value > first.value ? later : first; };
  const VertexId first = graph.owned().begin;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) start = higher(start, {values[i], first + i});
  }
  return graph.communicator().all_reduce(start, higher);
}

std::string label_of(const Graph<>& graph, VertexId id) {
  return fetch_labels(graph.communicator(), graph.labels(), {&id, 1}).front();
}

template <class T, class Predicate>
std::uint64_t count_all(const Graph<>& graph, std::span<const T> values, const Predicate& holds) {
  return graph.communicator().sum<std::uint64_t>(std::ranges::count_if(values, holds));
}

// The values of the ids below `end`, on every rank.
std::vector<double> first_values(const Graph<>& graph, std::span<const double> values, VertexId end) {
  const IdRange mine{std::min(graph.owned().begin, end), std::min(graph.owned().end, end)};
  return all_values(graph.communicator(), VertexValues<double>{mine, HostArray(values.first(mine.size()))});
}

void print_times(Job& job) {
  for (const double seconds : job.compute_seconds()) job.console().print(fmt::format("exec_time={:f}(s)", seconds));
}

// Gemini's ranks start at 1, and not at 1/n. It prints a line before each round, so the last round's change has none.
void report_pagerank(const GeminiRun& run) {
  Job& job = run.job;
  const Column& column = run.column;
  const auto& changes = run.changes;
  const Graph<>& graph = run.analyzer.graph();
  HostArray<double> rank(graph.owned().size());
  const auto scale = [n = static_cast<double>(graph.vertices())](auto value) { return static_cast<double>(value) * n; };
  std::visit([&](auto values) { std::ranges::transform(values, rank.begin(), scale); }, column.values());
  report_column(job, Column(column.info(), std::span<const double>(rank)));
  for (const auto& [round, change] : changes) {
    if (round == 1) job.console().print("delta(0)=1.000000");
    if (changes.contains(round + 1)) job.console().print(fmt::format("delta({})={:f}", round, change));
  }
  print_times(job);
  job.console().print(
      fmt::format("pr_sum={:f}", graph.communicator().sum(std::accumulate(rank.begin(), rank.end(), 0.0))));
  if (graph.vertices() == 0) return;
  const Peak top = find_peak(graph, rank, {0, 0});
  job.console().print(fmt::format("pr[{}]={:f}", label_of(graph, top.id), top.value));
}

void report_bfs(const GeminiRun& run) {
  report_column(run.job, run.column);
  print_times(run.job);
  const std::uint64_t found = count_all(run.analyzer.graph(), run.column.as<std::uint32_t>(),
                                        [](std::uint32_t depth) { return is_finite(depth); });
  run.job.console().print(fmt::format("found_vertices = {}", found));
}

void report_components(const GeminiRun& run) {
  report_column(run.job, run.column);
  VertexId id = run.analyzer.graph().owned().begin;
  std::uint64_t count = 0;
  for (const VertexId component : run.column.as<VertexId>()) count += component == id++ ? 1 : 0;
  print_times(run.job);
  run.job.console().print(fmt::format("components = {}", run.analyzer.communicator().sum(count)));
}

void report_sssp(const GeminiRun& run) {
  const Graph<>& graph = run.analyzer.graph();
  report_column(run.job, run.column);
  print_times(run.job);
  const Peak farthest = find_peak(graph, run.column.as<double>(), {0, run.call.vertex("source")});
  run.job.console().print(fmt::format("distance[{}]={:f}", label_of(graph, farthest.id), farthest.value));
}

// Gemini gives the root the number of other vertices that it reaches. Throws JobError if a count of paths that it would
// print has overflowed.
void report_betweenness(const GeminiRun& run) {
  constexpr VertexId kRows = 20;
  const Graph<>& graph = run.analyzer.graph();
  const VertexId root = run.call.vertex("source");
  const Table counted_paths = run.analyzer.run("paths", {{"source", label_of(graph, root)}});
  const std::span<const double> paths = counted_paths["paths"].as<double>();
  const std::uint64_t reached = count_all(graph, paths, [](double count) { return count > 0; });
  VertexValues<double> dependency{graph.owned(), HostArray(run.column.as<double>())};
  if (dependency.ids.contains(root)) dependency[root] = static_cast<double>(reached - 1);
  const std::vector<double> dependencies = first_values(graph, dependency.values, kRows);
  const std::vector<double> counts = first_values(graph, paths, kRows);
  for (VertexId id = 0; id < counts.size(); ++id) {
    if (std::isfinite(counts[id])) continue;
    throw JobError(fmt::format("vertex {} has too many shortest paths to print. Give --source, and not VERTICES ROOT",
                               label_of(graph, id)));
  }
  run.job.report(dependency, run.column.info().noun);
  print_times(run.job);
  for (VertexId id = 0; id < counts.size(); ++id) {
    run.job.console().print(fmt::format("{:f} {:f}", dependencies[id], counts[id]));
  }
}

}  // namespace

const GeminiLine kGeminiPageRank{"ITERATIONS", "iterations", GraphFormat::automatic, report_pagerank};
const GeminiLine kGeminiBfs{"ROOT", "source", GraphFormat::automatic, report_bfs};
const GeminiLine kGeminiComponents{"", "", GraphFormat::automatic, report_components};
const GeminiLine kGeminiSssp{"ROOT", "source", GraphFormat::gemini_weighted, report_sssp};
const GeminiLine kGeminiBetweenness{"ROOT", "source", GraphFormat::automatic, report_betweenness};

}  // namespace alhena::app::detail
