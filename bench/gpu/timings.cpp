// Every round ends by reading a total from the card, so the host's clock sees whole rounds.
#include "bench/gpu/timings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/runner.hpp"
#include "alhena/core/base/stopwatch.hpp"

namespace alhena::bench {
namespace {

constexpr std::size_t kRounds = 21;
constexpr std::size_t kSearches = 8;

// One measure on one engine: the card's if the options have one. An Analyzer would take no tuning.
class MeasureRun {
 public:
  MeasureRun(const Graph<>& graph, std::string_view name, const GpuOptions& gpu)
      : graph_(graph),
        compiled_(detail::compiled_named(name)),
        is_on_gpu_(gpu.card.has_value()),
        runner_(is_on_gpu_ ? detail::make_runner<Gpu>(graph, gpu) : detail::make_runner<Cpu>(graph, gpu)) {
    runner_->prepare(compiled_.measure.needs.layouts);
  }

  void on_round(detail::Runner::Listener listener) { runner_->on_round(std::move(listener)); }

  Column operator()(const MeasureOptions& options) {
    detail::Call call(compiled_.measure.name, options);
    call.bind(graph_, [](Notice, const std::string&) {});
    return (is_on_gpu_ ? compiled_.on_gpu : compiled_.on_cpu)(*runner_, call).columns.front();
  }

 private:
  const Graph<>& graph_;
  const detail::CompiledMeasure& compiled_;
  bool is_on_gpu_;
  std::unique_ptr<detail::Runner> runner_;
};

MeasureOptions pagerank_options(std::size_t rounds, const char* precision) {
  return {{"damping", kDamping}, {"iterations", rounds}, {"precision", precision}};
}

}  // namespace

PageRankTrial::PageRankTrial(Graph<> graph)
    : graph_(std::move(graph)), expected_(MeasureRun(graph_, "pagerank", {})(pagerank_options(kRounds, "double"))) {}

PageRankTimes PageRankTrial::time(const GpuOptions& gpu) const {
  detail::Stopwatch watch;
  MeasureRun pagerank(graph_, "pagerank", gpu);
  PageRankTimes times{watch.seconds(), 0, pagerank(pagerank_options(1, "single"))};
  std::vector<double> rounds;
  pagerank.on_round([&](const Round&) { rounds.push_back(std::exchange(watch, {}).seconds()); });
  const Column ranks = pagerank(pagerank_options(kRounds, "single"));

  const std::span<const float> found = ranks.as<float>();
  const std::span<const double> expected = expected_.as<double>();
  double apart = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) apart += std::abs(found[i] - expected[i]);
  if (!(apart < 1e-4)) throw JobError(fmt::format("the card's ranks and the CPU's differ by {} in all", apart));
  std::ranges::sort(rounds);
  times.round_seconds = rounds.at(kRounds / 2);
  return times;
}

// Sources are drawn from the vertices that have edges, as in Graph500.
SearchTrial::SearchTrial(Graph<> graph) : graph_(std::move(graph)) {
  const detail::Shard& shard = shard_of(graph_);
  const auto degrees = detail::permuted<std::uint32_t>(shard.census.degrees.out, shard.order.index_of());
  MeasureRun bfs(graph_, "bfs", {});
  for (std::mt19937_64 random; searches_.size() < kSearches;) {
    const VertexId source = random() % degrees.size();
    if (degrees[source] == 0) continue;
    Search search{source, bfs({{"source", source}})};
    const std::span<const std::uint32_t> depths = search.depths.as<std::uint32_t>();
    for (VertexId id = 0; id < degrees.size(); ++id) {
      if (depths[id] != std::numeric_limits<std::uint32_t>::max()) search.edges += degrees[id];
    }
    searches_.push_back(std::move(search));
  }
}

SearchTimes SearchTrial::time(const GpuOptions& gpu) const {
  detail::Stopwatch watch;
  MeasureRun bfs(graph_, "bfs", gpu);
  SearchTimes times{watch.seconds()};
  double last_round = 0;
  bfs.on_round([&](const Round&) { last_round = watch.seconds(); });
  bfs({{"source", searches_.front().source}});  // warms up
  for (const Search& search : searches_) {
    watch = {};
    const Column depths = bfs({{"source", search.source}});
    times.seconds_to_host += watch.seconds();
    times.seconds += last_round;
    times.edges += search.edges;
    if (!std::ranges::equal(depths.as<std::uint32_t>(), search.depths.as<std::uint32_t>())) {
      throw JobError(fmt::format("the card's depths from vertex {} differ from the CPU's", search.source));
    }
  }
  return times;
}

}  // namespace alhena::bench
