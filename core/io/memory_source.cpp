#include "alhena/core/io/memory_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/numbering/text_parcels.hpp"

namespace alhena::detail {
namespace {

class MemorySource final : public BasicSource {
 public:
  MemorySource(Communicator communicator, std::vector<EdgePiece> pieces, VertexTable table, Reuse reuse)
      : communicator_(std::move(communicator)), pieces_(std::move(pieces)), table_(std::move(table)), reuse_(reuse) {
    for (const EdgePiece& piece : pieces_) starts_.push_back(starts_.back() + piece.edges.size());
  }

  EdgeCount share() const override { return starts_.back(); }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    if (count == 0) return {};
    const std::size_t bytes = info().data_bytes;
    const std::size_t head = piece_of(first);
    passes_ += first == 0 ? 1 : 0;
    if (reuse_ == Reuse::spent && passes_ > 1) {
      if (head < freed_) throw Error(info().name + " was read a third time");
      while (freed_ < head) pieces_[freed_++] = {};
    }
    const std::size_t pieces = piece_of(first + count - 1) + 1 - head;
    if (pieces == 1) return batch_of(pieces_[head], first - starts_[head], count);

    if (joined_.edges.size() < count) joined_ = {HostArray<StoredEdge>(count), HostArray<std::byte>(count * bytes)};
    parallel_tasks(pieces, [&](std::size_t task) {
      const std::size_t piece = head + task;
      const EdgeCount begin = std::max(first, starts_[piece]);
      const std::size_t size = std::min(first + count, starts_[piece + 1]) - begin;
      const EdgeBatch part = batch_of(pieces_[piece], begin - starts_[piece], size);
      std::ranges::copy(part.edges, joined_.edges.begin() + (begin - first));
      std::copy_n(part.data, size * bytes, joined_.data.begin() + (begin - first) * bytes);
    });
    return batch_of(joined_, 0, count);
  }

  VertexTable vertex_table(IdRange ids) override { return deal_again(communicator_, table_, ids); }

 private:
  std::size_t piece_of(EdgeCount edge) const { return std::ranges::upper_bound(starts_, edge) - starts_.begin() - 1; }

  EdgeBatch batch_of(const EdgePiece& piece, std::size_t first, std::size_t count) const {
    const std::size_t bytes = info().data_bytes;
    return {std::span(piece.edges).subspan(first, count), bytes == 0 ? nullptr : piece.data.data() + first * bytes};
  }

