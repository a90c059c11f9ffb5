// Each model draws one vertex's out-edges at a time, from that vertex's own random stream. Parallel edges then meet in
// one short list, and no sort of the whole graph is needed.
#include "datasets/graph_models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/split_mix.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::datasets {
namespace {

using namespace detail;

constexpr double kEdgesPerVertex = 16;

class Random : public SplitMix {
 public:
  enum Purpose : std::uint64_t { kShuffle, kEdges, kLink, kWeight };

  Random(std::uint64_t seed, Purpose purpose, std::uint64_t item)
      : SplitMix(scramble(scramble(scramble(seed) + purpose) + item)) {}

  // Knuth's method, in steps short enough that the product cannot underflow.
  std::uint64_t poisson(double mean) {
    constexpr double kStep = 256;
    std::uint64_t count = 0;
    while (mean > 0) {
      const double floor = std::exp(-std::min(mean, kStep));
      double product = fraction();
      for (; product > floor; ++count) product *= fraction();
      mean -= kStep;
    }
    return count;
  }
};

std::uint64_t pair_key(std::uint32_t a, std::uint32_t b) {
  return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

using Targets = std::vector<std::uint32_t>;
using DrawTargets = std::function<void(std::uint32_t source, Targets&)>;

// An edge picks a quadrant of the adjacency matrix for each bit of its ends. So a source's expected degree follows from
// how many of its bits are set, and each bit of a target depends only on the same bit of the source.
class Kronecker {
 public:
  explicit Kronecker(const GraphRecipe& recipe) : recipe_(recipe), shuffled_(VertexId{1} << recipe.scale) {
    Random random(recipe.seed, Random::kShuffle, 0);
    std::iota(shuffled_.begin(), shuffled_.end(), 0);
    for (std::size_t i = shuffled_.size(); i > 1; --i) std::swap(shuffled_[i - 1], shuffled_[random.below(i)]);
    original_.resize(shuffled_.size());
    parallel_for(shuffled_.size(), [&](std::size_t i) { original_[shuffled_[i]] = static_cast<std::uint32_t>(i); });
  }

  void operator()(std::uint32_t source, Targets& targets) const {
    const std::uint32_t row = original_[source];
    double mean = kEdgesPerVertex;
    for (unsigned bit = 0; bit < recipe_.scale; ++bit) mean *= 2 * ((row >> bit & 1) != 0 ? kC + kD : kA + kB);

    // Folding random words with AND for a 0 and OR for a 1, over a probability's binary digits from the last, sets
    // each bit with that probability. Both halves of a word draw a target.
    const std::uint64_t rows = std::uint64_t{row} << 32 | row;
    std::array<std::uint64_t, kDigits> digits{};
    for (unsigned i = 0; i < kDigits; ++i) digits[i] = (kAfterOne >> i & 1) * rows | (kAfterZero >> i & 1) * ~rows;
    Random random(recipe_.seed, Random::kEdges, source);
    targets.resize(random.poisson(mean));
    std::uint64_t columns = 0;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      columns = i % 2 == 0 ? 0 : columns >> 32;
      for (unsigned digit = 0; i % 2 == 0 && digit < kDigits; ++digit) {
        const std::uint64_t bits = random.bits();
        columns = (columns & bits) | (digits[digit] & (columns | bits));
      }
      targets[i] = static_cast<std::uint32_t>(columns & (shuffled_.size() - 1));
    }
    for (std::uint32_t& target : targets) target = shuffled_[target];
  }

 private:
  static constexpr double kA = 0.57, kB = 0.19, kC = 0.19, kD = 0.05;
  static constexpr unsigned kDigits = 12;
  static constexpr auto kAfterZero = static_cast<unsigned>(kB / (kA + kB) * (1 << kDigits));
  static constexpr auto kAfterOne = static_cast<unsigned>(kD / (kC + kD) * (1 << kDigits));

  GraphRecipe recipe_;
  std::vector<std::uint32_t> shuffled_;
  std::vector<std::uint32_t> original_;
};

void draw_uniform(const GraphRecipe& recipe, std::uint32_t source, Targets& targets) {
  Random random(recipe.seed, Random::kEdges, source);
  targets.resize(random.poisson(kEdgesPerVertex));
  for (std::uint32_t& target : targets) target = static_cast<std::uint32_t>(random.bits() >> (64 - recipe.scale));
}

void draw_grid(const GraphRecipe& recipe, std::uint32_t source, Targets& targets) {
  constexpr double kKept = 0.7;
  const std::uint32_t width = 1U << (recipe.scale + 1) / 2;
  const auto link = [&](bool inside, std::uint32_t target) {
    if (inside && Random(recipe.seed, Random::kLink, pair_key(source, target)).fraction() < kKept) {
      targets.push_back(target);
    }
  };
  link(source >= width, source - width);
  link(source % width > 0, source - 1);
  link(source % width < width - 1, source + 1);
  link((source + width) >> recipe.scale == 0, source + width);
}

// Each block of ids is cut into sites of one size, from 16 to 4,096 pages. Degrees have a long tail, a site's first
// pages get most of its links, and the links that leave a site favour a few popular ones.
void draw_web(const GraphRecipe& recipe, std::uint32_t source, Targets& targets) {
  constexpr unsigned kBlockBits = 12;
  constexpr double kLeaving = 0.1;
  Random random(recipe.seed, Random::kEdges, source);
  const auto skewed_below = [&](VertexId count) {
    const double fraction = random.fraction();
    return static_cast<std::uint32_t>(fraction * fraction * fraction * static_cast<double>(count));
  };
  const auto page_beside = [&](std::uint32_t page) {
    const auto bits = 4 + Random(recipe.seed, Random::kLink, page >> kBlockBits).below(kBlockBits - 3);
    const std::uint32_t size = 1U << std::min<std::uint64_t>(bits, recipe.scale);
    return page / size * size + skewed_below(size);
  };
  const VertexId vertices = VertexId{1} << recipe.scale;
  targets.resize(random.poisson(0.7 * kEdgesPerVertex / std::sqrt(1e-4 + random.fraction())));
  for (std::uint32_t& target : targets) {
    const bool leaves = random.fraction() < kLeaving;
    const auto far = [&] { return Random(recipe.seed, Random::kShuffle, skewed_below(vertices)).below(vertices); };
    target = page_beside(leaves ? static_cast<std::uint32_t>(far()) : source);
  }
}

HostArray<std::byte> draw_weights(std::uint64_t seed, std::span<const StoredEdge> edges) {
  HostArray<std::byte> data(edges.size() * sizeof(float));
  auto* weights = reinterpret_cast<float*>(data.data());
  for (const auto [source, target] : edges) {
    *weights++ = static_cast<float>(1 + Random(seed, Random::kWeight, pair_key(source, target)).below(255));
  }
  return data;
}

std::vector<EdgePiece> draw_edges(const GraphRecipe& recipe, IdRange sources, const DrawTargets& draw) {
  constexpr std::size_t kTaskVertices = 1 << 12;
  std::vector<EdgePiece> parts(divide_up(sources.size(), kTaskVertices));
  parallel_tasks(parts.size(), [&](std::size_t task) {
    const IdRange run = even_share(sources.size(), task, parts.size());
    std::vector<StoredEdge> edges;
    Targets targets;
    for (VertexId i = run.begin; i < run.end; ++i) {
      const auto source = static_cast<std::uint32_t>(sources.begin + i);
      targets.clear();
      draw(source, targets);
      std::ranges::sort(targets);
      targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
      for (const std::uint32_t target : targets) {
        if (target != source) edges.push_back({source, target});
      }
    }
    parts[task].edges = HostArray<StoredEdge>(edges);
    if (recipe.weighted) parts[task].data = draw_weights(recipe.seed, edges);
  });
  return parts;
}

}  // namespace

SourcePointer generate_graph(const Communicator& communicator, const GraphRecipe& recipe) {
  SourceInfo info{"the generated graph", VertexId{1} << recipe.scale};
  if (recipe.weighted) set_weights(info, EdgeData::float_weight);
  const IdRange sources = own_share(communicator, *info.vertices);
  std::vector<EdgePiece> pieces;
  communicator.agree([&] {
    const auto degree = static_cast<std::uint64_t>(recipe.model == GraphModel::grid ? 3 : kEdgesPerVertex);
    require_memory(sources.size() * degree * (sizeof(StoredEdge) + info.data_bytes),
                   fmt::format("a graph of scale {}", recipe.scale));
    const auto draw_other = recipe.model == GraphModel::grid  ? draw_grid
                            : recipe.model == GraphModel::web ? draw_web
                                                              : draw_uniform;
    pieces = draw_edges(
        recipe, sources,
        recipe.model == GraphModel::kronecker ? DrawTargets(Kronecker(recipe)) : std::bind_front(draw_other, recipe));
  });
  return piecewise_memory_source(communicator, std::move(info), std::move(pieces));
}

}  // namespace alhena::datasets
