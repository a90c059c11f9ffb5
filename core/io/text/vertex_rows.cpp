#include "alhena/core/io/text/vertex_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/io/text/hindsight.hpp"

namespace alhena::detail {
namespace {

std::uint64_t scatter_bits(std::uint64_t bits) {
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
  return bits ^ bits >> 32;
}

// Arcs that pair up cancel in this sum of hashes, over those whose smaller end is below `limit`.
std::uint64_t imbalance(const VertexChunk& chunk, VertexId limit) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < chunk.arcs.size(); ++i) {
    const auto [from, to] = chunk.arcs[i];
    if (from == to || std::min(from, to) >= limit) continue;
    std::uint64_t hash = scatter_bits(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to));
    if (!chunk.weights.empty()) hash = scatter_bits(hash + std::bit_cast<std::uint64_t>(chunk.weights[i]));
    sum += from < to ? hash : 0 - hash;
  }
  return sum;
}

}  // namespace

void VertexChunk::keep_arcs(const std::function<bool(std::size_t)>& is_kept) {
  std::vector<StoredEdge> kept_arcs;
  std::vector<Weight> kept_weights;
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    if (!is_kept(i)) continue;
    kept_arcs.push_back(arcs[i]);
    if (!weights.empty()) kept_weights.push_back(weights[i]);
  }
  arcs = std::move(kept_arcs);
  weights = std::move(kept_weights);
}

VertexRows::VertexRows(const Communicator& communicator, TextFile& file, const TextBody& body,
                       const std::function<void(RowReader&, VertexChunk&)>& parse)
    : communicator_(communicator) {
  auto parsed = file.parse(body, [&](RowReader& reader) {
    auto chunk = std::make_unique<VertexChunk>();
    parse(reader, *chunk);
    chunk->arcs.shrink_to_fit();
    chunk->weights.shrink_to_fit();
    chunk->comments += reader.comments();
    chunk->empty_rows = reader.empty_rows();
    return chunk;
  });
  std::vector<std::uint64_t> starts{0};
  std::uint64_t own_filled = 0;
  for (auto& chunk : parsed) {
    const VertexChunk& own = *chunks_.emplace_back(static_cast<VertexChunk*>(chunk.release()));
    starts.push_back(starts.back() + own.rows);
    if (own.rows > own.blank_rows) own_filled = starts.back() - own.blank_rows;
  }
  const RunningSum sum = running_sum(communicator, starts.back());
  rows_ = sum.total;
  filled_rows_ = std::ranges::max(communicator.all_gather(own_filled > 0 ? sum.before + own_filled : 0));
  if (filled_rows_ > kMaxVertices) {
    throw JobError(
        fmt::format("{} has {} rows of vertices, and the limit is {}", file.path(), filled_rows_, kMaxVertices));
  }
  parallel_tasks(chunks_.size(), [&](std::size_t i) {
    for (StoredEdge& arc : chunks_[i]->arcs) arc.source += static_cast<std::uint32_t>(sum.before + starts[i]);
  });
}

void VertexRows::for_each_chunk(const std::function<void(VertexChunk&)>& change) {
  communicator_.agree([&] { parallel_tasks(chunks_.size(), [&](std::size_t i) { change(*chunks_[i]); }); });
}

std::optional<VertexId> VertexRows::find_one_sided() const {
  const auto pair_up_below = [&](VertexId limit) {
    std::atomic<std::uint64_t> sum = 0;
    parallel_tasks(chunks_.size(), [&](std::size_t i) { sum += imbalance(*chunks_[i], limit); });
    return communicator_.sum(sum.load()) == 0;
  };
  if (pair_up_below(rows_)) return {};
  VertexId sound = 0;
  for (VertexId faulty = rows_; faulty > sound + 1;) {
    const VertexId middle = (sound + faulty) / 2;
    (pair_up_below(middle) ? sound : faulty) = middle;
  }
  return sound;
}

void VertexRows::keep_one_way() {
  for_each_chunk([](VertexChunk& chunk) {
    chunk.keep_arcs([&](std::size_t i) { return chunk.arcs[i].source <= chunk.arcs[i].target; });
  });
}

SourcePointer VertexRows::finish(SourceInfo info, VertexTable table) && {
  if (!info.weight_origin.empty()) set_weights(info, EdgeData::double_weight);
  std::vector<EdgePiece> pieces;
  std::uint64_t comments = 0;
  std::uint64_t empty_rows = 0;
  communicator_.agree([&] {
    for (auto& held : chunks_) {
      const std::unique_ptr<VertexChunk> chunk = std::move(held);
      comments += chunk->comments;
      empty_rows += chunk->empty_rows;
      if (chunk->arcs.empty()) continue;
      if (info.data == EdgeData::none) chunk->weights.clear();
      pieces.push_back(
          {HostArray<StoredEdge>(chunk->arcs), HostArray<std::byte>(std::as_bytes(std::span(chunk->weights)))});
    }
  });
  pass_over(communicator_, comments, kCommentRows, info.account);
  pass_over(communicator_, empty_rows, kEmptyRows, info.account);
  return piecewise_memory_source(communicator_, std::move(info), std::move(pieces), std::move(table));
}

}  // namespace alhena::detail
