// A folder in which tests run the toolkits, as a user would type them.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {

using Rows = std::vector<std::pair<std::string, double>>;

// From `label value` pairs between any blanks. LDBC's largest integer is infinity.
Rows parse_rows(const std::string& text);

// The first difference in labels, their order or their values, or nothing. `tolerance` is relative.
std::string difference(const Rows& got, const Rows& expected, double tolerance = 0);

// The public graphs are under data/.
class Workspace : public testing::Test {
 protected:
  Workspace();

  void write(std::string_view name, std::string_view content) const { scratch_.write(name, content); }
  std::string read(std::string_view name) const { return read_file(scratch_.path(name)); }
  std::vector<std::string> files() const;

  // Runs a line of shell on each rank, with the programs on the path, and with $RANK set.
  Outcome shell(const std::string& line, int ranks = 1) const;

  // Runs a toolkit that must succeed, and compares every vertex's value with the `expected` pairs.
  void expect_values(const std::string& line, const std::string& expected, double tolerance = 0, int ranks = 1) const;

 private:
  Scratch scratch_;
};

}  // namespace alhena::test
