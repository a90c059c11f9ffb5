#include "toolkits/parts/openrank/series.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/result_file.hpp"

namespace alhena::app::detail {
namespace {

// What the holders' value_of(id) gives for each of `wanted`.
template <class ValueOf>
auto fetch_run(const Communicator& communicator, IdRange held, IdRange wanted, const ValueOf& value_of) {
  const auto id_at = [&](std::size_t i) { return wanted.begin + i; };
  return alhena::detail::IdRoute(communicator, held, wanted.size(), id_at).fetch(value_of);
}

}  // namespace

MonthSeries::MonthSeries(const Communicator& communicator, const JobOptions& options, std::string each_month)
    : communicator_(communicator),
      reading_(options.read),
      each_month_(std::move(each_month)),
      history_(communicator),
      trends_(communicator) {
  if (reading_.directed.value_or(false) || !reading_.vertex_file.empty() || !reading_.labels_file.empty()) {
    throw UsageError("--directed, --vertex-file and --labels do not apply: a month is undirected, and names its own");
  }
  reading_.simplify = false;  // a month is simple already, and its edges must keep their order
  files_ = survey_months(communicator, options.series);
  communicator.agree([&] {
    if (each_month_.empty() || !communicator.is_root()) return;
    std::error_code error;
    std::filesystem::create_directories(each_month_, error);
    if (error) throw Error(fmt::format("cannot make the folder {} for --each-month: {}", each_month_, error.message()));
    for (const MonthFile& file : files_) alhena::detail::check_writable(output_of(file));
  });
}

std::string MonthSeries::output_of(const MonthFile& file) const {
  return std::filesystem::path(each_month_) / (file.name_of(file.month) + ".tsv");
}

std::unique_ptr<alhena::detail::EdgeSource> MonthSeries::open_next() {
  if (ended_ > 0) history_.remember(pasts_);
  month_ = read_month(communicator_, files_[ended_], reading_);
  pasts_ = history_.recall(month_, files_[ended_].month);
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
    if (Report* report = report_of(job)) report->add_section({"Warning", line, "", Width::whole});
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
  if (!each_month_.empty()) {
    write_results(communicator_, output_of(file), graph.labels(), "openrank",
                  [&](VertexId id, std::string& out) { out += fmt::format("{}", values[id]); });
  }
  Report* const report = report_of(job);
  if (report != nullptr) trends_.add_month(month_.vertices, pasts_);
  if (ended_ < files_.size()) return;

  if (report != nullptr) {
    report->note(fmt::format("Times and rounds are for {}; the rest is for the last", counted(files_.size(), "month")));
    report->note(month_.left_out);
    for (const std::uint8_t kind : {kDeveloper, kRepository}) {
      report->add_section(trends_.plot(kind, month_.vertices.kind_names.at(kind), files_));
    }
  }
  job.report(values, "openrank");
}

}  // namespace alhena::app::detail
