// Version 2 of Alhena's file: what it keeps, and how little of it a rank reads.
#include <gmock/gmock.h>
#include <omp.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <utility>

#include "alhena/core/graph/save_graph.hpp"
#include "alhena/core/graph/simple_graph.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "tests/core/graph/sample_graphs.hpp"
#include "tests/core/io/graph_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using namespace detail;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Assembled from docs/file-format.md, not by the writer. They must stay readable for ever, so never change them.
std::string sample_file(const std::string& name) { return source_path("tests/core/io/version-" + name + ".dat"); }

// All that a file says, apart from where its sections lie.
std::map<std::string, std::string> contents_of(const std::string& path) {
  const AlhenaReader file(path);
  const std::string bytes = read_file(path);
  const auto text_of = [](const auto& fields) {
    return std::string(reinterpret_cast<const char*>(&fields), sizeof fields);
  };
  std::map<std::string, std::string> contents{{"", bytes.substr(0, 16) + text_of(file.summary())}};
  for (alhena_layout::SectionEntry entry : file.sections()) {
    const std::string items = bytes.substr(std::exchange(entry.offset, 0), entry.bytes);
    contents[entry.name.data()] = text_of(entry) + items;
  }
  return contents;
}

// With no edges, with fewer vertices than ranks, and large enough for several blocks, pieces and threads.
std::vector<Sample> samples() {
  std::vector<Sample> all{sample(1, 0, 0), sample(2, 5, 0), sample(3, 1, 4), sample(4, 2, 300),
                          sample(7, 70000, 90000)};
  for (std::uint64_t seed = 10; seed < 22; ++seed) all.push_back(sample(seed, 40 * seed, 130 * seed));
  return all;
}

std::uint64_t bytes_read() {
  std::ifstream counts("/proc/self/io");
  std::string name;
  std::uint64_t bytes = 0;
  counts >> name >> bytes;
  return bytes;
}

TEST(StoredLists, OfVersionTwoAreReadAndWrittenAsSpecified) {
  EXPECT_EQ(describe_file(sample_file("2")),
            "ada,ada/engine,bob/loom,zoë: ada-ada/engine:1.5 ada-bob/loom:2 zoë-ada/engine:-0.25");
  EXPECT_EQ(describe_file(sample_file("2"), "--unweighted --directed"),
            "ada,ada/engine,bob/loom,zoë: ada>ada/engine ada>bob/loom zoë>ada/engine");
  const Scratch scratch;
  for (const std::string name : {"1", "2"}) {
    write_alhena(world(), scratch.path("g"), *open_graph(world(), sample_file(name)));
    EXPECT_EQ(contents_of(scratch.path("g")), contents_of(sample_file("2")));
  }

  std::string star = "p sp 30 30\na 29 2 1\na 29 2 1\n";
  for (int leaf = 28; leaf > 0; --leaf) star += "a " + std::to_string(leaf) + " 29 1\n";
  write_alhena(world(), scratch.path("g"), *open_graph(world(), scratch.write("star", star), {.unweighted = true}));
  EXPECT_EQ(contents_of(scratch.path("g")), contents_of(sample_file("2-directed")));
  EXPECT_THAT(describe_file(sample_file("2-directed")), testing::EndsWith(" 27>29 28>29 29>2 29>2"));
}

TEST(StoredLists, AreAlignedSoThatTheyCanBeMapped) {
  const Scratch scratch;
  for (const char* const edges : {"1 2\n2 3\n3 1\n", "1 2 0.5\n2 3 1\n3 1 2\n", "1 2 0.1\n2 3 1\n3 1 2\n"}) {
    write_alhena(world(), scratch.path("g"), *open_graph(world(), scratch.write("text", edges)));
    const AlhenaReader file(scratch.path("g"));
    int lists = 0;
    for (const alhena_layout::SectionEntry& entry : file.sections()) {
      if (entry.per != Per::edge) continue;
      EXPECT_EQ(entry.offset % entry.item_bytes, 0) << entry.name.data();
      ++lists;
    }
    EXPECT_EQ(lists, file.weight_bytes() > 0 ? 4 : 2);
  }
}

TEST(StoredLists, AreAdvisedOnlyForVersionOne) {
  EXPECT_THAT(open_to_load(world(), sample_file("1"))->info().advice, HasSubstr("convert"));
  EXPECT_EQ(open_to_load(world(), sample_file("2"))->info().advice, "");
}

