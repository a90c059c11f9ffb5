#include "alhena/app/launch.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/mpi.hpp"

namespace alhena::app::detail {
namespace {

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

bool started_by_mpirun() { return is_set("OMPI_COMM_WORLD_SIZE") || is_set("MPI_LOCALNRANKS"); }

long srun_tasks() {
  const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  return tasks == nullptr ? 0 : std::strtol(tasks, nullptr, 10);
}

bool started_by_launcher() {
  return started_by_mpirun() || srun_tasks() > 1 || is_set("PMIX_RANK") || is_set("PMI_RANK") ||
         is_set("MV2_COMM_WORLD_SIZE");
}

// Equal for ranks that compete for the same CPUs.
std::size_t cpu_mask_key() {
  cpu_set_t cpus;
  CPU_ZERO(&cpus);
  sched_getaffinity(0, sizeof cpus, &cpus);
  return std::hash<std::string>{}(host_name() + std::string(reinterpret_cast<const char*>(&cpus), sizeof cpus));
}

}  // namespace

Launch::Launch() : uses_mpi_(started_by_launcher()) {
  if (!uses_mpi_) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  communicator_ = mpi_communicator(MPI_COMM_WORLD);
  if (communicator_.size() == 1 && srun_tasks() > 1 && !started_by_mpirun()) {
    throw Error(
        fmt::format("srun started {} tasks, but MPI sees each as a job of its own. Give srun the --mpi type "
                    "that this MPI speaks, such as --mpi=pmix or --mpi=pmi2",
                    srun_tasks()));
  }
}

Launch::~Launch() {
  if (!uses_mpi_) return;
  communicator_ = Communicator();
  MPI_Finalize();
}

void Launch::abort(int status) const {
  if (uses_mpi_) MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

int granted_threads() { return std::min(omp_get_max_threads(), omp_get_thread_limit()); }

std::string choose_threads(const Communicator& communicator, std::optional<std::uint64_t> requested) {
  const std::size_t key = cpu_mask_key();
  const HostArray<std::size_t> keys = communicator.all_gather(key);
  const std::size_t host = std::hash<std::string>{}(host_name());
  const HostArray<std::size_t> hosts = communicator.all_gather(host);
  if (requested) omp_set_num_threads(static_cast<int>(*requested));
  if (requested || is_set("OMP_NUM_THREADS")) return "";

  const int cpus = omp_get_num_procs();
  const auto sharers = std::count(keys.begin(), keys.end(), key);
  const auto earlier = std::count(keys.begin(), keys.begin() + communicator.rank(), key);
  omp_set_num_threads(std::max(1, static_cast<int>(alhena::detail::even_share(cpus, earlier, sharers).size())));

  const long installed = sysconf(_SC_NPROCESSORS_ONLN);
  if (!started_by_launcher() || cpus > 1 || 2 * std::count(hosts.begin(), hosts.end(), host) >= installed) return "";
  return fmt::format("this rank is bound to 1 of {} CPUs. For more, use srun -c N or mpirun --bind-to none", installed);
}

}  // namespace alhena::app::detail
