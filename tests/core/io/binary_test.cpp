#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <cmath>
#include <filesystem>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/open_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "alhena/core/io/edge_passes.hpp"
#include "alhena/core/io/result_file.hpp"
#include "tests/core/io/graph_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using namespace detail;
namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

// Assembled from docs/file-format.md, not by the writer. It must stay readable for ever, so never change it.
std::string version_1() { return source_path("tests/core/io/version-1.dat"); }

std::string words(const std::vector<std::uint32_t>& values) { return std::string(bytes_of(std::span(values))); }
std::uint32_t bits(float weight) { return std::bit_cast<std::uint32_t>(weight); }

void on_root(const std::function<void()>& work) {
  world().agree(world().is_root() ? work : [] {});
}

TEST(AlhenaFile, ReadsVersionOne) {
  EXPECT_EQ(describe_file(version_1()),
            "ada,ada/engine,bob/loom,zoë: ada-ada/engine:1.5 ada-bob/loom:2 zoë-ada/engine:-0.25");
  EXPECT_EQ(describe_file(version_1(), "--unweighted --directed --format gemini --vertices 4"),
            "ada,ada/engine,bob/loom,zoë: ada>ada/engine ada>bob/loom zoë>ada/engine");
  const VertexTable table = open_graph(world(), version_1())->vertex_table({1, 4});
  EXPECT_THAT(table.kind_names, ElementsAre("developers", "repositories"));
  EXPECT_THAT(table.kinds, ElementsAre(1, 1, 0));
}

TEST(AlhenaFile, NoticesAChangedByteOrACutAnywhere) {
  const Scratch scratch;
  const std::string whole = read_file(version_1());
  const std::size_t skipped = whole.find("a section that readers skip");
  for (std::size_t at = 0; at < whole.size(); at += 3 * world().size()) {
    std::string changed = whole;
    changed[at] ^= 4;
    const bool is_read = at < skipped || at >= skipped + 27 + 8;
    EXPECT_THAT(describe_file(scratch.write("g", changed)), HasSubstr(is_read ? "damaged" : "ada-ada")) << at;
    if (at >= 4) {
      EXPECT_THAT(describe_file(scratch.write("g", whole.substr(0, at))), HasSubstr("cut short")) << at;
    }
  }
  EXPECT_THAT(describe_file(scratch.write("g", std::string(whole).replace(8, 8, words({3, ~3U})))),
              HasSubstr("format version 3"));
  EXPECT_THAT(describe_file(scratch.write("g", "1 2\n"), "--format alhena"), HasSubstr("not an Alhena file"));
}

TEST(AlhenaFile, KeepsDoublesAcrossBlocksAndVerifiesOnlyWhatIsRead) {
  const Scratch scratch;
  const std::string path = scratch.path("g");
  on_root([&] {
    AlhenaWriter writer(path, 1);
    writer.begin(section::kEdges);
    for (std::uint32_t i = 0; i < 30000; ++i) writer.append(words({i % 7, i % 11}));
    writer.begin(section::kDoubleWeights);
    for (std::uint32_t i = 0; i < 30000; ++i) {
      const Weight weight = i == 29999 ? 0.1 : i;
      writer.append(bytes_of(std::span(&weight, 1)));
    }
    writer.commit(11, 30000, true, 5);
  });
  EXPECT_THAT(describe_file(path),
              AllOf(StartsWith("5,6,7,8,9,10,11,12,13,14,15: 5>5:0 6>6:1"), testing::EndsWith(" 8>6:29998 9>7:0.1")));

  std::string bytes = read_file(path);
  ++bytes[16 + 3 * 65536];
  scratch.write("g", bytes);
  const auto damaged = open_graph(Communicator(), path);
  EXPECT_EQ(damaged->read(100, 20000).edges[0], (StoredEdge{2, 1}));
  EXPECT_THAT([&] { damaged->read(24600, 1); }, ThrowsMessage<Error>(HasSubstr("block at offset 196624")));
}