TEST(StoredLists, HaveTheSameBytesAtAnyRankCountThreadCountAndOrderOfEdges) {
  const Scratch scratch;
  const int threads = omp_get_max_threads();
  for (const Sample& graph : samples()) {
    omp_set_num_threads(3);
    write_alhena(world(), scratch.path("together"), *source_of(world(), graph, 1));
    omp_set_num_threads(1);
    if (!world().is_root()) continue;
    write_alhena({}, scratch.path("alone"), *source_of({}, graph, 2));
    EXPECT_TRUE(read_file(scratch.path("together")) == read_file(scratch.path("alone"))) << graph.vertices;
  }
  omp_set_num_threads(threads);
}

TEST(StoredLists, KeepLoopsParallelEdgesColumnsAndTheWayRoundOfEachEdge) {
  const Scratch scratch;
  for (const Sample& graph : samples()) {
    write_alhena(world(), scratch.path("g"), *source_of(world(), graph));
    EXPECT_TRUE(records_of(*open_graph(world(), scratch.path("g"))) == graph.edges) << graph.vertices;
  }
}

TEST(StoredLists, LoadAsTheGraphThatTheOptionsDescribe) {
  const Scratch scratch;
  for (Sample graph : samples()) {
    write_alhena(world(), scratch.path("g"), *source_of(world(), graph));
    for (const bool directed : {true, false}) {
      graph.directed = directed;
      const Graph<> loaded = load_graph(world(), scratch.path("g"), {}, {.directed = directed});
      const Shard& shard = shard_of(loaded);
      for (std::size_t side = 0; side <= shard.out_side(); ++side) {
        shard.sides.open(side);
        EXPECT_TRUE(arcs_of(shard, side, *shard.sides.pull(side), false) == graph.arcs(side)) << graph.vertices;
      }
      if (!graph.weighted || graph.edges.empty()) continue;
      std::vector<Weight> sums(graph.vertices);
      std::multiset<Weight> weights;
      for (const auto& [source, target, weight, mark] : graph.arcs(0)) sums[source] += *weights.insert(weight);
      EXPECT_EQ(loaded.weights().least, *weights.begin());
      EXPECT_EQ(loaded.weights().greatest, *weights.rbegin());
      EXPECT_NEAR(loaded.weights().mean, std::reduce(sums.begin(), sums.end()) / static_cast<double>(weights.size()),
                  1e-9);
      for (VertexId id = loaded.owned().begin; id < loaded.owned().end; ++id)
        ASSERT_NEAR(shard.census.degrees.out_weight[shard.order.index_of()[id - loaded.owned().begin]], sums[id], 1e-9);
    }
  }
}

TEST(StoredLists, AreReadByEachRankOnlyInItsShareAndADirectionOnFirstUse) {
  constexpr std::size_t kEdges = 400000;
  const Scratch scratch;
  write_alhena(world(), scratch.path("g"), *source_of(world(), sample(6, 1000, kEdges)));
  EXPECT_LT(std::filesystem::file_size(scratch.path("g")), kEdges * 9.1);  // with a mark for each edge

  const std::uint64_t sent = world().bytes_sent();
  const std::uint64_t before = bytes_read();
  const Graph<> graph = load_graph(world(), scratch.path("g"), {.layouts = {.pull = true}});
  const std::uint64_t forward = bytes_read() - before;
  EXPECT_GE(forward, 4 * shard_of(graph).stored_arcs);
  EXPECT_LT(forward, 4 * shard_of(graph).stored_arcs + 250000);
  shard_of(graph).sides.open(1);
  const std::size_t backward = shard_of(graph).sides.pull(1)->neighbours.size();
  EXPECT_GE(bytes_read() - before - forward, 4 * backward);
  EXPECT_LT(world().bytes_sent() - sent, 50000);
}

