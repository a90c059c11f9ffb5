#include "alhena/core/graph/column_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/column_checks.hpp"
#include "alhena/core/graph/column_labels.hpp"
#include "alhena/core/io/memory_source.hpp"

namespace alhena::detail {
namespace {

constexpr const char* kColumns = "the columns of edges";
constexpr const char* kRows = "the compressed rows";

// One rank's weights, and the form in which all ranks give them to the loader.
struct Weights {
  EdgeData given = EdgeData::none;
  EdgeData stored = EdgeData::none;
  const std::byte* data = nullptr;
};

// `run` is the edges' part of the column, which is as long as the column `beside`. A rank with no edges may leave the
// weights out.
Weights take_weights(const Communicator& communicator, const WeightColumn& column, IdRange run, std::string_view beside,
                     std::size_t length) {
  const bool is_given = !std::holds_alternative<std::monostate>(column);
  if (!communicator.any(is_given)) return {};
  bool fits_floats = true;
  communicator.agree([&] {
    if (!is_given && run.size() > 0) refuse_to_build("some ranks give weights, but one that has edges gives none");
    if (is_given) check_lengths(beside, length, "weights", size_of(column));
    fits_floats = check_weights(column, run);
  });
  const EdgeData stored = communicator.any(!fits_floats) ? EdgeData::double_weight : EdgeData::float_weight;
  const auto start = [&](auto values) { return std::as_bytes(values.subspan(run.begin)).data(); };
  if (const auto* floats = std::get_if<std::span<const float>>(&column)) {
    return {EdgeData::float_weight, stored, start(*floats)};
  }
  return {EdgeData::double_weight, stored, is_given ? start(std::get<std::span<const double>>(column)) : nullptr};
}

class ColumnSource final : public BasicSource {
 public:
  ColumnSource(const Communicator& communicator, const char* name, LabelledEnds edges, Weights weights,
               VertexId vertices)
      : communicator_(communicator), ends_(std::move(edges.ends)), weights_(weights), table_{std::move(edges.labels)} {
    amend() = {.name = name, .vertices = vertices, .edges = communicator.sum(ends_.count)};
    set_weights(amend(), weights.stored);
  }

  EdgeCount share() const override { return ends_.count; }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    if (edges_.size() < count) edges_ = HostArray<StoredEdge>(count);
    const std::size_t tasks = divide_up(count, kItemsPerTask);
    parallel_tasks(tasks, [&](std::size_t task) {
      const IdRange run = even_share(count, task, tasks);
      ends_.read(first + run.begin, {&edges_[run.begin], run.size()});
    });
    return {{edges_.data(), count}, read_weights(first, count)};
  }

  VertexTable vertex_table(IdRange ids) override { return deal_again(communicator_, table_, ids); }

 private:
  const std::byte* read_weights(EdgeCount first, std::size_t count) {
    const std::size_t bytes = info().data_bytes;
    if (bytes == 0 || count == 0) return nullptr;
    if (weights_.given == weights_.stored) return weights_.data + first * bytes;
    if (converted_.size() < count * bytes) converted_ = HostArray<std::byte>(count * bytes);
    return weights_.stored == EdgeData::float_weight ? convert<double, float>(first, count)
                                                     : convert<float, double>(first, count);
  }

  template <class From, class To>
  const std::byte* convert(EdgeCount first, std::size_t count) {
    const auto* from = reinterpret_cast<const From*>(weights_.data) + first;
    auto* to = reinterpret_cast<To*>(converted_.data());
    parallel_for(count, [=](std::size_t i) { to[i] = static_cast<To>(from[i]); });
    return converted_.data();
  }

