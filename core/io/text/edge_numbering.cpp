#include "alhena/core/io/text/edge_numbering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/number_map.hpp"
#include "alhena/core/io/numbering/renumber.hpp"

namespace alhena::detail {
namespace {

// The least of the ranks' texts that are not empty.
std::string least_text(const Communicator& communicator, std::string_view own) {
  std::vector<std::string> all = communicator.all_gather_text(own);
  std::erase(all, "");
  return all.empty() ? "" : std::ranges::min(all);
}

// Where one number has two spellings they are one vertex, unless other labels show that these are no ids.
void merge_float_ids(const Communicator& communicator, std::vector<std::string_view> labels, Renumbering& numbering,
                     SourceInfo& info) {
  const Labels& own = numbering.labels;
  std::string_view first;
  bool has_other = false;
  for (VertexId id = own.ids().begin; !own.is_numbered() && id < own.ids().end; ++id) {
    const std::string_view label = own.view(id);
    const bool is_float = float_id(label).has_value();
    if (is_float && first.empty()) first = label;
    has_other = has_other || !(is_float || is_plain_integer(label) || std::ranges::all_of(label, is_digit));
  }
  const std::string example = least_text(communicator, first);
  if (example.empty()) return;

  std::deque<std::string> respelled;
  for (std::string_view& label : labels) {
    if (const auto id = float_id(label)) label = respelled.emplace_back(std::to_string(*id));
  }
  Renumbering merged = renumber(communicator, info.name, labels);
  if (communicator.sum(merged.labels.ids().size()) == communicator.sum(own.ids().size())) return;
  const bool are_ids = !communicator.any(has_other);
  info.warnings.push_back(
      fmt::format("{}: some numbers are spelled in two ways, like {} and '{}', and are read as {}", info.name,
                  shown(example), *float_id(example),
                  are_ids ? "one vertex. To keep them apart, give --format text"
                          : "two vertices. Write the ids as integers, or give --format text to confirm it"));
  if (are_ids) numbering = std::move(merged);
}

}  // namespace

std::optional<std::int64_t> float_id(std::string_view label) {
  constexpr double kLargestExact = 0x1p53;
  if (label.empty() || !(is_digit(label[0]) || label[0] == '-') || (label[0] == '0' && label != "0.0")) return {};
  if (!label.ends_with(".0") && label.find('+') == std::string_view::npos) return {};
  const double number = read_number(label).value_or(NAN);
  if (number != std::floor(number) || std::abs(number) > kLargestExact) return {};
  return static_cast<std::int64_t>(number);
}

Labels number_vertices(const Communicator& communicator, const EdgeChunks& chunks, LabelDictionary& dictionary,
                       FloatIds float_ids, SourceInfo& info) {
  std::uint32_t largest = 0;
  EdgeCount own_edges = 0;
  for (const EdgeChunk* chunk : chunks) {
    largest = std::max(largest, chunk->largest);
    own_edges += chunk->edges.size();
  }
  const bool is_sparse = NumberMap::is_too_sparse(largest, communicator.sum(own_edges));
  if (communicator.any(is_sparse || !dictionary.empty())) {
    communicator.agree([&] { parallel_tasks(chunks.size(), [&](std::size_t i) { chunks[i]->encode(dictionary); }); });
    std::vector<std::string_view> labels = dictionary.labels();
    Renumbering numbering = renumber(communicator, info.name, labels);
    if (float_ids == FloatIds::merged) merge_float_ids(communicator, std::move(labels), numbering, info);
    parallel_tasks(chunks.size(), [&](std::size_t i) {
      for (StoredEdge& edge : chunks[i]->edges) edge = {numbering.ids[edge.source], numbering.ids[edge.target]};
    });
    return std::move(numbering.labels);
  }
  NumberMap numbers(largest, own_edges, chunks.size(),
                    [&](std::size_t i, auto& /*scratch*/) { return std::span<const StoredEdge>(chunks[i]->edges); });
  Renumbering numbering = renumber_sorted(communicator, info.name, numbers.members());
  numbers.assign(std::move(numbering.ids));
  parallel_tasks(chunks.size(), [&](std::size_t i) { numbers.translate(chunks[i]->edges); });
  return std::move(numbering.labels);
}

}  // namespace alhena::detail
