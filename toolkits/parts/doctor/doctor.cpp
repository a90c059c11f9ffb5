#include "toolkits/parts/doctor/doctor.hpp"

#include <fmt/format.h>
#include <numa.h>
#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <set>

#include "alhena/app/devices.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/base/memory_limit.hpp"
#include "alhena/core/comm/threads.hpp"
#include "alhena/core/io/bytes/copies.hpp"
#include "toolkits/parts/doctor/gpu_trial.hpp"
#include "toolkits/parts/doctor/network.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// A time service keeps clocks far closer than this, so beyond it there is none, and they will drift further.
constexpr double kMaxSkewSeconds = 2;

// Gigabit Ethernet is below this, and any faster network above.
constexpr double kSlowBytesPerSecond = 150e6;

constexpr std::size_t kHostsNamed = 3;

// "0-3,8"
std::string ranges_of(const std::set<int>& numbers) {
  std::string text;
  for (const int number : numbers) {
    if (!numbers.contains(number - 1)) {
      text += fmt::format("{}{}", text.empty() ? "" : ",", number);
    } else if (!numbers.contains(number + 1)) {
      text += fmt::format("-{}", number);
    }
  }
  return text;
}

// Under OMP_PROC_BIND each thread has its own part of the rank's mask.
std::set<int> cpus_of_all_threads() {
  std::set<int> cpus;
#pragma omp parallel
#pragma omp critical
  for (const int cpu : core::allowed_cpus()) cpus.insert(cpu);
  return cpus;
}

std::size_t allocated_hosts() {
  if (const char* const count = std::getenv("SLURM_JOB_NUM_NODES")) return std::strtoul(count, nullptr, 10);
  const char* const node_file = std::getenv("PBS_NODEFILE");
  std::ifstream lines(node_file == nullptr ? "" : node_file);
  return std::set<std::string>(std::istream_iterator<std::string>(lines), {}).size();
}

// Batch systems say "none" with an empty list, -1 or NoDevFiles.
bool is_given_gpu() {
  const char* const setting = std::getenv("CUDA_VISIBLE_DEVICES");
  if (setting == nullptr) return access("/dev/nvidia0", R_OK | W_OK) == 0;
  const std::string_view list = setting;
  return std::isdigit(static_cast<unsigned char>(*setting)) != 0 || list.starts_with("GPU-") ||
         list.starts_with("MIG-");
}

// Every method but `print` is collective.
class Examination {
 public:
  explicit Examination(Communicator communicator)
      : communicator_(std::move(communicator)), hosts_(communicator_.all_gather_text(core::host_name())) {
    column("rank", std::to_string(communicator_.rank()));
    column("host", core::host_name());
  }

  void check_launch() {
    const std::size_t used = std::set(hosts_.begin(), hosts_.end()).size();
    if (const std::size_t allocated = allocated_hosts(); used < allocated) {
      advice_.push_back(fmt::format(
          "Advice: the job has {} hosts, and ranks on only {}. Start it with srun, or give mpirun the hosts and "
          "--map-by ppr:1:node",
          allocated, used));
    }
    if (const std::string line = core::binding_advice(communicator_); !line.empty())
      advice_.push_back("Advice: " + line);
  }

  void check_processors() {
    const int count = omp_get_num_procs();
    const int threads = core::granted_threads();
    const std::set<int> cpus = cpus_of_all_threads();
    const bool has_numa = numa_available() >= 0;
    std::set<int> nodes;
    for (const int cpu : cpus) nodes.insert(has_numa ? std::max(0, numa_node_of_cpu(cpu)) : 0);
    column("CPUs", fmt::format("{} ({})", count, ranges_of(cpus)));
    column("threads", std::to_string(threads));
    column("NUMA", fmt::format("{} of {}", nodes.size(), has_numa ? std::max(1, numa_num_configured_nodes()) : 1));
    advise(threads > count, fmt::format("{} threads share {}. Lower OMP_NUM_THREADS or --threads, or ask for more CPUs",
                                        threads, counted(count, "CPU")));
  }

