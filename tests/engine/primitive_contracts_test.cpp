// Each public primitive against a plain reference, with no algorithm in between.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "tests/engine/primitives.hpp"
#include "tests/engine/properties.hpp"

namespace alhena::test {
namespace {

using Contract = std::function<std::string(const TestGraph&, const RunSetup&, const Inputs&, std::uint64_t seed)>;

// Addresses are anywhere, or near, or among a few that many share.
Inputs random_inputs(VertexId vertices, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::uint64_t spread = random() % 3;
  const std::uint64_t chosen_tenths = 1 + random() % 10;
  Inputs inputs;
  for (VertexId id = 0; id < vertices; ++id) {
    inputs.value.push_back(random() % 20);
    const VertexId address = spread == 0 ? random() : spread == 1 ? id + random() % 3 : id / 5 % 4 * 61;
    inputs.address.push_back(address % vertices);
    inputs.is_chosen.push_back(random() % 10 < chosen_tenths ? 1 : 0);
  }
  return inputs;
}

void in_every_mode(const Contract& contract) {
  for_random_graphs([&](const TestGraph& graph, const RunSetup& setup, std::uint64_t seed) {
    return contract(graph, setup, random_inputs(graph.vertices, seed), seed / 3);
  });
}

// For a primitive that takes no step along the edges, and so has no modes.
void in_one_mode(const Contract& contract) {
  in_every_mode([&](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t seed) {
    return setup.mode == Mode::automatic ? contract(graph, setup, inputs, seed) : "";
  });
}

std::string named(const char* name, const Numbers& got, const Numbers& expected) {
  const std::string problem = difference(got, expected);
  return problem.empty() ? "" : name + (": " + problem + ". ");
}

std::vector<Numbers> targets_of(const TestGraph& graph) {
  std::vector<Numbers> targets(graph.vertices);
  for (const TestEdge& arc : graph.arcs()) targets[arc.source].push_back(arc.target);
  return targets;
}

TEST(Gather, GivesATargetEveryMessageAndItsOwnScratch) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t seed) {
    const auto direction = static_cast<Direction>(seed % 3);
    Numbers expected = inputs.value;
    const auto deliver = [&](VertexId from, VertexId to) {
      expected[to] = std::max(expected[to], kPerCall) + 2 * kPrime + inputs.value[from] * inputs.value[from];
    };
    for (const TestEdge& arc : graph.arcs()) {
      if (direction != Direction::backward || !graph.directed) deliver(arc.source, arc.target);
      if (direction != Direction::forward && graph.directed) deliver(arc.target, arc.source);
    }
    return difference(PRIMITIVE(gather)(graph, setup, inputs, direction), expected);
  });
}

TEST(Send, CombinesLettersAtTheirAddressAndDropsSilence) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t) {
    Sent expected{Numbers(graph.vertices), {}};
    for (VertexId id = 0; id < graph.vertices; ++id) {
      std::uint64_t& received = expected.received[inputs.address[id]];
      if (inputs.is_chosen[id] == 1 && inputs.value[id] > 0) received = std::max(received, kPerCall) + inputs.value[id];
    }
    for (const std::uint64_t received : expected.received) expected.returned.push_back(received % 2);
    const Sent got = PRIMITIVE(send)(graph, setup, inputs);
    return named("received", got.received, expected.received) + named("returned", got.returned, expected.returned);
  });
}

TEST(Fetch, ReadsTheValuesFromBeforeTheCall) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t) {
    Numbers expected;
    for (VertexId id = 0; id < graph.vertices; ++id)
      expected.push_back(inputs.value[inputs.is_chosen[id] == 1 ? inputs.address[id] : id]);
    return difference(PRIMITIVE(fetch)(graph, setup, inputs), expected);
  });
}

TEST(LocalGraph, HoldsTheEdgesIntoARanksVerticesAndAMirrorOfEachOtherSource) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t) {
    const LocalFindings got = PRIMITIVE(local_graph)(graph, setup, inputs);
    Numbers values(graph.vertices), ids(graph.vertices), least(graph.vertices, kUntouched);
    std::set<VertexId> targets;
    std::set<std::pair<VertexId, std::uint64_t>> mirrors;
    for (const auto& [source, target, weight] : graph.arcs()) {
      const bool is_local = got.owner[source] == got.owner[target];
      values[target] += inputs.value[source];
      ids[target] += source;
      targets.insert(target);
      if (inputs.is_chosen[target] == 1) least[target] = std::min(least[target], source);
      if (inputs.is_chosen[source] == 1 && is_local) least[source] = std::min(least[source], target);
      if (inputs.is_chosen[source] == 1 && !is_local) mirrors.emplace(source, got.owner[target]);
    }
    return named("sources", got.by_sources, values) + named("targets", got.by_targets, ids) +
           named("least neighbour", got.least_neighbour, least) +
           named("claims and mirrors", {got.claims, got.chosen_mirrors}, {targets.size(), mirrors.size()});
  });
}