  Communicator communicator_;
  ColumnEnds ends_;
  Weights weights_;
  VertexTable table_;
  HostArray<StoredEdge> edges_;
  HostArray<std::byte> converted_;
};

VertexId check_label_count(VertexId labels, std::optional<VertexId> vertices) {
  if (vertices.value_or(labels) == labels) return labels;
  refuse_to_build<JobError>(
      fmt::format("`vertices` is {}, but the labels name {}. With labels, leave it unset", *vertices, labels));
}

// For ends that are ids. `check(limit)` checks this rank's, and returns how many vertices they need.
template <class Check>
SourcePointer source_by_id(const Communicator& communicator, const char* name, ColumnEnds ends, const Weights& weights,
                           const LabelColumn& labels, std::optional<VertexId> vertices, const Check& check) {
  const VertexId labelled = communicator.sum(size_of(labels));
  if (labelled > 0) vertices = check_label_count(labelled, vertices);
  VertexId needed = 0;
  communicator.agree([&] { needed = check(std::min(vertices.value_or(kMaxVertices), kMaxVertices)); });
  needed = communicator.all_reduce(needed, Max{});
  LabelledEnds edges = labelled > 0 ? name_ends(communicator, name, std::move(ends), labels)
                                    : LabelledEnds{std::move(ends), Labels::numbered({})};
  return std::make_unique<ColumnSource>(communicator, name, std::move(edges), weights, vertices.value_or(needed));
}

// For two columns of ends.
template <class Columns>
Weights check_beside_ends(const Communicator& communicator, const Columns& edges) {
  const std::size_t count = size_of(edges.sources);
  communicator.agree([&] { check_lengths("sources", count, "targets", size_of(edges.targets)); });
  return take_weights(communicator, edges.weights, {0, count}, "sources", count);
}

void refuse_shared_rows(const Communicator& communicator, IdRange own) {
  const HostArray<IdRange> runs = communicator.all_gather(own);
  communicator.agree([&] {
    for (int rank = 0; rank < communicator.rank(); ++rank) {
      if (const VertexId row = std::max(own.begin, runs[rank].begin); own.contains(row) && runs[rank].contains(row)) {
        refuse_to_build(fmt::format("ranks {} and {} both give row {}. Set `first_row` to where each rank's rows start",
                                    rank, communicator.rank(), row));
      }
    }
  });
}

}  // namespace

SourcePointer column_source(const Communicator& communicator, const IdColumns& edges,
                            std::optional<VertexId> vertices) {
  const Weights weights = check_beside_ends(communicator, edges);
  const auto check = [&, all = IdRange{0, size_of(edges.sources)}](VertexId limit) {
    const VertexId needed = check_ids("sources", edges.sources, all, limit);
    return std::max(needed, check_ids("targets", edges.targets, all, limit));
  };
  return source_by_id(communicator, kColumns, ends_of(edges.sources, edges.targets), weights, edges.labels, vertices,
                      check);
}

SourcePointer column_source(const Communicator& communicator, const LabelColumns& edges,
                            std::optional<VertexId> vertices) {
  const Weights weights = check_beside_ends(communicator, edges);
  LabelledEnds ends = number_ends(communicator, kColumns, edges.sources, edges.targets);
  const VertexId labelled = check_label_count(communicator.sum(ends.labels.ids().size()), vertices);
  return std::make_unique<ColumnSource>(communicator, kColumns, std::move(ends), weights, labelled);
}

SourcePointer column_source(const Communicator& communicator, const CompressedRows& rows,
                            std::optional<VertexId> vertices) {
  const std::size_t length = size_of(rows.neighbours);
  const VertexId count = std::max<VertexId>(size_of(rows.offsets), 1) - 1;
  IdRange run;
  communicator.agree([&] {
    if (size_of(rows.offsets) == 0 && length > 0) refuse_to_build("there are neighbours, but no offsets");
    run = check_offsets("offsets", rows.offsets, length);
  });
  refuse_shared_rows(communicator, {rows.first_row, rows.first_row + count});
  const Weights weights = take_weights(communicator, rows.weights, run, "neighbours", length);
  const auto check = [&](VertexId limit) -> VertexId {
    if (count == 0) return 0;
    if (rows.first_row >= limit || count > limit - rows.first_row) {
      refuse_to_build(
          fmt::format("there is a row {}, but ids must be below {}", std::max(rows.first_row, limit), limit));
    }
    return std::max(rows.first_row + count, check_ids("neighbours", rows.neighbours, run, limit));
  };
  return source_by_id(communicator, kRows, ends_of(rows, run), weights, rows.labels, vertices, check);
}

}  // namespace alhena::detail
