// Notices that another rank has died or been cut off, where MPI would wait for ever.
//
// The ranks form a tree of idle TCP connections, which a thread of each watches. A kernel closes a dead process's
// connections, and answers probes for a live one however busy or stopped it is. So a slow rank is never suspected, and
// steps pay nothing. Connecting happens in the background, and a rank that cannot connect only goes unwatched.
//
// MPI often has a network of its own, so a silent host is lost only if MPI's messages have stopped too. The thread
// never asks through MPI itself, since Open MPI gives up UCX, and so InfiniBand, if asked for threads that UCX was
// built without.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "alhena/core/comm/communicator.hpp"

namespace alhena::app::detail {

class Watchdog {
 public:
  // Called on the watchdog's thread. `end` is given the reason, or nothing if another rank has told the user.
  struct Actions {
    std::function<void(const std::string&)> end;
    std::function<void(const char* kind, const std::string&)> say;
    std::function<bool()> has_mpi_answered;  // since the last call
    std::function<bool()> is_work_done;      // on every rank, so that only MPI's own ending is left
  };

  // `patience` is the seconds for which a host may be silent. Collective.
  Watchdog(const Communicator& communicator, int patience, Actions actions);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  // Tells the others that this rank has finished, so that its exit alarms nobody.
  ~Watchdog();

  // Waits until this rank has tried to connect. Gives whom it could not reach, as "rank 0 on node1", or nothing.
  std::string unreached_rank() const;

  // Tells the others that the job has failed and the user knows why, and waits briefly until they have heard.
  void announce_failure() const;

  // Tells the others that a signal is ending this rank. Safe in its handler.
  void announce_signal(int number) const noexcept;

 private:
  class Watch;
  std::shared_ptr<Watch> watch_;  // shared with the thread, which nothing waits for
};

}  // namespace alhena::app::detail
