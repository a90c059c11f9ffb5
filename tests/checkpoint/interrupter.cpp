// Preloaded into a program, sends it a signal at a moment that does not depend on the machine's speed.
//
// INTERRUPT="SIGNAL COUNT PATTERN [MICROSECONDS]" means before, or that long after, the COUNTth call that matches the
// glob. The calls are "fsync", "rename:PATH" and "unlink:PATH", for paths of checkpoints.
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <sstream>
#include <string>

namespace {

void before(const std::string& call) {
  static long seen = 0;
  const char* const plan = std::getenv("INTERRUPT");
  if (plan == nullptr || (call != "fsync" && call.find("/alhena-0") == std::string::npos)) return;
  sigevent event{};
  long count = 0;
  long microseconds = 0;
  std::string pattern;
  std::istringstream(plan) >> event.sigev_signo >> count >> pattern >> microseconds;
  if (fnmatch(pattern.c_str(), call.c_str(), 0) != 0 || ++seen != count) return;
  if (microseconds == 0) {
    std::raise(event.sigev_signo);
    return;
  }
  event.sigev_notify = SIGEV_SIGNAL;
  timer_t timer{};
  const itimerspec delay{.it_value = {0, 1000 * microseconds}};
  timer_create(CLOCK_MONOTONIC, &event, &timer);
  timer_settime(timer, 0, &delay, nullptr);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) {
  before("fsync");
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}

extern "C" int rename(const char* from, const char* to) noexcept {
  before(std::string("rename:") + to);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

extern "C" int unlink(const char* path) noexcept {
  before(std::string("unlink:") + path);
  return unlinkat(AT_FDCWD, path, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
