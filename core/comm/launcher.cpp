#include "alhena/core/comm/launcher.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <optional>
#include <sstream>
#include <vector>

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

bool is_present(const Launcher& launcher) { return number_in(launcher.sign) >= launcher.least; }

const Launcher* find_launcher() {
  const auto* const found = std::ranges::find_if(kLaunchers, is_present);
  return found == kLaunchers.end() ? nullptr : found;
}

std::string first_line(long process, const char* file) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/{}", process, file)), line);
  return line;
}

// A Slurm task, as /proc shows it. One that cannot be seen is neither interactive nor a batch script.
class Task {
 public:
  explicit Task(long process) {
    const std::string line = first_line(process, "stat");
    std::istringstream after_name(line.substr(line.rfind(')') + 1));
    fields_.assign(std::istream_iterator<std::string>(after_name), {});
  }

  // Whether someone gives it commands at a terminal, rather than it being a script round this program. A shell with job
  // control ignores Ctrl-Z. It starts commands in groups of their own, as one in tmux or a container does.
  bool is_interactive() const {
    const bool ignores_stop = (field(kIgnoredSignals) & (1L << (SIGTSTP - 1))) != 0;
    return field(kTerminal) != 0 && (ignores_stop || field(kGroup) != getpgrp());
  }

  // Its parent is then called "slurmstepd: [JOB.batch]", and any step's variables came through sbatch.
  bool is_batch_script() const { return first_line(field(kParent), "cmdline").find(".batch]") != std::string::npos; }

 private:
  enum Field : std::uint8_t { kParent = 1, kGroup = 2, kTerminal = 4, kIgnoredSignals = 30 };

  long field(Field which) const { return which < fields_.size() ? std::stol(fields_[which]) : 0; }

  std::vector<std::string> fields_;
};

// False if a launcher inside the step has started this process.
bool is_launched_only_by_srun(long tasks) {
  const char* const job = std::getenv("PMIX_NAMESPACE");
  const auto* const srun = std::ranges::find(kLaunchers, std::string_view("srun"), &Launcher::name);
  return std::none_of(kLaunchers.begin(), srun, is_present) && number_in("PMI_SIZE").value_or(tasks) == tasks &&
         (job == nullptr || std::string_view(job).starts_with("slurm."));
}

}  // namespace

void leave_inherited_step() {
  const std::optional<long> process = number_in("SLURM_TASK_PID");
  const std::optional<long> tasks = number_in("SLURM_STEP_NUM_TASKS");
  if (!process || !tasks || !is_launched_only_by_srun(*tasks)) return;
  const Task task(*process);
  const bool is_tasks_command = *process != getpid() && (*tasks == 1 || task.is_interactive());
  if (!is_tasks_command && !task.is_batch_script()) return;
  std::vector<std::string> names;
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const std::string_view text = *setting;
    const std::string_view name = text.substr(0, text.find('='));
    const bool is_steps = name.starts_with("SLURM_STEP") || name.starts_with("PMI_") || name.starts_with("PALS_") ||
                          (name.starts_with("PMIX_") && !name.starts_with("PMIX_MCA_"));
    if (is_steps) names.emplace_back(name);
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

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
