// The order of a load, and which of a graph's lists it makes at once.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/copying.hpp"
#include "alhena/core/graph/filling.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/core/graph/graph_edges.hpp"
#include "alhena/core/graph/list_source.hpp"

namespace alhena::detail {
namespace {

// The parts of the load's time, roughly, for the progress bar.
constexpr double kCountingShare = 0.3;
constexpr double kFillingShare = 0.5;

void check_shares(std::span<const double> shares, int ranks) {
  if (shares.empty()) return;
  if (shares.size() != static_cast<std::size_t>(ranks)) {
    throw JobError(fmt::format("there are {} shares for {} ranks; give one for each", shares.size(), ranks),
                   ErrorKind::argument);
  }
  double total = 0;
  for (const double share : shares) total += share >= 0 ? share : NAN;
  if (!std::isfinite(total) || total == 0)
    throw JobError("shares must be 0 or more, and one must be above 0", ErrorKind::argument);
}

bool only_pushes(const Shard& shard) { return !shard.layouts.pull && !shard.layouts.sweep; }

// A lone rank's push lists are the lists of outgoing edges, so a graph that only pushes reads just those from a file.
std::size_t first_side(const Shard& shard) {
  return shard.communicator.size() == 1 && only_pushes(shard) && !shard.layouts.backward ? shard.out_side() : 0;
}

// Push lists need no order, which saves most of the sorting. If a lone rank pulls too, it turns them round, and that
// sorts the pull lists at no cost. But lists that serve both ways, as an undirected graph's do, must be sorted.
bool starts_unsorted(const Shard& shard) {
  if (shard.communicator.size() > 1) return only_pushes(shard);
  const Layouts layouts = shard.layouts;
  return !layouts.backward && (only_pushes(shard) || (shard.info.directed && layouts.push && !layouts.sweep));
}

void adopt(Shard& shard, std::size_t side, FilledSide filled) {
  const bool is_alone = shard.communicator.size() == 1;
  if (!starts_unsorted(shard))
    return shard.sides.set_pull(side, {make_sorted_lists(std::move(filled.edges)), std::move(filled.mirrors)});
  Lists lists = make_lists(std::move(filled.edges));
  if (!is_alone) lists = transpose(std::move(lists), shard.tuning);
  shard.sides.set_push(is_alone ? 0 : side, {std::move(lists), std::move(filled.mirrors)});
}

void load_edges(Shard& shard, EdgeSource& source, const CensusOptions& options,
                const std::function<void(double)>& report) {
  count_edges(shard, source, options);
  const auto progress = [&](double done) { report(kCountingShare + kFillingShare * done); };
  if (shard.census.came_by_source) {
    SideLists outgoing{copy_lists(shard, source, progress), no_mirrors(shard.owned().size())};
    if (starts_unsorted(shard)) return shard.sides.set_push(0, std::move(outgoing));
    shard.communicator.agree([&] { outgoing.lists = transpose(std::move(outgoing.lists), shard.tuning); });
    return shard.sides.set_pull(0, std::move(outgoing));
  }
  const std::size_t first = shard.communicator.size() == 1 && starts_unsorted(shard) ? shard.out_side() : 0;
  const IdRange sides{first, options.stores_backward && !shard.is_lazy ? 2 : first + 1};
  std::vector<FilledSide> filled = fill_sides(shard, source, sides, progress);
  shard.communicator.agree([&] {
    for (std::size_t i = 0; i < filled.size(); ++i) adopt(shard, first + i, std::move(filled[i]));
  });
  if (shard.communicator.size() == 1) return;
  shard.sides.set_origin([&shard](std::size_t side) {
    FilledSide turned = std::move(fill_sides(shard, *edges_of(shard), {side, side + 1}).front());
    SideLists brought{.mirrors = std::move(turned.mirrors)};
    shard.communicator.agree([&] { brought.lists = make_sorted_lists(std::move(turned.edges)); });
    return brought;
  });
}

}  // namespace

std::shared_ptr<Shard> empty_shard(const Communicator& communicator, const SourceInfo& info,
                                   const LoadOptions& options) {
  check_shares(options.shares, communicator.size());
  auto shard = std::make_shared<Shard>();
  shard->communicator = communicator;
  shard->info = info;
  shard->info.extras.clear();
  shard->layouts = options.layouts.for_mode(options.mode);
  shard->is_lazy = options.layouts == Layouts::all();
  shard->mode = options.mode;
  shard->tuning = options.tuning;
  return shard;
}

std::shared_ptr<const Shard> load_shard(const Communicator& communicator, EdgeSource& source,
                                        const LoadOptions& options, const Partition* partition) {
  const std::shared_ptr<Shard> shard = empty_shard(communicator, source.info(), options);
  shard->file = source.file();

  const std::function<void(double)> report = options.progress ? options.progress : [](double) {};
  const CensusOptions counting{
      .batch_edges = options.tuning.batch_edges,
      .stores_backward = options.layouts.backward && shard->info.directed && communicator.size() > 1,
      .shares = options.shares,
      .progress = [&](double done) { report(kCountingShare * done); },
      .partition = partition};
  auto* const stored = dynamic_cast<ListSource*>(&source);
  if (stored != nullptr && stored->keeps_direction()) {
    stored->load_lists(*shard, first_side(*shard), counting);
  } else {
    if (stored != nullptr) stored->unpack();
    load_edges(*shard, source, counting, report);
  }
  shard->table = source.vertex_table(shard->owned());
  std::ranges::copy_if(source.info().extras, std::back_inserter(shard->info.extras),
                       [](const ExtraSection& extra) { return extra.per != Per::edge; });
  shard->stored_arcs = communicator.size() == 1
                           ? shard->census.arcs
                           : std::accumulate(shard->in_degrees().begin(), shard->in_degrees().end(), EdgeCount{0});
  return shard;
}

}  // namespace alhena::detail
