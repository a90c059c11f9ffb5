// What a finished batch says of itself: on the console, as JSON, and as a page.
#pragma once

#include <string>
#include <vector>

#include "alhena/app/console.hpp"
#include "alhena/app/report/page.hpp"
#include "toolkits/parts/batch/tasks.hpp"

namespace alhena::app::detail {

// Times are seconds since the batch began.
struct BatchRecord {
  std::vector<std::string> command;     // the program's words
  std::vector<Provenance::Fact> facts;  // of the last graph's making
  std::string toolkit;
  std::string policy;  // "fifo", or the plan's method
  std::vector<Task> tasks;
  std::vector<std::string> hosts;  // by rank
  std::vector<std::string> devices;
  double prepared = 0;  // when the first graph could start
  double ended = 0;

  std::size_t count(Task::State state) const;
};

void print_summary(const BatchRecord& record, Console& console);

// Both throw Error.
void write_batch_stats(const BatchRecord& record, const std::string& path);
void write_batch_report(const BatchRecord& record, const std::vector<Section>& results, const std::string& path);

}  // namespace alhena::app::detail
