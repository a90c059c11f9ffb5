#include "toolkits/parts/batch/device.hpp"

#include <algorithm>
#include <map>

#include "alhena/app/console.hpp"
#include "alhena/app/launch.hpp"
#include "alhena/core/base/memory_limit.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// The value of CUDA_VISIBLE_DEVICES for this rank, if it gets a card. The worker lists them, so that this process holds
// no context on any: in rank order, each takes its least used card, and only `--device gpu` shares one.
struct Claim {
  std::optional<std::string> card;
  std::uint64_t sharers = 1;
};

Claim claim_card(const Communicator& communicator, const Message& visible, DeviceWish wish) {
  const std::vector<std::string> lists = communicator.all_gather_text(pack(visible));
  const HostArray<DeviceWish> wishes = communicator.all_gather(wish);
  std::map<std::string, std::uint64_t> users;
  std::optional<std::size_t> mine;
  for (int rank = 0; rank < communicator.size(); ++rank) {
    const Message cards = unpack(lists[rank]);
    std::size_t best = 0;
    for (std::size_t i = 0; i < cards.size(); i += 2) best = users[cards[i]] < users[cards[best]] ? i : best;
    if (cards.empty() || (users[cards[best]] > 0 && wishes[rank] != DeviceWish::gpu)) continue;
    ++users[cards[best]];
    if (rank == communicator.rank()) mine = best;
  }
  return mine ? Claim{visible[*mine + 1], users[visible[*mine]]} : Claim{};
}

}  // namespace

bool Device::holds(const GraphSize& size) const {
  return host_holds(size) &&
         (card_bytes == 0 ||
          core::gpu_vertex_bytes(size.vertices, 0, layouts, {}) + size.edge_bytes(layouts) <= card_bytes);
}

double Device::seconds(const GraphSize& size) const {
  const Speed& speed = speeds.at(size.is_text ? 1 : 0);
  return speed.fixed_seconds + speed.seconds_per_work * size.work();
}

OwnDevice claim_device(const Communicator& communicator, BatchSettings& settings) {
  const JobOptions& options = settings.common;
  Message visible;
  communicator.agree([&] {
    if (options.device != DeviceWish::cpu) visible = settings.worker->ask({"cards"});
  });
  const Claim claim = claim_card(communicator, visible, options.device);
  const std::vector<std::string> hosts = communicator.all_gather_text(host_name());

  OwnDevice own{.name = counted(granted_threads(), "CPU thread")};
  own.device.host_bytes = settings.memory.value_or(core::allowed_bytes() / std::ranges::count(hosts, host_name()));
  communicator.agree([&] {
    if (claim.card || options.device != DeviceWish::gpu) settings.worker->confine(claim.card.value_or(""));
    const Message reply = settings.worker->ask({"device"});
    const auto needs = [&](std::size_t layout) { return reply.at(0).at(layout) == '1'; };
    own.device.layouts = Layouts{needs(0), needs(1), needs(2), needs(3)}.for_mode(options.mode);
    const std::uint64_t free_bytes = parse_count(reply.at(2)) / claim.sharers;
    if (free_bytes == 0 && options.device == DeviceWish::gpu) throw Error("cannot use a GPU: " + reply.at(1));
    if (free_bytes == 0) return;
    own.name = reply.at(1);
    own.device.card_bytes =
        core::gpu_budget({.card = Card{.free_bytes = free_bytes}, .memory_limit = options.gpu_memory});
    if (claim.sharers == 1) return;
    std::erase_if(settings.handed, [](const Handed& option) { return option.name == "gpu-memory"; });
    settings.handed.push_back({Handed::Role::running, "gpu-memory", std::to_string(own.device.card_bytes)});
  });
  return own;
}

Costs predict_costs(std::span<const GraphSize> sizes, std::span<const Device> devices) {
  Costs costs(sizes.size(), devices.size());
  for (std::size_t job = 0; job < sizes.size(); ++job) {
    const GraphSize& size = sizes[job];
    const bool is_held = std::ranges::any_of(devices, [&](const Device& device) { return device.holds(size); });
    for (std::size_t d = 0; d < devices.size(); ++d) {
      if (is_held ? devices[d].holds(size) : devices[d].host_holds(size)) costs(job, d) = devices[d].seconds(size);
    }
  }
  return costs;
}

}  // namespace alhena::app::detail
