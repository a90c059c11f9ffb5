#include "alhena/app/failure/file_watch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include "alhena/core/base/wording.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{200};

std::atomic<const FileWatch*> watching = nullptr;

// Several threads may fault at once, and the first speaks for all.
[[noreturn]] void end_with(const std::string& line) {
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) pause();
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

FileWatch::FileWatch(std::shared_ptr<const alhena::detail::AlhenaReader> file, std::string_view program)
    : file_(std::move(file)) {
  const std::string start = fmt::format("{}: error: {}", program, alhena::detail::printable(file_->path()));
  touched_ = start + " changed while it was being read. Run again, and leave it as it is until the end\n";
  unreadable_ = start + " could not be read from its disk. Copy it or make it again\n";
  poller_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any woken;
    while (!woken.wait_for(lock, stop, kBetweenLooks, [&] { return stop.stop_requested(); })) end_if_touched();
  });
  watching = this;
  struct sigaction action {};
  action.sa_handler = on_crash;
  for (std::size_t i = 0; i < kCrashes.size(); ++i) sigaction(kCrashes[i], &action, &earlier_[i]);
}

FileWatch::~FileWatch() {
  end_if_touched();
  restore_handlers();
}

void FileWatch::on_crash(int number) {
  const FileWatch& watch = *watching;
  watch.end_if_touched();
  if (number == SIGBUS) end_with(watch.unreadable_);
  watch.restore_handlers();
  std::raise(number);
}

void FileWatch::end_if_touched() const noexcept {
  if (file_->input().was_touched()) end_with(touched_);
}

void FileWatch::restore_handlers() const noexcept {
  for (std::size_t i = 0; i < kCrashes.size(); ++i) sigaction(kCrashes[i], &earlier_[i], nullptr);
}

}  // namespace alhena::app::detail
