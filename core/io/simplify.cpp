// One counting sort spreads the edges over buckets of neighbouring sources, which also deals them to the ranks. A
// bucket then fits a core's cache, where a radix sort finishes it.
#include "alhena/core/io/simplify.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "alhena/core/base/buckets.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {
namespace {

struct WeightedEdge : StoredEdge {
  Weight weight;
};

template <class Edge>
constexpr bool kHasWeight = std::is_same_v<Edge, WeightedEdge>;

// More buckets than this make the counting sort's writes miss the cache.
constexpr unsigned kMaxBucketBits = 12;
constexpr unsigned kMaxDigitBits = 11;
constexpr std::size_t kBucketEdges = 1 << 15;

// Sorts stably by the low `source_bits` of the source, then by the target. Returns where the result lies.
template <class Edge>
std::span<Edge> radix_sort(std::span<Edge> edges, std::span<Edge> spare, unsigned source_bits, unsigned target_bits) {
  const auto key = [target_bits](const Edge& edge) { return std::uint64_t{edge.source} << target_bits | edge.target; };
  const unsigned bits = source_bits + target_bits;
  const auto passes = static_cast<unsigned>(divide_up(bits, kMaxDigitBits));
  for (unsigned pass = 0; pass < passes; ++pass) {
    const IdRange digit = even_share(bits, pass, passes);
    const std::size_t mask = (std::size_t{1} << digit.size()) - 1;
    std::array<std::size_t, 1 << kMaxDigitBits> next{};
    const auto digit_of = [=](std::size_t i) { return key(edges[i]) >> digit.begin & mask; };
    count_keys({0, edges.size()}, next.data(), digit_of);
    std::exclusive_scan(next.begin(), next.begin() + mask + 1, next.begin(), std::size_t{0});
    scatter({0, edges.size()}, next.data(), digit_of,
            [=](std::size_t i, std::size_t place) { spare[place] = edges[i]; });
    std::swap(edges, spare);
  }
  return edges;
}

template <class Edge>
class Simplifier {
 public:
  Simplifier(const Communicator& communicator, MergeWeights merge) : communicator_(communicator), merge_(merge) {}

  SourcePointer run(std::unique_ptr<EdgeSource> source) {
    SourceInfo info = source->info();
    info.drop_extras(Per::edge);
    VertexCounter counter(info);
    communicator_.agree([&] { read(*source, counter); });
    info.vertices = counter.total(communicator_);
    VertexTable table = source->vertex_table(own_share(communicator_, *info.vertices));
    source.reset();

    id_bits_ = static_cast<unsigned>(std::bit_width(std::max<VertexId>(*info.vertices, 1) - 1));
    const auto wanted_bits =
        static_cast<unsigned>(std::bit_width(std::max<EdgeCount>(info.edges / kBucketEdges, 8 * communicator_.size())));
    shift_ = id_bits_ - std::min({id_bits_, wanted_bits, kMaxBucketBits});
    deal();

    std::vector<EdgePiece> merged(pieces_.size());
    communicator_.agree([&] {
      std::vector<HostArray<Edge>> scratch(thread_count());
      parallel_tasks(merged.size(),
                     [&](std::size_t i) { merged[i] = merge_bucket(pieces_[i], scratch[thread_number()]); });
    });
    edges_ = {};
    if (kHasWeight<Edge>) set_weights(info, EdgeData::double_weight);
    return piecewise_memory_source(communicator_, std::move(info), std::move(merged), std::move(table));
  }

 private:
  void read(EdgeSource& source, VertexCounter& counter) {
    const bool directed = source.info().directed;
    const EdgeData kind = source.info().data;
    edges_ = HostArray<Edge>(source.share());
    for_each_batch(source, [&](EdgeCount first, const EdgeBatch& batch) {
      counter.see(batch);
      parallel_for(batch.edges.size(), [&, directed](std::size_t i) {
        const auto [from, to] = batch.edges[i];
        Edge& edge = edges_[first + i];
        edge.source = directed ? from : std::min(from, to);
        edge.target = directed ? to : std::max(from, to);
        if constexpr (kHasWeight<Edge>) edge.weight = weight_of(kind, batch.data, i);
      });
    });
  }

