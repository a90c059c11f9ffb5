// Each rank sorts the lists of its own vertices, as for loading, and the root writes them a group at a time.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/filling.hpp"
#include "alhena/core/graph/list_runs.hpp"
#include "alhena/core/graph/stored/group_runs.hpp"
#include "alhena/core/graph/stored/record_source.hpp"
#include "alhena/core/graph/stored/section_writer.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/bytes/shared_output.hpp"

namespace alhena::detail {
namespace {

// Turns the far ends from source indexes into places. Collective.
void name_by_place(const Shard& shard, FilledSide& side) {
  const GroupRuns runs(shard.communicator, shard.order);
  HostArray<std::uint32_t> places(side.mirrors.starts.back());
  for (std::size_t group = 0; group < kGroups; ++group) {
    std::iota(places.begin() + runs.here(group).begin, places.begin() + runs.here(group).end,
              static_cast<std::uint32_t>(runs.in_file(group).begin));
  }
  copy_to_mirrors(shard.communicator, side.mirrors, places);
  parallel_for(side.edges.columns.far.size(),
               [far = side.edges.columns.far.data(), of = places.data()](std::size_t i) { far[i] = of[far[i]]; });
  side.edges.far_count = runs.total();
}

// Puts parallel edges in the order of their records' bytes.
void settle_ties(Lists& lists) {
  const std::size_t bytes = lists.data_bytes;
  char* const records = reinterpret_cast<char*>(lists.data.data());
  const ListRuns runs(bytes > 0 ? lists.size() : 0, [&](std::size_t i) { return lists.offsets[i]; });
  parallel_tasks(runs.size(), [&](std::size_t task) {
    std::vector<std::string> tied;
    const IdRange run = runs[task];
    for (std::size_t list = run.begin; list < run.end; ++list) {
      std::uint32_t* const last = lists.neighbours.data() + lists.offsets[list + 1];
      for (auto* at = lists.neighbours.data() + lists.offsets[list]; (at = std::adjacent_find(at, last)) != last;) {
        char* record = records + (at - lists.neighbours.data()) * bytes;
        tied.clear();
        for (const std::uint32_t neighbour = *at; at != last && *at == neighbour; ++at)
          tied.emplace_back(record + tied.size() * bytes, bytes);
        std::ranges::sort(tied);
        for (const std::string& each : tied) record = std::ranges::copy(each, record).out;
      }
    }
  });
}

Lists lists_for_file(const Shard& shard, FilledSide side) {
  if (shard.communicator.size() > 1) name_by_place(shard, side);
  Lists lists;
  shard.communicator.agree([&] {
    lists = make_sorted_lists(std::move(side.edges));
    settle_ties(lists);
  });
  return lists;
}

// `bytes` of each of some records, which lie `stride` apart from `first` on.
Producer field_producer(const void* first, std::size_t stride, std::size_t bytes, IdRange records) {
  const auto* const from = static_cast<const char*>(first);
  if (stride == bytes) return bytes_producer({from + records.begin * stride, records.size() * bytes});
  return [=]() mutable {
    std::string piece(std::min<std::size_t>(records.size(), divide_up(kPieceBytes, bytes)) * bytes, '\0');
    with_data_copier(bytes, [&, to = reinterpret_cast<std::byte*>(piece.data())](auto copy) {
      for (std::size_t i = 0; i * bytes < piece.size(); ++i)
        copy(to, i, reinterpret_cast<const std::byte*>(from) + records.begin++ * stride, 0);
    });
    return piece;
  };
}

// In id order, and as narrow as the largest allows. Numbers are little-endian, so that is their first bytes.
void write_degrees(SectionWriter& file, const Shard& shard, std::size_t side, std::string_view name) {
  const std::uint32_t largest = shard.census.max_degree;
  const std::size_t width = largest < 1 << 8 ? 1 : largest < 1 << 16 ? 2 : 4;
  const auto degrees = permuted<std::uint32_t>(shard.degrees(side), shard.order.index_of());
  file.begin(name, Per::vertex, width);
  file.append(field_producer(degrees.data(), sizeof(std::uint32_t), width, {0, degrees.size()}));
}

void write_lists(SectionWriter& file, const Shard& shard, std::size_t side, const Lists& lists,
                 const RecordSource& records) {
  const bool is_outgoing = side == shard.out_side();
  const section::ListNames names = is_outgoing ? section::kOut : section::kIn;
  const GroupRuns entries(shard.communicator, shard.order, lists.offsets);
  const auto append = [&](auto how, const void* first, std::size_t stride, std::size_t bytes) {
    for (std::size_t group = 0; group < kGroups; ++group) {
      if (!entries.is_empty(group)) (file.*how)(field_producer(first, stride, bytes, entries.here(group)));
    }
  };
  const auto write_field = [&](std::string_view name, std::size_t offset, std::size_t bytes) {
    file.begin(name, Per::edge, bytes);
    append(&SectionWriter::append, lists.data.data() + offset, lists.data_bytes, bytes);
  };

  // Doubles come before and after both directions' neighbours, so that each section's items are aligned, for mapping.
  const bool is_weighted = records.weight_bytes() > 0;
  if (is_weighted && is_outgoing) write_field(names.weights, 0, records.weight_bytes());
  file.begin(names.neighbours, Per::edge, sizeof(std::uint32_t));
  append(&SectionWriter::append, lists.neighbours.data(), sizeof(std::uint32_t), sizeof(std::uint32_t));
  if (is_weighted && !is_outgoing) write_field(names.weights, 0, records.weight_bytes());
  if (!is_outgoing) return;
  for (const RecordSource::Field& field : records.extras()) write_field(field.name, field.offset, field.bytes);
  if (shard.info.directed) return;
  file.begin(section::kReversed);
  append(&SectionWriter::append_bits, lists.data.data() + lists.data_bytes - 1, lists.data_bytes, 1);
}

// Several ranks fill both sides in one pass. A lone one turns the outgoing lists round, which sorts them too.
void write_sides(SectionWriter& file, const Shard& shard, RecordSource& records) {
  const std::size_t out = shard.out_side();
  std::vector<FilledSide> filled = fill_sides(shard, records, {shard.communicator.size() > 1 ? 0 : out, out + 1});
  Lists lists = lists_for_file(shard, std::move(filled.back()));
  write_lists(file, shard, out, lists, records);
  if (!shard.info.directed) return;
  if (filled.size() > 1) {
    lists = {};
    lists = lists_for_file(shard, std::move(filled.front()));
  } else {
    shard.communicator.agree([&] { lists = transpose(std::move(lists), shard.tuning); });
  }
  write_lists(file, shard, 0, lists, records);
}

std::string packed_facts(const Provenance& provenance) {
  std::string bytes;
  for (const auto& [name, value] : provenance.facts) bytes.append(name).append(1, '\0').append(value).append(1, '\0');
  return bytes;
}

}  // namespace

VertexId write_alhena(const Communicator& communicator, const std::string& path, EdgeSource& source) {
  const SourceInfo& info = source.info();
  if (info.data == EdgeData::custom) {
    throw JobError("an Alhena file holds weights, and no other data on edges", ErrorKind::argument);
  }
  SectionWriter file(communicator, path);
  RecordSource records(communicator, source);
  Shard shard{.communicator = communicator, .info = records.info()};
  count_edges(shard, records,
              {.batch_edges = shard.tuning.batch_edges, .stores_backward = true, .progress = [](double) {}});

  write_sides(file, shard, records);
  write_degrees(file, shard, shard.out_side(), section::kOut.degrees);
  if (info.directed) write_degrees(file, shard, 0, section::kIn.degrees);
  const auto write_text = [&](std::string_view name, std::string_view text) {
    file.begin(name);
    file.append(bytes_producer(communicator.is_root() ? text : ""));
  };
  write_text(section::kOrder, shard.order.is_by_id ? section::kById : section::kHubsFirst);
  if (!info.provenance.facts.empty()) write_text(section::kFacts, packed_facts(info.provenance));
  if (info.provenance.weights_are_strengths) write_text(section::kWeightMeaning, section::kStrengths);
  const VertexTable table = source.vertex_table(shard.owned());
  file.write(table);
  for (const ExtraSection& extra : info.extras) {
    if (extra.per != Per::edge) file.write(extra);
  }
  const VertexId vertices = shard.census.partition.vertices();
  file.commit(vertices, info.edges, info.directed, table.labels.first_label());
  return vertices;
}

}  // namespace alhena::detail
