// Each public primitive, run directly. As in on_device.hpp, results cover the whole graph, by id, on every rank.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/engine/on_device.hpp"

#define PRIMITIVE(function) ON_BACK_END(alhena::test::Primitives, function)

namespace alhena::test {

using Numbers = std::vector<std::uint64_t>;

inline constexpr std::uint64_t kUntouched = 999999999;
inline constexpr std::uint64_t kPerCall = 1000000000000;  // what each call of a slot or function adds, to be counted
inline constexpr std::uint64_t kPrime = 1000003;

// Three random numbers for each vertex.
struct Inputs {
  Numbers value;      // below 20
  Numbers address;    // an id
  Numbers is_chosen;  // 0 or 1
};

struct Sent {
  Numbers received;  // kPerCall, plus the sum of the values
  Numbers returned;  // 1 for the frontier's members, which got an odd sum
};

struct LocalFindings {
  Numbers owner;            // the rank
  Numbers by_sources;       // the sum of the values of a vertex's sources, from its own list
  Numbers by_targets;       // the sum of their ids, from their lists
  Numbers least_neighbour;  // of a chosen vertex, over the edges that its rank stores; else kUntouched
  std::uint64_t claims;     // won, where every source tries to claim each of its targets
  std::uint64_t chosen_mirrors;
};

struct TriangleFindings {
  Numbers neighbours;
  Numbers credits;  // kPerCall, plus 1 for each opposite side that goes one way, and kPrime for each that goes both
  std::uint64_t triangles;
};

struct BucketFindings {
  Numbers bucket;              // kPerCall for each time that the vertex came out, plus its bucket's number
  std::vector<double> limits;  // of each
  Numbers in_bucket;           // how many of all the vertices satisfied that predicate
};

struct LevelFindings {
  Numbers sizes;     // of each level
  Numbers forward;   // the values after advancing
  Numbers backward;  // and after retreating
  Numbers finished;  // kPerCall for each call by `finish`
  Numbers searched;  // the values after search_levels
};

// (a × 2^above + b) × (3 / (c × 2^below))
struct Quotient {
  double a, b, c;
  int above, below;
};

enum class Join { edges, chosen, unchosen };

template <class Backend>
struct Primitives {
  // kPerCall, plus kPrime for each item of scratch, plus the sum of the squares of the messages, which are the values.
  static Numbers gather(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, Direction direction);

  // The chosen vertices send their values to their addresses, or replace their values with those at their addresses.
  static Sent send(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs);
  static Numbers fetch(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs);

  static LocalFindings local_graph(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs);
  static TriangleFindings triangles(const TestGraph& graph, const RunSetup& setup);

  // Values are priorities. The chosen vertices are given first, and the others after the first bucket.
  static BucketFindings buckets(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs, double width);

  // Spreads the least address along the edges until nothing changes. Only the chosen may signal again at once.
  static Numbers local_rounds(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs);

  // The sets at first, and after each join. The chosen vertices, or the others, are joined to their addresses.
  static std::vector<Numbers> sets(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs,
                                   const std::vector<Join>& joins);

  // One search from each source, on one Levels. Only the second is finished. A slot adds the messages, which are the
  // values plus 1, to its own value, modulo kPrime. No vertex with an id that is a multiple of 7 is wanted.
  static std::vector<LevelFindings> levels(const TestGraph& graph, const RunSetup& setup, const Inputs& inputs,
                                           const std::vector<VertexId>& sources, std::uint32_t first);

  static std::vector<double> wide_quotients(const std::vector<Quotient>& quotients);
};

}  // namespace alhena::test
