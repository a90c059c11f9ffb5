// Tables of small files, and what reading each must give.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/core/io/graph_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {

struct Case {
  std::string_view content;
  std::string_view expected;
  std::string_view flags{};
};

inline void expect_graphs(std::initializer_list<Case> cases, const std::string& name = "g") {
  const Scratch scratch;
  for (const auto& [content, expected, flags] : cases) {
    EXPECT_EQ(describe_file(scratch.write(name, content), flags), expected) << content;
  }
}

inline void expect_errors(std::initializer_list<Case> cases, const std::string& name = "g") {
  const Scratch scratch;
  for (const auto& [content, expected, flags] : cases) {
    const std::string path = scratch.write(name, content);
    EXPECT_THAT(describe_file(path, flags),
                testing::AllOf(testing::StartsWith("error: " + path), testing::HasSubstr(std::string(expected))))
        << content.substr(0, 200);
  }
}

inline std::string compress(const std::string& path, std::string_view program) {
  if (world().is_root()) {
    EXPECT_EQ(std::system(fmt::format("{0} -1 <'{1}' >'{1}.z'", program, path).c_str()), 0);
  }
  world().barrier();
  return path + ".z";
}

struct Doubt {
  std::string_view content;
  std::string graph;
  std::string warning;
  std::string_view flags{};
};

inline void expect_warnings(std::initializer_list<Doubt> cases) {
  const Scratch scratch;
  for (const auto& [content, graph, warning, flags] : cases) {
    EXPECT_THAT(describe_file(scratch.write("g", content), flags),
                testing::AllOf(testing::StartsWith(graph + " ! "), testing::HasSubstr(warning)));
  }
}

}  // namespace alhena::test
