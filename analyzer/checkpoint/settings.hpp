// The options of a run that its checkpoints record.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace alhena::detail {

// An option that shapes an algorithm's answer. A checkpoint resumes only if all are as they were.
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

inline constexpr double kSecondsBetweenSaves = 300;

// Such as "--damping 0.85", for each setting that has a value. Reads the files, and throws Error.
std::vector<std::string> spell_out(const std::vector<Setting>& settings);

}  // namespace alhena::detail
