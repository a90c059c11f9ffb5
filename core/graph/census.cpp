#include "alhena/core/graph/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/prefetch.hpp"
#include "alhena/core/base/vectors.hpp"
#include "alhena/core/graph/arcs.hpp"
#include "alhena/core/graph/routing.hpp"
#include "alhena/core/io/basic_source.hpp"

namespace alhena::detail {
namespace {

// A vertex costs a rank about as much as this many edges. More would even out time a little better on skewed graphs,
// and memory worse.
constexpr std::uint64_t kVertexCost = 2;

// An end of an arc. `index` is the vertex's id until it has been routed, and then its place among the dealt vertices.
struct End {
  std::uint32_t index;
};
struct WeightedEnd {
  std::uint32_t index;
  Weight weight;
};

// Counts for the vertices dealt to this rank. Dealing needs no vertex count, which some files do not give.
class Counter {
 public:
  Counter(const Communicator& communicator, const SourceInfo& info) : communicator_(communicator), info_(info) {
    grow(info.vertices.value_or(0));
  }

  void count(EdgeBatch batch) {
    const std::span<const StoredEdge> arcs = batch.edges;
    arcs_ += arcs.size();
    note_order(arcs);
    if (!info_.vertices) grow(communicator_.all_reduce(ids_used(arcs), Max{}));
    if (communicator_.size() == 1 && thread_count() <= 2 && info_.directed && !is_weighted()) return count_apart(arcs);
    if (info_.data == EdgeData::float_weight) {
      count_weighted_sources(arcs, reinterpret_cast<const float*>(batch.data));
    } else if (info_.data == EdgeData::double_weight) {
      count_weighted_sources(arcs, reinterpret_cast<const double*>(batch.data));
    } else {
      tally(
          arcs.size(), [&](std::size_t i) { return End{arcs[i].source}; },
          [&](End end) { increment(counts_.out, end.index); });
    }
    if (!info_.directed) return;
    tally(
        arcs.size(), [&](std::size_t i) { return End{arcs[i].target}; },
        [&](End end) { increment(counts_.in, end.index); });
  }

  Census finish(const CensusOptions& options) {
    Census census{.partition = partition(options), .arcs = communicator_.sum(arcs_), .came_by_source = by_source_};
    census.degrees.out = to_owners(counts_.out, census.partition);
    if (info_.directed) census.degrees.in = to_owners(counts_.in, census.partition);
    if (is_weighted()) census.degrees.out_weight = to_owners(counts_.out_weight, census.partition);
    if (is_weighted()) census.weights = communicator_.sum(weights_).summary(census.arcs);
    census.max_degree = max_degree(communicator_, census.degrees);
    return census;
  }

 private:
  bool is_weighted() const { return info_.data == EdgeData::float_weight || info_.data == EdgeData::double_weight; }

  static VertexId ids_used(std::span<const StoredEdge> arcs) {
    return arcs.empty() ? 0 : VertexId{largest_end(arcs)} + 1;
  }

  void note_order(std::span<const StoredEdge> arcs) {
    if (!by_source_ || arcs.empty()) return;
    std::atomic<bool> descends = arcs.front().source < std::exchange(last_source_, arcs.back().source);
    parallel_tasks(divide_up(arcs.size(), kItemsPerTask), [&](std::size_t task) {
      const auto run = arcs.subspan(task * kItemsPerTask);
      const bool has_descent = with_wide_vectors(kAnyVectorBits, [run] {
        std::uint32_t descents = 0;
        for (std::size_t i = 1; i < std::min(run.size(), kItemsPerTask + 1); ++i)
          descents += run[i].source < run[i - 1].source ? 1 : 0;
        return descents > 0;
      });
      if (has_descent) descends = true;
    });
    by_source_ = !descends;
  }

  // Capacity doubles, so that a sorted file with no vertex count is not copied at every batch.
  template <class T>
  static void extend(HostArray<T>& counts, std::size_t used, std::size_t size) {
    if (size > counts.size()) {
      HostArray<T> larger(std::max(size, 2 * counts.size()));
      std::copy_n(counts.begin(), used, larger.begin());
      counts = std::move(larger);
    }
    std::fill(counts.begin() + used, counts.begin() + size, T{});
  }

  void grow(VertexId vertices) {
    if (vertices <= vertices_) return;
    const std::size_t used = dealt_below(communicator_, vertices_);
    const std::size_t size = dealt_below(communicator_, vertices);
    communicator_.agree([&] {
      require_memory(size * kBytesPerVertex, fmt::format("{}, with {} vertices,", info_.name, vertices));
      extend(counts_.out, used, size);
      if (info_.directed) extend(counts_.in, used, size);
      if (is_weighted()) extend(counts_.out_weight, used, size);
    });
    vertices_ = vertices;
  }

  void increment(HostArray<std::uint32_t>& degrees, std::uint32_t index) const {
    if (++degrees[index] == 0) throw Error(fmt::format("{}: a vertex has 2^32 edges, which is the limit", info_.name));
  }

