#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/memory_source.hpp"
#include "alhena/core/io/simplify.hpp"
#include "alhena/core/io/vertex_files.hpp"
#include "tests/core/io/graph_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using namespace detail;
using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::initializer_list<std::array<std::string, 3>>;

Labels share_of(const std::vector<std::string>& all) {
  const IdRange own = own_share(world(), all.size());
  Labels labels(own.begin);
  for (VertexId id = own.begin; id < own.end; ++id) labels.append(all[id]);
  return labels;
}

TEST(Simplify, AgreesWithAMap) {
  std::minstd_rand random;
  for (const std::uint32_t vertices : {1, 2, 9, 300, 5000}) {
    for (const int variant : {0, 1, 2, 3}) {
      const bool directed = variant % 2 == 0;
      const MergeWeights merge = variant < 2 ? MergeWeights::sum : MergeWeights::least;
      const IdRange own = own_share(world(), 3000);
      std::vector<StoredEdge> edges;
      std::vector<Weight> weights;
      std::map<std::pair<std::uint32_t, std::uint32_t>, Weight> merged;
      for (int i = 0; i < 3000; ++i) {
        auto from = static_cast<std::uint32_t>(random() % vertices);
        auto to = static_cast<std::uint32_t>(random() % (1 + random() % vertices));
        const Weight weight = static_cast<double>(random() % 100) / 10;
        if (own.contains(i)) edges.push_back({from, to});
        if (own.contains(i)) weights.push_back(weight);
        if (!directed && from > to) std::swap(from, to);
        if (from == to) continue;
        const auto [held, is_new] = merged.try_emplace({from, to}, weight);
        if (!is_new) held->second = merge == MergeWeights::sum ? held->second + weight : std::min(held->second, weight);
      }
      std::string expected = ":";
      for (const auto& [ends, weight] : merged) {
        expected += fmt::format(" {}{}{}:{}", ends.first, directed ? '>' : '-', ends.second, weight);
      }
      auto graph = weighted_memory_source(world(), {"g", vertices, 0, directed}, HostArray<StoredEdge>(edges), weights);
      const std::string actual = describe(*simplify(world(), std::move(graph), merge));
      EXPECT_TRUE(actual.substr(actual.find(':')) == expected) << vertices << " vertices, variant " << variant;
    }
  }
}

TEST(Simplify, FollowsDirectionAndKeepsEveryVertex) {
  const Scratch scratch;
  const std::string path = scratch.write("g", "b a\na b\nb a\nc c\n");
  EXPECT_EQ(describe_file(path, "--simplify"), "a,b,c: a>b b>a");
  EXPECT_EQ(describe_file(path, "--simplify --undirected"), "a,b,c: a-b");
  EXPECT_THAT(describe_file(scratch.write("g", "\n"), "--simplify"), testing::StartsWith(": ! "));
  EXPECT_EQ(describe_file(scratch.write("g", std::string("\2\0\0\0\2\0\0\0", 8)), "--simplify"), "0,1,2:");
  EXPECT_THAT(describe_file(scratch.write("g", "0 1 1e308\n0 1 1e308\n"), "--simplify"), HasSubstr("weight inf"));
}

TEST(LabelLookup, FindsWhatEachRankAsksFor) {
  const std::vector<std::string> asked{"10", "007", "-1", "b", "9", "", "100"};
  const auto find = [&](const Labels& labels) { return find_vertices(world(), labels, asked); };
  constexpr auto kNone = std::nullopt;
  EXPECT_THAT(find(share_of({"-1", "7", "9", "10"})), ElementsAre(3, kNone, 0, kNone, 2, kNone, kNone));
  EXPECT_THAT(find(share_of({"007", "10", "9", "b"})), ElementsAre(1, 0, kNone, 3, 2, kNone, kNone));
  EXPECT_THAT(find(share_of({"b"})), ElementsAre(kNone, kNone, kNone, 0, kNone, kNone, kNone));
  EXPECT_THAT(find(Labels::numbered(own_share(world(), 93), 7)), ElementsAre(3, kNone, kNone, kNone, 2, kNone, kNone));
  EXPECT_THROW(find(share_of({"b", "a"})), JobError);

  const std::vector<std::string> all{"a", "b", "c", "d"};
  const std::vector<VertexId> ids{3, static_cast<VertexId>(world().rank() % 4), 3};
  EXPECT_THAT(fetch_labels(world(), share_of(all), ids), ElementsAre("d", all[ids[1]], "d"));
}

