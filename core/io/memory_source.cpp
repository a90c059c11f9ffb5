#include "alhena/core/io/memory_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/text_parcels.hpp"

namespace alhena::detail {
namespace {

class MemorySource final : public BasicSource {
 public:
  MemorySource(Communicator communicator, HostArray<StoredEdge> edges, HostArray<std::byte> data, VertexTable table)
      : communicator_(std::move(communicator)),
        edges_(std::move(edges)),
        data_(std::move(data)),
        table_(std::move(table)) {}

  EdgeCount share() const override { return edges_.size(); }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    const std::size_t bytes = info().data_bytes;
    return {std::span(edges_).subspan(first, count), bytes == 0 ? nullptr : data_.data() + first * bytes};
  }

  VertexTable vertex_table(IdRange ids) override {
    const IdRange held = table_.labels.ids();
    const bool numbered = table_.labels.is_numbered();
    if (numbered && table_.kind_names.empty()) return {Labels::numbered(ids, table_.labels.first_label())};
    if (!communicator_.any(held != ids)) return table_;

    const HostArray<IdRange> wanted = communicator_.all_gather(ids);
    TextParcels parcels(communicator_);
    std::vector<std::size_t> offsets{0};
    for (std::size_t rank = 0; rank < wanted.size(); ++rank) {
      const VertexId end = std::clamp(wanted[rank].end, held.begin, held.end);
      for (VertexId id = held.begin + offsets.back(); id < end; ++id) parcels.add(rank, table_.labels[id]);
      offsets.push_back(end - held.begin);
    }
    VertexTable table{Labels(ids.begin), table_.kind_names};
    const ReceivedTexts received = parcels.exchange();
    for (const std::string_view label : received.texts) table.labels.append(label);
    if (!table.kind_names.empty()) {
      const Parcels<std::uint8_t> kinds = communicator_.exchange(table_.kinds.data(), offsets);
      table.kinds.assign(kinds.items.begin(), kinds.items.end());
    }
    return table;
  }

 private:
  Communicator communicator_;
  HostArray<StoredEdge> edges_;
  HostArray<std::byte> data_;
  VertexTable table_;
};

bool is_exact_as_float(Weight weight) {
  return std::abs(weight) <= std::numeric_limits<float>::max() && static_cast<float>(weight) == weight;
}

template <class Stored>
HostArray<std::byte> store_as(std::span<const Weight> weights) {
  HostArray<std::byte> data(weights.size() * sizeof(Stored));
  auto* stored = reinterpret_cast<Stored*>(data.data());
  parallel_for(weights.size(), [&](std::size_t i) { stored[i] = static_cast<Stored>(weights[i]); });
  return data;
}

}  // namespace

SourcePointer memory_source(const Communicator& communicator, SourceInfo info, HostArray<StoredEdge> edges,
                            HostArray<std::byte> data, VertexTable table) {
  info.edges = communicator.sum<EdgeCount>(edges.size());
  if (!table.labels.is_numbered()) info.vertices = communicator.sum(table.labels.ids().size());
  communicator.agree([&] {
    const VertexId limit = info.vertices.value_or(kMaxVertices);
    if (limit > kMaxVertices) {
      throw Error(fmt::format("{} has {} vertices, and the limit is {}", info.name, limit, kMaxVertices));
    }
    if (data.size() != edges.size() * info.data_bytes) {
      throw Error(fmt::format("{}: {} bytes of data do not fit {} edges", info.name, data.size(), edges.size()));
    }
    if (const std::size_t i = first_out_of_range(edges, limit); i < edges.size()) {
      const auto [source, target] = edges[i];
      throw Error(fmt::format("{}: edge {}>{} has id {}, but ids must be below {}", info.name, source, target,
                              std::max(source, target), limit));
    }
  });
  auto source = std::make_unique<MemorySource>(communicator, std::move(edges), std::move(data), std::move(table));
  source->amend() = std::move(info);
  return source;
}

SourcePointer weighted_memory_source(const Communicator& communicator, SourceInfo info, HostArray<StoredEdge> edges,
                                     std::span<const Weight> weights, VertexTable table) {
  std::atomic<bool> inexact = false;
  communicator.agree([&] {
    parallel_for(std::min(weights.size(), edges.size()), [&](std::size_t i) {
      if (is_exact_as_float(weights[i])) return;
      if (!inexact.load(std::memory_order_relaxed)) inexact = true;
      if (std::isfinite(weights[i])) return;
      throw Error(fmt::format("{}: edge {}>{} has weight {}. Weights must be finite", info.name, edges[i].source,
                              edges[i].target, weights[i]));
    });
  });
  const bool doubles = communicator.any(inexact);
  set_weights(info, doubles ? EdgeData::double_weight : EdgeData::float_weight);
  return memory_source(communicator, std::move(info), std::move(edges),
                       doubles ? store_as<double>(weights) : store_as<float>(weights), std::move(table));
}

}  // namespace alhena::detail
