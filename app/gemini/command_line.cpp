#include "alhena/app/gemini/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "alhena/core/io/label_lookup.hpp"

namespace alhena::app::detail {
namespace {

struct Peak {
  double value;
  VertexId id;
};

// The finite value that most exceeds `start`'s, at the lowest id on a tie; else `start`.
Peak find_peak(const Graph<>& graph, const VertexValues<double>& values, Peak start) {
  const auto higher = [](Peak first, Peak later) { return later.value > first.value ? later : first; };
  for (VertexId id = values.ids.begin; id < values.ids.end; ++id) {
    if (std::isfinite(values[id])) start = higher(start, {values[id], id});
  }
  return graph.communicator().all_reduce(start, higher);
}

std::string label_of(const Graph<>& graph, VertexId id) {
  return fetch_labels(graph.communicator(), graph.labels(), {&id, 1}).front();
}

template <class T, class Predicate>
std::uint64_t count_all(const Graph<>& graph, const VertexValues<T>& values, const Predicate& holds) {
  return graph.communicator().sum<std::uint64_t>(std::ranges::count_if(values.values, holds));
}

// The values of the ids below `end`, on every rank.
std::vector<double> first_values(const Graph<>& graph, const VertexValues<double>& values, VertexId end) {
  const IdRange mine{std::min(values.ids.begin, end), std::min(values.ids.end, end)};
  return all_values(graph.communicator(),
                    VertexValues<double>{mine, HostArray(std::span(values.values).first(mine.size()))});
}

void print_times(Job& job) {
  for (const double seconds : job.compute_seconds()) job.console().print(fmt::format("exec_time={:f}(s)", seconds));
}

}  // namespace

void GeminiLine::declare(Options& options, const std::string& last_word, const std::string& option) {
  Shorthand shorthand{.arguments = {{"VERTICES", "vertices"}}, .defaults = {{"top", "0"}}};
  if (!last_word.empty()) shorthand.arguments.emplace_back(last_word, option);
  options.shorthand(std::move(shorthand), is_used_);
}

// Gemini prints a line before each round, so the last round's change has none.
void GeminiLine::print_pagerank(Job& job, const Graph<>& graph, const VertexValues<double>& rank,
                                const Changes& changes) {
  for (const auto& [round, change] : changes) {
    if (round == 1) job.console().print("delta(0)=1.000000");
    if (changes.contains(round + 1)) job.console().print(fmt::format("delta({})={:f}", round, change));
  }
  print_times(job);
  const double sum = graph.communicator().sum(std::accumulate(rank.values.begin(), rank.values.end(), 0.0));
  job.console().print(fmt::format("pr_sum={:f}", sum));
  if (graph.vertices() == 0) return;
  const Peak top = find_peak(graph, rank, {0, 0});
  job.console().print(fmt::format("pr[{}]={:f}", label_of(graph, top.id), top.value));
}

void GeminiLine::print_bfs(Job& job, const Graph<>& graph, const VertexValues<std::uint32_t>& depth) {
  print_times(job);
  job.console().print(fmt::format("found_vertices = {}", count_all(graph, depth, is_finite<std::uint32_t>)));
}

void GeminiLine::print_components(Job& job, const Graph<>& graph, const VertexValues<VertexId>& component) {
  std::uint64_t count = 0;
  for (VertexId id = component.ids.begin; id < component.ids.end; ++id) count += component[id] == id ? 1 : 0;
  print_times(job);
  job.console().print(fmt::format("components = {}", graph.communicator().sum(count)));
}

void GeminiLine::print_sssp(Job& job, const Graph<>& graph, const VertexValues<double>& distance, VertexId root) {
  print_times(job);
  const Peak farthest = find_peak(graph, distance, {0, root});
  job.console().print(fmt::format("distance[{}]={:f}", label_of(graph, farthest.id), farthest.value));
}

void GeminiLine::report_betweenness(Job& job, const Graph<>& graph, VertexValues<double> dependency,
                                    const VertexValues<double>& paths, VertexId root) {
  constexpr VertexId kRows = 20;
  const std::uint64_t reached = count_all(graph, paths, [](double count) { return count > 0; });
  if (dependency.ids.contains(root)) dependency[root] = static_cast<double>(reached - 1);
  const std::vector<double> dependencies = first_values(graph, dependency, kRows);
  const std::vector<double> counts = first_values(graph, paths, kRows);
  for (VertexId id = 0; id < counts.size(); ++id) {
    if (std::isfinite(counts[id])) continue;
    throw JobError(fmt::format("vertex {} has too many shortest paths to print. Give --source, and not VERTICES ROOT",
                               label_of(graph, id)));
  }
  job.report(dependency, "betweenness");
  print_times(job);
  for (VertexId id = 0; id < counts.size(); ++id) {
    job.console().print(fmt::format("{:f} {:f}", dependencies[id], counts[id]));
  }
}

}  // namespace alhena::app::detail
