#include "toolkits/parts/openrank/series.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <numeric>

#include "alhena/app/file_uses.hpp"
#include "alhena/app/report/report.hpp"
#include "alhena/app/summary.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/result_file.hpp"
#include "toolkits/parts/series/trends.hpp"

namespace alhena::app::detail {
namespace {

// A value keeps 0.85 of itself from month to month, so after this many a steady one has come about 6/7 of its way.
constexpr std::uint32_t kMonthsToWarmUp = 12;

constexpr const char* kDefinition =
    "X-lab's measure of influence. Each month, developers earn value by their work, and it flows along their ties with "
    "repositories. Part of each value is carried over from the month before.";

// The values include an even share of the background's, which was added after the last round.
Inflow inflow_of(const Graph<>& graph, const VertexValues<double>& values) {
  namespace core = alhena::detail;
  constexpr double kAdded = (1 - core::kKeptByBackground) * core::kToBackground;
  const double sum = graph.communicator().sum(std::accumulate(values.values.begin(), values.values.end(), 0.0));
  const double added = sum * kAdded / (1 + kAdded) / static_cast<double>(graph.vertices());
  const auto sent = [graph, added](VertexId id, double value) {
    const double kept_by_neighbours =
        kind_of(graph, id) == kDeveloper ? core::kKeptByRepository : core::kKeptByDeveloper;
    return (1 - kept_by_neighbours) * (1 - core::kToBackground) * (value - added);
  };
  return {sent, "its past, work and background"};
}

// What the holders' value_of(id) gives for each of `wanted`.
template <class ValueOf>
auto fetch_run(const Communicator& communicator, IdRange held, IdRange wanted, const ValueOf& value_of) {
  const auto id_at = [&](std::size_t i) { return wanted.begin + i; };
  return alhena::detail::IdRoute(communicator, held, wanted.size(), id_at).fetch(value_of);
}

}  // namespace

MonthSeries::MonthSeries(const Communicator& communicator, const JobOptions& options, MonthlyOutputs outputs)
    : communicator_(communicator),
      reading_(options.read),
      outputs_(std::move(outputs)),
      history_(communicator),
      standings_(communicator, false, !outputs_.series.empty()) {
  if (reading_.directed.value_or(false) || !reading_.vertex_file.empty() || !reading_.labels_file.empty()) {
    throw UsageError("--directed, --vertex-file and --labels do not apply: a month is undirected, and names its own");
  }
  reading_.simplify = false;  // a month is simple already, and its edges must keep their order
  files_ = survey_months(communicator, options.series);
  communicator.agree([&] {
    if (communicator.is_root() && !outputs_.series.empty()) check_series_file(outputs_.series);
    if (outputs_.each_month.empty() || !communicator.is_root()) return;
    std::error_code error;
    std::filesystem::create_directories(outputs_.each_month, error);
    if (error)
      throw Error(fmt::format("cannot make the folder {} for --each-month: {}", outputs_.each_month, error.message()));
    FileUses uses{options.series,
                  {{"--output", options.output},
                   {"--stats", options.stats},
                   {"--report", options.report},
                   {"--series", outputs_.series}}};
    for (const MonthFile& file : files_) {
      uses.outputs.push_back({"--each-month", output_of(file)});
      alhena::detail::check_writable(output_of(file));
    }
    uses.refuse_clashes();
  });
}

std::string MonthSeries::output_of(const MonthFile& file) const {
  return std::filesystem::path(outputs_.each_month) / (file.name_of(file.month) + ".tsv");
}

std::unique_ptr<alhena::detail::EdgeSource> MonthSeries::open_next() {
  if (ended_ > 0) history_.remember(pasts_);
  month_ = read_month(communicator_, files_[ended_], reading_);
  pasts_ = history_.recall(month_.vertices, month_.github_ids, files_[ended_].month);
  return std::move(month_.source);
}

VertexValues<OpenRankVertex> MonthSeries::vertices(const Graph<>& graph) const {
  const IdRange held = month_.vertices.labels.ids();
  return {graph.owned(), fetch_run(communicator_, held, graph.owned(), [&](VertexId id) {
            const Past& past = pasts_[id - held.begin];
            return OpenRankVertex{month_.vertices.kinds[id - held.begin] == kDeveloper, past.value,
                                  files_[ended_].month - past.month};
          })};
}

void MonthSeries::warn_of_odd_months(Job& job) const {
  const auto warn = [&](const std::string& line) {
    job.console().warn(line);
    if (Report* report = report_of(job)) report->add_warning(line);
  };
  if (const auto file = std::ranges::find(files_, true, &MonthFile::has_square_roots); file != files_.end()) {
    warn(fmt::format("{} was not made with --score openrank, so its points are not X-lab's", file->path));
  }
  const MonthFile& first = files_.front();
  if (!first.is_dated && files_.size() > 1) warn("the events have no times, so the files are taken as months in a row");
  if (const std::size_t missing = files_.back().month - first.month + 1 - files_.size(); missing > 0) {
    warn(fmt::format("no file is given for {} between {} and {}, and values fade through each",
                     counted(missing, "month"), first.name_of(first.month), first.name_of(files_.back().month)));
  }
}

void MonthSeries::end_month(Job& job, const Graph<>& graph, const VertexValues<double>& values) {
  if (ended_ == 0) warn_of_odd_months(job);
  const MonthFile& file = files_[ended_++];
  const HostArray<double> results =
      fetch_run(communicator_, graph.owned(), month_.vertices.labels.ids(), [&](VertexId id) { return values[id]; });
  for (std::size_t i = 0; i < results.size(); ++i) pasts_[i] = {results[i], file.month, pasts_[i].serial};
  job.console().describe(month_.left_out);
  if (!outputs_.each_month.empty()) {
    write_results(communicator_, output_of(file), graph.labels(), "openrank",
                  [&](VertexId id, std::string& out) { out += fmt::format("{}", values[id]); });
  }
  if (report_of(job) != nullptr || !outputs_.series.empty()) add_standings(file);
  if (ended_ == files_.size()) end_series(job, graph, values);
}

void MonthSeries::add_standings(const MonthFile& file) {
  const std::uint32_t first = files_.front().month;
  for (auto since = static_cast<std::uint32_t>(standings_.periods().size()); first + since <= file.month; ++since) {
    standings_.begin_period(file.name_of(first + since), since < kMonthsToWarmUp);
  }
  std::vector<Sighting> sightings(pasts_.size());
  for (std::size_t i = 0; i < pasts_.size(); ++i)
    sightings[i] = {pasts_[i].serial, month_.github_ids[i], pasts_[i].value};
  standings_.add(month_.vertices, sightings);
}

void MonthSeries::end_series(Job& job, const Graph<>& graph, const VertexValues<double>& values) const {
  const MonthFile& first = files_.front();
  const std::string last = first.name_of(files_.back().month);
  const bool is_warm = files_.back().month - first.month >= kMonthsToWarmUp;
  const std::string warming =
      fmt::format("{} warming up: everyone starts from nothing in {}, so values run low until {}",
                  is_warm ? "The first year is" : "These values are still", first.name_of(first.month),
                  first.name_of(first.month + kMonthsToWarmUp));
  job.console().describe(warming);
  if (!outputs_.series.empty()) standings_.write(outputs_.series, job.console());
  if (Report* const report = report_of(job)) {
    report->add_finding(fmt::format("The values of {}, from {}", last, counted(files_.size(), "month")));
    report->add_fact(
        {"months", fmt::format("{} to {}. The facts above are those of the last", first.name_of(first.month), last)});
    is_warm ? report->add_fact({"warming up", warming}) : report->add_warning(warming);
    report->add_fact({"ties", month_.left_out});
    for (Section& section : trend_sections(standings_, {"OpenRank", "month"})) report->add_section(std::move(section));
  }
  const Column column({.noun = "openrank"}, std::span<const double>(values.values));
  report_column(job, column, {kDefinition, inflow_of(graph, values)});
}

}  // namespace alhena::app::detail