  void check_memory() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    const std::uint64_t allowed = core::allowed_bytes();
    column("memory", core::describe_bytes(allowed));
    advise(limit.rlim_cur < allowed,
           fmt::format("ulimit -v allows only {}. Raise it before the launch", core::describe_bytes(limit.rlim_cur)));
  }

  void check_gpus() {
    const CardChoice own = choose_device(communicator_, DeviceWish::automatic);
    const CardChoice any = choose_card(communicator_, CardDemand::own_or_shared);
    column("GPU",
           own.card ? fmt::format("{}, {} free", own.card->name, core::describe_bytes(own.card->free_bytes)) : "none");
    group(notes_, "No GPU on", own.card ? "" : own.reason);
    complain(!any.card && is_given_gpu(), "a GPU is expected, but " + any.reason);

    std::string version = "none";
    std::string reason;
    try {
      version = nccl_version();
    } catch (const Error& error) {
      reason = error.what();
    }
    column("NCCL", version);
    group(notes_, "No NCCL on", reason);
    if (communicator_.any(!own.card) || !own.card || communicator_.size() == 1) return;
    advise(!reason.empty(),
           "without NCCL, values pass through host memory. Install it, or set ALHENA_NCCL to its path");
    notes_.push_back("A test value went " + try_gpu_link(communicator_, *own.card));
  }

  void check_clocks() {
    const Skew skew = measure_skew(communicator_);
    column("clock", fmt::format("{:+.3f} s", skew.seconds));
    complain(std::abs(skew.seconds) - skew.doubt > kMaxSkewSeconds,
             fmt::format("the clock is {:.0f} s {} rank 0's. Run chrony or another time service on every host",
                         std::abs(skew.seconds), skew.seconds < 0 ? "behind" : "ahead of"));
  }

  void check_file(const std::string& path) {
    constexpr std::array kVerdicts{"same file", "equal copy", "DIFFERENT", "UNREADABLE"};
    const std::vector<core::Copy> copies = core::compare_copies(communicator_, path);
    const core::Copy mine = copies[communicator_.rank()];
    column("input", kVerdicts.at(static_cast<std::size_t>(mine)));
    complain(mine == core::Copy::different,
             fmt::format("{} differs from rank {}'s. Copy it again, or put it on a shared file system", path,
                         std::ranges::find(copies, core::Copy::same_file) - copies.begin()));
    complain(mine == core::Copy::unreadable,
             path + " cannot be read as a file. Check its path and permissions, and that the host mounts its folder");
  }

  void check_network() {
    const double speed = bytes_per_second_to_next_rank(communicator_);
    const int next = (communicator_.rank() + 1) % communicator_.size();
    column("bandwidth", fmt::format("{:.1f} MB/s to rank {}", speed / 1e6, next));
    advise(speed < kSlowBytesPerSecond && hosts_[next] != hosts_[communicator_.rank()],
           "the network is slow. Use fewer hosts, or point MPI to a faster interface, as with "
           "OMPI_MCA_btl_tcp_if_include");
  }

  void check_watchdog() {
    const std::string unwatched = unwatched_rank(communicator_);
    complain(!unwatched.empty(),
             fmt::format("cannot reach {} over TCP, so a job may hang if a rank dies. Let the hosts resolve each "
                         "other's names, and open the firewall between them",
                         unwatched));
  }

  void print(Console& console) const {
    for (std::string row : table_) console.print(row.erase(row.find_last_not_of(' ') + 1));
    console.print("");
    for (const auto* lines : {&notes_, &problems_, &advice_}) {
      for (const std::string& line : *lines) console.print(line);
    }
  }

  std::size_t problems() const { return problems_.size(); }

 private:
  void column(const std::string& title, const std::string& mine) {
    std::vector<std::string> cells = communicator_.all_gather_text(mine);
    cells.insert(cells.begin(), title);
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    table_.resize(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) table_[row] += fmt::format("{:{}}  ", cells[row], width);
  }

  void advise(bool applies, const std::string& text) { group(advice_, "Advice:", applies ? text : ""); }
  void complain(bool applies, const std::string& text) { group(problems_, "Problem:", applies ? text : ""); }

  // Adds one line for each set of ranks that have the same to say.
  void group(std::vector<std::string>& lines, std::string_view opening, const std::string& mine) const {
    const std::vector<std::string> texts = communicator_.all_gather_text(mine);
    std::map<std::string, std::set<int>> sayers;
    for (int rank = 0; rank < communicator_.size(); ++rank) {
      if (!texts[rank].empty()) sayers[texts[rank]].insert(rank);
    }
    for (const auto& [text, ranks] : sayers) {
      std::set<std::string> hosts;
      for (const int rank : ranks) hosts.insert(hosts_[rank]);
      const std::string where = hosts.size() > kHostsNamed ? counted(hosts.size(), "host")
                                                           : alhena::detail::joined({hosts.begin(), hosts.end()});
      lines.push_back(
          fmt::format("{} rank{} {} ({}): {}", opening, ranks.size() > 1 ? "s" : "", ranges_of(ranks), where, text));
    }
  }

  Communicator communicator_;
  std::vector<std::string> hosts_;
  std::vector<std::string> table_;
  std::vector<std::string> notes_;
  std::vector<std::string> problems_;
  std::vector<std::string> advice_;
};

}  // namespace

void examine_cluster(const Communicator& communicator, Console& console, const std::string& file) {
  Examination examination(communicator);
  examination.check_launch();
  examination.check_processors();
  examination.check_memory();
  examination.check_gpus();
  if (communicator.size() > 1) examination.check_clocks();
  if (!file.empty()) examination.check_file(file);
  if (communicator.size() > 1) examination.check_network();
  if (communicator.size() > 1) examination.check_watchdog();
  examination.print(console);
  if (examination.problems() > 0) throw JobError("found " + counted(examination.problems(), "problem"));
  console.print("No problem found");
}

}  // namespace alhena::app::detail
