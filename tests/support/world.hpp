#pragma once

#include "alhena/core/comm/communicator.hpp"

namespace alhena::test {

// The ranks that run this test program. With several, every rank runs every test, so a test must make the same
// collective calls on all of them: prefer EXPECT to ASSERT where ranks may differ.
const Communicator& world();

}  // namespace alhena::test
