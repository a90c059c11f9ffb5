// A rank as the scheduler sees it: what it can hold, and how long it takes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "toolkits/parts/batch/costs.hpp"
#include "toolkits/parts/batch/graph_size.hpp"
#include "toolkits/parts/batch/settings.hpp"

namespace alhena::app::detail {

struct Speed {
  double fixed_seconds = 1e-3;
  double seconds_per_work = 3e-8;
};

struct Device {
  Layouts layouts;
  std::uint64_t host_bytes = 0;
  std::uint64_t card_bytes = 0;  // 0 for a CPU
  std::array<Speed, 2> speeds;   // on binary files, and on text

  bool host_holds(const GraphSize& size) const { return size.host_bytes(layouts) <= host_bytes; }
  bool holds(const GraphSize& size) const;  // with no edges streamed to the card
  double seconds(const GraphSize& size) const;
};

struct OwnDevice {
  Device device;
  std::string name;  // the card's, or "8 CPU threads"
};

// Confines this rank's worker to one card, or none, by the toolkits' rules, and to its part of a shared one.
// Collective.
OwnDevice claim_device(const Communicator& communicator, BatchSettings& settings);

// A graph runs where it is held whole. If there is no such device, it may stream to a card whose host holds it, as
// there must be one.
Costs predict_costs(std::span<const GraphSize> sizes, std::span<const Device> devices);

}  // namespace alhena::app::detail
