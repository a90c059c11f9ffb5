// Gemini's command lines, `GRAPH VERTICES` and perhaps one more word, and the summary lines that its scripts read.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "alhena/app/job.hpp"
#include "alhena/app/options.hpp"

namespace alhena::app::detail {

class GeminiLine {
 public:
  // The last word, if there is one, stands for the toolkit's own `option`. No table is printed unless --top asks.
  void declare(Options& options, const std::string& last_word = "", const std::string& option = "");

  explicit operator bool() const { return is_used_; }

  // Each prints one toolkit's lines, after Job::compute, and is collective. A vertex is named by its label.
  static void print_bfs(Job& job, const Graph<>& graph, const VertexValues<std::uint32_t>& depth);
  static void print_components(Job& job, const Graph<>& graph, const VertexValues<VertexId>& component);
  static void print_sssp(Job& job, const Graph<>& graph, const VertexValues<double>& distance, VertexId root);

  // Also reports the values, in which Gemini gives the root the number of other vertices that it reaches. Throws
  // JobError if a count of paths that it would print has overflowed.
  static void report_betweenness(Job& job, const Graph<>& graph, VertexValues<double> dependency,
                                 const VertexValues<double>& paths, VertexId root);

  // Computes ranks that start at 1/n, and reports them as Gemini's, which start at 1.
  template <class Engine, class Algorithm>
  static void run_pagerank(Engine& engine, Job& job, const Algorithm& algorithm) {
    Changes changes;
    const std::function<void(const Round&)> listener = engine.on_round({});
    engine.on_round([&](const Round& round) {
      changes[round.number] = round.change.value_or(0);
      listener(round);
    });
    const auto rank = job.compute(algorithm);
    engine.on_round(listener);
    VertexValues<double> scaled{rank.ids, HostArray<double>(rank.ids.size())};
    for (VertexId id = rank.ids.begin; id < rank.ids.end; ++id) {
      scaled[id] = rank[id] * static_cast<double>(engine.graph().vertices());
    }
    job.report(scaled, "pagerank");
    print_pagerank(job, engine.graph(), scaled, changes);
  }

 private:
  using Changes = std::map<std::uint64_t, double>;  // by round: a resumed run lacks the first

  static void print_pagerank(Job& job, const Graph<>& graph, const VertexValues<double>& rank, const Changes& changes);

  bool is_used_ = false;
};

}  // namespace alhena::app::detail
