#include "alhena/app/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "alhena/analyzer/placement.hpp"
#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/app/devices.hpp"
#include "alhena/app/failure/file_watch.hpp"
#include "alhena/app/file_uses.hpp"
#include "alhena/app/launch.hpp"
#include "alhena/app/notices.hpp"
#include "alhena/app/read_account.hpp"
#include "alhena/app/report/report.hpp"
#include "alhena/core/base/combiners.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app {
namespace {

namespace core = alhena::detail;

// What the pace so far suggests, once there is some pace to go by.
std::string time_left(double seconds, double done_before, double done) {
  if (seconds < 1 || done <= done_before || done >= 1) return "";
  double left = seconds * (1 - done) / (done - done_before);
  for (const auto& [unit, in_next] : {std::pair{"s", 60}, {"min", 60}, {"h", 24}}) {
    if (left < 2 * in_next) return fmt::format(", about {:.0f} {} left", std::ceil(left), unit);
    left /= in_next;
  }
  return fmt::format(", about {:.0f} days left", left);
}

std::string describe_computing(std::uint64_t rounds, const std::vector<double>& times) {
  return fmt::format("{}computed in {:.3f} s", rounds > 0 ? counted(rounds, "round") + " " : "",
                     fmt::join(times, ", "));
}

}  // namespace

Job::Job(Communicator communicator, Console& console, detail::JobOptions options)
    : communicator_(std::move(communicator)), console_(console), options_(std::move(options)) {
  if (!options_.shares.empty() && std::ssize(options_.shares) != communicator_.size()) {
    throw UsageError(fmt::format("--shares lists {} for {}", counted(options_.shares.size(), "share"),
                                 counted(communicator_.size(), "rank")));
  }
  if (options_.output == "-" || options_.stats == "-" || options_.report == "-") console_.reserve_output();
  if (!options_.report.empty()) report_ = std::make_shared<detail::Report>(options_.command);
  checkpoints_ = detail::open_checkpoints(communicator_, console_, options_.checkpoint, options_.repeat);
  communicator_.agree([&] {
    if (!communicator_.is_root()) return;
    if (!options_.output.empty()) check_destination(options_.destination());
    for (const std::string& output : {options_.stats, options_.report}) {
      if (!output.empty()) core::check_writable(output);
    }
  });
  gpu_ = {.card = detail::choose_device(communicator_, options_.device, detail::notices_to(console_)).card,
          .memory_limit = options_.gpu_memory};
}

Graph<> Job::load(Layouts layouts, const std::function<std::unique_ptr<core::EdgeSource>()>& open) {
  start_clock();
  auto source = open ? open() : alhena::detail::open_to_load(communicator_, options_.graph, options_.read);
  if (!options_.series.empty()) options_.graph = options_.series.at(graphs_loaded_);
  ++graphs_loaded_;
  // Copying the lists would take most of a brief run. A longer one is better off with a copy, which nothing can change.
  const bool is_brief = options_.is_brief && options_.repeat == 1 && !report_ && !options_.writes_edges();
  const bool maps = is_brief && !gpu_.card && communicator_.size() == 1;
  if (maps && source->file()) watch_ = std::make_shared<detail::FileWatch>(source->file(), console_.program());
  const LoadOptions loading{.layouts = layouts,
                            .mode = options_.mode,
                            .shares = options_.shares,
                            .progress = [this](double done) { console_.progress("loading", done); },
                            .tuning = {.maps_lists = watch_ != nullptr, .paths = {.log = paths_.get()}}};
  Graph<> graph = core::load_for_devices(communicator_, *source, loading, gpu_, detail::notices_to(console_));
  core::fall_back_if_short(graph, options_.device, gpu_, detail::notices_to(console_));
  return graph;
}

void Job::begin(const Graph<>& graph, const std::vector<std::string>& remarks) {
  graph_ = &graph;
  timings_.load_seconds += read_clock(timings_.own.loading);
  earlier_rounds_ = timings_.iterations;
  describe_graph();
  if (graphs_loaded_ <= 1) describe_ranks();
  remark(remarks);
}

void Job::remark(const std::vector<std::string>& remarks) {
  for (const std::string& line : core::first_lines(communicator_, remarks)) console_.describe(line);
}

std::vector<double> Job::repeat(const std::function<void()>& forget, const std::function<void()>& run) {
  std::vector<double> times;
  while (times.size() < options_.repeat) {
    forget();
    start_clock();
    try {
      run();
    } catch (const JobError& error) {
      throw JobError(options_.graph + ": " + error.what(), error.kind());
    }
    times.push_back(read_clock(timings_.own.computing));
    timings_.compute_seconds.resize(std::max(timings_.compute_seconds.size(), times.size()));
    timings_.compute_seconds[times.size() - 1] += times.back();
  }
  return times;
}

