#include "alhena/core/comm/threads.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "alhena/core/base/host.hpp"
#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/launcher.hpp"

namespace alhena::detail {
namespace {

std::size_t key_of(const std::string& text) { return std::hash<std::string>{}(text); }

// Equal for the hardware threads of one core.
std::string core_of(int cpu) {
  std::string siblings = std::to_string(cpu);
  std::ifstream(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu)) >> siblings;
  return siblings;
}

// Under OMP_PROC_BIND this thread's mask is narrower than the process's, which OpenMP remembers.
bool has_one_core() {
  const std::vector<int> cpus = allowed_cpus();
  return std::ssize(cpus) == omp_get_num_procs() &&
         std::ranges::all_of(cpus, [&](int cpu) { return core_of(cpu) == core_of(cpus.front()); });
}

}  // namespace

std::vector<int> allowed_cpus() {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  sched_getaffinity(0, sizeof mask, &mask);
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
  }
  return cpus;
}

int granted_threads() { return std::min(omp_get_max_threads(), omp_get_thread_limit()); }

std::string choose_threads(const Communicator& communicator, std::optional<std::uint64_t> requested) {
  std::string place = host_name();
  for (const int cpu : allowed_cpus()) place += fmt::format(" {}", cpu);
  const std::size_t key = key_of(place);
  const HostArray<std::size_t> keys = communicator.all_gather(key);
  const int cpus = omp_get_num_procs();
  const auto sharers = std::count(keys.begin(), keys.end(), key);
  const auto earlier = std::count(keys.begin(), keys.begin() + communicator.rank(), key);
  const bool is_chosen = requested || std::getenv("OMP_NUM_THREADS") != nullptr;
  if (requested) omp_set_num_threads(static_cast<int>(*requested));
  if (!is_chosen) omp_set_num_threads(std::max(1, static_cast<int>(even_share(cpus, earlier, sharers).size())));
  return binding_advice(communicator, !is_chosen || granted_threads() > cpus);
}

std::string binding_advice(const Communicator& communicator, bool wants_more) {
  struct Binding {
    std::size_t host;
    long cpus;
    long installed;
    bool is_cramped;
  };
  const HostArray<Binding> ranks =
      communicator.all_gather(Binding{key_of(host_name()), omp_get_num_procs(), sysconf(_SC_NPROCESSORS_ONLN),
                                      wants_more && started_by_launcher() && has_one_core()});
  for (int rank = 0; rank < communicator.size(); ++rank) {
    const Binding& binding = ranks[rank];
    if (!binding.is_cramped) continue;
    long used = 0;
    for (const Binding& other : ranks) used += other.host == binding.host ? other.cpus : 0;
    if (2 * used > binding.installed) continue;
    return fmt::format(
        "rank {} is bound to one core of a machine with {} CPUs. For more, use srun -c N or mpirun --bind-to none",
        rank, binding.installed);
  }
  return "";
}

}  // namespace alhena::detail
