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
  IdRange targets;
  std::vector<std::uint32_t> halo;
  EdgeCount edges = 0;  // with the padding
};

// A stripe is one patch or two, which leaves half the places for a halo.
std::size_t patch_size(const Tuning& tuning) { return tuning.stripe_vertices / 2; }

IdRange slices_of(IdRange targets) { return {targets.begin / kSliceTargets, divide_up(targets.end, kSliceTargets)}; }

// Finds the stripe's patches and their slices' widths. False as soon as one is too large to number.
bool survey(const StripedEdges& edges, const Stripe& stripe, std::size_t size, std::vector<Draft>& drafts,
            std::uint8_t* widths) {
  const VertexId first = stripe.vertices.begin;
  for (VertexId begin = first; begin < stripe.vertices.end; begin += size) {
    drafts.push_back({{begin, std::min(begin + size, stripe.vertices.end)}});
  }
  std::vector<std::uint32_t> degrees(divide_up(stripe.vertices.size(), kSliceTargets) * kSliceTargets);
  for (EdgeCount edge = stripe.edges.begin; edge < stripe.edges.end; ++edge) {
    const std::uint16_t target = edges.columns.near[edge];
    const std::uint32_t source = edges.columns.far[edge];
    if (++degrees[target] > kMostWidth) return false;
    Draft& draft = drafts[target < size ? 0 : 1];
    if (draft.targets.contains(source) || (!draft.halo.empty() && draft.halo.back() == source)) continue;
    draft.halo.push_back(source);
    if (draft.targets.size() + 1 + draft.halo.size() > kMostPlaces) return false;
  }
  for (std::size_t target = 0; target < degrees.size(); target += kSliceTargets) {
    const std::uint32_t width = std::max(1U, std::ranges::max(std::span(degrees).subspan(target, kSliceTargets)));
    widths[(first + target) / kSliceTargets] = static_cast<std::uint8_t>(width);
    drafts[target < size ? 0 : 1].edges += width * kSliceTargets;
  }
  return true;
}

// Writes the stripe's edges into its patches, whose halos are known.
void fill(Patches& layout, std::span<const Patch> patches, const StripedEdges& edges, const Stripe& stripe) {
  std::vector<EdgeCount> next;  // where each target's next edge goes
  std::vector<EdgeCount> halo_at;
  for (const Patch& patch : patches) {
    halo_at.push_back(patch.halo.begin);
    std::fill_n(layout.edges.data() + patch.edges.begin, patch.edges.size(),
                static_cast<std::uint16_t>(patch.silent_place()));
    const IdRange slices = slices_of(patch.targets);
    for (EdgeCount slice = slices.begin, edge = patch.edges.begin; slice < slices.end; ++slice) {
      for (std::size_t lane = 0; lane < kSliceTargets; ++lane) next.push_back(edge + lane);
      edge += layout.widths[slice] * kSliceTargets;
    }
  }
  for (EdgeCount edge = stripe.edges.begin; edge < stripe.edges.end; ++edge) {
    const std::uint16_t target = edges.columns.near[edge];
    const std::uint32_t source = edges.columns.far[edge];
    const std::size_t number = target < patches[0].targets.size() ? 0 : 1;
    const Patch& patch = patches[number];
    std::size_t place = source - patch.targets.begin;
    if (!patch.targets.contains(source)) {
      while (layout.halos[halo_at[number]] != source) ++halo_at[number];
      place = patch.silent_place() + 1 + halo_at[number] - patch.halo.begin;
    }
    layout.edges[next[target]] = static_cast<std::uint16_t>(place);
    next[target] += kSliceTargets;
  }
}

}  // namespace

std::optional<Patches> make_patches(const StripedEdges& edges, const Tuning& tuning) {
  if (edges.far_count != edges.near_count || edges.data_bytes > 0) return std::nullopt;
  Patches layout{.widths = HostArray<std::uint8_t>(divide_up(edges.near_count, kSliceTargets))};
  std::vector<std::vector<Draft>> drafts(edges.stripes.size());
  std::atomic<bool> fits = true;
  parallel_tasks(drafts.size(), [&](std::size_t i) {
    if (fits && !survey(edges, edges.stripes[i], patch_size(tuning), drafts[i], layout.widths.data())) fits = false;
  });
  if (!fits) return std::nullopt;

  std::vector<std::size_t> first_patches;
  std::size_t halos = 0;
  EdgeCount padded = 0;
  for (const std::vector<Draft>& of_stripe : drafts) {
    first_patches.push_back(layout.patches.size());
    for (const Draft& draft : of_stripe) {
      layout.patches.push_back({draft.targets, {halos, halos + draft.halo.size()}, {padded, padded + draft.edges}});
      layout.most_places = std::max(layout.most_places, layout.patches.back().places());
      halos += draft.halo.size();
      padded += draft.edges;
    }
  }
  if (padded + kEdgesPerHaloVertex * halos >= tuning.patch_budget * edges.columns.far.size()) return std::nullopt;

  layout.halos = HostArray<std::uint32_t>(halos);
  layout.edges = HostArray<std::uint16_t>(padded);
  parallel_tasks(drafts.size(), [&](std::size_t i) {
    const auto patches = std::span(layout.patches).subspan(first_patches[i], drafts[i].size());
    for (std::size_t j = 0; j < patches.size(); ++j) {
      std::ranges::copy(drafts[i][j].halo, layout.halos.begin() + patches[j].halo.begin);
    }
    fill(layout, patches, edges, edges.stripes[i]);
  });
  return layout;
}

}  // namespace alhena::detail
