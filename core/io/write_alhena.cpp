#include <numeric>
#include <optional>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/alhena_file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/write_graph.hpp"

namespace alhena::detail {
namespace {

std::vector<ExtraSection> vertex_sections(const Communicator& communicator, const VertexTable& table) {
  std::vector<ExtraSection> sections;
  const auto add = [&](std::string_view name, IdRange items, ItemWriter write) {
    sections.push_back({std::string(name), item_producer(items, std::move(write))});
  };
  const IdRange ids = table.labels.ids();
  if (!table.labels.is_numbered()) {
    std::vector<std::uint64_t> ends;
    std::uint64_t bytes = 0;
    for (VertexId id = ids.begin; id < ids.end; ++id) ends.push_back(bytes += table.labels.view(id).size());
    const HostArray<std::uint64_t> all = communicator.all_gather(bytes);
    const std::uint64_t before = std::accumulate(all.begin(), all.begin() + communicator.rank(), std::uint64_t{0});
    add(section::kLabelText, ids, [&](VertexId id, std::string& out) { out += table.labels.view(id); });
    add(section::kLabelEnds, {0, ids.size()}, [before, ends = std::move(ends)](std::size_t i, std::string& out) {
      const std::uint64_t end = before + ends[i];
      out += bytes_of(std::span(&end, 1));
    });
  }
  if (!table.kind_names.empty()) {
    add(section::kKindNames, {0, communicator.is_root() ? table.kind_names.size() : 0},
        [&](std::size_t i, std::string& out) { out += table.kind_names[i] + '\n'; });
    add(section::kKinds, {0, ids.size()},
        [&](std::size_t i, std::string& out) { out += static_cast<char>(table.kinds[i]); });
  }
  return sections;
}

}  // namespace

VertexId write_alhena(const Communicator& communicator, const std::string& path, EdgeSource& source,
                      const std::vector<ExtraSection>& extras) {
  const SourceInfo& info = source.info();
  if (info.data == EdgeData::custom) throw JobError("an Alhena file holds weights, and no other data on edges");
  std::optional<AlhenaWriter> writer;
  const auto on_root = [&](const std::function<void()>& work) {
    communicator.agree(communicator.is_root() ? work : [] {});
  };
  const auto write_section = [&](std::string_view name, const Producer& produce) {
    on_root([&] { writer->begin(name); });
    communicator.funnel(produce, [&](std::string_view piece) { writer->append(piece); });
  };
  on_root([&] { writer.emplace(path); });

  VertexCounter counter(info);
  write_section(section::kEdges, batch_producer(source, [&](const EdgeBatch& batch) {
                  counter.see(batch);
                  return std::string(bytes_of(batch.edges));
                }));
  if (info.data != EdgeData::none) {
    write_section(info.data == EdgeData::float_weight ? section::kFloatWeights : section::kDoubleWeights,
                  batch_producer(source, [&](const EdgeBatch& batch) {
                    return std::string(bytes_of(std::span(batch.data, batch.edges.size() * info.data_bytes)));
                  }));
  }
  const VertexId vertices = counter.total(communicator);
  const VertexTable table = source.vertex_table(own_share(communicator, vertices));
  for (const ExtraSection& own : vertex_sections(communicator, table)) write_section(own.name, own.produce);
  for (const ExtraSection& extra : extras) write_section(extra.name, extra.produce);
  on_root([&] { writer->commit(vertices, info.directed, table.labels.first_label()); });
  return vertices;
}

}  // namespace alhena::detail
