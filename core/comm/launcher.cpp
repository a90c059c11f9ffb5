#include "alhena/core/comm/launcher.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <initializer_list>
#include <optional>

namespace alhena::detail {
namespace {

// The number in the first of these variables that is set.
std::optional<long> first_number(std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    if (const char* text = std::getenv(variable)) return std::strtol(text, nullptr, 10);
  }
  return std::nullopt;
}

// Set if mpirun started the process, whether Open MPI's or one of MPICH's family. It may itself have used srun.
std::optional<long> mpirun_ranks() {
  if (first_number({"MPI_LOCALNRANKS"})) return first_number({"PMI_SIZE", "MPI_LOCALNRANKS"});
  return first_number({"OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE"});
}

long srun_tasks() { return first_number({"SLURM_STEP_NUM_TASKS"}).value_or(0); }

}  // namespace

bool started_by_launcher() { return mpirun_ranks() || srun_tasks() > 1 || first_number({"PMIX_RANK", "PMI_RANK"}); }

long launched_rank() {
  return first_number({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "MV2_COMM_WORLD_RANK", "SLURM_PROCID"})
      .value_or(0);
}

std::string launch_mismatch(int world_size) {
  const long meant = mpirun_ranks().value_or(srun_tasks());
  if (world_size > 1 || meant <= 1) return "";
  return fmt::format(
      "{} started {} tasks, but MPI sees each as a job of its own. {}", mpirun_ranks() ? "mpirun" : "srun", meant,
      mpirun_ranks() ? "Use the mpirun of the MPI that this program was built with"
                     : "Give srun the --mpi type that this MPI speaks, such as --mpi=pmix or --mpi=pmi2");
}

}  // namespace alhena::detail
