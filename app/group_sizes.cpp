#include "alhena/app/group_sizes.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <unordered_map>
#include <vector>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/numbering/id_route.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

struct Members {
  VertexId group = 0;
  std::uint32_t count = 0;
};

// Calls add(members) until each vertex of the run that does not name its own group has been counted once. Most graphs
// are one great group and many lone vertices, which cost no branch here. Other counts gather in a small cache first.
template <class Add>
void count_followers(IdRange run, const VertexId* groups, const Add& add) {
  VertexId id = run.begin;
  while (id < run.end && groups[id - run.begin] == id) ++id;
  if (id == run.end) return;
  Members likeliest{groups[id - run.begin]};
  std::array<Members, 64> cache{};
  for (; id < run.end; ++id) {
    const VertexId group = groups[id - run.begin];
    likeliest.count += static_cast<int>(group == likeliest.group) & static_cast<int>(group != id);
    if (std::min(group ^ likeliest.group, group ^ id) == 0) continue;
    Members& cached = cache[group % cache.size()];
    if (cached.group != group && cached.count > 0) add(std::exchange(cached, {}));
    cached = {group, cached.count + 1};
  }
  add(likeliest);
  for (const Members& cached : cache) {
    if (cached.count > 0) add(cached);
  }
}

}  // namespace

VertexValues<std::uint32_t> group_sizes(const Communicator& communicator, IdRange owned,
                                        std::span<const VertexId> groups) {
  VertexValues<std::uint32_t> sizes{owned, HostArray<std::uint32_t>(owned.size())};
  core::parallel_for(owned.size(), [size = sizes.values.data(), groups, owned](std::size_t i) {
    size[i] = groups[i] == owned.begin + i ? 1 : 0;
  });

  std::vector<std::unordered_map<VertexId, std::uint32_t>> elsewhere(core::thread_count());
  const std::size_t tasks = core::divide_up(owned.size(), core::kItemsPerTask);
  core::parallel_tasks(tasks, [&](std::size_t task) {
    const auto [begin, end] = core::even_share(owned.size(), task, tasks);
    count_followers({owned.begin + begin, owned.begin + end}, groups.data() + begin, [&](Members members) {
      if (owned.contains(members.group)) {
        std::atomic_ref(sizes[members.group]).fetch_add(members.count, std::memory_order_relaxed);
      } else {
        elsewhere[core::thread_number()][members.group] += members.count;
      }
    });
  });

  std::vector<Members> sent;
  for (auto& counts : elsewhere) {
    for (const auto& [group, count] : std::exchange(counts, {})) sent.push_back({group, count});
  }
  const core::IdRoute route(communicator, owned, sent.size(), [&](std::size_t i) { return sent[i].group; });
  const Parcels<std::uint32_t> arrived = route.send([&](std::size_t i) { return sent[i].count; });
  for (std::size_t i = 0; i < arrived.items.size(); ++i) sizes[route.asked().items[i]] += arrived.items[i];
  return sizes;
}

}  // namespace alhena::app::detail
