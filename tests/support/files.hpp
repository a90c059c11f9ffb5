// Files for tests: scratch folders, the project's own samples, and public data.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace alhena::test {

// An empty folder that all ranks share, removed afterwards. Making it, `write` and removing it are collective.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& folder() const { return folder_; }
  std::string path(std::string_view name) const { return folder_ / name; }

  // Returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path folder_;
};

std::string read_file(const std::string& path);

std::string source_path(std::string_view relative);
std::string data_path(std::string_view relative);

}  // namespace alhena::test

#define SKIP_WITHOUT_DATA()                                  \
  if (!std::filesystem::exists(alhena::test::data_path(""))) \
  GTEST_SKIP() << "no public test data at " << alhena::test::data_path("")
