#include "alhena/app/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "alhena/app/failure/last_resort.hpp"
#include "alhena/app/file_uses.hpp"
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

// Launchers end the job when its first rank fails, so no rank leaves before the root has spoken.
int fail_together(const About& about, const Communicator& communicator, std::string_view message, int status) {
  if (communicator.is_root()) report(about, message);
  communicator.barrier();
  return status;
}

// Ranks' command lines may differ, as in `mpirun A : B`, and so may the files that they name.
void parse_together(const Communicator& communicator, const std::function<void()>& parse) {
  std::string mine;
  try {
    parse();
  } catch (const UsageError& error) {
    mine = error.what();
  }
  const std::vector<std::string> all = communicator.all_gather_text(mine);
  const auto first = std::ranges::find_if_not(all, &std::string::empty);
  if (first == all.end()) return;
  if (std::ranges::count(all, *first) == communicator.size()) throw UsageError(*first);
  throw UsageError(fmt::format("{} (on rank {})", *first, first - all.begin()));
}

// A program that has files to write outlives the reader of its standard output, as in `| head`. Any other stops then.
void protect_files(const Communicator& communicator, const Options& options, Console& console) {
  communicator.agree([&] {
    const detail::FileUses files = options.file_uses();
    if (files.writes_beside_standard_output()) std::signal(SIGPIPE, SIG_IGN);
    if (!communicator.is_root()) return;
    files.refuse_clashes();
    for (const std::string& warning : files.misleading_names()) console.warn(warning);
  });
}

int run_as(int argc, char** argv, const About& about, const std::function<void(Options&)>& declare,
           const std::function<void(const Communicator&, Console&)>& run) try {
  detail::Launch launch(about.name);
  const detail::LastResort last_resort(launch);
  const Communicator& communicator = launch.communicator();
  try {
    Options options;
    GeneralOptions general;
    parse_together(communicator, [&] {
      declare(options);
      general.declare(options);
      options.parse({argv + 1, argv + argc}, [&] { return general.help || general.version; });
    });
    if (general.help && communicator.is_root()) {
      fmt::print("Usage: {} {}\n\n{}\n{}\nExample:\n  {}\n", about.name, about.arguments, about.summary, options.help(),
                 about.example);
    }
    if (general.version && communicator.is_root()) fmt::print("{} (Alhena) {}\n", about.name, ALHENA_VERSION);
    if (std::fflush(stdout) != 0) throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    if (general.help || general.version) return 0;

    launch.watch();
    Console console(std::string(about.name), communicator.is_root(), general.quiet);
    protect_files(communicator, options, console);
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
  } catch (...) {
    // The other ranks know nothing of this failure, and must not be left waiting.
    if (communicator.size() > 1) launch.fail(detail::describe_current_exception());
    report(about, detail::describe_current_exception());
    return kFailed;
  }
} catch (const Error& error) {
  report(about, error.what());
  return kFailed;
}

}  // namespace

// Installed, a program is run as alhena-NAME or `alhena NAME`, and then calls itself and its siblings so.
int run_program(int argc, char** argv, const About& about, const std::function<void(Options&)>& declare,
                const std::function<void(const Communicator&, Console&)>& run) {
  const std::string name = std::filesystem::path(argv[0]).filename();
  const std::string prefix = name.substr(0, std::strlen("alhena-"));
  if (prefix != "alhena-" && prefix != "alhena ") return run_as(argc, argv, about, declare, run);
  std::string example(about.example);
  for (const std::string_view folder : {"./toolkits/", "toolkits/", "preprocess/", "datasets/"}) {
    for (std::size_t at = 0; (at = example.find(folder, at)) != std::string::npos;) {
      example.replace(at, folder.size(), prefix);
    }
  }
  About installed = about;
  installed.name = name;
  installed.example = example;
  return run_as(argc, argv, installed, declare, run);
}

}  // namespace alhena::app
