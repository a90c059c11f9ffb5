#pragma once

#include "alhena/analyzer/notices.hpp"
#include "alhena/app/console.hpp"

namespace alhena::app::detail {

// Shows the library's notices on the console, which must outlive the listener.
inline NoticeListener notices_to(Console& console) {
  return [&console](Notice notice, const std::string& line) {
    if (notice == Notice::remark) console.describe(line);
    if (notice == Notice::advice) console.advise(line);
    if (notice == Notice::warning) console.warn(line);
  };
}

}  // namespace alhena::app::detail
