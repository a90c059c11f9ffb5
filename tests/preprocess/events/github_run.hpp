// Runs preprocess/github, and reads back what it wrote.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {

using Counts = std::map<std::string, std::uint64_t>;
using Weights = std::map<std::pair<std::string, std::string>, double>;
using Names = std::vector<std::string>;

template <class T>
std::vector<T> read_section(const std::string& path, std::string_view name) {
  const detail::AlhenaReader file(path);
  if (!file.has(name)) return {};
  HostArray<std::byte> buffer;
  const auto items = file.read_items<T>(name, {0, file.size(name) / sizeof(T)}, buffer);
  return {items.begin(), items.end()};
}

struct GitHubRun : Outcome {
  std::string path;
  std::string bytes;
  Counts stats;
  Names labels;
  Weights weights;  // by the labels of the source and the target

  void read_graph() {
    namespace section = detail::section;
    bytes = read_file(path);
    const auto text = read_section<char>(path, section::kLabelText);
    std::uint64_t start = 0;
    for (const std::uint64_t end : read_section<std::uint64_t>(path, section::kLabelEnds)) {
      labels.emplace_back(text.data() + std::exchange(start, end), text.data() + end);
    }
    const auto graph = detail::open_graph({}, path);
    const detail::EdgeBatch batch = graph->read(0, graph->share());
    for (const auto edge : batch.edges) {
      const double value = detail::weight_of(graph->info().data, batch.data, weights.size());
      EXPECT_TRUE(weights.emplace(std::pair(labels.at(edge.source), labels.at(edge.target)), value).second);
    }
  }
};

class GitHubTest : public testing::Test {
 protected:
  // Whatever the status, checks what always holds: a failure leaves no file, and the counts add up.
  GitHubRun attempt(Command words, int ranks = 1) {
    const std::string path = scratch_.path(fmt::format("graph-{}", ++runs_));
    words.insert(words.begin(), {program("preprocess/github"), "--output", path, "--stats", path + ".stats"});
    GitHubRun result{run(words, ranks), path};
    if (result.status != 0) {
      EXPECT_FALSE(std::filesystem::is_regular_file(path) || std::filesystem::exists(path + ".stats"));
      return result;
    }
    std::istringstream stats(read_file(path + ".stats"));
    for (std::string name; std::getline(stats.ignore(9, '"'), name, '"');) stats.ignore() >> result.stats[name];
    std::uint64_t accounted = 0;
    for (const char* name :
         {"damaged", "duplicates", "skipped", "outside_window", "bots", "excluded", "unscored", "events"}) {
      accounted += result.stats.at(name);
    }
    EXPECT_EQ(accounted, result.stats.at("records"));
    if (std::filesystem::is_directory(path)) return result;
    result.read_graph();
    EXPECT_EQ(result.labels.size(), result.stats.at("vertices"));
    EXPECT_EQ(result.weights.size(), result.stats.at("edges"));
    return result;
  }

  GitHubRun github(const Command& words, int ranks = 1) {
    GitHubRun result = attempt(words, ranks);
    EXPECT_EQ(result.status, 0) << result.err;
    return result;
  }

  Scratch scratch_;

 private:
  int runs_ = 0;
};

// One line of a log from 2015 on. An id of 0 is left out.
struct Line {
  std::string login;
  std::string repository;
  std::string type = "PushEvent";
  std::string time = "2020-01-01T00:00:00Z";
  std::uint64_t actor_id = 0;
  std::uint64_t repository_id = 0;
  std::uint64_t id = 0;
  std::string payload = "{}";

  std::string json() const {
    const auto key = [](std::uint64_t number) { return number == 0 ? "" : fmt::format(R"("id":{},)", number); };
    return fmt::format(
               R"({{{}"type":"{}","actor":{{{}"login":"{}"}},"repo":{{{}"name":"{}"}},"payload":{},"created_at":"{}"}})",
               key(id), type, key(actor_id), login, key(repository_id), repository, payload, time) +
           '\n';
  }
};

inline std::string log_of(const std::vector<Line>& lines) {
  std::string text;
  for (const Line& line : lines) text += line.json();
  return text;
}

inline void expect_weights(const Weights& actual, const Weights& expected, double tolerance = 1e-12) {
  ASSERT_EQ(actual.size(), expected.size());
  for (const auto& [ends, weight] : expected) {
    ASSERT_TRUE(actual.contains(ends)) << ends.first << " " << ends.second;
    ASSERT_NEAR(actual.at(ends), weight, tolerance) << ends.first << " " << ends.second;
  }
}

}  // namespace alhena::test
