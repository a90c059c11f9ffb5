#include "toolkits/parts/batch/worker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <omp.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>
#include <utility>

#include "alhena/app/serve/serve.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/launcher.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::string_view kCards = "CUDA_VISIBLE_DEVICES=";

std::vector<std::string> environment_with(const std::optional<std::string>& card) {
  std::vector<std::string> settings;
  if (card) settings.push_back(std::string(kCards) + *card);
  for (char** setting = environ; *setting != nullptr; ++setting) {
    const bool is_replaced = card && std::string_view(*setting).starts_with(kCards);
    if (!is_replaced && !alhena::detail::is_launcher_variable(*setting)) settings.emplace_back(*setting);
  }
  return settings;
}

// Under OMP_PROC_BIND, OpenMP has bound this thread to its first place, and a child would inherit only that.
void unbind_thread() {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> cpus(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cpus.data());
    for (const int cpu : cpus) CPU_SET(cpu, &mask);
  }
  if (CPU_COUNT(&mask) > 0) sched_setaffinity(0, sizeof mask, &mask);
}

int checked(int result) {
  if (result < 0) throw Error(fmt::format("cannot talk to the toolkit: {}", std::strerror(errno)));
  return result;
}

}  // namespace

Worker::Worker(std::string program)
    : program_(std::move(program)), errors_(checked(memfd_create("errors", MFD_CLOEXEC))) {
  checked(fcntl(errors_, F_SETFL, O_APPEND));
}

Worker::~Worker() {
  stop();
  close(errors_);
}

void Worker::start() {
  if (process_ != 0) return;
  unbind_thread();
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, errors_, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, ends[1], kWorkerSocket);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  Message words{program_, std::string(kWorkerArgument)};
  Message settings = environment_with(card_);
  const int failure = posix_spawn(&process_, program_.c_str(), &files, nullptr, pointers_to(words).data(),
                                  pointers_to(settings).data());
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  socket_ = ends[0];
  if (failure == 0) return;
  process_ = 0;
  close(socket_);
  throw Error(fmt::format("cannot start {}: {}", program_, std::strerror(failure)));
}

void Worker::confine(const std::string& card) {
  stop();
  card_ = card;
  start();
}

Message Worker::ask(const Message& request) {
  start();
  send_message(socket_, request);
  if (std::optional<Message> reply = receive_message(socket_)) return std::move(*reply);
  const std::string ending = stop();
  throw Error(fmt::format("{}, saying: {}", ending, read_verdict().error));
}

Verdict Worker::run(const Message& command_line) {
  Message request{"run"};
  request.insert(request.end(), command_line.begin(), command_line.end());
  checked(ftruncate(errors_, 0));
  send_message(socket_, request);
  const std::optional<Message> reply = receive_message(socket_);
  Verdict verdict = read_verdict();
  if (reply == Message{"0"}) return {"", std::move(verdict.warnings)};
  const std::string ending = stop();
  if (verdict.error.empty()) {
    verdict.error = ending;
  } else if (!reply) {
    verdict.error = fmt::format("{}, saying: {}", ending, verdict.error);
  }
  return verdict;
}

// Returns how it ended. The program leaves once its socket closes.
std::string Worker::stop() {
  if (process_ == 0) return "";
  close(socket_);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = 0;
  if (!WIFSIGNALED(status)) return fmt::format("the toolkit ended with status {}", WEXITSTATUS(status));
  return fmt::format("the toolkit was ended by signal {} ({}){}", WTERMSIG(status), strsignal(WTERMSIG(status)),
                     WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
}

// The error is the last line that is no warning.
Verdict Worker::read_verdict() const {
  std::string text(lseek(errors_, 0, SEEK_END), '\0');
  text.resize(std::max<ssize_t>(pread(errors_, text.data(), text.size(), 0), 0));
  Verdict verdict;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::string rest = line.substr(std::min(line.find(": "), line.size()));
    if (constexpr std::string_view kWarning = ": warning: "; rest.starts_with(kWarning)) {
      verdict.warnings.push_back(rest.substr(kWarning.size()));
    } else if (constexpr std::string_view kError = ": error: "; !line.empty()) {
      verdict.error = rest.starts_with(kError) ? rest.substr(kError.size()) : line;
    }
  }
  return verdict;
}

}  // namespace alhena::app::detail
