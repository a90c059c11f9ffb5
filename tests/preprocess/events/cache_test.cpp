// The cache files of every version, and jobs that share a cache.

#include <cmath>
#include <fstream>

#include "alhena/core/base/error.hpp"
#include "preprocess/events/old_digest.hpp"
#include "preprocess/events/store.hpp"
#include "tests/preprocess/events/github_run.hpp"

namespace alhena::test {
namespace {

namespace fs = std::filesystem;

class Cache : public GitHubTest {
 protected:
  // The samples were written for logs of 400 bytes, last changed at this Unix time. Their text here is another, so the
  // result shows which was read.
  void write_log(const std::string& text) {
    scratch_.write("log", text + std::string(400 - text.size(), '\n'));
    run({"touch", "-d", "@1600000000", log_});
    fs::remove_all(folder_);
    github({log_, "--cache", folder_});
  }

  static std::string sample(const std::string& name) {
    return read_file(source_path("tests/preprocess/events/" + name + ".digest"));
  }

  GitHubRun with_cached(const std::string& bytes, Command words = {}) {
    std::ofstream(fs::directory_iterator(folder_)->path(), std::ios::binary) << bytes;
    words.insert(words.end(), {log_, "--cache", folder_});
    return github(words);
  }

  std::string log_ = scratch_.path("log");
  std::string folder_ = scratch_.path("cache");
};

// A change that fails this test must raise the version in store.cpp, and store a new sample.
TEST_F(Cache, AFileOfEachVersionIsReadAndADamagedOneIsNot) {
  write_log(log_of({{"new", "new/log"}}));
  const Command words{"--graph", "bipartite", "--score", "activity-2019"};
  expect_weights(with_cached(sample("version-1"), words).weights,
                 {{{"ann", "ann/kite"}, std::sqrt(5)}, {{"cy", "repo#7"}, 1}});
  const GitHubRun second = with_cached(sample("version-2"), words);
  expect_weights(second.weights, {{{"ann", "ann/kite"}, std::sqrt(5)}, {{"cy", "sled"}, 3}});
  EXPECT_THAT(second.out, testing::HasSubstr("1 column: title"));
  EXPECT_THAT(second.err, testing::AllOf(testing::HasSubstr("no owner"), testing::HasSubstr("the column n ")));

  for (const std::string& whole : {sample("version-1"), sample("version-2")}) {
    for (std::size_t at = 14; at < whole.size(); at += 26) {
      std::string flipped = whole;
      flipped[at] ^= 4;
      for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
        EXPECT_EQ(with_cached(damaged).labels, Names{"new/log"}) << at;
      }
    }
  }
}

// Version 1 wrote each sample from one row: a push to old/log, or else what the name says.
TEST_F(Cache, OnlyWhatVersionOneMayHaveMisreadIsReadAgain) {
  const std::string nested = log_of({{"new", "new/log"}});
  const std::string csv = "type,actor,repo\nPushEvent,new,new/log\n";
  for (const auto& [name, text, label] : std::vector<std::tuple<std::string, std::string, std::string>>{
           {"push", csv, "old/log"},
           {"push", "type\tactor\trepo\nPushEvent\tnew\tnew/log\n", "new/log"},
           {"push", "type,actor,repo,count\nPushEvent,new,new/log,\n", "new/log"},
           {"push", R"({"type":"PushEvent","actor":"new","repo":"new/log","count":2})", "new/log"},
           {"no-owner", nested, "new/log"},
           {"quoted-action", nested, "new/log"},
           {"no-author", nested, "old/log"},
           {"no-author", csv, "new/log"}}) {
    write_log(text);
    EXPECT_EQ(with_cached(sample("version-1-" + name)).labels, Names{label}) << name << ": " << text;
  }
}

TEST_F(Cache, VersionOnesDamageStandsOnlyWhereItWouldRecur) {
  const auto holds = [](const std::string& log, const events::Survey& survey) {
    events::Digest digest{.survey = survey, .log = log};
    return events::still_holds(digest, {});
  };
  scratch_.write("log", log_of({{"ann", "a/x"}}));
  EXPECT_TRUE(holds(log_, {.damaged = 1, .stream_damage = "the gzip stream is cut short at byte 90"}));
  EXPECT_FALSE(holds(log_, {.stream_damage = "the xz stream is cut short at byte 90"}));
  EXPECT_FALSE(holds(scratch_.write("logs.tar", run({"tar", "-cC", scratch_.folder(), "log"}).out), {.damaged = 1}));
}

TEST_F(Cache, AJobOutlivesAnothersWritingOrRemovingItsFile) {
  std::vector<Line> lines;
  lines.reserve(100);
  for (std::uint64_t id = 1; id <= 100; ++id) lines.push_back({.login = "ann", .repository = "a/x", .id = id});
  scratch_.write("log", log_of(lines));
  events::Store store(folder_, events::DateOrder::unknown);
  const events::Digest digest = store.add(log_);
  const std::string written = read_file(digest.cache_file);
  fs::remove(digest.cache_file);
  github({log_, "--cache", folder_});
  EXPECT_TRUE(read_file(digest.cache_file) == written);

  fs::remove(digest.cache_file);
  ASSERT_GT(digest.blocks.size(), 1);
  for (const events::Block& block : digest.blocks) {
    EXPECT_EQ(store.read(digest, block), written.substr(block.offset, block.size));
  }
  scratch_.write("log", log_of({{"bob", "b/y"}}));
  EXPECT_THROW(events::Store(folder_, events::DateOrder::unknown).read(digest, digest.blocks[0]), Error);
}

}  // namespace
}  // namespace alhena::test
