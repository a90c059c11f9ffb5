// What a run with checkpoints is asked to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alhena/app/options.hpp"

namespace alhena::app {

// An option that shapes a toolkit's answer. A checkpoint resumes only if all are as they were.
struct Setting {
  Setting(std::string option, std::string text);  // empty if not given
  Setting(std::string option, double number);
  Setting(std::string option, std::uint64_t count);
  template <class T>
  Setting(const std::string& option, const std::optional<T>& given)
      : Setting(given ? Setting(option, *given) : Setting(option, std::string())) {}

  // The file's content counts, and its path does not.
  static Setting file(std::string option, std::string path);

  std::string name;
  std::string value;
  bool is_path = false;
};

namespace detail {

struct CheckpointOptions {
  std::string folder;                            // empty for none
  std::optional<double> every;                   // seconds
  std::string program;                           // the toolkit's name
  std::optional<std::vector<Setting>> settings;  // unset if the toolkit cannot resume

  void declare(Options& options);
};

// Such as "--damping 0.85", for each setting that has a value. Reads the files, and throws Error.
std::vector<std::string> spell_out(const std::vector<Setting>& settings);

}  // namespace detail
}  // namespace alhena::app
