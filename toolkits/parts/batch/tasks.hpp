// The graphs of a batch, and what became of each.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "toolkits/parts/batch/graph_size.hpp"
#include "toolkits/parts/batch/ledger.hpp"
#include "toolkits/parts/batch/settings.hpp"

namespace alhena::app::detail {

struct Task {
  enum class State { waiting, done, skipped, failed };

  std::string graph;
  std::string result;
  GraphSize size;
  State state = State::waiting;
  std::string error;

  // If it was started. Times are seconds since the batch began.
  std::optional<std::size_t> rank;
  double start = 0;
  double end = 0;
  std::optional<double> predicted;
};

// A file's name without its extension, nor that of its compression: both a.dat and a.txt.gz give a.
std::string stem_of(const std::string& path);

// The graphs in the order given, each once, with folders searched in order of name. Each is skipped, has failed, or
// waits with its size known. Throws Error if one file would be written twice, or is both read and written.
std::vector<Task> list_tasks(const BatchSettings& settings, Ledger& ledger);

}  // namespace alhena::app::detail
