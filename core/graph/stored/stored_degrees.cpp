#include "alhena/core/graph/stored/stored_degrees.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/edge_passes.hpp"

namespace alhena::detail {
namespace {

// A task fills a huge page, so that threads do not wait for the same one.
constexpr std::size_t kTaskVertices = std::size_t{1} << 19;
constexpr std::size_t kPieceVertices = std::size_t{1} << 15;

template <class Stored>
void widen(const AlhenaReader::Run& run, VertexId first, std::span<std::uint32_t> degrees) {
  HostArray<Stored> piece(kPieceVertices);
  for (std::size_t done = 0; done < degrees.size(); done += piece.size()) {
    const auto part = std::span(piece).first(std::min(piece.size(), degrees.size() - done));
    run.read((first + done) * sizeof(Stored), std::as_writable_bytes(part));
    std::ranges::copy(part, degrees.begin() + done);
  }
}

HostArray<std::uint32_t> read_degrees(const AlhenaReader& file, std::string_view name, IdRange ids) {
  const std::size_t width = file.has(name) ? file.find(name)->item_bytes : 0;
  if (width != 1 && width != 2 && width != 4) file.damaged(fmt::format("it has no section '{}' of degrees", name));
  file.require_items(name, file.summary().vertices, width);
  require_memory(ids.size() * kBytesPerVertex,
                 fmt::format("{}, with {} vertices,", file.path(), file.summary().vertices));
  const AlhenaReader::Run run(file, name, {ids.begin * width, ids.end * width});
  const auto read = width == 1 ? widen<std::uint8_t> : width == 2 ? widen<std::uint16_t> : widen<std::uint32_t>;
  HostArray<std::uint32_t> degrees(ids.size());
  parallel_tasks(divide_up(ids.size(), kTaskVertices), [&](std::size_t task) {
    const std::size_t first = task * kTaskVertices;
    read(run, ids.begin + first, std::span(degrees).subspan(first, std::min(kTaskVertices, ids.size() - first)));
  });
  file.require_unchanged();
  return degrees;
}

Degrees read_degrees(const Shard& shard, IdRange ids) {
  Degrees degrees;
  shard.communicator.agree([&] {
    degrees.out = read_degrees(*shard.file, section::kOut.degrees, ids);
    if (shard.info.directed) degrees.in = read_degrees(*shard.file, section::kIn.degrees, ids);
  });
  return degrees;
}

Partition share_out(const Shard& shard, const CensusOptions& options) {
  const VertexId vertices = shard.file->summary().vertices;
  if (options.partition != nullptr) return *options.partition;
  if (shard.communicator.size() == 1) return Partition({0, vertices});
  const IdRange ids = own_share(shard.communicator, vertices);
  const HostArray<std::uint64_t> before = costs_before(read_degrees(shard, ids), ids.size(), options.stores_backward);
  const auto cost_below = [&](VertexId id) { return before[std::clamp(id, ids.begin, ids.end) - ids.begin]; };
  return balance(shard.communicator, vertices, cost_below, options.shares);
}

bool says_hubs_first(const AlhenaReader& file) {
  HostArray<std::byte> buffer;
  const std::string_view order = bytes_of(file.read(section::kOrder, 0, file.size(section::kOrder), buffer));
  if (order != section::kHubsFirst && order != section::kById)
    file.damaged("it does not say what order its lists have");
  return order == section::kHubsFirst;
}

}  // namespace

void read_census(Shard& shard, const CensusOptions& options) {
  Census& census = shard.census;
  census.partition = share_out(shard, options);
  census.degrees = read_degrees(shard, shard.owned());
  census.arcs = shard.file->size(section::kOut.neighbours) / sizeof(std::uint32_t);
  census.max_degree = max_degree(shard.communicator, census.degrees);
  shard.communicator.agree([&] { shard.order = order_vertices(census.degrees, says_hubs_first(*shard.file)); });
}

}  // namespace alhena::detail