void expect_with_file(std::string_view option, Strings cases) {
  const Scratch scratch;
  for (const auto& [graph, file, expected] : cases) {
    const std::string actual =
        describe_file(scratch.write("g", graph), fmt::format("{} {}", option, scratch.write("f", file)));
    if (expected.starts_with('*')) {
      EXPECT_THAT(actual, HasSubstr(expected.substr(1))) << file;
    } else {
      EXPECT_EQ(actual, expected) << file;
    }
  }
}

TEST(VertexFile, AddsTheFirstFieldOfEachLine) {
  expect_with_file(
      "--vertex-file",
      {
          {"2 10 0.5\n", "10 7\n2 7\n3 8\n1 9\n", "1,2,3,10: 2>10:0.5"},
          {"2 10\n", "# all\r\nnumber\r\n3\r\n3\r\n", "2,3,10: 2>10"},
          {"2 10\n", "2\n10\n", "2,10: 2>10"},
          {"2 10\n", "2\nx\n", "10,2,x: 2>10"},
          {"", "1\n", "*1: ! "},
          {"2 10\n", "2.0\n3.0\n1e+01\n", "2,3,10: 2>10"},
          {"2 10\n", "[{\"id\": 3}]\n", "*seems to be JSON"},
          {"a\t(0, 1)\n", "(0, 1)\n(0, 2)\n", "(0, 1),(0, 2),a: a>(0, 1)"},
          {"0 1\n", ",id\n0,1\n1,7\n", "0,1,7: 0>1"},
          {"a b\n", "team,name\nx,a\ny,c\n", "a,b,c: a>b"},
          {"0 1\n", "Unnamed: 0,id\n0,1\n1,7\n", "0,1,7: 0>1"},
          {"1 2\n", "degree,label\n1,2\n1,7\n", "*line 1: column 'degree' is taken for the labels, but 'label'"},
          {"a b\n", "fan,repo\na,b\nc,b\n", "*column 'repo' is taken for the labels, but 'fan'"},
          {"a b\n", "c,user\nd,repo\n", "a,b,c,d: a>b"},
          {"a,b\n", "Id,Label\nc,Carol\n\"d,e\",Dee\n", "a,b,c,d,e: a>b"},
          {"a,b\n", "New York\nRome\nuser\n", "New York,Rome,a,b,user: a>b"},
          {"a b\n", "a red\nc blue\n", "a,b,c: a>b"},
          {"Node 1,Node 2\n", "Node 1\nNode 3\n", "Node 1,Node 2,Node 3: Node 1>Node 2"},
          {"p tw 2 1\n1 2\n", "4\n", "1,2,4: 1-2"},
          {"a,#b\n", "# all\n#b\n#c\n", "#b,#c,a: a>#b"},
          {"a b\n", "```\nc\n```\n", "*line 1: '```' was read as a vertex, but looks like a Markdown fence"},
          {"a b\n", "name,age\nperson,years\nc,30\n", "*line 2: 'person' was read as a vertex"},
          {"a b\n", "name\nstring\nc\n", "*line 2: 'string' was read as a vertex"},
          {"a b\n", "name,age\nc,NA\nd,30\n", "a,b,c,d: a>b"},
          {"a,b\n", "c,1\n,2\n", "*line 2: the first field is empty"},
      });
}

