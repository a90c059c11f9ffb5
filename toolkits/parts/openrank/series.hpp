// What toolkits/openrank does between one month's computation and the next.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "alhena/algorithms/openrank.hpp"
#include "alhena/app/job.hpp"
#include "toolkits/parts/openrank/trends.hpp"

namespace alhena::app::detail {

// All is collective, and throws JobError. For each month, call the three functions in their order here.
class MonthSeries {
 public:
  // Refuses what can be refused before any work. `each_month` is the folder for every month's values, or empty.
  MonthSeries(const Communicator& communicator, const JobOptions& options, std::string each_month);

  std::unique_ptr<alhena::detail::EdgeSource> open_next();
  VertexValues<OpenRankVertex> vertices(const Graph<>& graph) const;
  void end_month(Job& job, const Graph<>& graph, const VertexValues<double>& values);

 private:
  std::string output_of(const MonthFile& file) const;
  void warn_of_odd_months(Job& job) const;

  Communicator communicator_;
  ReadOptions reading_;
  std::string each_month_;
  std::vector<MonthFile> files_;
  std::size_t ended_ = 0;
  Month month_;
  std::vector<Past> pasts_;  // of month_.vertices; once the month has ended, its results
  History history_;
  Trends trends_;
};

}  // namespace alhena::app::detail
