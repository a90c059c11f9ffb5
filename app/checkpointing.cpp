#include "alhena/app/checkpointing.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>

#include "alhena/app/notices.hpp"
#include "alhena/app/program.hpp"

namespace alhena::app::detail {
namespace {

std::atomic<int> caught_signal = 0;

void catch_signals() {
  struct sigaction action {};
  action.sa_handler = [](int number) { caught_signal = number; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGTERM, SIGUSR1}) sigaction(number, &action, nullptr);
}

[[noreturn]] void stop_on(int signal, const std::string& saved) {
  throw Stopped(fmt::format("stopped on {}, with {}. Run the same command to resume",
                            signal == SIGTERM ? "TERM" : "USR1", saved));
}

}  // namespace

void CheckpointOptions::declare(Options& options) {
  options.text("checkpoint", "DIR", folder,
               "save progress there now and then, and on TERM or USR1, and resume from it, if this toolkit can");
  options.real("checkpoint-every", "SECONDS", every, "the time between saves (300); 0 saves after every round");
  options.check([this] {
    if (every && folder.empty()) throw UsageError("--checkpoint-every needs --checkpoint");
    if (every && *every < 0) throw UsageError("--checkpoint-every must be 0 or more");
  });
}

std::unique_ptr<Checkpoints> open_checkpoints(const Communicator& communicator, Console& console,
                                              const CheckpointOptions& options, std::uint64_t repeat) {
  if (options.folder.empty()) return nullptr;
  if (!options.settings) {
    throw UsageError("--checkpoint: this toolkit cannot save its progress; docs/checkpoints.md lists those that can");
  }
  if (repeat > 1) throw UsageError("give --checkpoint or --repeat, not both");
  catch_signals();
  return std::make_unique<Checkpoints>(
      communicator, alhena::detail::CheckpointPlan{
                        .folder = options.folder,
                        .seconds_between_saves = options.every.value_or(alhena::detail::kSecondsBetweenSaves),
                        .program = options.program,
                        .settings = *options.settings,
                        .notice = notices_to(console),
                        .reason_to_stop = [] { return caught_signal.load(); },
                        .stop = stop_on,
                        .stopping = "stopping on a signal"});
}

}  // namespace alhena::app::detail
