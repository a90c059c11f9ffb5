// Compiled once for each back end.
#include "tests/engine/vectors.hpp"

#include "alhena/core/engine/batch_levels.hpp"
#include "tests/engine/test_engine.hpp"

namespace alhena::test {
namespace rules {

struct HasRole {
  View<const std::uint32_t> roles;
  std::uint32_t role;
  ALHENA_HD bool operator()(Vertex vertex) const { return (roles[vertex] & role) != 0; }
};

struct RelaxRows {
  using Message = std::uint32_t;
  using Combine = Min;
  VectorView<std::uint32_t> rows;

  ALHENA_HD Message signal(Vertex source, std::size_t column) const { return rows[source][column]; }
  ALHENA_HD Message along(Message message, Weight weight) const { return message + static_cast<Message>(weight); }
  ALHENA_HD void slot(Vertex target, std::size_t column, Message least) const { rows[target][column] = least; }
};

struct AggregateRows {
  using Message = float;
  using Combine = Sum;
  VectorView<float> rows;
  std::span<const float> factors;

  ALHENA_HD float signal(Vertex source, std::size_t column) const { return rows[source][column]; }
  ALHENA_HD float along(float message, Weight weight) const { return message * static_cast<float>(weight); }
  ALHENA_HD void slot(Vertex target, std::size_t column, float sum) const {
    rows[target][column] = sum * factors[column];
  }
};

// Also a function, which starts a search.
struct CountInBatch {
  using Message = double;
  using Combine = Sum;
  VectorView<double> counts;
  double own;

  ALHENA_HD void operator()(Vertex source, std::size_t search) const { counts[source][search] += 1; }
  ALHENA_HD double signal(Vertex source, std::size_t search) const { return counts[source][search]; }
  ALHENA_HD void slot(Vertex target, std::size_t search, double sum) const { counts[target][search] += own + sum; }
};

}  // namespace rules

namespace {

template <class T, class Engine>
VertexVectors<Engine, T> put(Engine& engine, const VectorCase& step) {
  const IdRange owned = engine.graph().owned();
  auto mine = owned_part<T>({owned.begin * step.width, owned.end * step.width},
                            std::vector<T>(step.values.begin(), step.values.end()));
  return {engine, step.width, mine.values};
}

template <class Engine, class T>
std::vector<T> get(const VertexVectors<Engine, T>& vectors) {
  return all_values(world(), VertexValues<T>{{}, vectors.to_host()});
}

}  // namespace

template <class Backend>
std::vector<std::uint32_t> Vectors<Backend>::relax(const TestGraph& graph, const RunSetup& setup,
                                                   const VectorCase& step) {
  auto engine = make_engine<Backend>(load(graph, {.pull = true, .backward = true}, setup), setup);
  const auto roles = engine.from_host(owned_part<std::uint32_t>(engine.graph().owned(), step.roles));
  const auto sources = engine.select(rules::HasRole{roles.view(), kIsSource}, engine.all_vertices());
  const auto targets = engine.select(rules::HasRole{roles.view(), kIsTarget}, engine.all_vertices());
  auto rows = put<std::uint32_t>(engine, step);
  VectorSteps steps(engine);
  steps.process_edges(rules::RelaxRows{rows.view()}, step.width, engine.all_vertices(), sources, step.direction);
  steps.process_edges(rules::RelaxRows{rows.view()}, step.width, sources, targets, step.direction);
  return get(rows);
}

template <class Backend>
std::vector<float> Vectors<Backend>::aggregate(const TestGraph& graph, const RunSetup& setup, const VectorCase& step) {
  auto engine = make_engine<Backend>(load(graph, {.pull = true, .backward = true}, setup), setup);
  HostArray<float> on_host(step.width);
  for (std::size_t column = 0; column < step.width; ++column) on_host[column] = static_cast<float>(column + 1);
  const SharedValues factors(engine, std::move(on_host));
  auto rows = put<float>(engine, step);
  VectorSteps(engine).process_edges(rules::AggregateRows{rows.view(), factors.view()}, step.width,
                                    engine.all_vertices(), engine.all_vertices(), step.direction);
  return get(rows);
}

template <class Backend>
BatchFindings Vectors<Backend>::search(const TestGraph& graph, const RunSetup& setup,
                                       const std::vector<std::vector<VertexId>>& batches) {
  auto engine = make_engine<Backend>(load(graph, {.pull = true, .push = true, .backward = true}, setup), setup);
  BatchLevels levels(engine);
  for (const std::vector<VertexId>& batch : batches) {
    for (levels.start(batch); levels.advance();) {
    }
  }
  VertexVectors from_source(engine, batches.back().size(), 0.0);
  VertexVectors onward(engine, batches.back().size(), 0.0);
  levels.process_sources(rules::CountInBatch{from_source.view(), 0});
  levels.descend(rules::CountInBatch{from_source.view(), 0});
  levels.retreat(rules::CountInBatch{onward.view(), 1});
  return {get(from_source), get(onward), levels.searches().depth()};
}

template struct Vectors<app::detail::Backend>;

}  // namespace alhena::test
