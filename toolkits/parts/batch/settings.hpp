// The command line of a batch: its own options, and those that it hands to the toolkit.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alhena/app/job_options.hpp"
#include "toolkits/parts/batch/worker.hpp"

namespace alhena::app::detail {

enum class Policy { plan, fifo };

// One of the toolkit's options, as given.
struct Handed {
  enum class Role {
    algorithm,  // the toolkit's own
    reading,
    running,  // it does not change the result
  };
  Role role;
  std::string name;
  std::string value;  // empty for a flag
  bool is_file = false;

  std::string word() const { return "--" + name + (value.empty() ? "" : "=" + value); }
};

struct BatchSettings {
  std::vector<std::string> command;  // the program's words
  std::string name;
  std::string program;
  std::unique_ptr<Worker> worker;

  std::vector<std::string> inputs;
  std::string folder;
  Policy policy = Policy::plan;
  std::optional<std::uint64_t> memory;
  std::string stats;
  std::string report;
  std::string series;
  std::string results;  // as Frame::results says

  std::vector<Handed> handed;  // in order of name
  JobOptions common;           // what those that every toolkit has amount to

  // Starts the toolkit that the command line's first word names, and asks it for its options.
  void declare(Options& options, const std::string& first_word);

  // Why the results cannot be read back as a series, or nothing.
  std::string obstacle_to_series() const;

 private:
  void declare_toolkit(Options& options);
  void check(const std::string& first_word);
};

// The words that make a worker run one graph, on this rank's threads.
Message command_line(const std::string& graph, const std::string& output, const std::vector<Handed>& options);

}  // namespace alhena::app::detail
