// The library's front door: one graph, a device for each rank, and every built-in algorithm, already compiled.
//
//   Analyzer analyzer("graph.dat");
//   Table table = analyzer.run("pagerank", {{"damping", 0.9}});
//   table.append(analyzer.run("cc"));
//   table.write("results.csv");
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "alhena/analyzer/checkpoint/settings.hpp"
#include "alhena/analyzer/device_wish.hpp"
#include "alhena/analyzer/measure.hpp"
#include "alhena/analyzer/measure_options.hpp"
#include "alhena/analyzer/notices.hpp"
#include "alhena/analyzer/path_step.hpp"
#include "alhena/analyzer/table.hpp"
#include "alhena/core/engine/loop.hpp"
#include "alhena/gpu/cards.hpp"

namespace alhena {
namespace detail {
class Call;
class Checkpoints;
struct AnalyzerState;
}  // namespace detail

template <class EdgeData>
struct Subgraph;

struct Progress {
  std::string_view measure;  // empty while a file loads, and then only `round.done` is set
  Round round;
  bool is_resumed = false;  // the round ended in an earlier run, and comes from its checkpoint
};

// The functions are called on the caller's thread. They must not use the analyzer.
struct AnalyzerOptions {
  DeviceWish device = DeviceWish::automatic;
  std::optional<Card> card;                 // this rank's, if the caller has chosen it
  std::optional<std::uint64_t> gpu_memory;  // the most bytes to use; edges beyond that are streamed

  // For opening a file. All are the same on every rank.
  ReadOptions reading;
  std::vector<std::string> measures;  // if given, only these may run, and the file is read as their toolkits would
  std::vector<double> shares;         // each rank's part of the graph; by default, by its speed and memory
  Mode mode = Mode::automatic;

  std::function<void(const Progress&)> progress;
  NoticeListener notice;

  // Asked before a run and after each round. If it is true on any rank, all throw a JobError of the kind `cancelled`.
  std::function<bool()> cancel;
};

// Where a run saves its progress, and resumes from. A folder serves one measure, with one set of options.
struct Checkpointing {
  std::string folder;  // empty for none
  double every_seconds = detail::kSecondsBetweenSaves;
};

// The constructors and the members that are not const are collective, as are `vertex_table` and `save`. After a
// JobError, the analyzer is as usable as before.
class Analyzer {
 public:
  // Opens a file of any format, in this one process or on the communicator's ranks.
  explicit Analyzer(const std::string& path, AnalyzerOptions options = {});
  Analyzer(const Communicator& communicator, const std::string& path, AnalyzerOptions options = {});

  // Shares a graph that is already loaded.
  explicit Analyzer(const Graph<Weight>& graph, AnalyzerOptions options = {});

  Analyzer(Analyzer&&) noexcept;
  Analyzer& operator=(Analyzer&&) noexcept;
  ~Analyzer();

  // Gives the measure's columns, and its figures. Runs may come in any order.
  Table run(std::string_view measure, std::initializer_list<std::pair<const std::string, OptionValue>> options = {},
            const Checkpointing& checkpointing = {});
  Table run(std::string_view measure, const MeasureOptions& options, const Checkpointing& checkpointing = {});

  // Runs the measure `path`, and gives every rank its steps, from the source to the target. None if there is no path.
  std::vector<PathStep> path(const MeasureOptions& options);

  // Runs the measure `subgraph`, and gives the new graph. To use it, include core/engine/subgraph_result.hpp.
  Subgraph<Weight> subgraph(const MeasureOptions& options);

  // Builds what the measure's steps need, which its first run would otherwise do.
  void prepare(std::string_view measure);

  // The columns `id` and `kind`, where the graph has them.
  Table vertex_table() const;

  // Writes the graph in the format that the name chooses, and returns any warnings.
  std::vector<std::string> save(const std::string& path) const;

  // Over all ranks. An undirected edge counts once.
  VertexId vertices() const;
  EdgeCount edges() const;

  const Graph<Weight>& graph() const;  // to use it, include core/graph/graph.hpp
  const Communicator& communicator() const;
  const std::optional<Card>& card() const;  // unset if this rank uses its CPUs

  // The stages of `run`, for the programs, which time them apart. `prepare` gives what the device has to remark on.
  std::vector<std::string> prepare(const detail::Call& call, detail::Checkpoints* checkpoints);
  Table run(const detail::Call& bound_and_prepared);

 private:
  std::unique_ptr<detail::AnalyzerState> state_;
};

}  // namespace alhena
