// The built-in algorithms, in the very objects that the toolkits link. So the CPU's tests meet them as they were
// optimised, and nothing is compiled twice. Each is called as its template is, for a graph whose labels are its ids.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "alhena/algorithms/bc.hpp"
#include "alhena/algorithms/lcc.hpp"
#include "alhena/algorithms/pagerank.hpp"
#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/runner.hpp"
#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::test::shipped {

// A measure asks its runner for nothing but the engine.
class Lender final : public detail::EngineRunner<Cpu> {
 public:
  explicit Lender(Engine<Cpu>& engine) : engine_(engine) {}

  Engine<Cpu>& engine() override { return engine_; }
  void prepare(Layouts) override { refuse(); }
  void keep(detail::Checkpoints*, const Listener&) override { refuse(); }
  void on_round(Listener) override { refuse(); }
  std::vector<std::string> remarks() override { refuse(); }

 private:
  [[noreturn]] static void refuse() { throw Error("a measure used its runner"); }

  Engine<Cpu>& engine_;
};

inline detail::Outcome run(Engine<Cpu>& engine, const char* measure, const MeasureOptions& options = {}) {
  detail::Call call(measure, options);
  // Binding is collective, and a mixed job's GPUs call the templates. So each rank binds alone, to the same vertices.
  const Communicator alone;
  const auto vertices = detail::memory_source(alone, {.name = "test", .vertices = engine.graph().vertices()}, {});
  call.bind(Graph<>(detail::load_shard(alone, *vertices, {})), [](Notice, const std::string&) {});
  Lender lender(engine);
  return call.compiled().on_cpu(lender, call);
}

template <class T>
VertexValues<T> values(const Engine<Cpu>& engine, const detail::Outcome& outcome) {
  return {engine.graph().owned(), HostArray<T>(outcome.columns.at(0).as<T>())};
}

template <class Real = double>
PageRank<Real> pagerank(Engine<Cpu>& engine, const PageRankOptions& given) {
  MeasureOptions options{{"damping", given.damping},
                         {"precision", sizeof(Real) == sizeof(double) ? "double" : "single"}};
  if (given.iterations) options.emplace("iterations", *given.iterations);
  if (!given.iterations) options.emplace("tolerance", given.tolerance);
  if (given.personalization != nullptr) options.emplace("personalize", given.personalization);
  return {.rank = values<Real>(engine, run(engine, "pagerank", options))};
}

inline VertexValues<std::uint32_t> bfs(Engine<Cpu>& engine, VertexId source) {
  return values<std::uint32_t>(engine, run(engine, "bfs", {{"source", source}}));
}

inline VertexValues<double> sssp(Engine<Cpu>& engine, VertexId source) {
  return values<double>(engine, run(engine, "sssp", {{"source", source}}));
}

inline VertexValues<VertexId> connected_components(Engine<Cpu>& engine) {
  return values<VertexId>(engine, run(engine, "cc"));
}

inline VertexValues<double> betweenness(Engine<Cpu>& engine, const BetweennessOptions& given) {
  std::vector<std::string> labels(given.sources.size());
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = std::to_string(given.sources[i]);
  return values<double>(engine, labels.empty() ? run(engine, "bc") : run(engine, "bc", {{"source", labels}}));
}

inline VertexValues<VertexId> label_propagation(Engine<Cpu>& engine, std::uint64_t iterations) {
  return values<VertexId>(engine, run(engine, "cdlp", {{"iterations", iterations}}));
}

inline Clustering local_clustering(Engine<Cpu>& engine) {
  const detail::Outcome outcome = run(engine, "lcc");
  return {values<double>(engine, outcome), static_cast<std::uint64_t>(outcome.figures.at(0).value)};
}

inline VertexValues<std::uint32_t> core_numbers(Engine<Cpu>& engine) {
  return values<std::uint32_t>(engine, run(engine, "kcore"));
}

}  // namespace alhena::test::shipped
