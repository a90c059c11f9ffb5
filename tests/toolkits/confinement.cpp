// Preloaded into a program. The kernel then refuses its NUMA calls, as in a container, and starting MPI ends it.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>

namespace {

constexpr int kNotConfined = 98;
constexpr int kStartedMpi = 99;

[[gnu::constructor]] void refuse_numa_calls() {
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  for (const unsigned call : {SYS_mbind, SYS_get_mempolicy, SYS_set_mempolicy, SYS_move_pages, SYS_migrate_pages}) {
    std::array<sock_filter, 4> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{steps.size(), steps.data()};
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) _exit(kNotConfined);
  }
}

}  // namespace

extern "C" int MPI_Init_thread(int*, char***, int, int*) { _exit(kStartedMpi); }
