#include "alhena/core/comm/launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

namespace alhena::detail {
namespace {

std::optional<long> number_in(const char* variable) {
  const char* const text = std::getenv(variable);
  return text == nullptr ? std::nullopt : std::optional(std::strtol(text, nullptr, 10));
}

struct Launcher {
  const char* name;
  const char* sign;  // the variable that tells it from the others
  long least;        // the least value of `sign` that counts
  const char* rank;
  const char* tasks;  // how many it started, or as many as it tells of
  const char* remedy = "Use the launcher of the MPI that this program was built with";
};

// One launcher may run inside another, as mpirun does in srun, so the inner ones come first. The last two stand for any
// other launcher that speaks PMI or PMIx.
constexpr std::array<Launcher, 9> kLaunchers{{
    {"mpirun", "MPI_LOCALNRANKS", 1, "PMI_RANK", "PMI_SIZE"},
    {"mpirun", "OMPI_COMM_WORLD_SIZE", 1, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"mpirun", "MV2_COMM_WORLD_SIZE", 1, "MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"Flux", "FLUX_TASK_RANK", 0, "FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
    {"srun", "SLURM_STEP_NUM_TASKS", 2, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS",
     "Give srun the --mpi type that this MPI speaks, such as --mpi=pmix or --mpi=pmi2"},
    {"PALS", "PALS_RANKID", 0, "PALS_RANKID", "PALS_LOCAL_SIZE"},
    {"aprun", "ALPS_APP_PE", 0, "ALPS_APP_PE", "PMI_SIZE"},
    {"a launcher", "PMI_RANK", 0, "PMI_RANK", "PMI_SIZE"},
    {"a launcher", "PMIX_RANK", 0, "PMIX_RANK", "PMI_SIZE"},
}};

constexpr std::array kPrefixes{"OMPI_", "PMI_", "PMIX_", "MPI_", "MV2_", "FLUX_TASK_", "SLURM_STEP_", "PALS_", "ALPS_"};

const Launcher* find_launcher() {
  const auto* const found = std::ranges::find_if(
      kLaunchers, [](const Launcher& launcher) { return number_in(launcher.sign) >= launcher.least; });
  return found == kLaunchers.end() ? nullptr : found;
}

}  // namespace

bool started_by_launcher() { return find_launcher() != nullptr; }

bool is_launcher_variable(std::string_view setting) {
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return setting.starts_with(prefix); });
}

long launched_rank() {
  const Launcher* const launcher = find_launcher();
  return launcher == nullptr ? 0 : number_in(launcher->rank).value_or(0);
}

std::string launch_mismatch(int world_size) {
  const Launcher* const launcher = find_launcher();
  if (launcher == nullptr || world_size > 1) return "";
  // Some launchers count only this host's tasks, or none. A rank above 0 still proves that there are others.
  const long tasks = std::max(number_in(launcher->tasks).value_or(1), number_in("MPI_LOCALNRANKS").value_or(1));
  if (tasks <= 1 && launched_rank() == 0) return "";
  return fmt::format("{} started several tasks, but MPI sees each as a job of its own. {}", launcher->name,
                     launcher->remedy);
}

}  // namespace alhena::detail