TEST(Provenance, SurvivesLoadingSavingAndSimplifying) {
  const Scratch scratch;
  const auto source = open_to_load(world(), scratch.write("g.txt", "a b 2\nb c 3\n"), {});
  const std::vector<Provenance::Fact> facts{{"zeal", "two\nlines"}, {"empty", ""}, {"zeal", "again"}};
  dynamic_cast<BasicSource&>(*source).amend().provenance = {facts, true};
  write_alhena(world(), scratch.path("g"), *source);
  for (const bool simplify : {false, true}) {
    for (const bool unweighted : {false, true}) {
      const ReadOptions reading{.unweighted = unweighted, .simplify = simplify};
      save_graph(load_graph(world(), scratch.path("g"), {}, reading), scratch.path("h"));
      const Provenance kept = load_graph(world(), scratch.path("h")).provenance();
      EXPECT_EQ(kept.facts, facts);
      EXPECT_EQ(kept.weights_are_strengths, !unweighted);
    }
  }
  EXPECT_THAT(load_graph(world(), sample_file("2")).provenance().facts, IsEmpty());
}

TEST(Extras, AreCarriedAlongOrReportedAsLeftOut) {
  const Scratch scratch;
  const auto source = source_of(world(), sample(4, 3, 9));
  const auto from_root = [](std::string bytes) {
    return [left = world().is_root() ? std::move(bytes) : ""]() mutable { return std::exchange(left, ""); };
  };
  source->amend().extras.push_back({"ages", from_root("aabbcc"), Per::vertex, 2});
  source->amend().extras.push_back({"title", from_root("three")});
  write_alhena(world(), scratch.path("g"), *source);
  const auto convert = [&](const ReadOptions& options) {
    const auto graph = open_graph(world(), scratch.path("g"), options);
    return write_graph(world(), {scratch.path("h"), OutputFormat::alhena}, *graph).warnings;
  };
  const auto section = [&](std::string_view name) {
    const AlhenaReader file(scratch.path("h"));
    HostArray<std::byte> buffer;
    return std::string(bytes_of(file.read(name, 0, file.size(name), buffer)));
  };
  EXPECT_THAT(convert({}), IsEmpty());
  EXPECT_EQ(read_file(scratch.path("h")), read_file(scratch.path("g")));
  EXPECT_THAT(convert({.directed = false}), IsEmpty());
  EXPECT_EQ(records_of(*open_graph(world(), scratch.path("h"))), sample(4, 3, 9).edges);
  EXPECT_THAT(convert({.simplify = true}), ElementsAre(HasSubstr("'marks' was left out")));
  EXPECT_EQ(section("ages") + section("title") + section("marks"), "aabbccthree");
  EXPECT_THAT(convert({.labels_file = scratch.write("names", "z\ny\nx\n")}),
              ElementsAre(HasSubstr("'ages' was left out")));
  EXPECT_EQ(section("marks").size(), 9);
}

TEST(SavedGraph, IsTheOneThatWasLoaded) {
  const Scratch scratch;
  save_graph(load_graph(world(), sample_file("1")), scratch.path("g"));
  EXPECT_EQ(contents_of(scratch.path("g")), contents_of(sample_file("2")));
  save_graph(load_graph(world(), scratch.write("text", "# Undirected\nb a 2\nc c 3\n")), scratch.path("g"));
  EXPECT_EQ(describe_file(scratch.path("g")), "a,b,c: a-b:2 c-c:3");
  for (Sample graph : samples()) {
    save_graph(Graph<>(load_shard(world(), *source_of(world(), graph), {.layouts = {.push = true}})),
               scratch.path("g"));
    for (auto& [source, target, weight, mark] : graph.edges) {
      if (!graph.directed && source > target) std::swap(source, target);
      mark = 0;
    }
    std::ranges::sort(graph.edges);
    EXPECT_TRUE(records_of(*open_graph(world(), scratch.path("g"))) == graph.edges) << graph.vertices;
  }
}

TEST(SimpleGraph, HasEachLinkOnceAndTheSameOwners) {
  for (const Sample& graph : samples()) {
    const Graph<> whole(load_shard(world(), *source_of(world(), graph), {}));
    const Graph<> simple = simple_undirected(whole);
    std::set<Record> links;
    for (const auto& [source, target, weight, mark] : graph.edges) {
      if (source != target) links.insert({{source, target, 1, 0}, {target, source, 1, 0}});
    }
    EXPECT_EQ(simple.owned(), whole.owned());
    EXPECT_EQ(simple.edges(), links.size() / 2);
    EXPECT_TRUE(std::ranges::equal(arcs_of(shard_of(simple), 0, *shard_of(simple).sides.pull(0), false), links));
  }
}

}  // namespace
}  // namespace alhena::test
