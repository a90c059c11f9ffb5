// Makes it safe to compute on lists that are mapped from a graph's file. If that file is cut or overwritten, they
// vanish or change after they were verified, and the process could crash, hang or answer wrongly.
#pragma once

#include <array>
#include <csignal>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include "alhena/core/io/binary/alhena_file.hpp"

namespace alhena::app::detail {

// If the file is touched while this lives, the process ends with an error that says so: at a crash, within a moment, or
// at the latest in the destructor. So let no result out before that. A process has one at a time, and runs alone.
class FileWatch {
 public:
  FileWatch(std::shared_ptr<const alhena::detail::AlhenaReader> file, std::string_view program);
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;
  ~FileWatch();

 private:
  static constexpr std::array kCrashes{SIGBUS, SIGSEGV, SIGABRT, SIGFPE};

  static void on_crash(int number);
  void end_if_touched() const noexcept;
  void restore_handlers() const noexcept;

  std::shared_ptr<const alhena::detail::AlhenaReader> file_;
  std::string touched_, unreadable_;  // the messages, made beforehand, as the heap may be what is damaged
  std::array<struct sigaction, kCrashes.size()> earlier_{};
  std::jthread poller_;
};

}  // namespace alhena::app::detail
