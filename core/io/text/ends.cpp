#include "alhena/core/io/text/ends.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace alhena::detail {
namespace {

constexpr std::size_t kMostColumns = 32;  // that are searched

// What `name` says besides one of `words` at its start or its end: "address" of "fromaddress".
std::vector<std::string_view> remainders(std::string_view name, std::initializer_list<std::string_view> words) {
  std::vector<std::string_view> found;
  for (const std::string_view word : words) {
    if (name.starts_with(word)) found.push_back(name.substr(word.size()));
    if (name.ends_with(word)) found.push_back(name.substr(0, name.size() - word.size()));
  }
  return found;
}

struct Overlap {
  std::size_t shared = 0;    // values that are in both columns, in different rows
  std::size_t distinct = 0;  // in the column that has more
};

Overlap overlap_of(SampleRows rows, EndColumns columns) {
  std::array<std::vector<std::string_view>, 2> values;
  for (const SampleRow& row : rows) {
    const std::string_view source = row[columns.source];
    const std::string_view target = row[columns.target];
    if (source == target || source.empty() || target.empty()) continue;
    values[0].push_back(source);
    values[1].push_back(target);
  }
  for (auto& column : values) {
    std::sort(column.begin(), column.end());
    column.erase(std::unique(column.begin(), column.end()), column.end());
  }
  Overlap overlap{.distinct = std::max(values[0].size(), values[1].size())};
  for (const std::string_view value : values[0]) {
    overlap.shared += std::binary_search(values[1].begin(), values[1].end(), value) ? 1 : 0;
  }
  return overlap;
}

}  // namespace

std::vector<EndColumns> find_paired_names(const std::vector<std::string>& names) {
  std::vector<std::string> bare;
  for (std::size_t column = 0; column < std::min(names.size(), kMostColumns); ++column)
    bare.push_back(bare_name(names[column]));
  std::vector<EndColumns> pairs;
  for (std::size_t source = 0; source < bare.size(); ++source) {
    const auto of_source = remainders(bare[source], {"source", "src", "from"});
    for (std::size_t target = 0; target < bare.size(); ++target) {
      const auto of_target = remainders(bare[target], {"target", "tgt", "destination", "dest", "dst", "to"});
      if (source != target && std::ranges::find_first_of(of_source, of_target) != of_source.end()) {
        pairs.push_back({source, target});
      }
    }
  }
  return pairs;
}

std::optional<EndColumns> find_paired_values(SampleRows rows, EndColumns taken) {
  constexpr std::size_t kLeastNumbers = 4;  // fewer small numbers are shared by chance
  const std::size_t width = std::min(usual_width(rows), kMostColumns);
  if (width < 3 || overlap_of(rows, taken).shared > 0) return {};
  // Further on, two columns that describe the ends, such as their kinds, would share values too.
  for (std::size_t column = 0; column + 1 < width && column <= std::max(taken.source, taken.target); ++column) {
    const EndColumns pair{column, column + 1};
    const auto [shared, distinct] = overlap_of(rows, pair);
    if (shared >= (read_number(rows.back()[column]) ? kLeastNumbers : 1) && 3 * shared >= distinct) return pair;
  }
  return {};
}

}  // namespace alhena::detail
