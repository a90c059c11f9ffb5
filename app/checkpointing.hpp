// A toolkit's checkpoints: the options that ask for them, and the signals that make it save and stop.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alhena/analyzer/checkpoint/checkpoints.hpp"
#include "alhena/app/console.hpp"
#include "alhena/app/options.hpp"

namespace alhena::app {

using alhena::detail::Setting;

namespace detail {

using alhena::detail::Checkpoints;

struct CheckpointOptions {
  std::string folder;                            // empty for none
  std::optional<double> every;                   // seconds
  std::string program;                           // the toolkit's name
  std::optional<std::vector<Setting>> settings;  // unset if the toolkit cannot resume

  void declare(Options& options);
};

// Null if the options name no folder. Otherwise TERM and USR1 are caught from now on, and a round that ends after one
// throws Stopped. Collective.
std::unique_ptr<Checkpoints> open_checkpoints(const Communicator& communicator, Console& console,
                                              const CheckpointOptions& options, std::uint64_t repeat);

}  // namespace detail
}  // namespace alhena::app