TEST(Triangles, CreditEachCornerByTheWaysOfTheOppositeSide) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs&, std::uint64_t) {
    std::vector<std::map<VertexId, int>> sides(graph.vertices);  // bit 0 for an edge out, and bit 1 for one in
    for (const auto& [source, target, weight] : graph.arcs()) {
      if (source == target) continue;
      sides[source][target] |= 1;
      sides[target][source] |= 2;
    }
    Numbers neighbours, credits(graph.vertices);
    std::uint64_t corners = 0;
    for (VertexId one = 0; one < graph.vertices; ++one) {
      neighbours.push_back(sides[one].size());
      for (const auto& [other, ways] : sides[one]) {
        for (const auto& [corner, unused] : sides[one]) {
          if (other < one || !sides[other].contains(corner)) continue;
          credits[corner] = std::max(credits[corner], kPerCall) + (ways == 3 ? kPrime : 1);
          ++corners;
        }
      }
    }
    const TriangleFindings got = PRIMITIVE(triangles)(graph, setup);
    return named("neighbours", got.neighbours, neighbours) + named("credits", got.credits, credits) +
           named("count", {got.triangles}, {corners / 3});
  });
}

// Any width but 0 may grow, so the limits are taken as they come, and only checked.
TEST(Buckets, HandOutEachVertexOnceInTheFirstBucketThatReachesItsPriority) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, Inputs inputs, std::uint64_t seed) -> std::string {
    inputs.is_chosen[0] = 1;
    const auto width = static_cast<double>(seed % 3);
    const BucketFindings got = PRIMITIVE(buckets)(graph, setup, inputs, width);
    Numbers expected(graph.vertices), in_bucket(got.limits.size());
    for (std::size_t bucket = 0; bucket < got.limits.size(); ++bucket) {
      const double limit = got.limits[bucket];
      double lowest = INFINITY;
      for (VertexId id = 0; id < graph.vertices; ++id) {
        const auto priority = static_cast<double>(inputs.value[id]);
        in_bucket[bucket] += priority <= limit ? 1 : 0;
        if (expected[id] > 0 || (bucket == 0 && inputs.is_chosen[id] == 0)) continue;
        lowest = std::min(lowest, priority);
        if (priority <= limit) expected[id] = kPerCall + bucket;
      }
      const bool is_new = bucket == 0 || lowest > got.limits[bucket - 1];
      if (lowest > limit || (is_new ? width == 0 && limit != lowest : limit != got.limits[bucket - 1])) {
        return "the limit of bucket " + std::to_string(bucket) + " is wrong";
      }
    }
    if (std::ranges::count(expected, 0) > 0) return "the buckets ended while a vertex waited";
    return named("bucket", got.bucket, expected) + named("in_bucket", got.in_bucket, in_bucket);
  });
}

TEST(LocalRounds, ReachWhatPlainStepsWould) {
  in_every_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t) {
    Numbers least = inputs.address;
    const std::vector<TestEdge> arcs = graph.arcs();
    for (Numbers before; before != least;) {
      before = least;
      for (const TestEdge& arc : arcs) least[arc.target] = std::min(least[arc.target], least[arc.source]);
    }
    return difference(PRIMITIVE(local_rounds)(graph, setup, inputs), least);
  });
}

