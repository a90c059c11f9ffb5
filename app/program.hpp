// The frame round every program: MPI, --help, --version, --quiet, --threads, errors and the exit status.
#pragma once

#include <functional>
#include <string_view>

#include "alhena/app/console.hpp"
#include "alhena/app/options.hpp"
#include "alhena/core/comm/communicator.hpp"

namespace alhena::app {

// The text of --help.
struct About {
  std::string_view name;       // "pagerank"
  std::string_view arguments;  // "GRAPH [options]"
  std::string_view summary;
  std::string_view example;
};

// Call from main, and return the result: 0, 1 for a failed run, or 2 for a wrong command line. A JobError is reported
// once, by the root. Any other exception is reported by its rank, which then ends the whole job.
int run_program(int argc, char** argv, const About& about, const std::function<void(Options&)>& declare,
                const std::function<void(const Communicator&, Console&)>& run);

}  // namespace alhena::app
