// Stored lists that are damaged, that a faulty program wrote, or that change during a run.
#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "alhena/core/base/error.hpp"
#include "alhena/core/graph/write_graph.hpp"
#include "alhena/core/io/binary/alhena_file.hpp"
#include "tests/core/graph/sample_graphs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {
namespace {

using namespace detail;
namespace fs = std::filesystem;
using testing::HasSubstr;

void on_root(const std::function<void()>& work) {
  world().agree(world().is_root() ? work : [] {});
}

std::string fault_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const JobError& error) {
    return (error.kind() == ErrorKind::damaged ? "damage: " : "other: ") + std::string(error.what());
  }
  return "none";
}

void use_both_sides(const Graph<>& graph) {
  const Shard& shard = shard_of(graph);
  shard.sides.open(shard.out_side());
  shard.sides.pull(shard.out_side());
}

std::string fault_in(const std::string& path) {
  return fault_of([&] { use_both_sides(load_graph(world(), path)); });
}

class Forgery : public testing::Test {
 protected:
  void start_from(const Sample& graph) { write_alhena(world(), scratch_.path("sound"), *source_of(world(), graph)); }

  // Changes the items of a section, or the edge count, and puts the checksums right.
  template <class T>
  std::string fault_after(std::string_view name, const std::function<void(std::vector<T>&)>& change,
                          int more_edges = 0) {
    on_root([&] {
      const AlhenaReader sound(scratch_.path("sound"));
      AlhenaWriter forged(scratch_.path("forged"));
      HostArray<std::byte> buffer;
      for (const alhena_layout::SectionEntry& entry : sound.sections()) {
        std::string bytes(bytes_of(sound.read(name_of(entry), 0, entry.bytes, buffer)));
        if (name_of(entry) == name) {
          std::vector<T> items(bytes.size() / sizeof(T));
          std::memcpy(items.data(), bytes.data(), bytes.size());
          change(items);
          bytes = bytes_of(std::span(items));
        }
        forged.begin(name_of(entry), entry.per, entry.item_bytes);
        forged.append(bytes);
      }
      forged.commit(sound.summary().vertices, sound.summary().edges + more_edges, sound.summary().directed == 1);
    });
    return fault_in(scratch_.path("forged"));
  }

  Scratch scratch_;
};

TEST(StoredFile, WithAChangedByteOrACutAnywhereIsRefused) {
  const Scratch scratch;
  const std::string whole = read_file(source_path("tests/core/io/version-2-directed.dat"));
  for (std::size_t at = 0; at < whole.size(); at += 2 * world().size() - 1) {
    std::string changed = whole;
    changed[at] ^= 4;
    EXPECT_THAT(fault_in(scratch.write("g", changed)), HasSubstr("damage: ")) << at;
    if (at < 4) continue;
    EXPECT_THAT(fault_in(scratch.write("g", whole.substr(0, at))), HasSubstr("cut short")) << at;
  }
}

