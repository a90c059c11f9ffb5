// Graphs from columns and compressed rows, against a plain list of labelled edges.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include "alhena/core/cpu/backend.hpp"
#include "alhena/core/engine/engine.hpp"
#include "alhena/core/graph/build_graph.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "tests/support/world.hpp"

namespace alhena {
namespace {

using test::world;
using Texts = std::vector<std::string>;
using Ints = std::vector<std::int32_t>;
using Longs = std::vector<std::int64_t>;
using Doubles = std::vector<double>;

// Each vertex in id order: its label, and the sum over its incoming edges of weight * (the source's id + 1).
using Portrait = std::vector<std::pair<std::string, double>>;

struct AddUpSources {
  using Message = double;
  using Combine = Sum;
  IdView ids;
  View<double> total;

  double signal(Vertex source) const { return static_cast<double>(ids[source] + 1); }
  double along(double message, Weight weight) const { return message * weight; }
  void slot(Vertex target, double sum) const { total[target] = sum; }
};

Portrait portrait_of(Graph<> graph) {
  std::vector<VertexId> ids(graph.vertices());
  std::iota(ids.begin(), ids.end(), 0);
  const Texts labels = fetch_labels(world(), graph.labels(), ids);
  Engine<Cpu> engine(std::move(graph));
  auto total = engine.vertex_array(0.0);
  engine.process_edges(AddUpSources{engine.ids(), total.view()}, engine.all_vertices());
  Portrait portrait;
  for (const double sum : all_values(world(), engine.to_host(total))) {
    portrait.emplace_back(labels[portrait.size()], sum);
  }
  return portrait;
}

// The reference. `Label` orders as labels do, and `others` are vertices that need no edge.
template <class Label>
Portrait expected(const std::vector<Label>& sources, const std::vector<Label>& targets, const Doubles& weights = {},
                  const std::vector<Label>& others = {}) {
  std::map<Label, std::size_t> id_of;
  for (const auto* labels : {&sources, &targets, &others}) {
    for (const Label& label : *labels) id_of[label];
  }
  Portrait portrait;
  for (auto& [label, id] : id_of) {
    id = portrait.size();
    portrait.emplace_back(fmt::format("{}", label), 0);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    portrait[id_of[targets[i]]].second +=
        (weights.empty() ? 1 : weights[i]) * (1.0 + static_cast<double>(id_of[sources[i]]));
  }
  return portrait;
}

// Of several ranks, the first has nothing.
IdRange own_run(std::size_t count) {
  if (world().size() == 1) return {0, count};
  return world().is_root() ? IdRange{} : detail::even_share(count, world().rank() - 1, world().size() - 1);
}

template <class T>
std::span<const T> mine(const std::vector<T>& all) {
  return std::span(all).subspan(own_run(all.size()).begin, own_run(all.size()).size());
}

template <class To, class From>
std::vector<To> as(const std::vector<From>& values) {
  return {values.begin(), values.end()};
}

template <class Label>
std::vector<Label> looked_up(const std::vector<Label>& labels, const Ints& ids) {
  std::vector<Label> ends;
  for (const std::int32_t id : ids) ends.push_back(labels[id]);
  return ends;
}

// Skewed and sorted by source, with loops, parallel edges and empty rows. A rank's part takes several tasks, and the
// rows of the hubs span several batches.
struct Sample {
  static constexpr int kVertices = 700;
  Ints ids = Ints(kVertices);
  Ints sources;
  Ints targets;
  Doubles weights;
  Longs offsets{0};

  Sample() {
    std::iota(ids.begin(), ids.end(), 0);
    std::mt19937 random(1);
    for (const int row : ids) {
      for (int left = row % 7 < 2 || row > 690 ? 0 : 30000 / (row + 1); left > 0; --left) {
        sources.push_back(row);
        targets.push_back(static_cast<int>(random() % 680));
        weights.push_back(static_cast<double>(random() % 64) / 4 + 1);
      }
      offsets.push_back(std::ssize(sources));
    }
  }

  // Distinct, and in no order.
  template <class LabelOf>
  auto labels(const LabelOf& label_of) const {
    std::vector<decltype(label_of(0))> labels;
    for (const std::int64_t id : ids) labels.push_back(label_of(id * 37 % kVertices));
    return labels;
  }

