#include "alhena/app/program.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include "alhena/app/launch.hpp"

namespace alhena::app {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongCommandLine = 2;
constexpr int kTryAgain = 75;
constexpr std::uint64_t kMaxThreads = 4096;

struct GeneralOptions {
  std::optional<std::uint64_t> threads;
  bool quiet = false;
  bool help = false;
  bool version = false;

  void declare(Options& options) {
    const auto set_threads = [this](const std::string& given) { threads = parse_count(given, 1, kMaxThreads); };
    options.heading("General");
    options.value("threads", "N", set_threads, "threads a rank (OMP_NUM_THREADS, else the CPUs that the rank may use)");
    options.flag("quiet", quiet, "print only results, warnings and errors");
    options.flag("help", help, "print this help");
    options.flag("version", version, "print the version");
  }
};

void report(const About& about, std::string_view message) {
  fmt::print(stderr, "{}: error: {}\n", about.name, printable(message));
}

// Reports a failure that the other ranks know nothing of, and so must not leave them waiting.
int fail_alone(const About& about, const detail::Launch& launch, std::string_view message) {
  const Communicator& communicator = launch.communicator();
  if (communicator.size() == 1) {
    report(about, message);
    return kFailed;
  }
  report(about, fmt::format("{} (on rank {}, {})", message, communicator.rank(), detail::host_name()));
  launch.abort(kFailed);
}

// Launchers end the job when its first rank fails, so no rank leaves before the root has spoken.
int fail_together(const About& about, const Communicator& communicator, std::string_view message, int status) {
  if (communicator.is_root()) report(about, message);
  communicator.barrier();
  return status;
}

}  // namespace

int run_program(int argc, char** argv, const About& about, const std::function<void(Options&)>& declare,
                const std::function<void(const Communicator&, Console&)>& run) try {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is a write error, and the unfinished file is removed
  const detail::Launch launch;
  const Communicator& communicator = launch.communicator();
  try {
    Options options;
    GeneralOptions general;
    declare(options);
    general.declare(options);
    options.parse({argv + 1, argv + argc}, [&] { return general.help || general.version; });
    if (general.help && communicator.is_root()) {
      fmt::print("Usage: {} {}\n\n{}\n{}\nExample:\n  {}\n", about.name, about.arguments, about.summary, options.help(),
                 about.example);
    }
    if (general.version && communicator.is_root()) fmt::print("{} (Alhena) {}\n", about.name, ALHENA_VERSION);
    if (std::fflush(stdout) != 0) throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    if (general.help || general.version) return 0;

    Console console(std::string(about.name), communicator.is_root(), general.quiet);
    const std::string advice = detail::choose_threads(communicator, general.threads);
    if (!advice.empty()) console.advise(advice);
    run(communicator, console);
    return 0;
  } catch (const Stopped& stop) {
    if (communicator.is_root()) fmt::print(stderr, "{}: {}\n", about.name, printable(stop.what()));
    communicator.barrier();
    return kTryAgain;
  } catch (const UsageError& error) {
    return fail_together(about, communicator, fmt::format("{}. See {} --help", error.what(), about.name),
                         kWrongCommandLine);
  } catch (const JobError& error) {
    return fail_together(about, communicator, error.what(), kFailed);
  } catch (const std::bad_alloc&) {
    return fail_alone(about, launch, "out of memory. Use more nodes, or raise the job's memory limit");
  } catch (const std::exception& error) {
    return fail_alone(about, launch, error.what());
  }
} catch (const Error& error) {
  report(about, error.what());
  return kFailed;
}

}  // namespace alhena::app
