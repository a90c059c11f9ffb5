#include "alhena/core/io/arrow/edge_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {
namespace {

// The short way, for integers with no nulls.
bool copy_numbers(const ColumnsOfEdges& columns, IdRange rows, EdgeChunk& taken) {
  const auto sources = columns.sources.copy_ends(rows.begin, taken.edges, &StoredEdge::source);
  const auto targets = sources ? columns.targets.copy_ends(rows.begin, taken.edges, &StoredEdge::target) : sources;
  if (sources && targets) taken.largest = std::max(*sources, *targets);
  return targets.has_value();
}

[[noreturn]] void refuse_end(std::string_view role, std::string_view label) {
  if (label.size() > kMaxLabelBytes) {
    throw Error(fmt::format("the {} {} is longer than the limit of {} bytes", role, shown(label), kMaxLabelBytes));
  }
  throw Error(
      fmt::format("the {} {} is a fraction, or may have been rounded. Save the ends as integers or text, or "
                  "choose others with --columns",
                  role, label));
}

bool is_label(const ArrowColumn& column, std::string_view text) {
  return text.size() <= kMaxLabelBytes && (column.type() != ValueType::fraction || is_plain_integer(text));
}

// Labels 2i and 2i + 1 give the ends of edge i. False if they cannot.
using Coder = std::function<bool(std::span<const std::string_view> ends, StoredEdge* edges)>;

// The edges of the rows that have both ends, unless `code` fails. If they have weights, `kept` gets those rows.
bool code_ends(const ColumnsOfEdges& columns, IdRange rows, const Coder& code, EdgeChunk& taken,
               std::vector<std::size_t>& kept) {
  constexpr std::size_t kBlockRows = 512;
  HostArray<ArrowColumn::Digits> digits(2 * kBlockRows);
  std::array<std::string_view, kBlockRows> sources;
  std::array<std::string_view, kBlockRows> targets;
  std::array<std::string_view, 2 * kBlockRows> ends;
  kept.clear();
  std::size_t edges = 0;
  for (std::size_t first = rows.begin; first < rows.end; first += kBlockRows) {
    const std::size_t size = std::min(kBlockRows, rows.end - first);
    columns.sources.texts(first, {sources.data(), size}, std::span(digits).first(kBlockRows));
    columns.targets.texts(first, {targets.data(), size}, std::span(digits).last(kBlockRows));
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (sources[i].empty() || targets[i].empty()) continue;
      if (!is_label(columns.sources, sources[i])) refuse_end("source", sources[i]);
      if (!is_label(columns.targets, targets[i])) refuse_end("target", targets[i]);
      ends[count++] = sources[i];
      ends[count++] = targets[i];
      if (columns.weights) kept.push_back(first + i);
    }
    if (!code({ends.data(), count}, taken.edges.data() + edges)) return false;
    edges += count / 2;
  }
  if (edges < rows.size()) taken.edges = HostArray<StoredEdge>(std::span(taken.edges).first(edges));
  return true;
}

// Whether every label is a number of 32 bits, however it was stored.
bool read_numbers(std::span<const std::string_view> ends, StoredEdge* edges) {
  constexpr std::uint64_t kNoNumber = std::uint64_t{1} << 32;
  for (std::size_t end = 0; end < ends.size(); end += 2) {
    const std::uint64_t source = plain_count(ends[end]).value_or(kNoNumber);
    const std::uint64_t target = plain_count(ends[end + 1]).value_or(kNoNumber);
    if (std::max(source, target) >= kNoNumber) return false;
    edges[end / 2] = {static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(target)};
  }
  return true;
}

Weight weight_at(const ColumnsOfEdges& columns, const ArrowColumn& weights, std::size_t row) {
  if (const Weight weight = weights.number(row); std::isfinite(weight)) return weight;
  ArrowColumn::Digits digits[3];
  const std::string_view weight = weights.text(row, digits[0]);
  throw Error(fmt::format("in the edge from {} to {}, the weight {}. Mend it, or give --unweighted or --columns",
                          shown(columns.sources.text(row, digits[1])), shown(columns.targets.text(row, digits[2])),
                          weight.empty() ? "is missing" : shown(weight) + " is not a finite number"));
}

}  // namespace

bool can_give_edges(ValueType type) { return type <= ValueType::text; }

EdgeChunk take_edges(const ColumnsOfEdges& columns, IdRange rows, LabelDictionary& dictionary) {
  EdgeChunk taken;
  std::vector<std::size_t> kept;
  taken.edges = HostArray<StoredEdge>(rows.size());
  if (copy_numbers(columns, rows, taken)) {
    // Every row is kept.
  } else if (code_ends(columns, rows, read_numbers, taken, kept)) {
    for (const auto [source, target] : taken.edges) taken.largest = std::max({taken.largest, source, target});
  } else {
    const auto encode = [&](std::span<const std::string_view> ends, StoredEdge* edges) {
      dictionary.encode(ends, edges);
      return true;
    };
    taken.is_coded = code_ends(columns, rows, encode, taken, kept);
  }
  if (!columns.weights) return taken;
  taken.weights = HostArray<std::byte>(taken.edges.size() * sizeof(Weight));
  auto* const weights = reinterpret_cast<Weight*>(taken.weights.data());
  for (std::size_t i = 0; i < taken.edges.size(); ++i) {
    weights[i] = weight_at(columns, *columns.weights, kept.empty() ? rows.begin + i : kept[i]);
  }
  return taken;
}

}  // namespace alhena::detail