TEST(AlhenaFile, RefusesWhatAFaultyProgramWrote) {
  const Scratch scratch;
  const auto read_with = [&](std::string_view name, const std::string& bytes, VertexId vertices = 2) {
    on_root([&] {
      AlhenaWriter writer(scratch.path("g"), 1);
      writer.begin(section::kEdges);
      writer.append(words({0, 1}));
      writer.begin(name);
      writer.append(bytes);
      writer.commit(vertices, 1, true);
    });
    return describe_file(scratch.path("g"));
  };
  EXPECT_THAT(read_with("other", "", 1), HasSubstr("edge 1 (0>1) has id 1"));
  EXPECT_THAT(read_with("other", "", 1ULL << 32), HasSubstr("reads up to 4294967295"));
  EXPECT_THAT(read_with(section::kFloatWeights, words({bits(NAN)})), HasSubstr("edge 1 (0>1) has weight nan"));
  EXPECT_THAT(read_with(section::kDoubleWeights, words({0})), HasSubstr("has 4 bytes"));
  EXPECT_THAT(read_with(section::kLabelEnds, words({1, 0, 9, 0})), HasSubstr("lacks 9 bytes"));
  EXPECT_THAT(read_with(section::kLabelEnds, words({2, 0, 1, 0})), HasSubstr("out of order"));
}

TEST(GeminiFile, IsReadOrRefusedWithTheLikelyCause) {
  const std::string weighted = words({0, 1, bits(2.5), 1, 2, bits(1)});
  const Scratch scratch;
  for (const auto& [content, flags, expected] : std::initializer_list<std::array<std::string, 3>>{
           {words({0, 1}), "", "0,1: 0>1"},
           {words({1, 3, 3, 1}), "--vertices 5", "0,1,2,3,4: 1>3 3>1"},
           {words({0xfeff, 32, 10, 5}), "", ": 65279>32 10>5"},
           {"", "--vertices 2", "0,1:"},
           {weighted, "--format gemini-weighted", "0,1,2: 0>1:2.5 1>2:1"},
           {weighted, "--format gemini-weighted --unweighted --undirected", "0,1,2: 0-1 1-2"},
           {words({1, 0, bits(1), 0, 1, bits(1)}), "--format gemini-weighted", "0,1: 1>0:1 0>1:1"},
           {words({1, 0, 2, 0}), "--format gemini", "0,1,2: 1>0 2>0 ! "},
           {words({1, 2, 2, 3}), "--vertices 3", "edge 2>3, at offset 8, has id 3"},
           {words({0, 1, 1, 2, 2}), "", "cut short"},
           {weighted.substr(0, 22), "--format gemini-weighted", "cut short"},
           {words({1, 0, 2, 0}), "", "64-bit ids. Write it with 32-bit ids, or as text. If not, give --format gemini"},
           {words({1, 0, 2, 0, bits(1)}), "--format gemini-weighted", "64-bit ids"},
           {weighted, "", "--format gemini-weighted"},
           {weighted, "--format gemini --vertices 3", "--format gemini-weighted"},
           {weighted.substr(0, 12), "--format gemini", "--format gemini-weighted"},
           {words({0, 1, 1, 2, 2, 0}), "--format gemini-weighted", "seems to have no weights"},
           {words({0, 1, bits(NAN)}), "--format gemini-weighted", "edge 0>1, at offset 0, has weight nan"},
           {words({0, ~0U}), "--format gemini", "written as -1"},
           {words({0, 3000000000}), "", "does not seem to be a graph"},
       }) {
    EXPECT_THAT(describe_file(scratch.write("g", content), flags), HasSubstr(expected));
  }
  EXPECT_THAT(describe_file(scratch.path("absent")), HasSubstr("No such file"));
  EXPECT_THAT(describe_file(scratch.folder()), HasSubstr("is a folder"));
}

