// Communicators, threads and the life of MPI.
#include <mpi.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <omp.h>

#include "alhena/core/comm/launcher.hpp"
#include "alhena/core/comm/mpi.hpp"
#include "alhena/core/comm/threads.hpp"
#include "python/native/binding.hpp"

namespace alhena::python::detail {
namespace {

bool is_launched() {
  core::leave_inherited_step();
  return core::started_by_launcher();
}

// Returns whether it was this call that started it.
bool start_mpi() {
  int has_started = 0;
  int provided = 0;
  MPI_Initialized(&has_started);
  has_started == 0 ? MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided) : MPI_Query_thread(&provided);
  if (provided < MPI_THREAD_SERIALIZED)
    throw Error("MPI must be started at MPI_THREAD_SERIALIZED or above, since Alhena works on a thread of its own");
  return has_started == 0;
}

bool has_mpi_ended() {
  int has_ended = 0;
  MPI_Finalized(&has_ended);
  return has_ended != 0;
}

Communicator world() {
  Communicator ranks = mpi_communicator(MPI_COMM_WORLD);
  if (const std::string mismatch = core::launch_mismatch(ranks.size()); !mismatch.empty()) throw Error(mismatch);
  return ranks;
}

}  // namespace

void bind_ranks(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<Communicator>(module, "Communicator")
      .def(nb::init<>())
      .def_prop_ro("rank", &Communicator::rank)
      .def_prop_ro("size", &Communicator::size)
      .def(
          "all_gather", [](const Communicator& ranks, const std::string& text) { return ranks.all_gather_text(text); },
          released)
      .def(
          "choose_threads", [](const Communicator& ranks) { return core::choose_threads(ranks, std::nullopt); },
          released);

  module.def("is_launched", is_launched);
  module.def("is_launcher_variable", [](nb::handle name) { return core::is_launcher_variable(bytes_of(name)); });
  module.def("start_mpi", start_mpi, released);
  module.def("has_mpi_ended", has_mpi_ended);
  module.def("end_mpi", MPI_Finalize, released);
  module.def("end_job", [] { MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE); });
  module.def("world", world, released);
  module.def(
      "communicator_of",
      [](std::uintptr_t handle) { return mpi_communicator(MPI_Comm{static_cast<std::intptr_t>(handle)}); }, released);
  module.def("set_threads", [](int count) { omp_set_num_threads(count); });
  module.def("threads", core::granted_threads);
}

}  // namespace alhena::python::detail