void detail::FramedJob::compute_measure(const std::string& name,
                                        const std::function<std::vector<std::string>()>& prepare,
                                        const std::function<void()>& forget, const std::function<void()>& run) {
  start_clock();
  const std::vector<std::string> remarks = prepare();
  timings_.load_seconds += read_clock(timings_.own.loading);
  remark(remarks);
  earlier_rounds_ = timings_.iterations;
  done_before_ = 0;
  std::vector<double> times = repeat(forget, run);
  const std::uint64_t rounds = timings_.iterations - earlier_rounds_;
  console_.describe(name + ": " + describe_computing(rounds, times));
  timings_.measures.push_back({name, rounds, std::move(times)});
}

void Job::resume(const Round& round) {
  timings_.iterations = earlier_rounds_ + round.number;
  done_before_ = std::max(0.0, round.done);
}

void Job::end_round(const Round& round) {
  timings_.iterations = earlier_rounds_ + round.number;
  if (report_ && is_last_graph()) report_->add_round(round, clock_.seconds());
  console_.progress(round.done >= 0 ? "computing" + time_left(clock_.seconds(), done_before_, round.done)
                                    : "computing round " + std::to_string(round.number + 1),
                    round.done);
}

void Job::announce(const std::string& line) {
  console_.print(line);
  if (report_) report_->add_finding(line);
}

void Job::end() {
  if (!is_last_graph()) return;
  if (!options_.stats.empty())
    detail::write_stats(options_.stats, *graph_, timings_, paths_->counts(), gpu_.card, stats_);
  if (report_) report_->write(options_.report, *graph_, timings_, gpu_.card);
}

VertexId Job::source(const std::string& label) {
  return core::find_source(*graph_, label, detail::notices_to(console_));
}

std::vector<VertexId> Job::sources(const std::string& list) const { return core::find_listed_sources(*graph_, list); }

VertexValues<double> Job::read_weights(const std::string& path) const {
  // The toolkit may not have declared it as a file.
  const detail::FileUses files{
      {path}, {{"--output", options_.output}, {"--stats", options_.stats}, {"--report", options_.report}}};
  communicator_.agree([&] { files.refuse_clashes(); });
  return core::weights_from_file(*graph_, path);
}

// A time runs from when the last rank starts until the last one ends.
void Job::start_clock() {
  communicator_.barrier();
  clock_ = {};
  waited_before_ = communicator_.seconds_waited();
}

double Job::read_clock(double& own_work) {
  const double seconds = clock_.seconds();
  const double working = seconds - (communicator_.seconds_waited() - waited_before_);
  const double longest = communicator_.all_reduce(seconds, Max{});
  own_work += working;
  timings_.own.waiting += longest - working;
  return longest;
}

void Job::describe_graph() {
  const core::SourceInfo& info = shard_of(*graph_).info;
  const std::string weights = graph_->has_edge_data()    ? "weights from " + info.weight_origin
                              : options_.read.unweighted ? "taken as unweighted"
                                                         : "unweighted";
  console_.describe(
      fmt::format("Read {}: {}, {}{}, {}, {}{}", info.name, counted(graph_->vertices(), "vertex", "vertices"),
                  counted(graph_->edges(), "edge"), options_.read.simplify ? " once simplified" : "",
                  info.directed ? "directed" : "undirected", weights, detail::account_in_words(info.account)));
}

void Job::describe_ranks() {
  const std::string device = gpu_.card ? gpu_.card->name : counted(detail::granted_threads(), "CPU thread");
  std::map<std::string, std::uint64_t> ranks;
  for (const std::string& name : communicator_.all_gather_text(device)) ++ranks[name];
  std::vector<std::string> groups;
  groups.reserve(ranks.size());
  for (const auto& [name, count] : ranks) {
    groups.push_back(fmt::format("{} with {}{}", counted(count, "rank"), name, count > 1 ? " each" : ""));
  }
  const std::vector<std::string> names = communicator_.all_gather_text(detail::host_name());
  const std::set<std::string> hosts(names.begin(), names.end());
  console_.describe(fmt::format("Running on {}: {}", hosts.size() == 1 ? names.front() : counted(hosts.size(), "host"),
                                core::joined(groups)));
}

void Job::end_computing() {
  watch_.reset();
  console_.describe(fmt::format("Loaded in {:.3f} s; {}", timings_.load_seconds,
                                describe_computing(timings_.iterations, timings_.compute_seconds)));
}

}  // namespace alhena::app
