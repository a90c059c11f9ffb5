// A series on a page: its leaders over time, and who rose and fell.
#pragma once

#include <string>
#include <vector>

#include "alhena/app/report/page.hpp"
#include "toolkits/parts/series/standings.hpp"

namespace alhena::app::detail {

struct TrendOptions {
  std::string measure;
  std::string period;  // what one is called, such as "month"
  bool lists_last_leaders = false;
};

// There are none with fewer than two graphs. Only the root's have anything in them.
std::vector<Section> trend_sections(const Standings& standings, const TrendOptions& options);

}  // namespace alhena::app::detail
