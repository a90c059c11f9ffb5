#include "preprocess/events/ties.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <cmath>

#include "preprocess/events/digest.hpp"

namespace alhena::events {

Key key_of_name(std::string_view name, Side side) {
  std::string lower(name);
  absl::AsciiStrToLower(&lower);
  return checksum(lower) << 2 | 2 | static_cast<Key>(side);
}

std::string nameless_label(Key key) {
  return fmt::format("{}#{}", side_of(key) == Side::developer ? "user" : "repo", id_of(key).value_or(0));
}

std::vector<Tie> sorted_ties(const Pile<Tie>& pile) {
  std::vector<Tie> ties = pile.unpack();
  std::ranges::sort(ties, [](const Tie& a, const Tie& b) { return a.identity() < b.identity(); });
  std::size_t kept = 0;
  for (const Tie& tie : ties) {
    if (kept > 0 && ties[kept - 1].identity() == tie.identity()) {
      ties[kept - 1].absorb(tie);
    } else {
      ties[kept++] = tie;
    }
  }
  ties.resize(kept);
  return ties;
}

double strength(Points points, const Score& score) {
  const double units = static_cast<double>(points) / kPointsPerUnit;
  return score.takes_square_root() ? std::sqrt(units) : units;
}

}  // namespace alhena::events
