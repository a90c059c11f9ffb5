// Seeded property tests. Every rank draws the same cases and sees the same results, so all shrink a failure together.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/engine/on_device.hpp"

namespace alhena::test {

// Returns what is wrong, or nothing. `seed` is for whatever else the property must choose.
using Property = std::function<std::string(const TestGraph& graph, const RunSetup& setup, std::uint64_t seed)>;

// Tries random graphs, each in every mode; RC_PARAMS says how many. ALHENA_TEST_LARGE_SEED adds one that is large
// enough for threads.
void for_random_graphs(const Property& property);

// The first difference, or nothing. Doubles may differ by `tolerance` of the expected value.
std::string difference(const std::vector<double>& got, const std::vector<double>& expected, double tolerance = 0);

template <class T>
std::string difference(const std::vector<T>& got, const std::vector<T>& expected) {
  return difference(std::vector<double>(got.begin(), got.end()), std::vector<double>(expected.begin(), expected.end()),
                    0);
}

}  // namespace alhena::test
