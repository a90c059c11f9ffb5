#include "alhena/app/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "alhena/core/base/error.hpp"

namespace alhena::app {
namespace {

constexpr double kSecondsBetweenBars = 0.1;
constexpr double kSecondsBetweenLogLines = 15;
constexpr int kBarColumns = 24;

}  // namespace

Console::Console(std::string program, bool is_root, bool quiet)
    : program_(std::move(program)), is_root_(is_root), quiet_(quiet), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Console::~Console() { erase_bar(); }

void Console::print(std::string_view line) {
  if (!is_root_) return;
  const std::string text = printable(line) + '\n';
  if (output_reserved_) {
    if (!quiet_) write_error(text);
    return;
  }
  erase_bar();
  if ((std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) && errno != EPIPE) {
    throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

void Console::describe(std::string_view line) {
  if (!quiet_) print(line);
}

void Console::advise(std::string_view line) {
  if (!quiet_) write_error(fmt::format("{}: {}\n", program_, printable(line)));
}

void Console::warn(std::string_view line) { write_error(fmt::format("{}: warning: {}\n", program_, printable(line))); }

void Console::progress(std::string_view stage, double fraction) {
  if (!is_root_ || quiet_) return;
  if (since_progress_.seconds() < (is_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLogLines)) return;
  since_progress_ = {};
  fraction = fraction >= 0 ? std::min(fraction, 1.0) : -1;
  const std::string text = fraction < 0 ? std::string(stage) : fmt::format("{:3.0f}% {}", 100 * fraction, stage);
  if (!is_terminal_) return advise(text);
  const std::string filled(static_cast<std::size_t>(std::max(fraction, 0.0) * kBarColumns), '#');
  write_error(fraction < 0 ? printable(text) : fmt::format("[{:<{}}] {}", filled, kBarColumns, printable(text)));
  bar_shown_ = true;
}

void Console::erase_bar() {
  if (std::exchange(bar_shown_, false)) std::fputs("\r\033[K", stderr);
}

void Console::write_error(std::string_view text) {
  if (!is_root_) return;
  erase_bar();
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace alhena::app
