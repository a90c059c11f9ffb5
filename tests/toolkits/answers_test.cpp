// Published answers, through the real programs.
#include <fmt/format.h>

#include <map>
#include <sstream>

#include "tests/toolkits/workspace.hpp"

namespace alhena::test {
namespace {

using testing::HasSubstr;

class Answers : public Workspace {
 protected:
  void SetUp() override { SKIP_WITHOUT_DATA(); }

  // Turns `v n1 n2 ...` lines, which list an undirected edge from both ends, into graph.e and graph.v.
  void convert_adjacency(const std::string& path, bool is_directed) const {
    std::istringstream lines(read(path));
    std::string edges;
    std::string vertices;
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line);
      int source = 0;
      if (words >> source) vertices += fmt::format("{}\n", source);
      for (int target = 0; words >> target;) {
        if (is_directed || source <= target) edges += fmt::format("{} {}\n", source, target);
      }
    }
    write("graph.e", edges);
    write("graph.v", vertices);
  }

  // At 1 to 4 ranks, in both modes, on the CPU and under the emulator. `line` starts with the toolkit's name.
  void expect_pagerank_everywhere(const std::string& line, const std::string& answer, double tolerance) const {
    const std::string emulated = fmt::format("'{}'{} --device gpu", EMULATED_PAGERANK, line.substr(line.find(' ')));
    for (int ranks = 1; ranks <= 4; ++ranks) {
      for (const char* mode : {" --mode sparse", " --mode dense"}) {
        expect_values(line + mode + " --device cpu", answer, tolerance, ranks);
        expect_values(emulated + mode, answer, tolerance, ranks);
      }
    }
  }

  // The published values, in label order. Components are published under any names, and get their smallest labels.
  std::string published(const std::string& path, bool is_partition = false) const {
    std::map<long, std::string> values;
    std::istringstream words(read(path));
    for (long label = 0; words >> label;) words >> values[label];
    EXPECT_FALSE(values.empty()) << path;
    std::map<std::string, std::string> smallest;
    std::string text;
    for (const auto& [label, value] : values) {
      text += fmt::format("{} {}\n", label,
                          is_partition ? smallest.emplace(value, std::to_string(label)).first->second : value);
    }
    return text;
  }
};

TEST_F(Answers, MatchAllOfLdbc) {
  struct Case {
    std::string toolkit, folder, suffix;
    double tolerance;
    std::string options[4];  // for the directed and the undirected test graph, then the same for the examples
  };
  const Case cases[] = {
      {"pagerank --unweighted",
       "pr",
       "PR",
       1e-4,
       {"--iterations 14", "--iterations 26", "--iterations 2", "--iterations 2"}},
      {"bfs", "bfs", "BFS", 0, {"--source 1", "--source 1", "--source 1", "--source 2"}},
      {"sssp", "sssp", "SSSP", 1e-4, {"--source 1", "--source 1", "--source 1", "--source 2"}},
      {"cc", "wcc", "WCC", 0, {}},
      {"cdlp", "cdlp", "CDLP", 0, {"--iterations 5", "--iterations 5", "--iterations 2", "--iterations 2"}},
      {"lcc", "lcc", "LCC", 1e-4, {}},
  };
  int turn = 0;
  for (const auto& [toolkit, folder, suffix, tolerance, options] : cases) {
    for (int i = 0; i < 4; ++i) {
      const bool is_directed = i % 2 == 0;
      const bool is_example = i >= 2;
      const std::string direction = is_directed ? "directed" : "undirected";
      const std::string stem = is_example ? "data/ldbc/example/example-" + direction
                                          : fmt::format("data/ldbc/{}/{}", folder, is_directed ? "dir" : "undir");
      const bool is_adjacency = !is_example && folder != "sssp";
      if (is_adjacency) convert_adjacency(stem + "-input", is_directed);
      const std::string graph = is_adjacency ? "graph" : is_example ? stem : stem + "-input";
      const std::string line =
          fmt::format("{0} {1}.e --vertex-file {1}.v --{2} {3}", toolkit, graph, direction, options[i]);
      const std::string answer = published(fmt::format("{}-{}", stem, is_example ? suffix : "output"), folder == "wcc");
      if (folder == "pr") {
        expect_pagerank_everywhere(line, answer, tolerance);
      } else {
        for (const int ranks : {1, 2 + turn++ % 3}) expect_values(line, answer, tolerance, ranks);
      }
    }
  }
}

