// Communicators over MPI. Link Alhena::mpi to use them; nothing else in the library needs MPI.
#pragma once

#include <mpi.h>

#include <atomic>
#include <cstddef>

#include "alhena/core/comm/communicator.hpp"

namespace alhena {
namespace detail {

struct MpiOptions {
  // MPI counts in `int`, so longer messages travel in pieces of this size.
  std::size_t max_message_bytes = std::size_t{1} << 30;

  // If given, this is set whenever an exchange completes, so that another thread can tell that messages still flow.
  std::atomic<bool>* has_exchanged = nullptr;
};

}  // namespace detail

// A communicator over its own duplicate of `ranks`, so the caller's traffic never mixes with the engine's. The caller
// has started MPI at MPI_THREAD_FUNNELED or above, and destroys every copy before MPI_Finalize. Collective.
Communicator mpi_communicator(MPI_Comm ranks, detail::MpiOptions options = {});

}  // namespace alhena
