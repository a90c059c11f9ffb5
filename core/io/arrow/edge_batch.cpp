#include "alhena/core/io/arrow/edge_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/rows.hpp"

namespace alhena::detail {
namespace {

// The short way, for integers with no nulls.
bool copy_numbers(const ColumnsOfEdges& columns, IdRange rows, EdgeChunk& taken) {
  if (columns.sources.type() != ValueType::integer) return false;
  taken.edges = HostArray<StoredEdge>(rows.size());
  const auto sources = columns.sources.copy_ends(rows.begin, taken.edges, &StoredEdge::source);
  const auto targets = sources ? columns.targets.copy_ends(rows.begin, taken.edges, &StoredEdge::target) : sources;
  if (sources && targets) taken.largest = std::max(*sources, *targets);
  return targets.has_value();
}

void append_end(const ArrowColumn& column, std::string_view role, std::string_view label, Labels& ends) {
  if (label.size() > kMaxLabelBytes) {
    throw Error(fmt::format("the {} {} is longer than the limit of {} bytes", role, shown(label), kMaxLabelBytes));
  }
  if (column.type() == ValueType::fraction && !is_plain_integer(label)) {
    throw Error(
        fmt::format("the {} {} is a fraction, or may have been rounded. Save the ends as integers or text, or "
                    "choose others with --columns",
                    role, label));
  }
  ends.append(label);
}

// Labels 2i and 2i + 1 are the ends of the row kept[i].
Labels spell_ends(const ColumnsOfEdges& columns, IdRange rows, std::vector<std::size_t>& kept) {
  Labels ends;
  ArrowColumn::Digits digits[2];
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    const std::string_view source = columns.sources.text(row, digits[0]);
    const std::string_view target = columns.targets.text(row, digits[1]);
    if (source.empty() || target.empty()) continue;
    append_end(columns.sources, "source", source, ends);
    append_end(columns.targets, "target", target, ends);
    if (columns.weights) kept.push_back(row);
  }
  return ends;
}

// Whether every label is a number of 32 bits, however it was stored.
bool read_numbers(const Labels& ends, EdgeChunk& taken) {
  constexpr std::uint64_t kNoNumber = std::uint64_t{1} << 32;
  std::vector<StoredEdge> edges;
  for (std::size_t end = 0; end < ends.ids().size(); end += 2) {
    const std::uint64_t source = plain_count(ends.view(end)).value_or(kNoNumber);
    const std::uint64_t target = plain_count(ends.view(end + 1)).value_or(kNoNumber);
    if (std::max(source, target) >= kNoNumber) return false;
    edges.push_back({static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(target)});
    taken.largest = std::max({taken.largest, edges.back().source, edges.back().target});
  }
  taken.edges = HostArray<StoredEdge>(edges);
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
  if (!copy_numbers(columns, rows, taken)) {
    const Labels ends = spell_ends(columns, rows, kept);
    taken.is_coded = !read_numbers(ends, taken);
    if (taken.is_coded) taken.edges = dictionary.encode(ends);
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
