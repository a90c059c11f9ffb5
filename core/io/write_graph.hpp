// Writing a graph that the ranks hold between them. Everything here is collective, and throws JobError.
#pragma once

#include <string>
#include <vector>

#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/shared_output.hpp"

namespace alhena::detail {

// A further section of an Alhena file: every rank's bytes, in rank order.
struct ExtraSection {
  std::string name;
  Producer produce;
};

// The bytes depend only on the order of the edges, and not on how ranks share them.
void write_alhena(const Communicator& communicator, const std::string& path, EdgeSource& source,
                  const std::vector<ExtraSection>& extras = {});

}  // namespace alhena::detail
