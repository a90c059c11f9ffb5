#include "alhena/compat/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "alhena/compat/parts.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/arcs.hpp"
#include "alhena/core/graph/census.hpp"
#include "alhena/core/graph/edge_data.hpp"
#include "alhena/core/graph/routing.hpp"
#include "alhena/core/io/edge_passes.hpp"

namespace alhena::detail::gemini {
namespace {

// One way to enter an arc: in the list of `vertex`, on the owner of `neighbour`.
struct Way {
  std::size_t side;
  std::uint32_t StoredEdge::*vertex;
  std::uint32_t StoredEdge::*neighbour;
};

Blocks make_blocks(const Communicator& communicator, const Partition& balanced) {
  // Larger blocks have more lists of each length, but their slots range over more memory, on fewer threads.
  constexpr VertexId kMostBlockVertices = 1 << 14;
  constexpr VertexId kBlocksPerThread = 32;
  const VertexId vertices = balanced.vertices();
  std::vector<VertexId> starts(communicator.size() + 1, vertices);
  for (int rank = 0; rank < communicator.size(); ++rank) {
    starts[rank] = std::min(balanced.range(rank).begin + kWordBits / 2, vertices) / kWordBits * kWordBits;
  }
  const VertexId size = vertices / (kBlocksPerThread * communicator.sum(thread_count()));
  return {Partition(std::move(starts)),
          static_cast<unsigned>(std::bit_width(std::clamp(size, kWordBits, kMostBlockVertices)) - 1)};
}

HostArray<std::uint32_t> all_degrees(const Communicator& communicator, const Partition& partition,
                                     HostArray<std::uint32_t> owned) {
  if (communicator.size() == 1) return owned;
  HostArray<std::uint32_t> all(partition.vertices());
  std::ranges::copy(owned, all.begin() + partition.range(communicator.rank()).begin);
  share_parts(communicator, all.data(), part_offsets(partition, communicator.size(), sizeof(std::uint32_t)));
  return all;
}

class Loader {
 public:
  Loader(const Communicator& communicator, const EdgeFile& file) : communicator_(communicator), file_(file) {}

  PlainGraph load() {
    count_degrees();
    std::vector<ListFiller> fillers = make_fillers();
    const auto source = open_edges(communicator_, file_);
    for_each_arc_batch(communicator_, *source, kBatchEdges, [&](EdgeBatch arcs, double) {
      if (file_.edge_type.is_float) arcs.data = as_floats(source->info().data, arcs);
      for (const Way& way : ways_) fillers[way.side].add(route_records(arcs, way));
    });
    communicator_.agree([&] {
      for (std::size_t side = 0; side < fillers.size(); ++side) {
        if (!fillers[side].is_full()) throw Error(fmt::format("{} changed while it was being read", file_.path));
        graph_.sides[side].lists = fillers[side].finish();
      }
    });
    return std::move(graph_);
  }

 private:
  void count_degrees() {
    const auto source = open_edges(communicator_, file_);
    Census census = take_census(communicator_, *source,
                                {.batch_edges = kBatchEdges, .stores_backward = true, .progress = [](double) {}});
    check_id_width(source->info(), census);
    graph_.blocks = make_blocks(communicator_, census.partition);
    graph_.edges = census.arcs;
    Degrees& degrees = census.degrees;
    const bool is_directed = source->info().directed;
    ways_.push_back({0, &StoredEdge::source, &StoredEdge::target});
    if (is_directed) ways_.push_back({file_.both_ways ? 0U : 1U, &StoredEdge::target, &StoredEdge::source});
    if (file_.both_ways) parallel_for(degrees.out.size(), [&](std::size_t i) { degrees.out[i] += degrees.in[i]; });
    graph_.sides.push_back({all_degrees(communicator_, census.partition, std::move(degrees.out))});
    if (ways_.back().side == 1) {
      graph_.sides.push_back({all_degrees(communicator_, census.partition, std::move(degrees.in))});
    }
  }

  // Read as 32-bit, 64-bit ids are edges to vertex 0, which the reader warns of. So is a star, but it repeats no edge.
  void check_id_width(const SourceInfo& info, const Census& census) const {
    for (const std::string& warning : info.warnings) {
      const auto repeats = [](std::uint32_t degree) { return degree > 1; };
      if (warning.ends_with("64-bit ids") && communicator_.any(std::ranges::any_of(census.degrees.out, repeats))) {
        throw JobError(fmt::format("{} seems to have 64-bit ids. Write it with 32-bit ids", file_.path));
      }
      if (communicator_.is_root()) fmt::print(stderr, "{}: warning: {}\n", program_invocation_short_name, warning);
    }
  }

