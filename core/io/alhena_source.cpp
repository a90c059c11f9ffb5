#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/alhena_file.hpp"
#include "alhena/core/io/binary_sources.hpp"

namespace alhena::detail {
namespace {

class AlhenaSource final : public BasicSource {
 public:
  AlhenaSource(Communicator communicator, const std::string& path)
      : communicator_(std::move(communicator)), file_(path) {
    const alhena_layout::Summary& summary = file_.summary();
    if (summary.id_bytes != sizeof(std::uint32_t) || summary.vertices > kMaxVertices) {
      throw Error(fmt::format("{} has {} vertices with {}-byte ids. This Alhena reads up to {}, with 4-byte ids", path,
                              summary.vertices, summary.id_bytes, kMaxVertices));
    }
    if (summary.first_label > std::numeric_limits<std::uint64_t>::max() - std::max<VertexId>(summary.vertices, 1) + 1) {
      file_.damaged("its labels run past 64 bits");
    }
    amend() = {path, summary.vertices, summary.edges, summary.directed == 1};
    if (file_.has(section::kFloatWeights)) set_weights(amend(), EdgeData::float_weight);
    if (file_.has(section::kDoubleWeights)) set_weights(amend(), EdgeData::double_weight);
    file_.require_items(section::kEdges, summary.edges, sizeof(StoredEdge));
    if (info().data != EdgeData::none) {
      amend().weight_origin = "the file";
      file_.require_items(weight_section(), summary.edges, info().data_bytes);
    }
    if (is_labelled()) file_.require_items(section::kLabelEnds, summary.vertices, sizeof(std::uint64_t));
    if (file_.has(section::kKindNames)) file_.require_items(section::kKinds, summary.vertices, 1);
    share_ = even_share(summary.edges, communicator_.rank(), communicator_.size());
  }

  EdgeCount share() const override { return share_.size(); }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    first += share_.begin;
    const std::size_t bytes = info().data_bytes;
    const EdgeBatch batch{file_.read_items<StoredEdge>(section::kEdges, {first, first + count}, edges_),
                          file_.read(weight_section(), first * bytes, count * bytes, weights_).data()};
    parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
      check(batch, {task * kItemsPerTask, std::min(count, (task + 1) * kItemsPerTask)}, first);
    });
    return batch;
  }

  VertexTable vertex_table(IdRange ids) override {
    VertexTable table;
    communicator_.agree([&] {
      table.labels = is_labelled() ? read_labels(ids) : Labels::numbered(ids, file_.summary().first_label);
      if (file_.has(section::kKindNames)) read_kinds(ids, table);
    });
    return table;
  }

 private:
  bool is_labelled() const { return file_.has(section::kLabelEnds) || file_.has(section::kLabelText); }

  std::string_view weight_section() const {
    return info().data == EdgeData::float_weight ? section::kFloatWeights : section::kDoubleWeights;
  }

  // Checksums vouch for the copy, and not for the program that wrote the file.
  void check(const EdgeBatch& batch, IdRange run, EdgeCount first) const {
    const auto refuse = [&](std::size_t i, const std::string& fault) {
      const auto [source, target] = batch.edges[i];
      file_.damaged(fmt::format("edge {} ({}>{}) has {}", first + i + 1, source, target, fault));
    };
    const VertexId vertices = file_.summary().vertices;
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

  Labels read_labels(IdRange ids) const {
    Labels labels(ids.begin);
    if (ids.size() == 0) return labels;
    HostArray<std::byte> ends_buffer;
    HostArray<std::byte> text_buffer;
    const IdRange with_previous{std::max<VertexId>(ids.begin, 1) - 1, ids.end};
    const auto ends = file_.read_items<std::uint64_t>(section::kLabelEnds, with_previous, ends_buffer);
    if (!std::ranges::is_sorted(ends)) file_.damaged("its label ends are out of order");
    const std::uint64_t start = ids.begin == 0 ? 0 : ends.front();
    const std::string_view text = bytes_of(file_.read(section::kLabelText, start, ends.back() - start, text_buffer));
    std::uint64_t begin = start;
    for (const std::uint64_t end : ends.last(ids.size())) {
      labels.append(text.substr(begin - start, end - begin));
      begin = end;
    }
    return labels;
  }

  void read_kinds(IdRange ids, VertexTable& table) const {
    HostArray<std::byte> buffer;
    std::string_view names = bytes_of(file_.read(section::kKindNames, 0, file_.size(section::kKindNames), buffer));
    for (std::size_t end = 0; (end = names.find('\n')) != std::string_view::npos; names.remove_prefix(end + 1)) {
      table.kind_names.emplace_back(names.substr(0, end));
    }
    const auto kinds = file_.read_items<std::uint8_t>(section::kKinds, ids, buffer);
    if (!kinds.empty() && std::ranges::max(kinds) >= table.kind_names.size()) file_.damaged("a kind has no name");
    table.kinds.assign(kinds.begin(), kinds.end());
  }

  Communicator communicator_;
  AlhenaReader file_;
  IdRange share_;
  HostArray<std::byte> edges_;
  HostArray<std::byte> weights_;
};

}  // namespace

SourcePointer open_alhena(const Communicator& communicator, const std::string& path) {
  return std::make_unique<AlhenaSource>(communicator, path);
}

}  // namespace alhena::detail
