// Version 1 of Alhena's file, which holds edges in no order.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/binary/alhena_source.hpp"
#include "alhena/core/io/binary/binary_sources.hpp"
#include "alhena/core/io/edge_passes.hpp"

namespace alhena::detail {
namespace {

class AlhenaEdges final : public AlhenaSource {
 public:
  AlhenaEdges(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file)
      : AlhenaSource(communicator, std::move(file)), share_(own_share(communicator, info().edges)) {
    file_->require_items(section::kEdges, info().edges, sizeof(StoredEdge));
    if (info().data != EdgeData::none) file_->require_items(weight_section(), info().edges, info().data_bytes);
    for (const alhena_layout::SectionEntry& entry : file_->sections()) {
      if (entry.per == Per::edge) add_extra(entry, share_);
    }
    amend().advice = fmt::format(
        "{} is in version 1 of Alhena's format. It will load many times faster once convert has written it again",
        info().name);
  }

  EdgeCount share() const override { return share_.size(); }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    first += share_.begin;
    const std::size_t bytes = info().data_bytes;
    const EdgeBatch batch{file_->read_items<StoredEdge>(section::kEdges, {first, first + count}, edges_),
                          file_->read(weight_section(), first * bytes, count * bytes, weights_).data()};
    parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
      check(batch, {task * kItemsPerTask, std::min(count, (task + 1) * kItemsPerTask)}, first);
    });
    return batch;
  }

 private:
  std::string_view weight_section() const {
    return info().data == EdgeData::float_weight ? section::kFloatWeights : section::kDoubleWeights;
  }

  // Checksums vouch for the copy, and not for the program that wrote the file.
  void check(const EdgeBatch& batch, IdRange run, EdgeCount first) const {
    const auto refuse = [&](std::size_t i, const std::string& fault) {
      const auto [source, target] = batch.edges[i];
      file_->damaged(fmt::format("edge {} ({}>{}) has {}", first + i + 1, source, target, fault));
    };
    const VertexId vertices = file_->summary().vertices;
    const std::size_t stray = run.begin + first_out_of_range(batch.edges.subspan(run.begin, run.size()), vertices);
    if (stray < run.end) {
      const VertexId id = std::max(batch.edges[stray].source, batch.edges[stray].target);
      refuse(stray, fmt::format("id {}, in a graph of {} vertices", id, vertices));
    }
    const EdgeData kind = info().data;
    for (std::size_t i = run.begin; kind != EdgeData::none && i < run.end; ++i) {
      const Weight weight = weight_of(kind, batch.data, i);
      if (!std::isfinite(weight)) refuse(i, fmt::format("weight {}", weight));
    }
  }

  IdRange share_;
  HostArray<std::byte> edges_;
  HostArray<std::byte> weights_;
};

}  // namespace

SourcePointer open_alhena_edges(const Communicator& communicator, std::shared_ptr<const AlhenaReader> file) {
  return std::make_unique<AlhenaEdges>(communicator, std::move(file));
}

}  // namespace alhena::detail