  // With a thread for each end, neither has to pick out its own.
  void count_apart(std::span<const StoredEdge> arcs) {
    constexpr std::size_t kAhead = 96;
    parallel_tasks(2, [&](std::size_t side) {
      HostArray<std::uint32_t>& degrees = side == 0 ? counts_.in : counts_.out;
      const auto end = side == 0 ? &StoredEdge::target : &StoredEdge::source;
      for (std::size_t i = 0; i < arcs.size(); ++i) {
        prefetch_far_line(degrees.data() + arcs[std::min(i + kAhead, arcs.size() - 1)].*end);
        increment(degrees, arcs[i].*end);
      }
    });
  }

  template <class Stored>
  void count_weighted_sources(std::span<const StoredEdge> arcs, const Stored* weights) {
    for (std::size_t i = 0; i < arcs.size(); ++i)
      weights_ = weights_ + WeightTotals{weights[i], weights[i], weights[i]};
    const auto end_of = [&](std::size_t i) { return WeightedEnd{arcs[i].source, weights[i]}; };
    tally(arcs.size(), end_of, [&](WeightedEnd end) {
      increment(counts_.out, end.index);
      counts_.out_weight[end.index] += end.weight;
    });
  }

  template <class EndOf, class Update>
  void tally(std::size_t count, const EndOf& end_of, const Update& update) const {
    const auto ranks = static_cast<std::uint32_t>(communicator_.size());
    if (ranks == 1) return update_by_index(count, end_of, update);
    const auto dealt = [&](std::size_t i) {
      auto end = end_of(i);
      end.index /= ranks;
      return end;
    };
    const auto ends = route(communicator_, count, dealt, [&](std::size_t i) { return end_of(i).index % ranks; });
    update_by_index(
        ends.items.size(), [&](std::size_t i) { return ends.items[i]; }, update);
  }

  Partition partition(const CensusOptions& options) const {
    if (options.partition != nullptr) return *options.partition;
    if (communicator_.size() == 1) return Partition({0, vertices_});
    const auto cost_before = costs_before(counts_, dealt_below(communicator_, vertices_), options.stores_backward);
    const auto cost_below = [&](VertexId id) { return cost_before[dealt_below(communicator_, id)]; };
    return balance(communicator_, vertices_, cost_below, options.shares);
  }

  // The dealt vertices of one chunk are a contiguous run, and the owner interleaves the runs.
  template <class T>
  HostArray<T> to_owners(HostArray<T>& dealt, const Partition& partition) const {
    const int ranks = communicator_.size();
    std::vector<std::size_t> offsets{0};
    for (int rank = 0; rank < ranks; ++rank) offsets.push_back(dealt_below(communicator_, partition.range(rank).end));
    if (ranks == 1 && dealt.size() == vertices_) return std::move(dealt);
    const Parcels<T> runs = communicator_.exchange(std::exchange(dealt, {}).data(), offsets);
    const IdRange owned = partition.range(communicator_.rank());
    HostArray<T> values(owned.size());
    parallel_for(values.size(),
                 [&](std::size_t i) { values[i] = runs.items[runs.offsets[(owned.begin + i) % ranks] + i / ranks]; });
    return values;
  }

  const Communicator& communicator_;
  const SourceInfo& info_;
  VertexId vertices_ = 0;
  EdgeCount arcs_ = 0;
  bool by_source_ = communicator_.size() == 1 && info_.directed;
  std::uint32_t last_source_ = 0;
  WeightTotals weights_;
  Degrees counts_;
};

}  // namespace

HostArray<std::uint64_t> costs_before(const Degrees& degrees, std::size_t vertices, bool stores_backward) {
  HostArray<std::uint64_t> before(vertices + 1);
  before[0] = 0;
  for (std::size_t i = 0; i < vertices; ++i) {
    const std::uint64_t in = degrees.in.empty() ? 0 : degrees.in[i];
    const std::uint64_t out = degrees.in.empty() || stores_backward ? degrees.out[i] : 0;
    before[i + 1] = before[i] + in + out + kVertexCost;
  }
  return before;
}

std::uint32_t max_degree(const Communicator& communicator, const Degrees& degrees) {
  std::vector<std::uint32_t> of_thread(2 * thread_count());
  parallel_tasks(of_thread.size(), [&](std::size_t task) {
    const std::span<const std::uint32_t> all = task % 2 == 0 ? degrees.out : degrees.in;
    const IdRange part = even_share(all.size(), task / 2, thread_count());
    of_thread[task] = with_wide_vectors(kAnyVectorBits, [counts = all.subspan(part.begin, part.size())] {
      std::uint32_t most = 0;
      for (const std::uint32_t degree : counts) most = std::max(most, degree);
      return most;
    });
  });
  const std::uint32_t largest = std::ranges::max(of_thread);
  return communicator.all_reduce(largest, Max{});
}

Census take_census(const Communicator& communicator, EdgeSource& source, const CensusOptions& options) {
  Counter counter(communicator, source.info());
  for_each_arc_batch(communicator, source, options.batch_edges, [&](EdgeBatch arcs, double done) {
    counter.count(arcs);
    options.progress(done);
  });
  return counter.finish(options);
}

}  // namespace alhena::detail
