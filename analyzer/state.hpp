// What an Analyzer holds.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alhena/analyzer/analyzer.hpp"
#include "alhena/analyzer/runner.hpp"

namespace alhena::detail {

struct AnalyzerState {
  // Chooses this rank's device. Collective.
  AnalyzerState(const Communicator& communicator, AnalyzerOptions given);

  // Throws JobError if `measures` had the file simplified for lengths.
  void require_summed_strengths() const;

  // Collective, as are the next three.
  void take(const Graph<>& loaded);
  void stop_if_cancelled() const;
  void prepare(const Measure& measure);
  void pass_on(const std::vector<std::string>& own_remarks) const;

  AnalyzerOptions options;  // with every function set
  bool can_cancel;          // on any rank. If not, rounds cost no further message
  GpuOptions gpu;
  std::string path;  // empty if the graph was given

  std::shared_ptr<const Graph<>> graph;
  std::optional<Graph<>> simple_graph;  // made when a measure first needs it

  // One engine at a time, since each takes a card's memory for its own.
  std::unique_ptr<Runner> runner;
  const Graph<>* running_on = nullptr;
  std::vector<std::string> remarks;  // the runner's, when they were last passed on
};

}  // namespace alhena::detail
