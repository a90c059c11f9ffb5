// A process's life as a rank: starting MPI, watching the other ranks, and ending them all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "alhena/app/failure/watchdog.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/comm/threads.hpp"

namespace alhena::app::detail {

// The seconds for which a host may be silent, from ALHENA_LINK_TIMEOUT, or 0 if nothing is to be watched. Collective.
int link_patience(const Communicator& communicator);

// Starts MPI if mpirun or srun started the process, and otherwise never touches it.
class Launch {
 public:
  explicit Launch(std::string_view program = "alhena");
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  const Communicator& communicator() const { return communicator_; }

  // From now on the job ends if a rank dies, or a host is silent for ALHENA_LINK_TIMEOUT seconds. Collective.
  void watch();

  // Prints the message with this rank's place, and ends every rank. Any thread may call it, and the first is heard.
  [[noreturn]] void fail(std::string_view message) const noexcept;
  static bool is_failing();

  // Safe in the signal's handler.
  void announce_signal(int number) const noexcept;

 private:
  void say(std::string_view kind, std::string_view message, std::string_view place) const noexcept;
  [[noreturn]] void end_job(std::string_view message, std::string_view place) const noexcept;

  std::string program_;
  std::string place_;  // made beforehand, as memory may be what runs out
  bool uses_mpi_;
  Communicator communicator_;
  std::optional<Watchdog> watchdog_;
};

using alhena::detail::choose_threads;
using alhena::detail::granted_threads;
using alhena::detail::host_name;

}  // namespace alhena::app::detail