  // With several ranks a list has only some of its vertex's edges. Counting them takes another pass over the file,
  // where holding them until they are counted would double the memory.
  std::vector<ListFiller> make_fillers() const {
    std::vector<HostArray<std::uint32_t>> lengths;
    if (communicator_.size() > 1) lengths = count_lengths();
    std::vector<ListFiller> fillers;
    communicator_.agree([&] {
      for (std::size_t side = 0; side < graph_.sides.size(); ++side) {
        fillers.emplace_back(graph_.blocks, lengths.empty() ? graph_.sides[side].degree : lengths[side],
                             sizeof(std::uint32_t) + file_.edge_type.bytes);
      }
    });
    return fillers;
  }

  std::vector<HostArray<std::uint32_t>> count_lengths() const {
    struct End {
      std::uint32_t index;
    };
    std::vector<HostArray<std::uint32_t>> lengths(graph_.sides.size());
    for (auto& side : lengths) side = HostArray<std::uint32_t>(file_.vertices, 0);
    for_each_arc_batch(communicator_, *open_edges(communicator_, file_), kBatchEdges, [&](EdgeBatch arcs, double) {
      for (const Way& way : ways_) {
        const Parcels<End> ends = route(
            communicator_, arcs.edges.size(), [&](std::size_t i) { return End{arcs.edges[i].*way.vertex}; },
            [&](std::size_t i) { return graph_.blocks.partition.owner(arcs.edges[i].*way.neighbour); });
        update_by_index(
            ends.items.size(), [&](std::size_t i) { return ends.items[i]; },
            [counts = lengths[way.side].data()](End end) { ++counts[end.index]; });
      }
    });
    return lengths;
  }

  // An Alhena file may have doubles, or no weights.
  const std::byte* as_floats(EdgeData kind, EdgeBatch arcs) {
    if (kind == EdgeData::float_weight) return arcs.data;
    floats_ = HostArray<float>(arcs.edges.size());
    parallel_for(floats_.size(),
                 [&](std::size_t i) { floats_[i] = static_cast<float>(weight_of(kind, arcs.data, i)); });
    return reinterpret_cast<const std::byte*>(floats_.data());
  }

  // The records that belong here, valid until the next call.
  std::span<const std::byte> route_records(EdgeBatch arcs, const Way& way) {
    const std::size_t record_bytes = sizeof(StoredEdge) + file_.edge_type.bytes;
    const std::size_t bytes = arcs.edges.size() * record_bytes;
    if (sent_.size() < bytes) sent_ = HostArray<std::byte>(bytes);
    const auto write_records = [&](const auto& for_each_place) {
      with_data_copier(file_.edge_type.bytes, [&](auto copy) {
        for_each_place([=, records = sent_.data()](std::size_t i, std::size_t position) {
          const StoredEdge ends{arcs.edges[i].*way.vertex, arcs.edges[i].*way.neighbour};
          std::memcpy(records + position * record_bytes, &ends, sizeof ends);
          copy(records + position * record_bytes + sizeof ends, 0, arcs.data, i);
        });
      });
    };
    if (communicator_.size() == 1) {
      write_records([&](auto write) { parallel_for(arcs.edges.size(), [=](std::size_t i) { write(i, i); }); });
      return {sent_.data(), bytes};
    }
    Buckets by_owner(arcs.edges.size(), communicator_.size(),
                     [&](std::size_t i) { return graph_.blocks.partition.owner(arcs.edges[i].*way.neighbour); });
    write_records([&](auto write) { by_owner.place(write); });
    std::vector<std::size_t> offsets = by_owner.offsets();
    for (std::size_t& offset : offsets) offset *= record_bytes;
    received_ = communicator_.exchange(sent_.data(), offsets).items;
    return received_;
  }

  const Communicator& communicator_;
  const EdgeFile& file_;
  PlainGraph graph_;
  std::vector<Way> ways_;
  HostArray<float> floats_;
  HostArray<std::byte> sent_;
  HostArray<std::byte> received_;
};

}  // namespace

PlainGraph load_plain_graph(const Communicator& communicator, const EdgeFile& file) {
  try {
    return Loader(communicator, file).load();
  } catch (const JobError& error) {
    // The readers' remedies are options, which a Gemini program does not have.
    if (std::string_view(error.what()).find("--format") == std::string_view::npos) throw;
    throw JobError(
        fmt::format("{}\nThis program reads records of {} bytes. --format is an option of "
                    "preprocess/convert, which can rewrite the file",
                    error.what(), sizeof(StoredEdge) + file.edge_type.bytes));
  }
}

}  // namespace alhena::detail::gemini
