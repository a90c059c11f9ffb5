#include "core/detail/failure.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>

#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::detail::gemini {

void fail(const std::string& message) {
  static std::mutex first_thread;
  first_thread.lock();
  std::fflush(nullptr);
  fmt::print(stderr, "{}: error: {}\n", program_invocation_short_name, message);
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  if (started != 0 && ended == 0) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  std::_Exit(EXIT_FAILURE);
}

void or_fail(const Communicator& communicator, const std::function<void()>& work) {
  try {
    work();
  } catch (const JobError& error) {
    if (!communicator.is_root()) communicator.barrier();  // never passed: the root speaks, and then ends the job
    fail(error.what());
  } catch (const std::bad_alloc&) {
    fail("out of memory. Use more nodes, or raise the job's memory limit");
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

}  // namespace alhena::detail::gemini
