#include "alhena/app/failure/sockets.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <string>

namespace alhena::app::detail {
namespace {

constexpr int kSecondsInDay = 86400;

int probed(int socket, int patience) {
  const auto set = [&](int level, int option, int value) { setsockopt(socket, level, option, &value, sizeof value); };
  const int seconds_between_probes = std::clamp(patience / 4, 1, 5);
  set(IPPROTO_TCP, TCP_KEEPIDLE, seconds_between_probes);
  set(IPPROTO_TCP, TCP_KEEPINTVL, seconds_between_probes);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, 1000 * patience);
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  return socket;
}

}  // namespace

Listener listen_on_any_port(bool only_this_host) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(only_this_host ? INADDR_LOOPBACK : INADDR_ANY);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t length = sizeof address;
  if (listener < 0) return {};
  if (bind(listener, generic, length) == 0 && listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, generic, &length) == 0) {
    return {listener, ntohs(address.sin_port)};
  }
  close(listener);
  return {};
}

int accept_probed(int listener, int patience) {
  const int accepted = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
  return accepted < 0 ? -1 : probed(accepted, patience);
}

int connect_probed(const char* host, std::uint16_t port, int patience) {
  addrinfo wanted{};
  wanted.ai_family = AF_INET;
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host, std::to_string(port).c_str(), &wanted, &found) != 0) return -1;
  int connected = -1;
  for (const addrinfo* address = found; address != nullptr && connected < 0; address = address->ai_next) {
    const int trial = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (trial < 0) break;
    if (connect(probed(trial, patience), address->ai_addr, address->ai_addrlen) == 0) {
      connected = trial;
    } else {
      close(trial);
    }
  }
  freeaddrinfo(found);
  return connected;
}

void outlast_silence(int socket, int patience) {
  const int milliseconds = 1000 * (patience + kSecondsInDay);
  setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, sizeof milliseconds);
}

// Probes are at least a second apart, so a silence of one second means nothing.
bool is_silent(int socket, int patience) {
  tcp_info state{};
  socklen_t length = sizeof state;
  getsockopt(socket, IPPROTO_TCP, TCP_INFO, &state, &length);
  const bool is_waiting = state.tcpi_probes > 0 || state.tcpi_unacked > 0;
  return is_waiting && static_cast<int>(state.tcpi_last_ack_recv / 1000) >= std::max(patience, 2);
}

}  // namespace alhena::app::detail
