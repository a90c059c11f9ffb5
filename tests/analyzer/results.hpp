// What the tests of Analyzer share.
#pragma once

#include <gmock/gmock.h>

#include <vector>

#include "alhena/analyzer/analyzer.hpp"
#include "tests/engine/graphs.hpp"
#include "tests/support/world.hpp"

namespace alhena::test {

// With this rank's device, as ALHENA_TEST_DEVICE gives it.
inline AnalyzerOptions on_device(AnalyzerOptions options = {}) {
  options.device = uses_gpu() ? DeviceWish::gpu : DeviceWish::cpu;
  return options;
}

// Every rank's values. Collective.
template <class T>
std::vector<T> whole(const Table& table, std::string_view column) {
  return all_values(world(), VertexValues<T>{table.rows(), HostArray(table[column].as<T>())});
}

template <class Thrown = JobError>
auto fails_with(ErrorKind kind, const std::string& text) {
  return testing::Throws<Thrown>(testing::AllOf(testing::Property(&Error::kind, kind),
                                                testing::Property(&std::exception::what, testing::HasSubstr(text))));
}

}  // namespace alhena::test