TEST_F(Forgery, OfCountsOrIdsIsNamed) {
  using Words = std::vector<std::uint32_t>;
  using Bytes = std::vector<std::uint8_t>;
  start_from({4, true, true, {{0, 1, 1, 0}, {0, 2, 2, 0}, {1, 3, 3, 0}, {2, 0, 4, 0}}});
  const auto with = [&](std::string_view name, const auto& items, int more_edges = 0) {
    using Items = std::decay_t<decltype(items)>;
    return fault_after<typename Items::value_type>(
        name, [&](Items& stored) { stored = items; }, more_edges);
  };
  EXPECT_EQ(with("out.neighbours", Words{1, 2, 3, 0}), "none");
  EXPECT_THAT(with("out.neighbours", Words{1, 2, 3, 0}, 1), HasSubstr("holds 4 edges, and not 5"));
  EXPECT_THAT(with("out.neighbours", Words{1, 2, 4, 0}), HasSubstr("the neighbour 4, in a graph of 4 vertices"));
  EXPECT_THAT(with("in.neighbours", Words{2, 0, 0, ~0U}), HasSubstr("the neighbour 4294967295"));
  EXPECT_THAT(with("out.neighbours", Words{2, 1, 3, 0}), HasSubstr("out of order"));
  EXPECT_THAT(with("out.neighbours", Words{1, 2, 2, 0}), HasSubstr("does not agree with 'in.degrees'"));
  EXPECT_THAT(with("out.neighbours", Words{1, 2, 0, 3}), HasSubstr("does not have the same edges"));
  EXPECT_THAT(with("in.neighbours", Words{2, 0, 0}), HasSubstr("has 12 bytes, for 4 items"));
  EXPECT_THAT(with("out.degrees", Bytes{2, 1, 1, 200}), HasSubstr("adds up to 204"));
  EXPECT_THAT(with("out.degrees", Bytes{2, 1, 0, 1}), HasSubstr("does not agree with 'out.degrees'"));
  EXPECT_THAT(with("in.degrees", Bytes{1, 1, 1}), HasSubstr("has 3 bytes"));
  EXPECT_THAT(with("order", Bytes{'?'}), HasSubstr("what order"));
  EXPECT_THAT(with("in.weights", std::vector<float>{4, 2, 1, 3}), HasSubstr("same edges and weights"));
  for (const float weight : {NAN, INFINITY, -INFINITY})
    EXPECT_THAT(with("out.weights", std::vector<float>{1, weight, 3, 4}), HasSubstr("not finite"));
}

// An undirected loop has one entry, so any weight on it makes a sound file.
TEST_F(Forgery, OfAnyOneEntryIsNoticed) {
  for (const std::uint64_t seed : {4, 7, 8, 15}) {
    Sample graph = sample(seed, 300, 2000);
    std::erase_if(graph.edges, [&](const Record& edge) { return !graph.directed && get<0>(edge) == get<1>(edge); });
    start_from(graph);
    for (const std::string name : {"out.neighbours", "out.weights", "in.neighbours", "in.weights"}) {
      if (!AlhenaReader(scratch_.path("sound")).has(name)) continue;
      for (std::size_t trial = 0; trial < 12; ++trial) {
        const auto change = [&](std::vector<std::uint32_t>& words) {
          words[trial * 157] ^= 1U << (trial % 3 * trial % 29);
        };
        EXPECT_THAT(fault_after<std::uint32_t>(name, change), HasSubstr("damage: ")) << seed << name << trial;
      }
    }
  }
}

TEST(StoredFile, ThatChangesDuringARunGivesAnErrorUnlessItWasOnlyReplaced) {
  const Scratch scratch;
  const std::string path = scratch.path("g");
  const Sample graph = sample(6, 500, 9000);
  Sample turned = graph;  // a sound file of the same size and shape
  for (auto& [source, target, weight, mark] : turned.edges) std::swap(source, target);
  write_alhena(world(), scratch.path("other"), *source_of(world(), turned));
  const auto fault_after = [&](const std::function<void()>& change) {
    write_alhena(world(), path, *source_of(world(), graph));
    const Graph<> loaded = load_graph(world(), path);
    on_root(change);
    return fault_of([&] {
      use_both_sides(loaded);
      EXPECT_EQ(arcs_of(shard_of(loaded), 1, *shard_of(loaded).sides.pull(1), false), graph.arcs(1));
    });
  };
  const auto overwrite = [&] {
    std::ofstream(path, std::ios::in | std::ios::binary) << read_file(scratch.path("other"));
  };
  EXPECT_THAT(fault_after([&] { fs::resize_file(path, 100); }), HasSubstr("damage: "));
  EXPECT_THAT(fault_after([&] {
                overwrite();
                fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(1));
              }),
              HasSubstr("changed while it was being read"));
  EXPECT_THAT(fault_after([&] {
                const auto before = fs::last_write_time(path);
                overwrite();
                fs::last_write_time(path, before);
              }),
              HasSubstr("damage: "));
  EXPECT_EQ(fault_after([&] { fs::rename(scratch.path("other"), path); }), "none");
}

}  // namespace
}  // namespace alhena::test
