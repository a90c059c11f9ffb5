// What the programs that write a graph share.
#pragma once

#include <string>

#include "alhena/app/console.hpp"
#include "alhena/app/options.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::app::detail {

struct GraphOutput {
  std::string path;
  GraphFormat format = GraphFormat::alhena;

  // Declares --to.
  void declare_format(Options& options);

  // Call before the work starts: refuses a path that cannot be written. Collective.
  void prepare(const Communicator& communicator, Console& console) const;

  // Writes the graph, and says what was written. Collective.
  void write(const Communicator& communicator, Console& console, alhena::detail::EdgeSource& source) const;
};

}  // namespace alhena::app::detail
