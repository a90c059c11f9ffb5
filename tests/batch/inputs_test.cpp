#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/files.hpp"
#include "toolkits/parts/batch/device.hpp"
#include "toolkits/parts/batch/tasks.hpp"

namespace alhena::app::detail {
namespace {

TEST(Stem, DropsOneExtensionAndThatOfCompression) {
  for (const char* path : {"a.b", "days/a.dat", "a.txt.gz", "/x.y/a.csv.zst", "a.xz", "a"})
    EXPECT_EQ(stem_of(path), "a");
  EXPECT_EQ(stem_of("2015.01.02.dat"), "2015.01.02");
}

TEST(Size, OfTextIsGuessedFromItsFirstLines) {
  const test::Scratch scratch;
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    std::string text;
    for (int edge = 0; edge < 50'000; ++edge) text += fmt::format("{} {}{}", edge * 7919 % 9973, edge % 101, ending);
    const GraphSize size = estimate_size(scratch.write("graph.txt", text), {});
    EXPECT_TRUE(size.is_text);
    EXPECT_NEAR(static_cast<double>(size.edges), 50'000, 1'000);
  }
}

TEST(Size, OfGeminisFileIsItsRecords) {
  const test::Scratch scratch;
  const std::string path = scratch.write("graph.bin", std::string(2400, '\0'));
  EXPECT_EQ(estimate_size(path, {}).edges, 300U);
  EXPECT_EQ(estimate_size(path, {.format = GraphFormat::gemini_weighted}).edges, 200U);
}

// A million edges take 4 MB in the one layout, and a thousand vertices next to nothing.
TEST(Prediction, RulesOutADeviceThatCannotHoldAGraph) {
  const auto device = [](std::uint64_t host_megabytes, std::uint64_t card_megabytes) {
    return Device{{.sweep = true}, host_megabytes << 20, card_megabytes << 20};
  };
  const std::vector devices{device(20, 0), device(1000, 5), device(1000, 50)};
  std::vector<GraphSize> sizes;
  for (const std::uint64_t millions : {1, 2, 10, 30})
    sizes.push_back({.vertices = 1000, .edges = millions * 1'000'000});
  const Costs costs = predict_costs(sizes, devices);
  std::string held;
  for (std::size_t job = 0; job < sizes.size(); ++job) {
    for (std::size_t d = 0; d < devices.size(); ++d) held += costs(job, d) < kNever ? 'y' : '-';
    held += ' ';
  }
  EXPECT_EQ(held, "yyy y-y --y -yy ");  // the last fits on no card, so it may stream to either
}

// The sample records a.tsv, made by recipe 7 from the graph below, and ends in a line that was cut short.
TEST(Ledger, ReadsVersion1) {
  const test::Scratch scratch;
  scratch.write(".alhena-batch", test::read_file(test::source_path("tests/batch/version-1.ledger")));
  const std::string graph = scratch.write("a.txt", "1 2\n");
  const std::string result = scratch.write("a.tsv", "1\t1\n2\t1\n");
  EXPECT_TRUE(Ledger(scratch.folder(), 7).is_current(graph, result));
  EXPECT_FALSE(Ledger(scratch.folder(), 8).is_current(graph, result));
  EXPECT_FALSE(Ledger(scratch.folder(), 7).is_current(scratch.write("a.txt", "1 3\n"), result));
}

TEST(Ledger, RefusesANewerVersion) {
  const test::Scratch scratch;
  scratch.write(".alhena-batch", "alhena batch 2\n");
  EXPECT_THROW(Ledger(scratch.folder(), 7), Error);
}

}  // namespace
}  // namespace alhena::app::detail
