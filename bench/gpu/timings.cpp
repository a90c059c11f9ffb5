// Every round ends by reading a total from the card, so the host's clock sees whole rounds.
#include "bench/gpu/timings.hpp"

#include <algorithm>
#include <random>

#include "alhena/algorithms/bfs.hpp"
#include "alhena/algorithms/pagerank.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/gpu/backend.hpp"

namespace alhena::bench {

PageRankTimes time_pagerank(Graph<> graph, const GpuOptions& gpu) {
  constexpr std::size_t kRounds = 21;
  detail::Stopwatch watch;
  Engine<Gpu> engine(std::move(graph), gpu);
  PageRankTimes times{watch.seconds(), 0, pagerank<float>(engine, {.damping = kDamping, .iterations = 1}).rank.values};
  std::vector<double> rounds;
  engine.on_round([&](const Round&) { rounds.push_back(std::exchange(watch, {}).seconds()); });
  pagerank<float>(engine, {.damping = kDamping, .iterations = kRounds});
  std::sort(rounds.begin(), rounds.end());
  times.round_seconds = rounds[kRounds / 2];
  return times;
}

// Sources are drawn from the vertices that have edges, as in Graph500. The first search warms up.
SearchTimes time_searches(Graph<> graph, const GpuOptions& gpu) {
  constexpr int kSearches = 8;
  detail::Stopwatch watch;
  Engine<Gpu> engine(std::move(graph), gpu);
  SearchTimes times{watch.seconds()};
  const detail::Shard& shard = shard_of(engine.graph());
  const auto degrees = detail::permuted<std::uint32_t>(shard.census.degrees.out, shard.order.index_of);
  double last_round = 0;
  engine.on_round([&](const Round&) { last_round = watch.seconds(); });
  std::mt19937_64 random;
  for (int search = 0; search <= kSearches;) {
    const VertexId source = random() % degrees.size();
    if (degrees[source] == 0) continue;
    watch = {};
    const VertexValues<std::uint32_t> depths = bfs(engine, source);
    if (search++ == 0) continue;
    times.seconds_to_host += watch.seconds();
    times.seconds += last_round;
    for (VertexId id = 0; id < degrees.size(); ++id) times.edges += depths[id] == kUnreached ? 0 : degrees[id];
  }
  return times;
}

}  // namespace alhena::bench
