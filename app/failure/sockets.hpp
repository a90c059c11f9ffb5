// The few TCP calls that the watchdog needs. A descriptor that they give closes on exec, or is -1.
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

// Keeps such a connection through a day more of silence, so that it serves again after an outage.
void outlast_silence(int socket, int patience);

// Whether the other end has left its probes unanswered for `patience` seconds.
bool is_silent(int socket, int patience);

}  // namespace alhena::app::detail