constexpr const char* kPeers = " data/p2p-31/p2p-31.e --vertex-file data/p2p-31/p2p-31.v";

TEST_F(Answers, MatchPageRankOfPeersAtEveryRankCountInBothModesOnBothBackEnds) {
  const std::string answer = published("data/p2p-31/p2p-31-PR");
  const std::string line = std::string("pagerank --undirected --unweighted --iterations 10") + kPeers;
  expect_pagerank_everywhere(line, answer, 1e-10);
  expect_values(line + " --precision single", answer, 1e-5);
}

TEST_F(Answers, MatchTheOthersOfPeers) {
  const std::pair<std::string, std::string> cases[] = {
      {"bfs --source 6 --undirected", "BFS"},
      {"bfs --source 6", "BFS-directed"},
      {"sssp --source 6 --undirected", "SSSP"},
      {"sssp --source 6", "SSSP-directed"},
      {"cdlp --undirected", "CDLP"},
      {"cc", "WCC"},
      {"lcc --undirected", "LCC"},
  };
  int turn = 0;
  for (const auto& [line, name] : cases) {
    const std::string answer = published("data/p2p-31/p2p-31-" + name, name == "WCC");
    for (const int ranks : {1, 2 + turn++ % 3}) expect_values(line + kPeers, answer, 1e-12, ranks);
  }
}

TEST_F(Answers, MatchBetweennessOfLagraph) {
  for (const auto& [name, sources, several] : {std::tuple{"karate", "7,30,1,10", 3}, {"west0067", "14,59,2,19", 4}}) {
    const std::string stem = fmt::format("data/matrix-market/{}", name);
    for (const int ranks : {1, several}) {
      expect_values(fmt::format("bc {}.mtx --source {}", stem, sources), published(stem + "-BC"), 1e-4, ranks);
    }
  }
}

TEST_F(Answers, MatchCountsOfIgraph) {
  struct Case {
    std::string path, size, components, triangles;
    int core, ranks;
  };
  const Case cases[] = {
      {"musae-github/musae_git_edges.csv", "37,700 vertices, 289,003 edges", "1", "523,810", 34, 1},
      {"snap/wiki-Vote.txt", "7,115 vertices, 100,762 edges", "24", "608,389", 53, 3},
      {"snap/as20graph.txt", "6,474 vertices, 12,572 edges", "1", "6,584", 12, 1},
      {"konect/foodweb-baydry.konect", "128 vertices, 2,106 edges", "1", "8,715", 24, 1},
      {"matrix-market/karate.mtx", "34 vertices, 78 edges", "1", "45", 4, 1},
      {"matrix-market/jagmesh7.mtx", "1,138 vertices, 3,156 edges", "1", "2,016", 3, 2},
      {"road/NY.gr.xz", "264,346 vertices, 365,050 edges", "1", "6,529", 3, 1},
      {"road/FLA.gr.xz", "1,070,376 vertices, 1,343,951 edges", "1", "22,327", 3, 1},
  };
  for (const auto& [path, size, components, triangles, core, ranks] : cases) {
    SCOPED_TRACE(path);
    EXPECT_THAT(shell("cc data/" + path, ranks).out, HasSubstr(fmt::format("Found {} component", components)));
    EXPECT_THAT(shell("lcc data/" + path, ranks).out, HasSubstr(fmt::format("Found {} triangles", triangles)));
    const std::string out = shell("kcore --top 1 data/" + path, ranks).out;
    EXPECT_THAT(out, HasSubstr(size));
    EXPECT_THAT(out, testing::EndsWith(fmt::format(" {}\n", core)));
  }
}

}  // namespace
}  // namespace alhena::test
