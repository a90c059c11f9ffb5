#include "preprocess/events/estimate.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>

#include "alhena/app/launch.hpp"

namespace alhena::events {
namespace {

constexpr double kBytesPerLink = 32;        // while it is sorted into the lists of both its ends
constexpr double kBytesPerChosenLink = 40;  // under --keep-top, a link is also mailed, and its run is not trimmed
constexpr double kUsableShare = 2.0 / 3;    // of free memory; the rest is for growing arrays and the allocator's slack
constexpr double kAdviceMargin = 0.8;       // so that advice still holds when free memory differs a little
constexpr std::size_t kSampledRows = 256;   // gives an error of a few per cent

// The least limit that Slurm or a container has put on this process's control group, or on one above it.
double group_limit(double limit) {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_unified = line.starts_with("0::/");
    if (!is_unified && line.find(":memory:/") == line.npos) continue;
    std::filesystem::path group = line.substr(line.find('/'));
    for (bool more = true; more; more = group.has_relative_path(), group = group.parent_path()) {
      std::ifstream file(is_unified ? fmt::format("/sys/fs/cgroup{}/memory.max", group.string())
                                    : fmt::format("/sys/fs/cgroup/memory{}/memory.limit_in_bytes", group.string()));
      if (double bytes = 0; file >> bytes) limit = std::min(limit, bytes);
    }
  }
  return limit;
}

double usable_memory(const Shards& shards) {
  const std::string host = app::detail::host_name();
  const auto neighbours = std::ranges::count(shards.communicator().all_gather_text(host), host);
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double mapped = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  const double share =
      group_limit(static_cast<double>(sysconf(_SC_PHYS_PAGES)) * page) / static_cast<double>(neighbours);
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

// Pairs bound the links from above, and are cheap to count. Only if they are too many are rows made, picked in
// proportion to their pairs, to learn how many pairs fall on the same link.
Load estimate(const RelayTable& table, const LinkSettings& settings, double memory,
              const std::function<std::size_t(VertexId)>& count_links) {
  const std::uint64_t most = settings.keep_top.value_or(kMaxVertices);
  const auto bound = [&](VertexId vertex) {
    std::uint64_t pairs = 0;
    for (const Membership& in : table.of(vertex)) pairs += others(in, !settings.keep_top);
    return static_cast<double>(std::min(pairs, most));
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
      ratios[i] = static_cast<double>(std::min<std::uint64_t>(count_links(sample[i]), most)) / bound(sample[i]);
    });
    load.links *= std::accumulate(ratios.begin(), ratios.end(), 0.0) / kSampledRows;
  }
  load.bytes = load.links * link_bytes;
  return load;
}

// The largest limit under which all relays together have at most `room` pairs; 0 if there is none.
std::uint64_t fitting_degree(const RelayCensus& census, Side relays, double room) {
  const auto fits = [&](std::uint64_t most) {
    double pairs = 0;
    for (const DegreeCount& count : census.degrees) {
      const auto degree = static_cast<double>(DegreeLimit{relays, most}.apply(count.degree));
      pairs += static_cast<double>(count.relays) * degree * (degree - 1) / 2;
    }
    return pairs <= room;
  };
  std::uint64_t best = 0;
  for (std::uint64_t step = std::uint64_t{1} << 32; step > 0; step /= 2) best += fits(best + step) ? step : 0;
  return best < 2 ? 0 : best;
}

}  // namespace

void require_room(const Shards& shards, const RelayTable& table, const LinkSettings& settings,
                  const std::function<std::size_t(VertexId)>& count_links) {
  const double memory = settings.memory ? *settings.memory : usable_memory(shards);
  Load mine;
  shards.communicator().agree([&] { mine = estimate(table, settings, memory, count_links); });
  const HostArray<Load> loads = shards.communicator().all_gather(mine);
  const Load worst = std::ranges::max(loads, {}, [](const Load& load) { return load.bytes - load.memory; });
  if (worst.bytes <= worst.memory) return;

  // The advice counts on no balance among ranks, so it holds even if one of them gets every link.
  const double room = kAdviceMargin * std::ranges::min(loads, {}, &Load::memory).memory;
  const double link_bytes = settings.keep_top ? 2 * kBytesPerChosenLink : kBytesPerLink;
  const double linked = std::ranges::max(loads, {}, &Load::linked_vertices).linked_vertices;
  std::string advice;
  if (const auto degree = fitting_degree(table.census(), settings.limit.relays, room / link_bytes)) {
    advice += fmt::format("--max-degree {}, ", degree);
  }
  if (const auto top = static_cast<std::uint64_t>(room / kBytesPerChosenLink / linked)) {
    advice += fmt::format("--keep-top {}, ", top);
  }
  double links = 0;
  for (const Load& load : loads) links += load.links;
  const auto whole = [](double number) { return static_cast<std::uint64_t>(number); };
  throw JobError(
      fmt::format("the projection would have about {} links, and need {} on a rank that has {} for them. Use {}a "
                  "shorter window, or "
                  "more nodes",
                  app::with_commas(whole(links)), detail::describe_bytes(whole(worst.bytes)),
                  detail::describe_bytes(whole(worst.memory)), advice));
}

}  // namespace alhena::events