  // This rank's rows, as a slice of the whole matrix. Later ranks have earlier rows.
  CompressedRows rows(const LabelColumn& labels = {}) const {
    const IdRange run = own_run(kVertices);
    if (run.size() == 0) return {.labels = labels};
    return {std::span(offsets).subspan(kVertices - run.end, run.size() + 1), targets, weights, labels,
            kVertices - run.end};
  }
};

const Sample sample;

template <class Columns>
Portrait built(const Columns& columns, const BuildOptions& building = {}) {
  LoadOptions options;
  options.tuning.batch_edges = 20011;
  return portrait_of(build_graph(world(), columns, building, options));
}

std::string word_for(std::int64_t number) { return fmt::format("v{}", number); }

template <class Source, class Target, class Real>
void expect_sample_from() {
  EXPECT_EQ(built(IdColumns{mine(as<Source>(sample.sources)), mine(as<Target>(sample.targets)),
                            mine(as<Real>(sample.weights))},
                  {.vertices = Sample::kVertices}),
            expected(sample.sources, sample.targets, sample.weights, sample.ids));
}

TEST(Columns, TakeIdsAndWeightsOfEveryType) {
  expect_sample_from<std::int32_t, std::uint64_t, float>();
  expect_sample_from<std::int64_t, std::uint32_t, double>();
}

TEST(Columns, TakeTheVerticesFromTheLargestId) {
  EXPECT_EQ(built(IdColumns{mine(Ints{0, 1}), mine(Ints{3, 0})}), (Portrait{{"0", 2}, {"1", 0}, {"2", 0}, {"3", 1}}));
  EXPECT_EQ(built(IdColumns{}), Portrait{});
  EXPECT_EQ(built(LabelColumns{}), Portrait{});
  EXPECT_EQ(built(CompressedRows{}, {.vertices = 1}), (Portrait{{"0", 0}}));
}

TEST(Columns, KeepWeightsThatAFloatCannotHoldBesideAnotherRanksFloats) {
  const Ints sources{0, 0};
  const Ints targets{1, 2};
  const Doubles doubles{0.5, 0.1};
  const std::vector<float> floats{0.5};
  IdColumns columns{mine(sources), mine(targets), mine(doubles)};
  if (world().rank() == 1) columns.weights = floats;
  EXPECT_EQ(built(columns), (Portrait{{"0", 0}, {"1", 0.5}, {"2", 0.1}}));
}

TEST(Columns, AreUndirectedAndSimplifiedWhenAsked) {
  const Texts sources{"b", "a", "b"};
  const Texts targets{"a", "b", "b"};
  const Doubles weights{1, 2, 4};
  const LabelColumns columns{mine(sources), mine(targets), mine(weights)};
  EXPECT_EQ(built(columns, {.directed = false}), (Portrait{{"a", 6}, {"b", 11}}));
  EXPECT_EQ(built(columns, {.directed = false, .simplify = true}), (Portrait{{"a", 6}, {"b", 3}}));
}

TEST(CompressedRows, GiveEveryRowAVertex) {
  EXPECT_EQ(built(sample.rows()), expected(sample.sources, sample.targets, sample.weights, sample.ids));
}

TEST(CompressedRows, MayHoldOnlyARanksOwnNeighbours) {
  const Ints offsets{0, 2};
  const Ints neighbours{0, world().size()};
  Portrait portrait;
  for (int id = 0; id <= world().size(); ++id) portrait.emplace_back(std::to_string(id), 0);
  portrait.front().second = portrait.back().second = world().size() * (world().size() + 1) / 2.0;
  EXPECT_EQ(built(CompressedRows{offsets, neighbours, {}, {}, static_cast<VertexId>(world().rank())}), portrait);
}

template <class Label>
void expect_sample_labelled(const std::vector<Label>& labels) {
  const auto sources = looked_up(labels, sample.sources);
  const auto targets = looked_up(labels, sample.targets);
  EXPECT_EQ(built(LabelColumns{mine(sources), mine(targets), mine(sample.weights)}),
            expected(sources, targets, sample.weights));
  const Portrait with_unlinked = expected(sources, targets, sample.weights, labels);
  EXPECT_EQ(built(IdColumns{mine(sample.sources), mine(sample.targets), mine(sample.weights), mine(labels)}),
            with_unlinked);
  EXPECT_EQ(built(sample.rows(mine(labels))), with_unlinked);
}

TEST(Labels, ThatAreTextOrderByBytes) { expect_sample_labelled(sample.labels(word_for)); }

TEST(Labels, ThatAreIntegersOrderAsNumbersHoweverTheyAreSpread) {
  for (const std::int64_t step : {1L, 1000L, 1L << 40}) {
    expect_sample_labelled(sample.labels([=](std::int64_t number) { return number * step; }));
  }
  expect_sample_labelled(sample.labels([](std::int64_t number) { return static_cast<std::int32_t>(number - 300); }));
}

TEST(Labels, KeepTheirNumbersWithNoGapsAndAtTheLimits) {
  const auto check = [](const auto& sources, const auto& targets) {
    EXPECT_EQ(built(LabelColumns{mine(sources), mine(targets)}), expected(sources, targets));
  };
  check(Ints{9, 10, 11}, Ints{10, 11, 11});
  check(Longs{INT64_MIN, INT64_MAX}, Longs{-1, 4294967295});
  check(std::vector<std::uint64_t>{UINT64_MAX, 7}, std::vector<std::uint64_t>{7, 1UL << 63});
}

TEST(Labels, WithTheSameBitsDifferIfOneIsSigned) {
  EXPECT_EQ(built(LabelColumns{mine(Longs{-1}), mine(std::vector<std::uint64_t>{UINT64_MAX})}),
            (Portrait{{"-1", 0}, {"18446744073709551615", 1}}));
}

TEST(Labels, ThatAreFarApartKeepTheirIdsFromBatchToBatch) {
  Longs sources(world().is_root() ? (1 << 20) + 2 : 0, -7);
  Longs targets(sources.size(), 1L << 50);
  if (world().is_root()) std::swap(sources.back(), targets.back());
  EXPECT_EQ(portrait_of(build_graph(world(), LabelColumns{sources, targets})),
            (Portrait{{"-7", 2}, {"1125899906842624", (1 << 20) + 1}}));
}

TEST(Labels, MayBePackedViewedOrMixedWithIntegers) {
  const Ints offsets{1, 3, 4, 6};
  const IdRange run = own_run(3);
  const PackedTexts packed{std::span(offsets).subspan(run.begin, run.size() + 1), "?10910?"};
  const Portrait portrait{{"9", 2}, {"10", 3}};
  EXPECT_EQ(built(LabelColumns{packed, mine(Ints{9, 10, 10})}), portrait);
  EXPECT_EQ(built(LabelColumns{packed, mine(std::vector<std::string_view>{"9", "10", "10"})}), portrait);
}

// Only the last rank gives the columns.
template <class Columns>
std::string refusal(const Columns& columns, const BuildOptions& building = {}, const Columns& others = {}) {
  try {
    build_graph(world(), world().rank() == world().size() - 1 ? columns : others, building);
  } catch (const JobError& error) {
    EXPECT_EQ(error.kind(), ErrorKind::argument) << error.what();
    return error.what();
  }
  return "no error";
}

using testing::HasSubstr;
const Ints two{0, 1};

TEST(BadColumns, AreRefusedForTheirLengths) {
  EXPECT_THAT(refusal(IdColumns{two, Ints{1}}), HasSubstr("sources has length 2 and targets has length 1"));
  EXPECT_THAT(refusal(LabelColumns{two, Texts{"a"}}), HasSubstr("targets has length 1"));
  EXPECT_THAT(refusal(IdColumns{two, two, Doubles{}}), HasSubstr("weights has length 0"));
  EXPECT_THAT(refusal(CompressedRows{two, two, Doubles{1}}), HasSubstr("neighbours has length 2 and weights has"));
}

TEST(BadColumns, AreRefusedForTheFirstIdOutOfRange) {
  EXPECT_THAT(refusal(IdColumns{Ints{-5, -6}, two}), HasSubstr("sources[0] is -5, but ids must be 0 or more"));
  EXPECT_THAT(refusal(IdColumns{two, Longs{0, 1L << 32}}), HasSubstr("targets[1] is 4294967296"));
  EXPECT_THAT(refusal(IdColumns{two, two}, {.vertices = 1}), HasSubstr("sources[1] is 1"));
  EXPECT_THAT(refusal(IdColumns{two, two, {}, Texts{"a"}}), HasSubstr("and below 1"));
  EXPECT_THAT(refusal(IdColumns{}, {.vertices = 1UL << 32}), HasSubstr("the limit is 4294967295"));
  EXPECT_THAT(refusal(CompressedRows{Ints{1, 2}, Ints{-1, -2}}), HasSubstr("neighbours[1] is -2"));
  EXPECT_THAT(refusal(CompressedRows{Ints{0, 0, 0}}, {.vertices = 1}), HasSubstr("there is a row 1"));
  EXPECT_THAT(refusal(CompressedRows{two, two, {}, {}, UINT64_MAX}), HasSubstr("a row 18446744073709551615"));
}

TEST(BadColumns, AreRefusedForOffsetsThatFallOrOverrun) {
  EXPECT_THAT(refusal(CompressedRows{Ints{0, 2, 1}, two}), HasSubstr("offsets[2] is 1, but no offset may be less"));
  EXPECT_THAT(refusal(CompressedRows{Ints{0, 3}, two}), HasSubstr("offsets[1] is 3, but offsets must be from 0 to 2"));
  EXPECT_THAT(refusal(CompressedRows{Ints{-1, 2}, two}), HasSubstr("offsets[0] is -1"));
  EXPECT_THAT(refusal(CompressedRows{{}, two}), HasSubstr("no offsets"));
  EXPECT_THAT(refusal(LabelColumns{two, PackedTexts{Ints{0, 1, 3}, "ab"}}), HasSubstr("targets.offsets[2] is 3"));
}

TEST(BadColumns, AreRefusedForWeightsThatAreNotFinite) {
  EXPECT_THAT(refusal(IdColumns{two, two, Doubles{0.1, NAN}}), HasSubstr("weights[1] is nan"));
  EXPECT_THAT(refusal(LabelColumns{two, two, std::vector<float>{-INFINITY, 1}}), HasSubstr("weights[0] is -inf"));
}

TEST(BadColumns, AreRefusedForLabelsThatAreEmptyRepeatedOrMiscounted) {
  EXPECT_THAT(refusal(LabelColumns{two, Texts{"a", ""}}), HasSubstr("targets[1] is empty"));
  EXPECT_THAT(refusal(IdColumns{.labels = Texts{""}}), HasSubstr("labels[0] is empty"));
  EXPECT_THAT(refusal(IdColumns{.labels = Texts{"b", "a", "b"}}), HasSubstr("ids 0 and 2 are both labelled 'b'"));
  EXPECT_THAT(refusal(IdColumns{.labels = two}, {.vertices = 3}), HasSubstr("`vertices` is 3, but the labels name 2"));
  EXPECT_THAT(refusal(LabelColumns{two, two}, {.vertices = 1}), HasSubstr("the labels name 2"));
}

TEST(BadColumns, AreRefusedWhereRanksDisagree) {
  if (world().size() == 1) return;
  EXPECT_THAT(refusal(IdColumns{two, two}, {}, {two, two, Doubles{1, 2}}),
              testing::AllOf(HasSubstr("one that has edges gives none"), HasSubstr("on rank 2")));
  EXPECT_THAT(refusal(IdColumns{}, {.directed = world().is_root()}), HasSubstr("differ in `directed`"));
  EXPECT_THAT(refusal(CompressedRows{two, two}, {}, {two, two}), HasSubstr("ranks 0 and 1 both give row 0"));
  EXPECT_THAT(refusal(IdColumns{.labels = two}, {}, {.labels = two}), HasSubstr("ids 0 and 2 are both labelled '0'"));
  EXPECT_THAT([] { world().is_root() ? build_graph(world(), IdColumns{}) : build_graph(world(), LabelColumns{}); },
              testing::ThrowsMessage<JobError>(HasSubstr("differ in the form of the edges")));
}

}  // namespace
}  // namespace alhena