TEST(LabelsFile, NamesVerticesAndPutsThemInOrder) {
  expect_with_file("--labels",
                   {
                       {"0 1\n1 2\n", "zoë\nSmith, J\n\"#1\"\n", "#1,Smith, J,zoë: zoë>Smith, J Smith, J>#1"},
                       {"p tw 2 1\n1 2\n", "name\nb\na\n", "a,b: b-a"},
                       {"5 7 2\n", "id,name,age\n7,a,30\n9,c,31\n5,b,32\n", "a,b: b>a:2"},
                       {"5 7\n", "People\nLabel;Id\nb;5\na;7\n", "a,b: b>a"},
                       {"5 7\n", "7.0,a\n5.0,b\n", "a,b: b>a"},
                       {"5 7\n", "5 New York\n7 Rome\n", "New York,Rome: New York>Rome"},
                       {"0 1\n", "# tags\n#b\na\n", "#b,a: #b>a"},
                       {"0 1\n", "#tags\nb\na\n", "a,b: b>a"},
                       {"5 7\n", "5,a\n", "*7,a: a>7 ! "},
                       {"5 7\n7 8\n", "5,a\n7,a\n8,a#5\n", "*a#5#5,a#5#8,a#7: a#5#5>a#7 a#7>a#5#8 ! "},
                       {"5 7\n", "5,a\n7,b\n5,c\n", "*line 3: vertex 5 is already named 'a'"},
                       {"5 7\n", "5,a\n7,Smith, J\n", "*line 2: the row has too many fields"},
                       {"5 7\n", "a\nb\nc\n", "*has 3 names, one a line, but the graph has 2 vertices"},
                       {"5 7\n", "1,a\n", "*names none"},
                       {"5 7\n", "PK\3\4\1\1xl/workbook.xml", "*seems to be a spreadsheet's workbook"},
                       {"a b\n", "1,a\n", "*have names already"},
                   });
}

TEST(VertexWeights, ReachTheirOwnersOrNameTheLine) {
  const Scratch scratch;
  const Labels labels = share_of({"New York", "a", "b", "user"});
  const auto read = [&](const std::string& content) {
    try {
      std::string own;
      for (const auto [id, weight] : read_vertex_weights(world(), scratch.write("f", content), labels)) {
        own += fmt::format("{}={} ", labels.ids().contains(id) ? labels[id] : "a stray", weight);
      }
      return fmt::to_string(fmt::join(world().all_gather_text(own), ""));
    } catch (const JobError& error) {
      return std::string(error.what());
    }
  };
  EXPECT_EQ(read("user\nb 2\n# c\na\t0.5\nb 1"), "a=0.5 b=3 user=1 ");
  EXPECT_EQ(read("New York\na\n"), "New York=1 a=1 ");
  EXPECT_EQ(read("\xef\xbb\xbfMy seeds\r\nLabel;Weight\r\nNew York;0,5\r\n"), "New York=0.5 ");
  EXPECT_EQ(read("a\nb\nuser,4\n"), "a=1 b=1 user=4 ");
  EXPECT_EQ(read("weight,label\n0.5,b\n2,a\n"), "a=2 b=0.5 ");
  EXPECT_EQ(read(",node,score\n0,b,3\n"), "b=3 ");
  EXPECT_EQ(read(",weight\nb,3\n"), "b=3 ");
  EXPECT_EQ(read("sep=;\nlabel;weight\nb;3\n"), "b=3 ");
  EXPECT_THAT(read("typo\na\n"), HasSubstr("line 1: the graph has no vertex 'typo'"));
  EXPECT_THAT(read("a 1\n\nb 1\nc 1\nd 1\n"), HasSubstr("line 4: the graph has no vertex 'c'"));
  EXPECT_THAT(read("a 1\nb -1\n"), HasSubstr("line 2: the weight '-1' is negative"));
  EXPECT_THAT(read("a 1\nb much\n"), HasSubstr("line 2: the weight 'much' is not a number"));
  EXPECT_THAT(read("label,id,rank\na,7,0.5\n"), HasSubstr("line 1: column 'id' holds no weights"));
  EXPECT_THAT(read("a 0\n"), HasSubstr("sum to 0"));
  EXPECT_THAT(read(""), HasSubstr("sum to 0"));
}

TEST(VertexWeights, FindLabelsAsResultFilesSpellThem) {
  const Scratch scratch;
  const Labels labels = share_of({"\"q", "#tag", "@x/y", "a\tb", R"(a\\b)", R"(a\b)"});
  const auto read = [&](const std::string& content) {
    std::string own;
    for (const auto [id, weight] : read_vertex_weights(world(), scratch.write("f", content), labels))
      own += fmt::format("{}={} ", id, weight);
    return fmt::to_string(fmt::join(world().all_gather_text(own), ""));
  };
  EXPECT_EQ(read("\"\"\"q\"\t1\n#tag\t2\n@x/y\t3\na\\tb\t4\na\\\\\\\\b\t5\na\\\\b\t6\n"), "0=1 1=2 2=3 3=4 4=5 5=6 ");
  EXPECT_EQ(read("label,rank\n'@x/y,3\n#tag,2\na\\\\b,5\n"), "1=2 2=3 4=5 ");
  EXPECT_EQ(read("# my seeds\na\\b\n"), "5=1 ");
}

