#include "alhena/core/graph/stored/list_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/graph/list_runs.hpp"
#include "alhena/core/graph/stored/stored_degrees.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"

namespace alhena::detail {
namespace {

// A piece is still in the core's own cache when it is hashed and checked. A thread reads several in a row, which keeps
// its reads in sequence, and its huge pages to itself.
constexpr EdgeCount kPieceCost = 1 << 15;
constexpr std::size_t kPiecesPerTask = 32;

// Some of a group's lists.
struct Piece {
  std::size_t group;
  IdRange vertices;
};

std::vector<Piece> cut_pieces(const GroupRuns& places, const HostArray<EdgeCount>& offsets) {
  std::vector<Piece> pieces;
  for (std::size_t group = 0; group < kGroups; ++group) {
    const IdRange all = places.here(group);
    const ListRuns runs(
        all.size(), [&](std::size_t i) { return offsets[all.begin + i] - offsets[all.begin]; }, kPieceCost);
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const IdRange part = runs[run];
      const IdRange vertices{all.begin + part.begin, all.begin + part.end};
      if (offsets[vertices.begin] < offsets[vertices.end]) pieces.push_back({group, vertices});
    }
  }
  return pieces;
}

// This rank's runs of a section that has an item for each entry of some lists.
class EntryReader {
 public:
  EntryReader(const AlhenaReader& file, std::string_view name, std::size_t item_bytes, const GroupRuns& entries)
      : file_(file), name_(name), entries_(entries), item_bytes_(item_bytes) {
    if (item_bytes > 0) file.require_items(name, entries.total(), item_bytes);
    for (std::size_t group = 0; group < kGroups; ++group) {
      const IdRange run = entries.in_file(group);
      runs_.emplace_back(file, name, IdRange{run.begin * item_bytes, run.end * item_bytes});
    }
  }

  // The array in which `read` will leave this rank's `count` entries. Only a rank that has them all may map them.
  template <class T>
  HostArray<T> keep(EdgeCount count, bool may_map) {
    const bool fits = item_bytes_ > 0 && file_.has(name_) && file_.find(name_)->item_bytes == item_bytes_;
    HostArray<T> items = may_map && fits ? file_.map<T>(name_) : HostArray<T>();
    is_mapped_ = !items.empty();
    if (!is_mapped_) items = HostArray<T>(count * item_bytes_ / sizeof(T));
    kept_ = reinterpret_cast<std::byte*>(items.data());
    return items;
  }

  // Some of a group's entries, verified. Unless they are kept they lie in `room`, which grows.
  const std::byte* read(std::size_t group, IdRange entries, HostArray<std::byte>& room) const {
    const std::size_t bytes = entries.size() * item_bytes_;
    if (kept_ == nullptr && room.size() < bytes) room = HostArray<std::byte>(bytes + bytes / 2);
    std::byte* const place = kept_ != nullptr ? kept_ + entries.begin * item_bytes_ : room.data();
    const EdgeCount first =
        (entries_.in_file(group).begin + (entries.begin - entries_.here(group).begin)) * item_bytes_;
    is_mapped_ ? runs_[group].verify(kept_, {first, first + bytes}) : runs_[group].read(first, {place, bytes});
    return place;
  }

 private:
  const AlhenaReader& file_;
  std::string_view name_;
  const GroupRuns& entries_;
  std::size_t item_bytes_;
  std::vector<AlhenaReader::Run> runs_;
  std::byte* kept_ = nullptr;
  bool is_mapped_ = false;
};

// Totals each list's weights into `sums`.
template <class Stored>
WeightTotals sum_weights(const ListPiece& piece, Weight* sums) {
  const Stored* next = data_as<Stored>(piece.weights);
  const auto all = std::span(next, piece.offsets.back() - piece.offsets.front());
  Weight total = 0;
  for (std::size_t list = 0; list + 1 < piece.offsets.size(); ++list) {
    Weight sum = 0;
    for (const Stored* const end = next + (piece.offsets[list + 1] - piece.offsets[list]); next != end; ++next)
      sum += *next;
    total += sums[list] = sum;
  }
  // Only a sum shows a NaN, though finite weights can also overflow to one.
  const bool has_nan = std::isnan(total) && std::ranges::any_of(all, [](Stored weight) { return std::isnan(weight); });
  Stored least = all.front();
  Stored greatest = all.front();
#pragma omp simd reduction(min : least) reduction(max : greatest)
  for (std::size_t i = 0; i < all.size(); ++i) {
    least = all[i] < least ? all[i] : least;
    greatest = all[i] > greatest ? all[i] : greatest;
  }
  return {has_nan ? -INFINITY : least, greatest, total};
}

const VertexOrder& order_from_file(Shard& shard, const CensusOptions& options) {
  read_census(shard, options);
  return shard.order;
}

EdgeEnd far_end(std::size_t side) { return side == 0 ? EdgeEnd::source : EdgeEnd::target; }

section::ListNames names_of(const Shard& shard, std::size_t side) {
  return side == shard.out_side() ? section::kOut : section::kIn;
}

}  // namespace

