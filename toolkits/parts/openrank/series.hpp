// What toolkits/openrank does between one month's computation and the next.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "alhena/algorithms/openrank.hpp"
#include "alhena/app/job.hpp"
#include "toolkits/parts/openrank/month.hpp"
#include "toolkits/parts/series/history.hpp"
#include "toolkits/parts/series/standings.hpp"

namespace alhena::app::detail {

// Each may be empty.
struct MonthlyOutputs {
  std::string each_month;  // a folder
  std::string series;
};

// All is collective, and throws JobError. For each month, call the three functions in their order here.
class MonthSeries {
 public:
  // Refuses what can be refused before any work.
  MonthSeries(const Communicator& communicator, const JobOptions& options, MonthlyOutputs outputs);

  std::unique_ptr<alhena::detail::EdgeSource> open_next();
  VertexValues<OpenRankVertex> vertices(const Graph<>& graph) const;
  void end_month(Job& job, const Graph<>& graph, const VertexValues<double>& values);

 private:
  std::string output_of(const MonthFile& file) const;
  void warn_of_odd_months(Job& job) const;
  void add_standings(const MonthFile& file);
  void end_series(Job& job, const Graph<>& graph, const VertexValues<double>& values) const;

  Communicator communicator_;
  ReadOptions reading_;
  MonthlyOutputs outputs_;
  std::vector<MonthFile> files_;
  std::size_t ended_ = 0;
  Month month_;
  std::vector<Past> pasts_;  // of month_.vertices; once the month has ended, its results
  History history_;
  Standings standings_;
};

}  // namespace alhena::app::detail