TEST(WriteGraph, WritesTextThatReadsBackTheSame) {
  const Scratch scratch;
  for (const auto& [content, flags, expected] : Strings{
           {"p tw 3 1\n1 3\n", "", "# Undirected\n1\t3\n"},
           {"a,b c,0.1\n\"#x\",\"t\tu\nv\",3\n\" y\",\"\"\"\",1e300\n", "",
            "a\tb c\t0.1\n\"#x\"\t\"t\tu\nv\"\t3\n\" y\"\t\"\"\"\"\t1e+300\n"},
           {"from to\nto x\nid id\n", "--header no --simplify", "source (label)\ttarget (label)\nfrom\tto\nto\tx\n"},
           {"a;b\n\"x, y\";\"x, y\"\n", "--header no --simplify", "a\tb\n"},
           {"a b\n", "", "a\tb\n"},
       }) {
    const auto graph = open_graph(world(), scratch.write("in", content), read_options(flags));
    const std::string out = scratch.path("out");
    write_graph(world(), {out, OutputFormat::tsv}, *graph);
    EXPECT_EQ(read_file(out), expected);
    EXPECT_EQ(describe_file(out, "--vertex-file " + out + ".vertices"), describe(*graph));
  }
}

TEST(WriteGraph, WritesGeminisFilesWithTheirLabels) {
  const Scratch scratch;
  const std::string out = scratch.path("out");
  const auto convert = [&](std::string_view content, OutputFormat format) {
    return write_graph(world(), {out, format}, *open_graph(world(), scratch.write("in", content)));
  };
  EXPECT_EQ(convert("0 1\n", OutputFormat::gemini).side_file, "");
  EXPECT_EQ(read_file(out), std::string("\0\0\0\0\1\0\0\0", 8));

  const WrittenGraph written = convert("# Undirected\n\"5, a\",b,0.5\nb,b,2\n", OutputFormat::gemini_weighted);
  EXPECT_EQ(written.vertices, 2);
  EXPECT_EQ(written.records, 3);
  EXPECT_EQ(describe_file(out, "--format gemini-weighted"), "0,1: 0>1:0.5 1>0:0.5 1>1:2");
  EXPECT_EQ(describe_file(out, "--format gemini-weighted --labels " + written.side_file),
            "5, a,b: 5, a>b:0.5 b>5, a:0.5 b>b:2");
  EXPECT_THAT(convert("0 1 0.1\n", OutputFormat::gemini_weighted).warnings, ElementsAre(HasSubstr("rounded")));
  EXPECT_EQ(read_file(out + ".labels"), "0\n1\n");
  EXPECT_THROW(convert("0 1 1e300\n", OutputFormat::gemini_weighted), JobError);
}

TEST(PublicGraphs, HaveTheCountsThatIgraphFinds) {
  SKIP_WITHOUT_DATA();
  for (const auto& [name, vertices, edges] : std::initializer_list<std::tuple<std::string, VertexId, EdgeCount>>{
           {"musae-github/musae_git_edges.csv", 37700, 289003},
           {"snap/wiki-Vote.txt", 7115, 100762},
           {"snap/as20graph.txt", 6474, 12572},
           {"konect/foodweb-baydry.konect", 128, 2106},
           {"matrix-market/karate.mtx", 34, 78},
           {"matrix-market/jagmesh7.mtx", 1138, 3156},
           {"road/NY.gr.xz", 264346, 365050},
           {"road/FLA.gr.xz", 1070376, 1343951},
       }) {
    const auto graph = open_graph(world(), data_path("graphs/" + name), {.directed = false, .simplify = true});
    EXPECT_EQ(graph->info().vertices, vertices) << name;
    EXPECT_EQ(graph->info().edges, edges) << name;
    EXPECT_THAT(graph->info().warnings, ElementsAre()) << name;
  }
}

}  // namespace
}  // namespace alhena::test
