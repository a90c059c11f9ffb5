// A program on the shared frame that shows what it was given, or fails in a chosen way.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <mpi.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <optional>

#include "alhena/app/program.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/bytes/file.hpp"

using namespace alhena;

namespace {

// Has MPI_Finalize begin by closing the watchdog's connections, which alone have a time limit.
void drop_watch_at_the_end() {
  const auto drop = [](MPI_Comm, int, void*, void*) {
    usleep(200'000);
    for (int socket = 0; socket < 1024; ++socket) {
      int limit = 0;
      socklen_t size = sizeof limit;
      if (getsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &limit, &size) != 0 || limit == 0) continue;
      shutdown(socket, SHUT_WR);
      std::puts("dropped");
    }
    usleep(500'000);
    return MPI_SUCCESS;
  };
  int key = 0;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, drop, &key, nullptr);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
}

struct Probe {
  void declare(app::Options& options) {
    options.argument("ACTION", action);
    options.count("top", "N", top, 1, "a count");
    options.real("damping", "X", damping, "a real number");
    options.choice("mode", mode, {{"sparse", 1}, {"dense", 2}}, "a choice");
    options.text("output", "FILE", output, "a text");
    options.check([this] {
      if (damping > 1) throw app::UsageError("--damping is above 1");
    });
  }

  void run(const Communicator& ranks, app::Console& console) const {
    const auto fail_on_last = [&](const auto& failure) {
      if (ranks.rank() == ranks.size() - 1) throw failure;
    };
    if (action == "show") console.print(fmt::format("{} {} {} [{}]", top, damping, mode, output));
    if (action == "threads") console.print(fmt::format("{}", fmt::join(ranks.all_gather(detail::thread_count()), " ")));
    if (action == "fail-together") ranks.agree([&] { fail_on_last(Error("bad block")); });
    if (action == "fail-alone") fail_on_last(Error("bad block"));
    if (action == "run-out") fail_on_last(std::bad_alloc());
    if (action == "run-out-in-openmp") {
#pragma omp parallel
      fail_on_last(std::bad_alloc());
    }
    if (action == "leave" && ranks.rank() == ranks.size() - 1) std::exit(0);
    if (action == "drop-watch" && !ranks.is_root()) drop_watch_at_the_end();
    if (action == "write") write_slowly(ranks);
    if (action == "talk") {
      if (output == "-") console.reserve_output();
      console.describe("story");
      console.print("result");
      console.advise("advice");
      console.warn("doubt");
    }
    ranks.barrier();
  }

  // Shows each rank's process, and holds an unfinished file until the file `output`.go appears.
  void write_slowly(const Communicator& ranks) const {
    std::optional<detail::OutputFile> file;
    if (ranks.is_root()) file.emplace(output).write("new\n");
    const HostArray<pid_t> processes = ranks.all_gather(getpid());
    if (!file) return;
    fmt::print("{}\n", fmt::join(processes, " "));
    std::fflush(stdout);
    while (!std::filesystem::exists(output + ".go")) usleep(10000);
    file->commit();
  }

  std::string action;
  std::uint64_t top = 10;
  double damping = 0.85;
  int mode = 0;
  std::string output;
};

}  // namespace

int main(int argc, char** argv) {
  Probe probe;
  return app::run_program(
      argc, argv, {"probe", "ACTION [options]", "Shows its options.", "probe show --top 3"},
      [&](app::Options& options) { probe.declare(options); },
      [&](const Communicator& ranks, app::Console& console) { probe.run(ranks, console); });
}
