#include "alhena/core/graph/patches.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "alhena/core/base/parallel.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kMostPlaces = std::size_t{1} << 16;
constexpr std::uint32_t kMostWidth = std::numeric_limits<std::uint8_t>::max();

// A halo's vertex costs a sweep about as much as this many edges.
constexpr std::size_t kEdgesPerHaloVertex = 4;

// A patch before it has a place among the others.
struct Draft {
  std::vector<std::uint32_t> halo;  // in order
  EdgeCount edges = 0;              // with the padding
};

IdRange slices_of(IdRange targets) { return {targets.begin / kSliceTargets, divide_up(targets.end, kSliceTargets)}; }

IdRange targets_of(std::size_t slice, IdRange targets) {
  return {slice * kSliceTargets, std::min<VertexId>((slice + 1) * kSliceTargets, targets.end)};
}

// Finds a patch's halo and its slices' widths. False as soon as it is too large to number.
bool survey(const Lists& pull, const Stripe& stripe, Draft& draft, std::uint8_t* widths) {
  const IdRange targets = stripe.vertices;
  for (std::size_t slice = slices_of(targets).begin; slice < slices_of(targets).end; ++slice) {
    EdgeCount width = 1;
    const IdRange run = targets_of(slice, targets);
    for (VertexId target = run.begin; target < run.end; ++target)
      width = std::max(width, pull.view().edges(target).size());
    if (width > kMostWidth) return false;
    widths[slice] = static_cast<std::uint8_t>(width);
    draft.edges += width * kSliceTargets;
  }
  std::vector<std::uint32_t>& halo = draft.halo;
  const auto fits = [&] {
    std::sort(halo.begin(), halo.end());
    halo.erase(std::unique(halo.begin(), halo.end()), halo.end());
    return targets.size() + 1 + halo.size() <= kMostPlaces;
  };
  for (const std::uint32_t source : std::span(pull.neighbours).subspan(stripe.edges.begin, stripe.edges.size())) {
    if (source - targets.begin < targets.size()) continue;
    halo.push_back(source);
    if (halo.size() == 2 * kMostPlaces && !fits()) return false;
  }
  return fits();
}

void fill(Patches& layout, const Patch& patch, const std::vector<std::uint32_t>& halo, const ListsView pull) {
  std::ranges::copy(halo, layout.halos.begin() + patch.halo.begin);
  std::uint16_t* edges = layout.edges.data() + patch.edges.begin;
  std::fill_n(edges, patch.edges.size(), static_cast<std::uint16_t>(patch.silent_place()));
  const IdRange targets = patch.targets;
  for (std::size_t slice = slices_of(targets).begin; slice < slices_of(targets).end; ++slice) {
    const IdRange run = targets_of(slice, targets);
    for (VertexId target = run.begin; target < run.end; ++target) {
      std::uint16_t* next = edges + (target - run.begin);
      for (EdgeCount edge = pull.offsets[target]; edge < pull.offsets[target + 1]; ++edge, next += kSliceTargets) {
        const std::uint32_t source = pull.neighbours[edge];
        std::size_t place = source - targets.begin;
        if (place >= targets.size())
          place = patch.silent_place() + 1 + (std::ranges::lower_bound(halo, source) - halo.begin());
        *next = static_cast<std::uint16_t>(place);
      }
    }
    edges += layout.widths[slice] * kSliceTargets;
  }
}

}  // namespace

std::optional<Patches> make_patches(const Lists& pull, const Tuning& tuning) {
  if (tuning.paths.closed == Path::patches) return std::nullopt;
  if (pull.far_count != pull.size() || pull.data_bytes > 0) return std::nullopt;
  // Half a stripe leaves half the places for a halo.
  const std::vector<Stripe> stripes = stripes_for_sweep(pull, tuning.stripe_vertices / 2, tuning);
  Patches layout{.widths = HostArray<std::uint8_t>(divide_up(pull.size(), kSliceTargets))};
  std::vector<Draft> drafts(stripes.size());
  std::atomic<bool> fits = true;
  parallel_tasks(drafts.size(), [&](std::size_t i) {
    if (fits && !survey(pull, stripes[i], drafts[i], layout.widths.data())) fits = false;
  });
  if (!fits) return std::nullopt;

  std::size_t halos = 0;
  EdgeCount padded = 0;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    const Draft& draft = drafts[i];
    layout.patches.push_back({stripes[i].vertices, {halos, halos + draft.halo.size()}, {padded, padded + draft.edges}});
    layout.most_places = std::max(layout.most_places, layout.patches.back().places());
    halos += draft.halo.size();
    padded += draft.edges;
  }
  if (padded + kEdgesPerHaloVertex * halos >= tuning.patch_budget * pull.neighbours.size()) return std::nullopt;

  layout.halos = HostArray<std::uint32_t>(halos);
  layout.edges = HostArray<std::uint16_t>(padded);
  parallel_tasks(drafts.size(), [&](std::size_t i) { fill(layout, layout.patches[i], drafts[i].halo, pull.view()); });
  return layout;
}

}  // namespace alhena::detail