  Communicator communicator_;
  std::vector<EdgePiece> pieces_;
  std::vector<EdgeCount> starts_{0};
  EdgePiece joined_;  // a batch that spans pieces
  VertexTable table_;
  Reuse reuse_;
  std::size_t passes_ = 0;
  std::size_t freed_ = 0;  // pieces
};

void check_size(const SourceInfo& info, const EdgePiece& piece) {
  if (piece.data.size() != piece.edges.size() * info.data_bytes) {
    throw Error(
        fmt::format("{}: {} bytes of data do not fit {} edges", info.name, piece.data.size(), piece.edges.size()));
  }
}

void check_ids(const SourceInfo& info, const EdgePiece& piece) {
  const VertexId limit = info.vertices.value_or(kMaxVertices);
  if (const std::size_t i = first_out_of_range(piece.edges, limit); i < piece.edges.size()) {
    const auto [source, target] = piece.edges[i];
    throw Error(fmt::format("{}: edge {}>{} has id {}, but ids must be below {}", info.name, source, target,
                            std::max(source, target), limit));
  }
}

// Throws Error for a weight that is not finite.
bool is_exact_as_floats(const SourceInfo& info, const EdgePiece& piece) {
  bool exact = true;
  for (std::size_t i = 0; i < piece.edges.size(); ++i) {
    const Weight weight = weight_of(EdgeData::double_weight, piece.data.data(), i);
    if (!std::isfinite(weight)) {
      throw Error(fmt::format("{}: edge {}>{} has weight {}. Weights must be finite", info.name, piece.edges[i].source,
                              piece.edges[i].target, weight));
    }
    exact = exact && std::abs(weight) <= std::numeric_limits<float>::max() && static_cast<float>(weight) == weight;
  }
  return exact;
}

void narrow_weights(const Communicator& communicator, SourceInfo& info, std::vector<EdgePiece>& pieces) {
  std::atomic<bool> inexact = false;
  communicator.agree([&] {
    parallel_tasks(pieces.size(), [&](std::size_t i) {
      if (!is_exact_as_floats(info, pieces[i])) inexact = true;
    });
  });
  if (communicator.any(inexact)) return;
  set_weights(info, EdgeData::float_weight);
  parallel_tasks(pieces.size(), [&](std::size_t task) {
    EdgePiece& piece = pieces[task];
    HostArray<std::byte> data(piece.edges.size() * sizeof(float));
    auto* floats = reinterpret_cast<float*>(data.data());
    for (std::size_t i = 0; i < piece.edges.size(); ++i) {
      floats[i] = static_cast<float>(weight_of(EdgeData::double_weight, piece.data.data(), i));
    }
    piece.data = std::move(data);
  });
}

std::optional<VertexId> vertices_of(const Communicator& communicator, const SourceInfo& info,
                                    const VertexTable& table) {
  return table.labels.is_numbered() ? info.vertices : communicator.sum(table.labels.ids().size());
}

// `info` has the vertices that `table` gives.
SourcePointer make_source(const Communicator& communicator, SourceInfo info, std::vector<EdgePiece> pieces,
                          VertexTable table, bool narrows, Reuse reuse = Reuse::kept) {
  if (info.vertices > kMaxVertices) {
    throw JobError(fmt::format("{} has {} vertices, and the limit is {}", info.name, *info.vertices, kMaxVertices));
  }
  communicator.agree([&] {
    for (const EdgePiece& piece : pieces) check_size(info, piece);
  });
  if (narrows && info.data == EdgeData::double_weight) narrow_weights(communicator, info, pieces);
  auto source = std::make_unique<MemorySource>(communicator, std::move(pieces), std::move(table), reuse);
  info.edges = communicator.sum(source->share());
  source->amend() = std::move(info);
  return source;
}

SourcePointer checked_source(const Communicator& communicator, SourceInfo info, EdgePiece piece, VertexTable table,
                             bool narrows) {
  info.vertices = vertices_of(communicator, info, table);
  communicator.agree([&] { check_ids(info, piece); });
  std::vector<EdgePiece> pieces;
  pieces.push_back(std::move(piece));
  return make_source(communicator, std::move(info), std::move(pieces), std::move(table), narrows);
}

}  // namespace

VertexTable deal_again(const Communicator& communicator, const VertexTable& held_table, IdRange ids) {
  const IdRange held = held_table.labels.ids();
  const bool numbered = held_table.labels.is_numbered();
  if (numbered && held_table.kind_names.empty()) return {Labels::numbered(ids, held_table.labels.first_label())};
  if (!communicator.any(held != ids)) return held_table;

  const HostArray<IdRange> wanted = communicator.all_gather(ids);
  TextParcels parcels(communicator);
  std::vector<std::size_t> offsets{0};
  for (std::size_t rank = 0; rank < wanted.size(); ++rank) {
    const VertexId end = std::clamp(wanted[rank].end, held.begin, held.end);
    for (VertexId id = held.begin + offsets.back(); id < end; ++id) parcels.add(rank, held_table.labels[id]);
    offsets.push_back(end - held.begin);
  }
  VertexTable table{Labels(ids.begin), held_table.kind_names};
  const ReceivedTexts received = parcels.exchange();
  for (const std::string_view label : received.texts) table.labels.append(label);
  if (!table.kind_names.empty()) {
    const Parcels<std::uint8_t> kinds = communicator.exchange(held_table.kinds.data(), offsets);
    table.kinds.assign(kinds.items.begin(), kinds.items.end());
  }
  return table;
}

SourcePointer memory_source(const Communicator& communicator, SourceInfo info, HostArray<StoredEdge> edges,
                            HostArray<std::byte> data, VertexTable table) {
  return checked_source(communicator, std::move(info), {std::move(edges), std::move(data)}, std::move(table), false);
}

SourcePointer weighted_memory_source(const Communicator& communicator, SourceInfo info, HostArray<StoredEdge> edges,
                                     std::span<const Weight> weights, VertexTable table) {
  set_weights(info, EdgeData::double_weight);
  return checked_source(communicator, std::move(info), {std::move(edges), HostArray<std::byte>(std::as_bytes(weights))},
                        std::move(table), true);
}

SourcePointer piecewise_memory_source(const Communicator& communicator, SourceInfo info, std::vector<EdgePiece> pieces,
                                      VertexTable table, Reuse reuse) {
  info.vertices = vertices_of(communicator, info, table);
  return make_source(communicator, std::move(info), std::move(pieces), std::move(table), true, reuse);
}

}  // namespace alhena::detail
