#include "alhena/core/graph/cutout.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/look_up.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/renumber.hpp"

namespace alhena::detail {
namespace {

// So that a message about a vertex that was left out does not blame the file.
constexpr std::string_view kNameStart = "the subgraph of ";

IdRange own_run(const Communicator& communicator, std::size_t count) {
  return partition_of(communicator, {0, count}).range(communicator.rank());
}

Labels labels_of(const Labels& all, std::span<const VertexId> ids, IdRange run) {
  Labels labels(run.begin);
  for (const VertexId id : ids) all.is_numbered() ? labels.append(all[id]) : labels.append(all.view(id));
  return labels;
}

// Labels that were in the order of their bytes go in that of their values once none but integers remain.
void order_as_numbers(const Communicator& communicator, HostArray<std::uint32_t>& new_ids, Cutout& cutout) {
  const Labels& labels = cutout.table.labels;
  std::vector<std::string_view> texts;
  for (VertexId id = labels.ids().begin; id < labels.ids().end; ++id) texts.push_back(labels.view(id));
  Renumbering numbering = renumber(communicator, cutout.info.name, texts);
  const IdRange run = numbering.labels.ids();
  const IdRoute route(communicator, run, texts.size(), [&](std::size_t i) { return numbering.ids[i]; });
  const Parcels<VertexId> origins = route.send([&](std::size_t i) { return cutout.origin[i]; });
  cutout.origin = HostArray<VertexId>(run.size());
  for (std::size_t i = 0; i < run.size(); ++i) cutout.origin[route.asked().items[i] - run.begin] = origins.items[i];
  cutout.table.labels = std::move(numbering.labels);
  new_ids = std::move(numbering.ids);
}

void copy_vertex_data(const Shard& shard, Cutout& cutout) {
  if (!shard.table.kind_names.empty()) {
    cutout.table.kind_names = shard.table.kind_names;
    cutout.table.kinds.resize(cutout.origin.size());
    look_up(shard.communicator, shard.owned(), shard.table.kinds.data(), 1, cutout.origin, cutout.table.kinds.data());
  }
  for (ExtraSection& extra : cutout.info.extras) {
    if (extra.per != Per::vertex) continue;
    const auto items = std::make_shared<const HostArray<std::byte>>(items_of(shard.communicator, extra, cutout.origin));
    extra.produce = [items, is_spent = false]() mutable {
      return std::exchange(is_spent, true) ? ""
                                           : std::string(reinterpret_cast<const char*>(items->data()), items->size());
    };
  }
}

}  // namespace

KeptVertices keep_vertices(const Shard& shard, std::span<const std::uint8_t> is_kept, Cutout& cutout) {
  const Communicator& communicator = shard.communicator;
  const std::size_t count = is_kept.size() - std::ranges::count(is_kept, 0);
  KeptVertices kept{HostArray<std::uint32_t>(count), HostArray<std::uint32_t>(count)};
  cutout.origin = HostArray<VertexId>(count);
  const std::string_view flags(reinterpret_cast<const char*>(is_kept.data()), is_kept.size());  // for its fast search
  for (std::size_t found = 0, next = 0; found < count; ++found, ++next) {
    next = flags.find('\1', next);
    cutout.origin[found] = shard.owned().begin + next;
  }
  parallel_for(
      count, [&](std::size_t i) { kept.indexes[i] = shard.order.index_of()[cutout.origin[i] - shard.owned().begin]; });
  const IdRange run = own_run(communicator, count);
  std::iota(kept.new_ids.begin(), kept.new_ids.end(), static_cast<std::uint32_t>(run.begin));

  cutout.info = shard.info;
  if (!shard.info.name.starts_with(kNameStart)) cutout.info.name.insert(0, kNameStart);
  cutout.info.vertices = communicator.sum(run.size());
  cutout.info.warnings.clear();
  cutout.info.advice.clear();
  const Labels& labels = shard.table.labels;
  cutout.table.labels =
      cutout.info.vertices == shard.census.partition.vertices() ? labels : labels_of(labels, cutout.origin, run);
  if (!all_labels_are_integers(communicator, labels) && all_labels_are_integers(communicator, cutout.table.labels)) {
    order_as_numbers(communicator, kept.new_ids, cutout);
  }
  copy_vertex_data(shard, cutout);
  return kept;
}

void sort_edges(Cutout& cutout) {
  const std::span<StoredEdge> edges = cutout.edges.edges;
  std::byte* const data = cutout.edges.data.data();
  const std::size_t bytes = cutout.info.data_bytes;
  std::vector<std::size_t> starts{0};  // of the tasks, each where a source's edges do
  while (starts.back() < edges.size()) {
    std::size_t end = std::min(starts.back() + kItemsPerTask, edges.size());
    while (end < edges.size() && edges[end].source == edges[end - 1].source) ++end;
    starts.push_back(end);
  }
  parallel_tasks(starts.size() - 1, [&](std::size_t task) {
    std::vector<std::pair<std::uint32_t, std::uint64_t>> list;  // each target, and its weight's bits
    for (std::size_t first = starts[task]; first < starts[task + 1]; first += list.size()) {
      list.clear();
      for (std::size_t i = first; i < starts[task + 1] && edges[i].source == edges[first].source; ++i) {
        copy_bytes(reinterpret_cast<std::byte*>(&list.emplace_back(edges[i].target, 0).second), data + i * bytes,
                   bytes);
      }
      std::ranges::sort(list);
      for (std::size_t i = 0; i < list.size(); ++i) {
        edges[first + i].target = list[i].first;
        copy_bytes(data + (first + i) * bytes, reinterpret_cast<const std::byte*>(&list[i].second), bytes);
      }
    }
  });
}

SourcePointer source_of(const Communicator& communicator, Cutout cutout) {
  std::vector<EdgePiece> pieces;
  pieces.push_back(std::move(cutout.edges));
  return piecewise_memory_source(communicator, std::move(cutout.info), std::move(pieces), std::move(cutout.table));
}

LoadedCutout load_cutout(const Communicator& communicator, Cutout cutout, const LoadOptions& options) {
  const IdRange held = cutout.table.labels.ids();
  const HostArray<VertexId> origin = std::move(cutout.origin);
  LoadedCutout loaded{load_shard(communicator, *source_of(communicator, std::move(cutout)), options)};
  HostArray<VertexId> owned(loaded.shard->owned().size());
  std::iota(owned.begin(), owned.end(), loaded.shard->owned().begin);
  loaded.origin = HostArray<VertexId>(owned.size());
  look_up(communicator, held, origin.data(), sizeof(VertexId), owned, loaded.origin.data());
  return loaded;
}

HostArray<std::byte> items_of(const Communicator& communicator, const ExtraSection& section,
                              std::span<const VertexId> ids) {
  std::string held;
  communicator.agree([&] { held = section.bytes(); });
  HostArray<std::byte> items(ids.size() * section.item_bytes);
  look_up(communicator, own_run(communicator, held.size() / section.item_bytes), held.data(), section.item_bytes, ids,
          items.data());
  return items;
}

}  // namespace alhena::detail
