// The options that every toolkit has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/device_wish.hpp"
#include "alhena/app/checkpointing.hpp"
#include "alhena/app/options.hpp"
#include "alhena/core/base/wording.hpp"
#include "alhena/core/graph/layouts.hpp"
#include "alhena/core/io/output/destination.hpp"
#include "alhena/core/io/read_options.hpp"

namespace alhena::app::detail {

struct JobOptions {
  std::vector<std::string> command;  // the program's words

  std::string graph;
  std::string series_name;  // if set, the arguments are a series of graphs, and not one
  std::vector<std::string> series;
  ReadOptions read;

  std::string rows;  // what --output holds, for the help, if that is not a row for each vertex
  std::string output;
  std::optional<alhena::detail::OutputFormat> output_format;
  std::uint64_t top = 10;
  std::string stats;
  std::string report;

  DeviceWish device = DeviceWish::automatic;
  std::optional<std::uint64_t> gpu_memory;
  std::vector<double> shares;
  Mode mode = Mode::automatic;
  std::uint64_t repeat = 1;
  CheckpointOptions checkpoint;
  bool is_brief = false;  // the program saves no progress, and has no use for the edges once it has computed

  void declare(Options& options);
  void declare_reading_and_running(Options& options);  // a part of that

  alhena::detail::Destination destination() const;  // of --output
  bool writes_edges() const { return is_xml(destination().format); }
};

// "4096", "512M", "1.5GiB": units are powers of 1024. Throws UsageError.
std::uint64_t parse_size(std::string_view text);

using alhena::detail::split_commas;

}  // namespace alhena::app::detail
