#include "alhena/app/launch.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <new>

#include "alhena/app/console.hpp"
#include "alhena/app/options.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/launcher.hpp"
#include "alhena/core/comm/mpi.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

namespace core = alhena::detail;

// Outlasts a switch's restart or a virtual machine's migration, and wastes only a minute of a dead job's nodes.
constexpr int kDefaultPatience = 60;
constexpr int kMaxPatience = 86400;

// For the launcher to end the job, after which a rank leaves by itself.
constexpr unsigned kSecondsToAbort = 5;

// Open MPI 4.1 with all of Debian's transports starts reliably in this much address space.
constexpr std::size_t kRoomForMpi = std::size_t{256} << 20;

std::atomic<bool> failing = false;
std::atomic<bool> has_exchanged = false;
std::atomic<bool> all_have_finished = false;

bool has_mpi_answered() { return has_exchanged.exchange(false) || all_have_finished; }

bool is_rank() {
  core::leave_inherited_step();
  return core::started_by_launcher();
}

bool has_room_for_mpi() {
  void* const room = mmap(nullptr, kRoomForMpi, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return room != MAP_FAILED && munmap(room, kRoomForMpi) == 0;
}

int read_patience() {
  const char* const text = std::getenv("ALHENA_LINK_TIMEOUT");
  try {
    return text == nullptr || *text == '\0' ? kDefaultPatience : static_cast<int>(parse_count(text, 0, kMaxPatience));
  } catch (const UsageError& error) {
    throw Error(fmt::format("ALHENA_LINK_TIMEOUT: {}", error.what()));
  }
}

}  // namespace

// The root's setting holds, since mpirun passes the environment only to ranks on its own host.
int link_patience(const Communicator& communicator) {
  if (communicator.size() == 1) return 0;
  int patience = 0;
  communicator.agree([&] { patience = communicator.is_root() ? read_patience() : 0; });
  return communicator.sum(patience);
}

Launch::Launch(std::string_view program) : program_(program), uses_mpi_(is_rank()) {
  if (!uses_mpi_) return;
  place_ = fmt::format(" (on rank {}, {})", core::launched_rank(), host_name());
  // MPI does not return from a failure to start, and seldom says why.
  if (!has_room_for_mpi()) say("warning", "MPI may run out of memory as it starts. Raise ulimit -v", place_);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  communicator_ = mpi_communicator(MPI_COMM_WORLD, {.has_exchanged = &has_exchanged});
  place_ = communicator_.size() == 1 ? "" : fmt::format(" (on rank {}, {})", communicator_.rank(), host_name());
  if (const std::string mismatch = core::launch_mismatch(communicator_.size()); !mismatch.empty()) {
    throw Error(mismatch);
  }
}

// Finalizing waits for the other ranks, so they are watched until it returns. It also waits out an outage of the
// launcher's network, which is no failure once MPI has shown that every rank's work is done.
Launch::~Launch() {
  if (!uses_mpi_) return;
  communicator_ = Communicator();
  if (watchdog_) MPI_Barrier(MPI_COMM_WORLD);
  all_have_finished = true;
  MPI_Finalize();
  watchdog_.reset();
}

void Launch::watch() {
  const int patience = link_patience(communicator_);
  if (patience == 0) return;
  watchdog_.emplace(communicator_, patience,
                    Watchdog::Actions{.end = [this](const std::string& reason) { end_job(reason, ""); },
                                      .say = [this](const char* kind, const std::string& line) { say(kind, line, ""); },
                                      .has_mpi_answered = has_mpi_answered,
                                      .is_work_done = [] { return all_have_finished.load(); }});
}

void Launch::fail(std::string_view message) const noexcept { end_job(message.empty() ? "failed" : message, place_); }

bool Launch::is_failing() { return failing; }

void Launch::announce_signal(int number) const noexcept {
  if (watchdog_) watchdog_->announce_signal(number);
}

// One write, so that ranks' lines do not mix.
void Launch::say(std::string_view kind, std::string_view message, std::string_view place) const noexcept {
  std::string shown;
  try {
    message = shown = printable(message);
  } catch (const std::bad_alloc&) {
    message = "out of memory. Use more nodes, or raise the job's memory limit";
  }
  const std::array<std::string_view, 7> pieces{program_, ": ", kind, ": ", message, place, "\n"};
  std::array<iovec, pieces.size()> buffers{};
  std::ranges::transform(pieces, buffers.begin(), [](std::string_view piece) {
    return iovec{const_cast<char*>(piece.data()), piece.size()};
  });
  [[maybe_unused]] const ssize_t written = writev(STDERR_FILENO, buffers.data(), buffers.size());
}

// With no message, another rank has given one and is ending the job. Only MPI_Abort makes srun give up on a node that
// it cannot reach, so it is called even from a thread that MPI was not told of, and the alarm covers whatever comes of
// that.
void Launch::end_job(std::string_view message, std::string_view place) const noexcept {
  while (failing.exchange(true)) pause();
  core::remove_unfinished_files();
  if (message.empty()) {
    sleep(kSecondsToAbort);
  } else {
    say("error", message, place);
    if (watchdog_) watchdog_->announce_failure();
    // An abort through PMIx may end Slurm's step before it has passed the message on.
    if (uses_mpi_ && std::getenv("SLURM_STEP_ID") != nullptr) usleep(500'000);
  }
  std::signal(SIGALRM, [](int) { std::_Exit(EXIT_FAILURE); });
  alarm(kSecondsToAbort);
  if (uses_mpi_) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace alhena::app::detail
