#include "alhena/core/io/binary/alhena_source.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/edge_passes.hpp"

namespace alhena::detail {
namespace {

bool is_labelled(const AlhenaReader& file) { return file.has(section::kLabelEnds) || file.has(section::kLabelText); }

Labels read_labels(const AlhenaReader& file, IdRange ids) {
  Labels labels(ids.begin);
  if (ids.size() == 0) return labels;
  HostArray<std::byte> ends_buffer;
  HostArray<std::byte> text_buffer;
  const IdRange with_previous{std::max<VertexId>(ids.begin, 1) - 1, ids.end};
  const auto ends = file.read_items<std::uint64_t>(section::kLabelEnds, with_previous, ends_buffer);
  if (!std::ranges::is_sorted(ends)) file.damaged("its label ends are out of order");
  const std::uint64_t start = ids.begin == 0 ? 0 : ends.front();
  const std::string_view text = bytes_of(file.read(section::kLabelText, start, ends.back() - start, text_buffer));
  std::uint64_t begin = start;
  for (const std::uint64_t end : ends.last(ids.size())) {
    labels.append(text.substr(begin - start, end - begin));
    begin = end;
  }
  return labels;
}

void read_kinds(const AlhenaReader& file, IdRange ids, VertexTable& table) {
  HostArray<std::byte> buffer;
  std::string_view names = bytes_of(file.read(section::kKindNames, 0, file.size(section::kKindNames), buffer));
  for (std::size_t end = 0; (end = names.find('\n')) != std::string_view::npos; names.remove_prefix(end + 1)) {
    table.kind_names.emplace_back(names.substr(0, end));
  }
  const auto kinds = file.read_items<std::uint8_t>(section::kKinds, ids, buffer);
  if (!kinds.empty() && std::ranges::max(kinds) >= table.kind_names.size()) file.damaged("a kind has no name");
  table.kinds.assign(kinds.begin(), kinds.end());
}

Provenance read_provenance(const AlhenaReader& file) {
  HostArray<std::byte> buffer;
  const auto whole = [&](std::string_view name) { return bytes_of(file.read(name, 0, file.size(name), buffer)); };
  Provenance provenance;
  // GitHub's graphs had strengths before files recorded that.
  const bool says_strengths = whole(section::kWeightMeaning) == section::kStrengths || file.has(section::kGitHubIds);
  provenance.weights_are_strengths = file.weight_bytes() > 0 && says_strengths;
  std::string_view rest = whole(section::kFacts);
  const auto next = [&] {
    const std::size_t end = rest.find('\0');
    if (end == std::string_view::npos) file.damaged("its last fact is cut short");
    return std::string(std::exchange(rest, rest.substr(end + 1)).substr(0, end));
  };
  while (!rest.empty()) provenance.facts.push_back({next(), next()});
  return provenance;
}

}  // namespace

AlhenaSource::AlhenaSource(Communicator communicator, std::shared_ptr<const AlhenaReader> file)
    : communicator_(std::move(communicator)), file_(std::move(file)) {
  const alhena_layout::Summary& summary = file_->summary();
  if (summary.id_bytes != sizeof(std::uint32_t) || summary.vertices > kMaxVertices) {
    throw Error(fmt::format("{} has {} vertices with {}-byte ids. This Alhena reads up to {}, with 4-byte ids",
                            file_->path(), summary.vertices, summary.id_bytes, kMaxVertices),
                ErrorKind::input);
  }
  if (summary.first_label > std::numeric_limits<std::uint64_t>::max() - std::max<VertexId>(summary.vertices, 1) + 1) {
    file_->damaged("its labels run past 64 bits");
  }
  amend() = {file_->path(), summary.vertices, summary.edges, summary.directed == 1};
  if (const std::size_t bytes = file_->weight_bytes(); bytes > 0) {
    set_weights(amend(), bytes == sizeof(float) ? EdgeData::float_weight : EdgeData::double_weight);
    amend().weight_origin = "the file";
  }
  amend().provenance = read_provenance(*file_);
  if (is_labelled(*file_)) file_->require_items(section::kLabelEnds, summary.vertices, sizeof(std::uint64_t));
  if (file_->has(section::kKindNames)) file_->require_items(section::kKinds, summary.vertices, 1);
  for (const alhena_layout::SectionEntry& entry : file_->sections()) {
    if (!is_extra(name_of(entry)) || entry.per == Per::edge) continue;
    add_extra(entry, own_share(communicator_, entry.per == Per::vertex ? summary.vertices : entry.bytes));
  }
}

// Nothing is checked until the bytes are wanted, so a fault in them stops only the programs that use them.
void AlhenaSource::add_extra(const alhena_layout::SectionEntry& entry, IdRange items) {
  const std::size_t item_bytes = entry.per == Per::graph ? 1 : entry.item_bytes;
  const alhena_layout::Summary& summary = file_->summary();
  const std::uint64_t count = entry.per == Per::graph    ? entry.bytes
                              : entry.per == Per::vertex ? summary.vertices
                                                         : summary.edges;
  const auto produce = [=, file = file_, name = name_of(entry),
                        left = IdRange{items.begin * item_bytes, items.end * item_bytes}]() mutable {
    file->require_items(name, count, item_bytes);
    HostArray<std::byte> buffer;
    const std::uint64_t bytes = std::min<std::uint64_t>(left.size(), kPieceBytes);
    return std::string(bytes_of(file->read(name, std::exchange(left.begin, left.begin + bytes), bytes, buffer)));
  };
  amend().extras.push_back({std::string(name_of(entry)), produce, entry.per, entry.item_bytes});
}

VertexTable AlhenaSource::vertex_table(IdRange ids) {
  VertexTable table;
  communicator_.agree([&] {
    table.labels = is_labelled(*file_) ? read_labels(*file_, ids) : Labels::numbered(ids, file_->summary().first_label);
    if (file_->has(section::kKindNames)) read_kinds(*file_, ids, table);
  });
  return table;
}

}  // namespace alhena::detail