  // Leaves this rank with a run of whole buckets, and with where each sender's piece of each lies in edges_.
  void deal() {
    const std::size_t buckets = std::size_t{1} << (id_bits_ - shift_);
    const std::size_t ranks = communicator_.size();
    Buckets sorter(edges_.size(), buckets,
                   [edges = edges_.data(), shift = shift_](std::size_t i) { return edges[i].source >> shift; });
    HostArray<Edge> grouped(edges_.size());
    sorter.place([from = edges_.data(), to = grouped.data()](std::size_t i, std::size_t at) { to[at] = from[i]; });
    edges_ = std::move(grouped);

    const HostArray<std::size_t> all = communicator_.all_gather_each<std::size_t>(sorter.offsets());
    const auto offset = [&](std::size_t rank, std::size_t bucket) { return all[rank * (buckets + 1) + bucket]; };
    std::vector<EdgeCount> before(buckets + 1);
    for (std::size_t i = 0; i < all.size(); ++i) before[i % (buckets + 1)] += all[i];
    std::vector<std::size_t> firsts(ranks + 1, buckets);
    std::vector<std::size_t> sent(ranks + 1, edges_.size());
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      firsts[rank] = std::ranges::lower_bound(before, even_share(before.back(), rank, ranks).begin) - before.begin();
      sent[rank] = sorter.offsets()[firsts[rank]];
    }
    if (ranks > 1) edges_ = communicator_.exchange(edges_.data(), sent).items;

    const IdRange own{firsts[communicator_.rank()], firsts[communicator_.rank() + 1]};
    pieces_.resize(own.size());
    Edge* next = edges_.data();
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      for (std::size_t bucket = own.begin; bucket < own.end; ++bucket) {
        const std::size_t size = offset(rank, bucket + 1) - offset(rank, bucket);
        pieces_[bucket - own.begin].emplace_back(std::exchange(next, next + size), size);
      }
    }
  }

  // Returns how many edges are left, at the front.
  std::size_t merge_sorted(std::span<Edge> edges) const {
    std::size_t kept = 0;
    for (const Edge edge : edges) {
      if (edge.source == edge.target) continue;
      if (kept == 0 || edges[kept - 1].source != edge.source || edges[kept - 1].target != edge.target) {
        edges[kept++] = edge;
      } else if constexpr (kHasWeight<Edge>) {
        Weight& weight = edges[kept - 1].weight;
        weight = merge_ == MergeWeights::sum ? weight + edge.weight : std::min(weight, edge.weight);
      }
    }
    return kept;
  }

  EdgePiece merge_bucket(const std::vector<std::span<Edge>>& pieces, HostArray<Edge>& scratch) const {
    std::size_t size = 0;
    for (const auto piece : pieces) size += piece.size();
    if (size == 0) return {};
    if (scratch.size() < 2 * size) scratch = HostArray<Edge>(2 * size);
    Edge* end = scratch.data();
    for (const auto piece : pieces) end = std::copy(piece.begin(), piece.end(), end);
    const std::span<Edge> sorted = radix_sort<Edge>({scratch.data(), size}, {end, size}, shift_, id_bits_);
    const std::size_t kept = merge_sorted(sorted);
    EdgePiece merged{HostArray<StoredEdge>(kept), HostArray<std::byte>(kHasWeight<Edge> ? kept * sizeof(Weight) : 0)};
    for (std::size_t i = 0; i < kept; ++i) {
      merged.edges[i] = {sorted[i].source, sorted[i].target};
      if constexpr (kHasWeight<Edge>) reinterpret_cast<Weight*>(merged.data.data())[i] = sorted[i].weight;
    }
    return merged;
  }

  const Communicator& communicator_;
  MergeWeights merge_;
  HostArray<Edge> edges_;
  unsigned id_bits_ = 0;
  unsigned shift_ = 0;  // a source's bits below those of its bucket
  std::vector<std::vector<std::span<Edge>>> pieces_;
};

}  // namespace

SourcePointer simplify(const Communicator& communicator, std::unique_ptr<EdgeSource> source, MergeWeights merge) {
  const EdgeData kind = source->info().data;
  if (kind == EdgeData::custom) throw JobError("edges that carry data other than weights cannot be merged");
  if (kind == EdgeData::none) return Simplifier<StoredEdge>(communicator, merge).run(std::move(source));
  return Simplifier<WeightedEdge>(communicator, merge).run(std::move(source));
}

}  // namespace alhena::detail
