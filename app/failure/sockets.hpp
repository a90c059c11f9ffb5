// The few TCP calls that the watchdog needs. Each gives a descriptor that closes on exec, or -1.
#pragma once

#include <cstdint>

namespace alhena::app::detail {

struct Listener {
  int socket = -1;  // never blocks
  std::uint16_t port = 0;
};

// On a port that the kernel picks.
Listener listen_on_any_port(bool only_this_host);

// The two kernels probe these connections, and break them once `patience` seconds pass with no answer. A null `host` is
// this one.
int accept_probed(int listener, int patience);
int connect_probed(const char* host, std::uint16_t port, int patience);

}  // namespace alhena::app::detail
