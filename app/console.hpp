// What a program says to its user. Only the root rank speaks, so callers need not check.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::app {

class Console {
 public:
  Console(std::string program, bool is_root, bool quiet);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  const std::string& program() const { return program_; }

  // A line of results, on standard output.
  void print(std::string_view line);

  // A line about the run. It goes to standard output too, unless that is reserved; --quiet drops it.
  void describe(std::string_view line);

  // Keeps standard output for data: `print` and `describe` then go to standard error, and --quiet drops both.
  void reserve_output() { output_reserved_ = true; }

  // On standard error. --quiet drops advice, and keeps warnings.
  void advise(std::string_view line);
  void warn(std::string_view line);

  // A bar on a terminal, and a plain line now and then in a log. `fraction` is from 0 to 1, or negative if unknown.
  void progress(std::string_view stage, double fraction);

 private:
  void erase_bar();
  void write_error(std::string_view text);

  std::string program_;
  bool is_root_;
  bool quiet_;
  bool is_terminal_;
  bool output_reserved_ = false;
  bool bar_shown_ = false;
  alhena::detail::Stopwatch since_progress_;
};

using alhena::detail::counted;
using alhena::detail::printable;
using alhena::detail::with_commas;

}  // namespace alhena::app
