#include "alhena/core/graph/contracted.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "alhena/core/graph/list_pair.hpp"
#include "alhena/core/graph/look_up.hpp"
#include "alhena/core/graph/merged_rows.hpp"
#include "alhena/core/io/numbering/renumber.hpp"

namespace alhena::detail {
namespace {

// The new vertices are the groups, in the order of their labels, or else of the ids that name them.
struct NumberedGroups {
  VertexId count = 0;
  std::vector<VertexId> names;        // those that are this rank's vertices
  HostArray<std::uint32_t> vertices;  // that each of those becomes
  Labels labels{0};                   // of any run of the new vertices
  HostArray<VertexId> vertex_of;
};

std::vector<VertexId> names_here(const Shard& shard, std::span<const VertexId> groups) {
  const Partition& partition = shard.census.partition;
  require_vertices(shard.communicator, groups, partition.vertices());
  const auto named = route(
      shard.communicator, groups.size(), [&](std::size_t i) { return static_cast<std::uint32_t>(groups[i]); },
      [&](std::size_t i) { return partition.owner(groups[i]); });
  const IdRange owned = shard.owned();
  std::vector<std::uint8_t> is_name(owned.size());
  for (const std::uint32_t name : named.items) is_name[name - owned.begin] = 1;
  std::vector<VertexId> names(std::accumulate(is_name.begin(), is_name.end(), std::size_t{1}));
  for (std::size_t i = 0, found = 0; i < is_name.size(); found += is_name[i++]) names[found] = owned.begin + i;
  names.pop_back();
  return names;
}

NumberedGroups number_groups(const Shard& shard, std::span<const VertexId> groups, bool has_labels) {
  const Communicator& communicator = shard.communicator;
  NumberedGroups numbered{.names = names_here(shard, groups), .vertex_of = HostArray<VertexId>(groups.size())};
  const Partition runs = partition_of(communicator, {0, numbered.names.size()});
  numbered.count = runs.vertices();
  if (has_labels) {  // the order of some labels may differ from that of all, if only they are integers
    std::vector<std::string> texts;
    for (const VertexId name : numbered.names) texts.push_back(shard.table.labels[name]);
    Renumbering sorted =
        renumber(communicator, shard.info.name, std::vector<std::string_view>(texts.begin(), texts.end()));
    numbered.vertices = std::move(sorted.ids);
    numbered.labels = std::move(sorted.labels);
  } else {
    numbered.labels = Labels::numbered(runs.range(communicator.rank()));
    numbered.vertices = HostArray<std::uint32_t>(numbered.names.size());
    std::iota(numbered.vertices.begin(), numbered.vertices.end(), numbered.labels.ids().begin);
  }
  const IdRange owned = shard.owned();
  HostArray<VertexId> of_name(owned.size());
  parallel_for(numbered.names.size(),
               [&](std::size_t i) { of_name[numbered.names[i] - owned.begin] = numbered.vertices[i]; });
  look_up(communicator, owned, of_name.data(), sizeof(VertexId), groups, numbered.vertex_of.data());
  return numbered;
}

HostArray<VertexId> origins_of(const Shard& contracted, const NumberedGroups& groups) {
  struct Named {
    VertexId vertex;
    VertexId name;
  };
  const auto here = route(
      contracted.communicator, groups.names.size(),
      [&](std::size_t i) {
        return Named{groups.vertices[i], groups.names[i]};
      },
      [&](std::size_t i) { return contracted.census.partition.owner(groups.vertices[i]); });
  const IdRange owned = contracted.owned();
  HostArray<VertexId> origins(owned.size());
  for (const Named named : here.items) origins[named.vertex - owned.begin] = named.name;
  return origins;
}

// One side's edges, with their far ends as new vertices.
struct GroupedSide {
  std::shared_ptr<const Lists> lists;
  HostArray<std::uint32_t> vertex_of;  // by source index
};

// A lone rank takes its lists by source, which may be all that it has.
GroupedSide group_side(const Shard& shard, std::size_t side, std::span<const VertexId> vertex_of) {
  const Mirrors& mirrors = shard.sides.open(side);
  GroupedSide grouped{nullptr, HostArray<std::uint32_t>(mirrors.starts.back())};
  shard.communicator.agree([&] {
    const std::size_t opposite = shard.info.directed ? 1 - side : side;
    if (shard.communicator.size() == 1) shard.sides.open(opposite);
    grouped.lists = shard.communicator.size() == 1 ? shard.sides.push(opposite) : shard.sides.pull(side);
  });
  parallel_for(vertex_of.size(), [&](std::size_t i) {
    grouped.vertex_of[i] = static_cast<std::uint32_t>(vertex_of[shard.order.offset_of[i]]);
  });
  copy_to_mirrors(shard.communicator, mirrors, grouped.vertex_of);
  return grouped;
}

// This rank's part of each group's incoming edges. Where direction is ignored, an edge within a group is met from both
// ends, so all are counted twice and then halved.
MergedRows merge_members(const Shard& shard, const NumberedGroups& groups, bool directed, Weight unit) {
  std::vector<GroupedSide> sides;
  for (std::size_t side = 0; side <= (directed ? 0 : shard.out_side()); ++side)
    sides.push_back(group_side(shard, side, groups.vertex_of));
  const auto edges_of = [&](std::size_t member) {
    EdgeCount edges = 0;
    for (const GroupedSide& side : sides) edges += side.lists->view().edges(member).size();
    return edges;
  };
  const auto merge = [&](const auto& weight_of) {
    const Weight per_loop = shard.info.directed ? 1 : 2;
    const auto add_edges = [&](std::uint32_t member, std::uint32_t later, KeyMerger<Weight>& merger) {
      for (const GroupedSide& side : sides) {
        const ListsView lists = side.lists->view();
        const std::uint32_t* const vertex_of = side.vertex_of.data();
        prefetch_list(lists, later, shard.info.data_bytes);
        merger.add(lists.edges(member), [=](EdgeCount edge) {
          const std::uint32_t source = lists.neighbours[edge];
          const Weight weight = weight_of(lists.data, edge);
          return KeySum<Weight>{vertex_of[source], 0, source == member ? per_loop * weight : weight};
        });
      }
    };
    const auto row_of = [&](std::size_t member) { return sides[0].vertex_of[member]; };
    return merge_rows(shard.owned().size(), groups.count, directed ? 1 : 0.5, row_of, edges_of, add_edges);
  };
  const auto rounded = [unit, per_unit = unit > 0 ? 1 / unit : 0](Weight weight) {
    const Weight units = weight * per_unit + 0.5;
    if (unit == 0) return weight;
    return unit *
           (units >= 0 && units < 0x1p53 ? static_cast<Weight>(static_cast<std::int64_t>(units)) : std::floor(units));
  };
  if (shard.info.data_bytes == 0) return merge([one = rounded(1)](const std::byte*, EdgeCount) { return one; });
  return merge([rounded, kind = shard.info.data](const std::byte* data, EdgeCount edge) {
    return rounded(kind == EdgeData::float_weight ? data_as<float>(data)[edge] : data_as<double>(data)[edge]);
  });
}

}  // namespace

Contracted contract_shard(const Shard& shard, std::span<const VertexId> groups, const ContractOptions& contracting,
                          const LoadOptions& loading) {
  const Communicator& communicator = shard.communicator;
  NumberedGroups numbered = number_groups(shard, groups, contracting.labels);
  const SourceInfo info{.name = "the contracted graph",
                        .vertices = numbered.count,
                        .directed = shard.info.directed && contracting.directed};
  MergedRows rows = merge_members(shard, numbered, info.directed, contracting.weight_unit);

  Contracted contracted{shard_of_rows(communicator, info, std::move(rows), {std::move(numbered.labels)}, loading),
                        std::move(numbered.vertex_of)};
  contracted.origin = origins_of(*contracted.shard, numbered);
  return contracted;
}

}  // namespace alhena::detail
