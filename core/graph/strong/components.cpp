// Each thread searches a block of its rank's vertices, which settles most components. The pieces that are still open
// become the vertices of a smaller graph, the remainder.
#include "alhena/core/graph/strong/components.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/search.hpp"
#include "alhena/core/base/split_mix.hpp"
#include "alhena/core/graph/strong/remainder.hpp"
#include "alhena/core/graph/strong/tarjan.hpp"

namespace alhena::detail {
namespace {

constexpr std::uint32_t kNoPiece = kMaxVertices;

// One for each thread, unless a sample shows that many edges would join two, and leave nearly every piece open.
std::size_t count_blocks(const Lists& lists, const Tuning& tuning) {
  constexpr std::size_t kSamples = 512;
  constexpr std::size_t kMostCrossing = kSamples / 16;
  const std::size_t blocks = std::min(lists.size() / tuning.stripe_vertices, thread_count());
  if (blocks < 2 || lists.neighbours.empty()) return 1;
  std::size_t crossing = 0;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    const EdgeCount edge = scramble(sample) % lists.neighbours.size();
    const std::size_t target = range_holding(lists.offsets.data(), lists.size(), edge);
    const std::size_t source = lists.neighbours[edge];
    crossing += source < lists.size() && source * blocks / lists.size() != target * blocks / lists.size() ? 1 : 0;
  }
  return crossing <= kMostCrossing ? blocks : 1;
}

class RankPieces {
 public:
  // Block 0 has one piece, of the rank's known vertices. The searches take them as settled, and never read their lists.
  RankPieces(const Shard& shard, std::span<const Vertex> known, std::span<const Vertex> entering)
      : shard_(shard), standings_(shard.owned().size()) {
    const IdView ids(shard.owned().begin, shard.order.offset_of.data());
    parallel_for(standings_.size(), [ids, standings = standings_.data(), in = shard.in_degrees().data(),
                                     out = shard.census.degrees.out.data()](std::size_t i) {
      const bool is_on_no_cycle = std::min(in[i], out[i]) == 0;
      standings[i] = (kClosed | ids[{static_cast<std::uint32_t>(i)}]) * (is_on_no_cycle ? 1 : 0);
    });
    VertexId smallest = kMaxVertices;
    for (const Vertex vertex : known) {
      standings_[vertex.index] = open_piece(0, 0);
      smallest = std::min(smallest, ids[vertex]);
    }

    const std::shared_ptr<const Lists> lists = shard.sides.pull(0);
    const std::size_t searches = count_blocks(*lists, shard.tuning);
    blocks_.resize(1 + searches);
    blocks_[0] = {{static_cast<std::uint32_t>(smallest)}, {entering.size()}};
    for (const Vertex vertex : entering) blocks_[0].sources.push_back(vertex.index);
    parallel_tasks(searches, [&](std::size_t task) {
      const Block block{even_share(standings_.size(), task, searches), static_cast<std::uint32_t>(task + 1)};
      blocks_[block.number] = find_pieces(lists->view(), block, ids, standings_.data());
    });
    for (const OpenPieces& block : blocks_) {
      firsts_.push_back(firsts_.back() + block.names.size());
      first_edges_.push_back(first_edges_.back() + block.sources.size());
    }
  }

  std::size_t open_count() const { return firsts_.back(); }

  HostArray<std::uint32_t> names() const {
    HostArray<std::uint32_t> names(open_count());
    for (std::size_t i = 0; i < blocks_.size(); ++i) std::ranges::copy(blocks_[i].names, names.begin() + firsts_[i]);
    return names;
  }

  // The sources of each open piece, as the remainder's vertices. A loop stands in for an edge from a closed one.
  // Collective.
  Lists sources(const Spread& spread) const {
    const Communicator& communicator = shard_.communicator;
    const auto vertex_of = [&](std::size_t owned) {
      return standings_[owned] >= kClosed ? kNoPiece : spread.vertex_at(entry_of(standings_[owned]));
    };
    const Mirrors& mirrors = shard_.sides.open(0);
    HostArray<std::uint32_t> of_nodes;
    if (communicator.size() > 1) {
      of_nodes = HostArray<std::uint32_t>(mirrors.starts.back());
      parallel_for(standings_.size(), [&](std::size_t i) { of_nodes[i] = vertex_of(i); });
      copy_to_mirrors(communicator, mirrors, of_nodes);
    }

    Lists lists{HostArray<EdgeCount>(open_count() + 1), HostArray<std::uint32_t>(first_edges_.back())};
    lists.offsets[0] = 0;
    lists.neighbours[0] =
        static_cast<std::uint32_t>(spread.range((communicator.rank() + 1) % communicator.size()).begin);
    parallel_tasks(blocks_.size(), [&](std::size_t i) {
      const OpenPieces& block = blocks_[i];
      EdgeCount edge = 0;
      for (std::size_t piece = 0; piece < block.ends.size(); ++piece) {
        const std::uint32_t own = spread.vertex_at(static_cast<std::uint32_t>(firsts_[i] + piece));
        for (; edge < block.ends[piece]; ++edge) {
          const std::uint32_t source =
              of_nodes.empty() ? vertex_of(block.sources[edge]) : of_nodes[block.sources[edge]];
          lists.neighbours[first_edges_[i] + edge] = source != kNoPiece ? source : own;
        }
        lists.offsets[firsts_[i] + piece + 1] = first_edges_[i] + edge;
      }
    });
    return lists;
  }

  // Each vertex's name in id order, given the open pieces'.
  HostArray<VertexId> finish(const HostArray<std::uint32_t>& names) && {
    const Standing* const standings = standings_.data();
    const bool is_by_id = shard_.order.is_by_id;
    HostArray<VertexId> result = is_by_id ? std::move(standings_) : HostArray<VertexId>(standings_.size());
    parallel_for(result.size(), [&, standings, is_by_id](std::size_t i) {
      const Standing standing = standings[is_by_id ? i : shard_.order.index_of()[i]];
      result[i] = standing >= kClosed ? standing - kClosed : names[entry_of(standing)];
    });
    return result;
  }

 private:
  std::uint32_t entry_of(Standing open) const {
    return static_cast<std::uint32_t>(firsts_[block_of(open)] + piece_of(open));
  }

  const Shard& shard_;
  HostArray<Standing> standings_;
  std::vector<OpenPieces> blocks_;
  std::vector<std::size_t> firsts_{0};     // the open pieces before each block
  std::vector<EdgeCount> first_edges_{1};  // and their edges, after one that ties all ranks' known vertices in a ring
};

}  // namespace

HostArray<VertexId> find_strong_components(const Shard& shard, std::span<const Vertex> known,
                                           std::span<const Vertex> entering, const std::function<void()>& end_round) {
  RankPieces pieces(shard, known, entering);
  end_round();
  const Spread spread(shard.communicator, pieces.open_count());
  HostArray<std::uint32_t> names = pieces.names();
  const EdgeCount share = std::max<EdgeCount>(shard.census.arcs / shard.communicator.size(), shard.tuning.batch_edges);
  name_components(spread, pieces.sources(spread), names, share, end_round);
  return std::move(pieces).finish(names);
}

}  // namespace alhena::detail
