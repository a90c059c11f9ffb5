#include "tests/toolkits/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace alhena::test {

Rows parse_rows(const std::string& text) {
  Rows rows;
  std::istringstream words(text);
  for (std::string label, value; words >> label >> value;) {
    rows.emplace_back(label, value == "9223372036854775807" ? INFINITY : std::stod(value));
  }
  return rows;
}

std::string difference(const Rows& got, const Rows& expected, double tolerance) {
  if (got.size() != expected.size()) return fmt::format("{} rows, not {}", got.size(), expected.size());
  for (std::size_t i = 0; i < got.size(); ++i) {
    const auto& [label, value] = expected[i];
    const bool is_near = std::isfinite(value) && std::abs(got[i].second - value) <= tolerance * std::abs(value);
    if (got[i].first != label || (got[i].second != value && !is_near)) {
      return fmt::format("row {} is {} {}, not {} {}", i + 1, got[i].first, got[i].second, label, value);
    }
  }
  return "";
}

Workspace::Workspace() { std::filesystem::create_directory_symlink(data_path("graphs"), scratch_.path("data")); }

std::vector<std::string> Workspace::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(scratch_.folder())) names.push_back(entry.path());
  std::ranges::sort(names);
  return names;
}

Outcome Workspace::shell(const std::string& line, int ranks) const {
  const std::string preamble = R"(cd "$1" && PATH="$2:$3:$PATH" RANK=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-0}}; )";
  return run({"bash", "-c", preamble + line, "bash", scratch_.folder(), program("toolkits"), program("preprocess")},
             ranks);
}

void Workspace::expect_values(const std::string& line, const std::string& expected, double tolerance, int ranks) const {
  SCOPED_TRACE(fmt::format("{}, on {} ranks", line, ranks));
  const Outcome outcome = shell(line + " --quiet --output -", ranks);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(difference(parse_rows(outcome.out), parse_rows(expected), tolerance), "");
}

}  // namespace alhena::test
