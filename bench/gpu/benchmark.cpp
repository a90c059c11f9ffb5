// Times PageRank and BFS on one card, against its copy bandwidth and against cuSPARSE.
#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <numeric>
#include <sstream>

#include "alhena/analyzer/measure.hpp"
#include "alhena/app/program.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/gpu/array.hpp"
#include "bench/gpu/commands.hpp"
#include "bench/gpu/spmv.hpp"
#include "bench/gpu/timings.hpp"
#include "datasets/graph_models.hpp"

namespace alhena::bench {
namespace {

constexpr app::About kBenchmark{"benchmark", "kronecker|uniform|grid [options]",
                                "Times PageRank and BFS on one GPU, and checks them against the CPU. Each line is\n"
                                "name<TAB>figure<TAB>unit.",
                                "benchmark kronecker --scale 24 --variants 'block=512 threads=1024,slab=4194304'"};
constexpr double kBillion = 1e9;

void report(std::string_view name, double figure, std::string_view unit) {
  fmt::print("{}\t{:.3f}\t{}\n", name, figure, unit);
  std::fflush(stdout);
}

detail::GpuTuning parse_variant(std::string_view text) {
  detail::GpuTuning tuning;
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find(','), text.size());
    const std::size_t equals = std::min(text.find('='), end - 1);
    const std::size_t key = app::parse_choice(text.substr(0, equals), {"block", "threads", "slab", "piece"});
    const auto value = static_cast<unsigned>(app::parse_count(text.substr(equals + 1, end - equals - 1), 1, 1U << 31));
    if (key == 0 && (value % detail::kWarp != 0 || value > 1024))
      throw app::UsageError("a block is a multiple of 32 threads, up to 1024");
    if (key == 0) tuning.block_threads = value;
    if (key == 1) tuning.threads_per_processor = value;
    if (key == 2) tuning.slab_sources = value;
    if (key == 3) tuning.piece_edges = value;
  }
  return tuning;
}

// Bytes read and written in a second.
double copy_bandwidth(const GpuOptions& gpu) {
  const auto device = std::make_shared<detail::Device>(gpu);
  const std::size_t bytes = std::min<std::size_t>(1 << 30, detail::gpu_budget(gpu) / 4);
  detail::DeviceArray<std::byte> memory(device, 2 * bytes);
  device->zero(memory.data(), bytes);
  return static_cast<double>(2 * bytes) / seconds_of(*device, [&] {
           detail::check(cudaMemcpyAsync(memory.data() + bytes, memory.data(), bytes, cudaMemcpyDeviceToDevice,
                                         device->stream()));
         });
}

// The lists as a matrix in which the vertex at index i is numbered number[i].
Matrix renumbered(const detail::Lists& lists, std::span<const std::uint32_t> number) {
  Matrix matrix{HostArray<std::uint32_t>(number.size() + 1, 0), HostArray<std::uint32_t>(lists.neighbours.size())};
  for (std::size_t i = 0; i < number.size(); ++i)
    matrix.offsets[number[i] + 1] = static_cast<std::uint32_t>(lists.view().edges(i).size());
  std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
  detail::parallel_tasks(detail::divide_up(number.size(), 256), [&](std::size_t task) {
    for (std::size_t i = task * 256; i < std::min(number.size(), task * 256 + 256); ++i) {
      const std::uint32_t* const sources = lists.neighbours.data();
      std::uint32_t* const row = matrix.columns.data() + matrix.offsets[number[i]];
      std::sort(row, std::transform(sources + lists.offsets[i], sources + lists.offsets[i + 1], row,
                                    [&](std::uint32_t source) { return number[source]; }));
    }
  });
  return matrix;
}

// cuSPARSE gets the graph as it was generated, and then in Alhena's own order. Its product is most of PageRank's first
// round, so each checks the other.
void compare_with_cusparse(const CusparseLibrary& library, const Graph<>& graph, const GpuOptions& gpu,
                           const PageRankTimes& ours) {
  const detail::Shard& shard = shard_of(graph);
  const std::size_t vertices = graph.vertices();
  const auto n = static_cast<double>(vertices);
  const HostArray<std::uint32_t>& degrees = shard.census.degrees.out;
  const double teleport = (1 - kDamping + kDamping * static_cast<double>(std::ranges::count(degrees, 0)) / n) / n;
  const auto lists = shard.sides.pull(0);
  const std::span<const float> first_round = ours.one_round.as<float>();

  const auto compare = [&](std::string_view order, std::span<const std::uint32_t> number) {
    HostArray<float> x(vertices);
    for (std::size_t i = 0; i < vertices; ++i)
      x[number[i]] = degrees[i] > 0 ? static_cast<float>(1 / n / degrees[i]) : 0;
    const BestProduct best = best_product(library, gpu, renumbered(*lists, number), x, [&](std::span<const float> y) {
      double apart = 0;
      for (std::size_t i = 0; i < vertices; ++i)
        apart += std::abs(kDamping * y[number[i]] + teleport - first_round[shard.order.offset_of[i]]);
      if (!(apart < 1e-4)) throw Error(fmt::format("cuSPARSE's ranks and Alhena's differ by {} in all", apart));
    });
    report(fmt::format("PageRank against cuSPARSE, {}", order), best.seconds / ours.round_seconds,
           "times as fast as " + best.algorithm);
  };
  compare("ids as given", shard.order.offset_of);
  HostArray<std::uint32_t> unchanged(vertices);
  std::iota(unchanged.begin(), unchanged.end(), 0);
  compare("hubs first", unchanged);
}

