#include "toolkits/parts/batch/mailbox.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace alhena::app::detail {

// An error on MPI_COMM_WORLD ends the job, so none is returned.
void Mailbox::send(int rank, const Message& message) const {
  const std::string bytes = pack(message);
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_CHAR, rank, 0, MPI_COMM_WORLD);
}

// A probe may only fetch a message from the network, and leave it for the next to find.
std::optional<std::pair<int, Message>> Mailbox::poll() const {
  int has_come = 0;
  MPI_Status status;
  for (int probe = 0; has_others_ && probe < 2 && has_come == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
  }
  if (has_come == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_CHAR, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_CHAR, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return std::pair{status.MPI_SOURCE, unpack(bytes)};
}

Message Mailbox::wait() const {
  using namespace std::chrono_literals;
  for (auto pause = 50us;; pause = std::min(pause + pause / 4, 5000us)) {
    if (auto mail = poll()) return std::move(mail->second);
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace alhena::app::detail
