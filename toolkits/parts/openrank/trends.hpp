// The leaders' values from month to month, for the report.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "alhena/app/report/report.hpp"
#include "toolkits/parts/openrank/history.hpp"

namespace alhena::app::detail {

// Who will lead is not known until the end, so each rank keeps every value of its own vertices. All is collective.
class Trends {
 public:
  explicit Trends(Communicator communicator) : communicator_(std::move(communicator)) {}

  // `pasts` are this month's results, one for each of `vertices`.
  void add_month(const alhena::detail::VertexTable& vertices, const std::vector<Past>& pasts);

  Report::Section plot(std::uint8_t kind, const std::string& things, const std::vector<MonthFile>& files) const;

 private:
  struct Contender {
    std::string label;  // when it last led
    double peak = 0;
  };
  struct Kind {
    std::map<std::uint64_t, Contender> contenders;  // by serial: all that have been among a month's leaders
    std::vector<std::uint64_t> latest;              // the last month's, in order
  };

  std::vector<std::uint64_t> choose(const Kind& kind) const;

  Communicator communicator_;
  std::vector<Past> values_;
  std::array<Kind, 2> kinds_;
};

}  // namespace alhena::app::detail
