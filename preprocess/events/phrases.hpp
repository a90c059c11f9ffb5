// Lists and shares, as the summary and the graph's record spell them.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "alhena/core/base/wording.hpp"

namespace alhena::events {

using detail::counted;
using detail::with_commas;

// "a, b, c, and 6 more".
inline std::string listed(std::vector<std::string> items, std::size_t most = 8) {
  if (items.size() > most + 1) {
    items[most] = fmt::format("and {} more", with_commas(items.size() - most));
    items.resize(most + 1);
  }
  return detail::joined(items);
}

inline std::string percent(double part, double whole) {
  return fmt::format("{:.1f}%", whole > 0 ? 100 * part / whole : 0);
}

}  // namespace alhena::events
