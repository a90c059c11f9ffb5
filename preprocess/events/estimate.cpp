#include "preprocess/events/estimate.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <numeric>

#include "alhena/app/launch.hpp"
#include "alhena/core/base/memory_limit.hpp"

namespace alhena::events {
namespace {

constexpr double kBytesPerLink = 32;        // while it is sorted into the lists of both its ends
constexpr double kBytesPerChosenLink = 40;  // under --keep-top, a link is also mailed, and its run is not trimmed
constexpr double kUsableShare = 2.0 / 3;    // of free memory; the rest is for growing arrays and the allocator's slack
constexpr double kAdviceMargin = 0.8;       // so that advice still holds when free memory differs a little
constexpr std::size_t kSampledRows = 256;   // gives an error of a few per cent
constexpr std::size_t kProbesPerRow = 64;
constexpr double kQuickPairs = 1e9;  // that one thread sums in about a minute

double usable_memory(const Shards& shards) {
  const std::string host = app::detail::host_name();
  const auto neighbours = std::ranges::count(shards.communicator().all_gather_text(host), host);
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double mapped = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  const double share = static_cast<double>(detail::allowed_bytes()) / static_cast<double>(neighbours);
  const double free = std::min(share - resident * page, static_cast<double>(address_space.rlim_cur) - mapped * page);
  return std::max(free, 0.0) * kUsableShare;
}

// One rank's part of the projection.
struct Load {
  double links = 0;
  double linked_vertices = 0;
  double bytes = 0;
  double memory = 0;
};

std::uint64_t pairs_of(const RelayTable& table, VertexId vertex, bool only_later) {
  std::uint64_t pairs = 0;
  for (const Membership& in : table.of(vertex)) pairs += others(in, only_later);
  return pairs;
}

// A pair whose ends share m relays is 1/m of a link, so a few pairs tell how many links the vertex has. They are evenly
// spaced, and `phase`, from 0 to 1, shifts them.
double probe_links(const RelayTable& table, VertexId vertex, bool only_later, double phase) {
  const double spacing = static_cast<double>(pairs_of(table, vertex, only_later)) / kProbesPerRow;
  double links = 0;
  double next = phase * spacing;
  for (const Membership& in : table.of(vertex)) {
    for (; next < others(in, only_later); next += spacing) {
      const auto place = static_cast<std::uint32_t>(next) + (only_later ? in.self : 0);
      const std::uint32_t target = in.members[place < in.self ? place : place + 1].vertex;
      const auto has_target = [&](const Membership& other) {
        return std::ranges::binary_search(std::span(other.members, other.size), target, {}, &Member::vertex);
      };
      links += spacing / static_cast<double>(std::ranges::count_if(table.of(vertex), has_target));
    }
    next -= others(in, only_later);
  }
  return links;
}

// Pairs bound the links from above, and are cheap to count. Only if they are too many are rows probed, picked in
// proportion to their pairs, to learn how many pairs fall on the same link.
Load estimate(const RelayTable& table, const LinkSettings& settings, double memory) {
  const bool only_later = !settings.keep_top;
  const auto most = static_cast<double>(settings.keep_top.value_or(kMaxVertices));
  const auto bound = [&](VertexId vertex) {
    return std::min(static_cast<double>(pairs_of(table, vertex, only_later)), most);
  };
  const IdRange vertices = table.vertices();
  Load load{.memory = memory};
  for (VertexId vertex = vertices.begin; vertex < vertices.end; ++vertex) {
    load.links += bound(vertex);
    load.linked_vertices += table.of(vertex).empty() ? 0 : 1;
  }
  const double link_bytes = settings.keep_top ? kBytesPerChosenLink : kBytesPerLink;
  if (load.links * link_bytes > memory) {
    std::vector<VertexId> sample;
    double passed = 0;
    for (VertexId vertex = vertices.begin; vertex < vertices.end; ++vertex) {
      passed += bound(vertex);
      while (static_cast<double>(sample.size()) + 0.5 < passed / load.links * kSampledRows) sample.push_back(vertex);
    }
    std::vector<double> ratios(sample.size());
    detail::parallel_tasks(sample.size(), [&](std::size_t i) {
      const double phase = std::fmod(static_cast<double>(i + 1) * std::numbers::phi, 1);
      ratios[i] = std::min(probe_links(table, sample[i], only_later, phase), most) / bound(sample[i]);
    });
    load.links *= std::accumulate(ratios.begin(), ratios.end(), 0.0) / kSampledRows;
  }
  load.bytes = load.links * link_bytes;
  return load;
}

// Of all relays together.
double pairs_under(const RelayCensus& census, DegreeLimit limit) {
  double pairs = 0;
  for (const DegreeCount& count : census.degrees) {
    const auto degree = static_cast<double>(limit.apply(count.degree));
    pairs += static_cast<double>(count.relays) * degree * (degree - 1) / 2;
  }
  return pairs;
}

// The largest limit under which there are at most `room` pairs; 0 if there is none.
std::uint64_t fitting_degree(const RelayCensus& census, Side relays, double room) {
  const auto fits = [&](std::uint64_t most) { return pairs_under(census, {relays, most}) <= room; };
  std::uint64_t best = 0;
  for (std::uint64_t step = std::uint64_t{1} << 32; step > 0; step /= 2) best += fits(best + step) ? step : 0;
  return best < 2 ? 0 : best;
}

std::uint64_t whole(double number) { return static_cast<std::uint64_t>(std::round(number)); }

// Options that fit, each followed by a comma. They count on no balance among ranks, so they hold even if one of them
// gets every link.
std::string fitting_options(const RelayCensus& census, const LinkSettings& settings, std::span<const Load> loads,
                            bool may_keep_top) {
  const double room = kAdviceMargin * std::ranges::min(loads, {}, &Load::memory).memory;
  const double link_bytes = settings.keep_top ? 2 * kBytesPerChosenLink : kBytesPerLink;
  const std::uint64_t degree = fitting_degree(census, settings.limit.relays, room / link_bytes);
  const std::uint64_t usual = DegreeLimit::usual(settings.limit.relays).most;
  std::string options;
  if (degree > usual) {
    options = fmt::format("--max-degree {} (up to {} would fit), ", usual, degree);
  } else if (degree > 0) {
    options = fmt::format("--max-degree {}, ", degree);
  }
  const double linked = std::ranges::max(loads, {}, &Load::linked_vertices).linked_vertices;
  const auto top = static_cast<std::uint64_t>(room / kBytesPerChosenLink / linked);
  return may_keep_top && top > 0 ? fmt::format("{}--keep-top {}, ", options, top) : options;
}

}  // namespace

void require_room(const Shards& shards, const RelayTable& table, const LinkSettings& settings, app::Console& console) {
  const Communicator& communicator = shards.communicator();
  const double memory = settings.memory ? *settings.memory : usable_memory(shards);
  Load mine;
  communicator.agree([&] { mine = estimate(table, settings, memory); });
  const HostArray<Load> loads = communicator.all_gather(mine);
  const Load worst = std::ranges::max(loads, {}, [](const Load& load) { return load.bytes - load.memory; });
  const double pairs = pairs_under(table.census(), settings.limit);
  const double quick = kQuickPairs * communicator.sum(static_cast<double>(detail::thread_count()));
  if (worst.bytes <= worst.memory) {
    if (pairs <= 10 * quick) return;
    return console.warn(
        fmt::format("the projection weighs {} pairs, which may take hours, with --keep-top or without. --max-degree {} "
                    "takes minutes",
                    app::with_commas(whole(pairs)), fitting_degree(table.census(), settings.limit.relays, quick)));
  }

  double links = 0;
  for (const Load& load : loads) links += load.links;
  // --keep-top weighs every pair from both its ends before it drops any.
  const std::string options = fitting_options(table.census(), settings, loads, 2 * pairs <= quick);
  throw JobError(fmt::format(
      "the projection would have about {} links, and need {} on a rank that has {} for them. Use {}a shorter window, "
      "or more nodes",
      app::with_commas(whole(links)), detail::describe_bytes(whole(worst.bytes)),
      detail::describe_bytes(whole(worst.memory)), options));
}

}  // namespace alhena::events