TEST(DisjointSets, AreNamedByTheirSmallestIdAfterJoinsInAnyOrder) {
  in_one_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t seed) {
    const std::vector joins{static_cast<Join>(seed % 3), static_cast<Join>(seed / 3 % 3),
                            static_cast<Join>(seed / 9 % 3)};
    const std::vector<Numbers> got = PRIMITIVE(sets)(graph, setup, inputs, joins);
    Numbers parent(graph.vertices);
    std::iota(parent.begin(), parent.end(), 0);
    const auto find = [&](VertexId id) {
      while (parent[id] != id) id = parent[id] = parent[parent[id]];
      return id;
    };
    const auto join = [&](VertexId a, VertexId b) {
      const VertexId one = find(a), other = find(b);
      parent[std::max(one, other)] = std::min(one, other);
    };
    std::string problems = named("at first", got[0], parent);
    for (std::size_t i = 0; i < joins.size(); ++i) {
      if (joins[i] == Join::edges) {
        for (const TestEdge& edge : graph.edges) join(edge.source, edge.target);
      }
      for (VertexId id = 0; id < graph.vertices; ++id) {
        if (joins[i] == (inputs.is_chosen[id] == 1 ? Join::chosen : Join::unchosen)) join(id, inputs.address[id]);
      }
      for (VertexId id = 0; id < graph.vertices; ++id) parent[id] = find(id);
      problems += named("after a join", got[i + 1], parent);
    }
    return problems;
  });
}

std::string check_search(const LevelFindings& got, const std::vector<Numbers>& targets, Numbers value, VertexId source,
                         std::uint32_t first, bool is_finished) {
  Numbers level(targets.size(), kUntouched), order{source}, sizes{1};
  level[source] = 0;
  const auto add = [&](VertexId from, VertexId to) { value[to] = (value[to] + value[from] + 1) % kPrime; };
  for (std::size_t i = 0; i < order.size(); ++i) {
    const VertexId from = order[i];
    for (const VertexId to : targets[from]) {
      if (level[to] == kUntouched && to % 7 != 0) {
        level[to] = level[from] + 1;
        order.push_back(to);
        sizes.resize(level[to] + 1);
        ++sizes.back();
      }
      if (level[to] == level[from] + 1) add(from, to);
    }
  }
  const Numbers forward = value;
  std::ranges::reverse(order);
  for (const VertexId to : order) {
    for (const VertexId from : targets[to]) {
      if (level[from] == level[to] + 1 && level[to] >= first && to % 7 != 0) add(from, to);
    }
  }
  Numbers finished(targets.size());
  for (VertexId id = 0; is_finished && id < finished.size(); ++id)
    finished[id] = level[id] != kUntouched ? kPerCall : std::min(got.finished[id], kPerCall);
  return named("sizes", got.sizes, sizes) + named("forward", got.forward, forward) +
         named("backward", got.backward, value) + named("finished", got.finished, finished) +
         named("searched", got.searched, forward);
}

TEST(Levels, CarryValuesOutAndBackAndForgetTheLastSearch) {
  in_every_mode([](const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, std::uint64_t seed) {
    std::vector<VertexId> sources;
    for (const std::uint64_t pick : {seed, seed / 5, seed / 11})
      sources.push_back(graph.edges.empty() ? 0 : graph.edges[pick % graph.edges.size()].source);
    const auto first = static_cast<std::uint32_t>(seed % 3);
    const std::vector<LevelFindings> got = PRIMITIVE(levels)(graph, setup, inputs, sources, first);
    std::string problems;
    for (std::size_t i = 0; i < sources.size(); ++i)
      problems += check_search(got[i], targets_of(graph), inputs.value, sources[i], first, i == 1);
    return problems;
  });
}

// A long double reaches 2^16383.
TEST(WideNumbers, KeepADoublesPrecisionBeyondItsRange) {
  std::vector<Quotient> quotients{{0, 0, 1, 5, 0},         {0, 7, 2, 9, 0},
                                  {5e-324, 0, 1, 1074, 0}, {1.7e308, 1.7e308, 7, 0, 9},
                                  {1, 0, 1e-300, 0, 0},    {1, 1, 1, 1100, 0}};
  for (int above = 0; above < 3000; above += 97) {
    for (const int less : {-300, 0, 255, 700})
      quotients.push_back({1.1 + above, 1e25, 0.3, above, std::max(0, above - less)});
  }
  std::vector<double> expected;
  for (const auto& [a, b, c, above, below] : quotients) {
    const long double exact = (std::ldexp(1.0L, above) * a + b) * 3 / (std::ldexp(1.0L, below) * c);
    expected.push_back(exact > std::numeric_limits<double>::max() ? INFINITY : static_cast<double>(exact));
  }
  EXPECT_EQ(difference(PRIMITIVE(wide_quotients)(quotients), expected, 1e-15), "");
}

}  // namespace
}  // namespace alhena::test
