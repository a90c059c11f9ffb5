// One run of a toolkit: everything round the algorithm, from choosing devices to writing results.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "alhena/app/console.hpp"
#include "alhena/app/job_options.hpp"
#include "alhena/app/results.hpp"
#include "alhena/app/stats.hpp"
#include "alhena/core/engine/loop.hpp"
#include "alhena/core/engine/vertex_array.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::app {

class Job;

namespace detail {
class FramedJob;
class FileWatch;
class Report;
Report* report_of(Job& job);  // null without --report
const JobOptions& options_of(const Job& job);
const Graph<>& graph_of(const Job& job);
}  // namespace detail

// Every member is collective, except those that only give access.
class Job {
 public:
  // Calls `algorithm` as often as --repeat says, timing it, and returns the last result. Its JobError gains the name of
  // the graph's file.
  template <class Algorithm>
  auto compute(const Algorithm& algorithm) {
    std::optional<decltype(algorithm())> result;
    repeat([&] { result.reset(); }, [&] { result.emplace(algorithm()); });
    if (is_last_graph()) end_computing();
    return std::move(*result);
  }

  // Prints the top vertices, and writes --output. `name` heads the values.
  template <class T>
  void report(const VertexValues<T>& values, std::string_view name) {
    detail::report_values<T>(*this, values.values, name, false);
  }

  // The same after saying how many vertices were reached: those whose value is finite.
  template <class T>
  void report_reached(const VertexValues<T>& values, std::string_view name) {
    detail::report_values<T>(*this, values.values, name, true);
  }

  // The same for vertices in groups, each named by an id. `name` is what one group is called.
  void report_groups(const VertexValues<VertexId>& groups, std::string_view name, std::string_view plural);

  // Prints a line of results, such as "Found 3 triangles", and puts it in the report.
  void announce(const std::string& line);

  // The vertex with this label or, given none, the one with the smallest. Throws JobError if there is no such vertex.
  VertexId source(const std::string& label);

  // The vertices of a list of labels with commas between, or the one vertex whose label is the whole text.
  std::vector<VertexId> sources(const std::string& list) const;

  // This rank's vertices' weights from a file of `label [weight]` lines, and 0 for those that it leaves out.
  VertexValues<double> read_weights(const std::string& path) const;

  Console& console() { return console_; }
  const std::vector<double>& compute_seconds() const { return timings_.compute_seconds; }  // one for each repeat

 private:
  friend class detail::FramedJob;
  friend detail::Report* detail::report_of(Job& job);
  friend const detail::JobOptions& detail::options_of(const Job& job);
  friend const Graph<>& detail::graph_of(const Job& job);

  // For the frame, in this order. Making the job refuses what can be refused before any work. A series of
  // graphs goes from `load` to `end` for each, and their times and rounds add up.
  Job(Communicator communicator, Console& console, detail::JobOptions options);
  Graph<> load(Layouts layouts, const std::function<std::unique_ptr<alhena::detail::EdgeSource>()>& open = {});
  const GpuOptions& gpu_options() const { return gpu_; }  // has a card if this rank uses one
  detail::Checkpoints* checkpoints() { return checkpoints_.get(); }
  void begin(const Graph<>& graph, const std::vector<std::string>& remarks);
  void resume(const Round& round);
  void end_round(const Round& round);
  void end();

  // Calls `forget` and then `run`, as often as --repeat says, and gives the times of `run`.
  std::vector<double> repeat(const std::function<void()>& forget, const std::function<void()>& run);
  void start_clock();
  double read_clock(double& own_work);
  bool is_last_graph() const { return graphs_loaded_ >= options_.series.size(); }
  void describe_graph();
  void describe_ranks();
  void end_computing();  // before any result is let out
  void remark(const std::vector<std::string>& remarks);

  Communicator communicator_;
  Console& console_;
  detail::JobOptions options_;
  GpuOptions gpu_;
  std::unique_ptr<detail::Checkpoints> checkpoints_;
  double done_before_ = 0;  // the fraction of the work that a checkpoint held
  const Graph<>* graph_ = nullptr;
  alhena::detail::Stopwatch clock_;
  double waited_before_ = 0;  // the clock began
  detail::Timings timings_;
  std::vector<detail::AddToStats> stats_;
  std::size_t graphs_loaded_ = 0;
  std::uint64_t earlier_rounds_ = 0;  // on earlier graphs
  std::shared_ptr<detail::Report> report_;
  std::unique_ptr<alhena::detail::PathLog> paths_ = std::make_unique<alhena::detail::PathLog>();
  std::shared_ptr<const detail::FileWatch> watch_;  // while the lists may be mapped from the graph's file
};

namespace detail {

inline Report* report_of(Job& job) { return job.report_.get(); }
inline const JobOptions& options_of(const Job& job) { return job.options_; }
inline const Graph<>& graph_of(const Job& job) { return *job.graph_; }

// A job as the frame sees it.
class FramedJob : public Job {
 public:
  FramedJob(Communicator communicator, Console& console, JobOptions options)
      : Job(std::move(communicator), console, std::move(options)) {}

  using Job::begin;
  using Job::checkpoints;
  using Job::end;
  using Job::end_computing;
  using Job::end_round;
  using Job::gpu_options;
  using Job::load;
  using Job::remark;
  using Job::resume;

  const Communicator& communicator() const { return communicator_; }

  // `add` is called on the root, at the end, if there is a file of statistics.
  void add_stats(AddToStats add) { stats_.push_back(std::move(add)); }

  // For a job of several measures, after `begin`. The time of `prepare` counts as loading, and it gives the device's
  // remarks. `forget` and `run` are as in `repeat`.
  void compute_measure(const std::string& name, const std::function<std::vector<std::string>()>& prepare,
                       const std::function<void()>& forget, const std::function<void()>& run);
};

}  // namespace detail
}  // namespace alhena::app
