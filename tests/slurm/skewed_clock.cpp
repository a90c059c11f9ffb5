// Preloaded into a program, whose wall clock is then 42 seconds behind.
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

extern "C" int clock_gettime(clockid_t clock, timespec* time) {  // NOLINT(readability-inconsistent-*)
  const long status = syscall(SYS_clock_gettime, clock, time);
  if (clock == CLOCK_REALTIME) time->tv_sec -= 42;
  return static_cast<int>(status);
}
