// What the programs that write a graph share.
#pragma once

#include <optional>
#include <string>

#include "alhena/app/console.hpp"
#include "alhena/app/options.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/edge_source.hpp"
#include "alhena/core/io/output/destination.hpp"

namespace alhena::app::detail {

struct GraphOutput {
  std::string path;  // the program declares it, with Options::output
  std::optional<alhena::detail::OutputFormat> format;

  // Declares --to, and the file that may be written beside the graph.
  void declare_format(Options& options);

  alhena::detail::Destination destination() const;

  // Call before the work starts: refuses a path that cannot be written. Collective.
  void prepare(const Communicator& communicator, Console& console) const;

  // Writes the graph, and says what was written. Collective.
  void write(const Communicator& communicator, Console& console, alhena::detail::EdgeSource& source) const;
};

}  // namespace alhena::app::detail
