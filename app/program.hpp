// The frame round every program: MPI, --help, --version, --quiet, --threads, errors and the exit status.
#pragma once

#include <functional>
#include <stdexcept>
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

// Every rank stops at the same point, with its work saved. It is not an Error, as nothing has failed.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Call from main, and return the result: 0, 1 for a failed run, 2 for a wrong command line, or 75 if Stopped. A
// JobError is reported once, by the root. Any other exception is reported by its rank, which then ends the whole job.
int run_program(int argc, char** argv, const About& about, const std::function<void(Options&)>& declare,
                const std::function<void(const Communicator&, Console&)>& run);

}  // namespace alhena::app