ListReader::ListReader(Shard& shard, const CensusOptions& options)
    : shard_(shard), file_(*shard.file), places_(shard.communicator, order_from_file(shard, options)) {}

Lists ListReader::empty_lists(std::size_t side) const {
  Lists lists{.data_bytes = shard_.info.data_bytes, .far_count = shard_.owned().size()};
  shard_.communicator.agree([&] { lists.offsets = offsets_of(shard_.degrees(side)); });
  const EdgeCount total = shard_.communicator.sum(lists.offsets.end()[-1]);
  shard_.communicator.agree([&] {
    if (total != shard_.census.arcs) {
      file_.damaged(fmt::format("section '{}' adds up to {}, and its lists have {} entries",
                                names_of(shard_, side).degrees, total, shard_.census.arcs));
    }
  });
  return lists;
}

void ListReader::scan(std::size_t side, Lists& lists, bool stay, const PieceVisitor& visit) {
  struct Rooms {
    HostArray<std::byte> neighbours, weights;
    HostArray<std::uint32_t> totals;
  };
  const GroupRuns entries(shard_.communicator, shard_.order, lists.offsets);
  Findings found;
  shard_.communicator.agree([&] {
    EntryReader neighbours(file_, names_of(shard_, side).neighbours, sizeof(std::uint32_t), entries);
    EntryReader weights(file_, names_of(shard_, side).weights, lists.data_bytes, entries);
    if (stay) {
      const EdgeCount count = lists.offsets.end()[-1];
      const bool may_map = shard_.tuning.maps_lists && shard_.communicator.size() == 1;
      require_memory(count * (sizeof(std::uint32_t) + lists.data_bytes), shard_.info.name);
      lists.neighbours = neighbours.keep<std::uint32_t>(count, may_map);
      lists.data = weights.keep<std::byte>(count, may_map);
    }
    const std::vector<Piece> pieces = cut_pieces(places_, lists.offsets);
    std::vector<Findings> findings(divide_up(pieces.size(), kPiecesPerTask));
    parallel_tasks(findings.size(), [&](std::size_t task) {
      Rooms rooms;
      for (std::size_t i = task * kPiecesPerTask; i < std::min(pieces.size(), (task + 1) * kPiecesPerTask); ++i) {
        const auto [group, vertices] = pieces[i];
        const IdRange own{lists.offsets[vertices.begin], lists.offsets[vertices.end]};
        const ListPiece piece{
            static_cast<std::uint32_t>(places_.in_file(group).begin + (vertices.begin - places_.here(group).begin)),
            std::span(lists.offsets).subspan(vertices.begin, vertices.size() + 1),
            data_as<std::uint32_t>(neighbours.read(group, own, rooms.neighbours)),
            weights.read(group, own, rooms.weights), lists.data_bytes};
        findings[task] = findings[task] + examine(side, piece, rooms.totals);
        if (visit) visit(piece, vertices.begin);
      }
    });
    file_.require_unchanged();
    found = std::accumulate(findings.begin(), findings.end(), Findings{});
  });
  verify(side, shard_.communicator.sum(found));
}

ListReader::Findings ListReader::examine(std::size_t side, const ListPiece& piece,
                                         HostArray<std::uint32_t>& room) const {
  const ListTally tally = tally_lists(piece, far_end(side), room);
  if (shard_.info.directed) return {tally};
  return {tally, tally_lists(piece, far_end(1 - side), room).edges, count_loops(piece)};
}