TEST(OutputFile, AppearsWholeOrNotAtAll) {
  const Scratch scratch;
  const std::string path = scratch.write("out", "earlier");
  if (!world().is_root()) return;
  const auto files = [&] { return std::distance(fs::directory_iterator(scratch.folder()), {}); };
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  OutputFile(path).write("abandoned");
  check_writable(scratch.path("new"));
  EXPECT_EQ(read_file(path), "earlier");
  EXPECT_EQ(files(), 1);

  fs::create_symlink("out", scratch.path("link"));
  OutputFile file(scratch.path("link"));
  file.write("later");
  EXPECT_EQ(read_file(path), "earlier");
  file.commit();
  EXPECT_EQ(read_file(path), "later");
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(files(), 2);

  EXPECT_THAT([&] { check_writable(scratch.path("no/out")); }, ThrowsMessage<Error>(HasSubstr("Make its folder")));
  EXPECT_THAT([&] { check_writable(scratch.folder()); }, ThrowsMessage<Error>(HasSubstr("directory")));
  EXPECT_THAT([] { OutputFile("/dev/full").write("x"); }, ThrowsMessage<Error>(HasSubstr("No space")));
}

TEST(OutputFile, WritesStraightIntoAPipe) {
  const Scratch scratch;
  if (!world().is_root()) return;
  const std::string path = scratch.path("pipe");
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  check_writable(path);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  OutputFile file(path);
  file.write("x");
  file.commit();
  char got = 0;
  EXPECT_EQ(read(reader, &got, 1), 1);
  EXPECT_EQ(got, 'x');
  EXPECT_TRUE(fs::is_fifo(path));
  close(reader);
}

TEST(ResultFile, KeepsTextAsTextAndNumbersAsNumbers) {
  const std::vector<std::string> texts{"-1.5", "=1+1", "a\tb\nc", "say \"hi\", zoë", "-inf", " @x"};
  const IdRange own = own_share(world(), texts.size());
  Labels labels(own.begin);
  for (VertexId id = own.begin; id < own.end; ++id) labels.append(texts[id]);
  const Scratch scratch;
  const auto written = [&](std::string_view name) {
    write_results(world(), scratch.path(name), labels, "group",
                  [&](VertexId id, std::string& out) { out += texts[id / 4]; });
    return read_file(scratch.path(name));
  };
  EXPECT_EQ(written("r.tsv"),
            "-1.5\t-1.5\n=1+1\t-1.5\na\\tb\\nc\t-1.5\nsay \"hi\", zoë\t-1.5\n-inf\t=1+1\n @x\t=1+1\n");
  EXPECT_EQ(
      written("r.CSV"),
      "label,group\n-1.5,-1.5\n'=1+1,-1.5\n\"a\tb\nc\",-1.5\n\"say \"\"hi\"\", zoë\",-1.5\n'-inf,'=1+1\n' @x,'=1+1\n");
}

TEST(ResultFile, HoldsEveryRowOrLeavesNothing) {
  constexpr VertexId kRows = 300000;
  const Scratch scratch;
  const Labels labels = Labels::numbered(own_share(world(), kRows));
  const auto fail_late = [](VertexId id, std::string&) {
    if (id == kRows - 1) throw Error("no value");
  };
  EXPECT_THROW(write_results(world(), scratch.path("r"), labels, "", fail_late), JobError);
  world().barrier();
  EXPECT_TRUE(fs::is_empty(scratch.folder()));
  world().barrier();

  write_results(world(), scratch.path("r"), labels, "", [](VertexId, std::string& out) { out += 'x'; });
  std::string expected;
  for (VertexId id = 0; id < kRows; ++id) expected += std::to_string(id) + "\tx\n";
  EXPECT_TRUE(read_file(scratch.path("r")) == expected);
}

}  // namespace
}  // namespace alhena::test