void time_graph(const Communicator& alone, const datasets::GraphRecipe& recipe,
                const std::vector<std::string>& variants) {
  if (alone.size() > 1) throw app::UsageError("run this as one rank");
  const CardChoice choice = choose_card(alone, CardDemand::own);
  if (!choice.card) throw JobError("cannot use a GPU: " + choice.reason);
  const GpuOptions gpu{.card = choice.card};
  fmt::print("# {}\n", gpu.card->name);
  const double bandwidth = copy_bandwidth(gpu);
  report("copy bandwidth", bandwidth / kBillion, "GB/s, read and written");

  const auto source = datasets::generate_graph(alone, recipe);
  const auto load_for = [&](std::string_view measure) {
    return Graph<>(detail::load_shard(alone, *source, {.layouts = measure_named(measure).needs.layouts}));
  };
  const auto edges = static_cast<double>(source->info().edges);
  if (edges == 0) throw JobError("the graph has no edges: raise the scale");
  const detail::Stopwatch loading;
  const Graph<> to_rank = load_for("pagerank");
  report("load on the host", loading.seconds(), "s");
  const PageRankTrial ranking(to_rank);
  const PageRankTimes pagerank = ranking.time(gpu);
  report("PageRank build and upload", pagerank.build_seconds, "s");
  report("PageRank round", edges / pagerank.round_seconds / kBillion, "billion edges/s");
  const double least_bytes = 4 * edges + std::ldexp(20, static_cast<int>(recipe.scale));
  report("PageRank traffic", 100 * least_bytes / pagerank.round_seconds / bandwidth, "% of copy bandwidth");

  const Graph<> to_search = load_for("bfs");
  const SearchTrial searching(to_search);
  const SearchTimes searches = searching.time(gpu);
  report("BFS build and upload", searches.build_seconds, "s");
  report("BFS", searches.edges / searches.seconds / kBillion, "billion edges/s");
  report("BFS with depths copied to the host", searches.edges / searches.seconds_to_host / kBillion, "billion edges/s");

  std::optional<CusparseLibrary> library;
  try {
    library.emplace();
  } catch (const Error& error) {
    fmt::print("PageRank against cuSPARSE\tnot run\t{}\n", error.what());
  }
  if (library) compare_with_cusparse(*library, to_search, gpu, pagerank);

  for (const std::string& variant : variants) {
    const GpuOptions varied{.card = gpu.card, .tuning = parse_variant(variant)};
    report("PageRank round, " + variant, edges / ranking.time(varied).round_seconds / kBillion, "billion edges/s");
    if (variant.find("block") == std::string::npos && variant.find("threads") == std::string::npos) continue;
    const SearchTimes times = searching.time(varied);
    report("BFS, " + variant, times.edges / times.seconds / kBillion, "billion edges/s");
  }
}

}  // namespace

int run_benchmark(int argc, char** argv) {
  std::string model;
  datasets::GraphRecipe recipe{.scale = 24};
  std::vector<std::string> variants;
  const auto declare = [&](app::Options& options) {
    options.argument("the kind of graph", model);
    options.value(
        "scale", "S",
        [&](const std::string& given) { recipe.scale = static_cast<unsigned>(app::parse_count(given, 1, 26)); },
        "2^S vertices, up to the 2^26 that cuSPARSE's 32-bit offsets allow (24)");
    options.value(
        "variants", "'A B ...'",
        [&](const std::string& given) {
          std::istringstream words(given);
          for (std::string word; words >> word; variants.push_back(word)) parse_variant(word);
        },
        "also time these, each some of block=N,threads=N,slab=N,piece=N");
    options.check([&] {
      recipe.model = static_cast<datasets::GraphModel>(app::parse_choice(model, {"kronecker", "uniform", "grid"}));
    });
  };
  return app::run_program(argc, argv, kBenchmark, declare,
                          [&](const Communicator& alone, app::Console&) { time_graph(alone, recipe, variants); });
}

}  // namespace alhena::bench