void ListReader::verify(std::size_t side, const Findings& found) {
  const ListTally& tally = found.tally;
  const bool is_directed = shard_.info.directed;
  const std::size_t opposite = is_directed ? 1 - side : side;
  std::uint32_t named = 0;
  for (std::size_t group = 0; group < kGroups; ++group) {
    const IdRange own = places_.here(group);
    named += tally_degrees(std::span(shard_.degrees(opposite)).subspan(own.begin, own.size()),
                           static_cast<std::uint32_t>(places_.in_file(group).begin), far_end(side));
  }
  named = shard_.communicator.sum(named);
  shard_.communicator.agree([&] {
    const auto require = [&](bool holds, const std::string& fault) {
      if (!holds) file_.damaged(fmt::format("section '{}' {}", names_of(shard_, side).neighbours, fault));
    };
    const EdgeCount arcs = shard_.census.arcs;
    const EdgeCount edges = is_directed ? arcs : (arcs + found.loops) / 2;
    require(arcs == 0 || tally.largest_neighbour < places_.total(),
            fmt::format("has the neighbour {}, in a graph of {} vertices", tally.largest_neighbour, places_.total()));
    require(tally.is_sorted, "has a list that is out of order");
    require(tally.neighbours == named, fmt::format("does not agree with '{}'", names_of(shard_, opposite).degrees));
    require(tally.edges == (is_directed ? edge_hashes_.value_or(tally.edges) : found.edges_turned),
            "does not have the same edges and weights as the lists at their other ends");
    require(edges == shard_.info.edges, fmt::format("holds {} edges, and not {}", edges, shard_.info.edges));
  });
  edge_hashes_ = tally.edges;
}

SideLists ListReader::with_mirrors(Lists lists) const {
  if (shard_.communicator.size() == 1) return {std::move(lists), no_mirrors(shard_.owned().size())};
  Mirrors mirrors = assign_mirrors(shard_.communicator, places_.numbering(), lists.neighbours);
  lists.far_count = mirrors.starts.back();
  return {std::move(lists), std::move(mirrors)};
}

SideLists ListReader::read(std::size_t side) {
  Lists lists = empty_lists(side);
  scan(side, lists, true, {});
  return with_mirrors(std::move(lists));
}

std::optional<SideLists> ListReader::weigh(Census& census, bool stay) {
  Lists lists = empty_lists(shard_.out_side());
  HostArray<Weight>& sums = census.degrees.out_weight;
  shard_.communicator.agree([&] { sums = HostArray<Weight>(lists.size()); });
  parallel_for(sums.size(), [&](std::size_t i) { sums[i] = 0; });
  std::vector<WeightTotals> bounds(thread_count());
  scan(shard_.out_side(), lists, stay, [&](const ListPiece& piece, std::size_t first) {
    const auto sum = piece.weight_bytes == sizeof(float) ? sum_weights<float> : sum_weights<double>;
    bounds[thread_number()] = bounds[thread_number()] + sum(piece, &sums[first]);
  });
  WeightTotals totals = std::accumulate(bounds.begin(), bounds.end(), WeightTotals{});
  totals.sum = std::accumulate(sums.begin(), sums.end(), Weight{0});  // in an order that threads do not change
  totals = shard_.communicator.sum(totals);
  shard_.communicator.agree([&] {
    if (totals.least == -INFINITY || totals.greatest == INFINITY) file_.damaged("it has a weight that is not finite");
  });
  census.weights = totals.summary(census.arcs);
  return stay ? std::optional(with_mirrors(std::move(lists))) : std::nullopt;
}

EdgeColumn ListReader::read_column(std::string_view name, const Lists& outgoing) const {
  const GroupRuns entries(shard_.communicator, shard_.order, outgoing.offsets);
  EdgeColumn column{.item_bytes = file_.find(name)->item_bytes};
  shard_.communicator.agree([&] {
    EntryReader reader(file_, name, column.item_bytes, entries);
    column.items = reader.keep<std::byte>(outgoing.neighbours.size(), false);
    HostArray<std::byte> unused;
    for (std::size_t group = 0; group < kGroups; ++group) reader.read(group, entries.here(group), unused);
    file_.require_unchanged();
  });
  return column;
}

EdgeColumn ListReader::read_bits(std::string_view name, const Lists& outgoing) const {
  const GroupRuns entries(shard_.communicator, shard_.order, outgoing.offsets);
  EdgeColumn column{.item_bytes = 1};
  shard_.communicator.agree([&] {
    file_.require_items(name, divide_up(entries.total(), 8), 1);
    column.items = HostArray<std::byte>(outgoing.neighbours.size());
    HostArray<std::byte> buffer;
    for (std::size_t group = 0; group < kGroups; ++group) {
      const IdRange bits = entries.in_file(group);
      const auto bytes = file_.read_items<std::byte>(name, {bits.begin / 8, divide_up(bits.end, 8)}, buffer);
      parallel_for(bits.size(), [=, to = column.items.data() + entries.here(group).begin](std::size_t i) {
        const std::size_t bit = bits.begin % 8 + i;
        to[i] = bytes[bit / 8] >> bit % 8 & std::byte{1};
      });
    }
  });
  return column;
}

}  // namespace alhena::detail
