// Messages between the root and one rank at a time, which the collective Communicator has no way to send.
#pragma once

#include <optional>
#include <utility>

#include "alhena/app/serve/message.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::app::detail {

// For the program's world, whose communicator has its own duplicate. With one rank it never touches MPI.
class Mailbox {
 public:
  explicit Mailbox(const Communicator& world) : has_others_(world.size() > 1) {}

  void send(int rank, const Message& message) const;

  // A message and its sender, if one has come.
  std::optional<std::pair<int, Message>> poll() const;

  // Sleeps until one comes. MPI's own waiting would spin, on a core that a worker could use.
  Message wait() const;

 private:
  bool has_others_;
};

}  // namespace alhena::app::detail
