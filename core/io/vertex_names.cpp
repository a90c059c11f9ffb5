// The file of --labels.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/text_parcels.hpp"
#include "alhena/core/io/text/edge_numbering.hpp"
#include "alhena/core/io/text/entries.hpp"
#include "alhena/core/io/text/hindsight.hpp"
#include "alhena/core/io/text/sample.hpp"
#include "alhena/core/io/vertex_files.hpp"

namespace alhena::detail {
namespace {

bool is_id(std::string_view field) { return is_plain_integer(field) || float_id(field); }

// The columns of `id,name` rows.
struct NameColumns {
  std::size_t first_row = 0;
  std::size_t id = 0;
  std::size_t name = 1;
};

std::optional<NameColumns> find_name_columns(const Sample& sample) {
  const auto named = [](const SampleRow& row, std::string_view names) {
    const auto has_name = [&](const std::string& field) { return is_among(bare_name(field), names); };
    return static_cast<std::size_t>(std::ranges::find_if(row.fields, has_name) - row.fields.begin());
  };
  const std::vector<SampleRow>& rows = sample.rows;
  for (std::size_t row = 0; row < rows.size() && !is_id(rows[row][0]); ++row) {
    const NameColumns columns{row + 1, named(rows[row], kIdNames), named(rows[row], kNameNames)};
    if (std::max(columns.id, columns.name) < rows[row].fields.size()) return columns;
  }
  const auto is_pair = [](const SampleRow& row) { return is_id(row[0]) && row.fields.size() > 1; };
  const auto first = static_cast<std::size_t>(std::ranges::find_if(rows, is_pair) - rows.begin());
  const auto pairs = static_cast<std::size_t>(std::ranges::count_if(rows, is_pair));
  if (pairs == 0 || first > 2 || 2 * pairs <= rows.size() - first) return {};
  return NameColumns{first};
}

// Gives the entries their ids, and drops those of no vertex.
std::vector<VertexId> match_by_id(const Communicator& communicator, const std::string& path, const Labels& labels,
                                  std::vector<Entry>& entries, Account& account) {
  const std::vector<std::optional<VertexId>> found = find_vertices(communicator, labels, take_labels(entries));
  std::vector<VertexId> ids;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!found[i]) continue;
    std::swap(entries[ids.size()], entries[i]);
    ids.push_back(*found[i]);
  }
  pass_over(communicator, entries.size() - ids.size(), fmt::format("of {} naming no vertex", path), account);
  entries.resize(ids.size());
  if (!communicator.any(!ids.empty())) throw JobError(fmt::format("{} names none of the graph's vertices", path));
  return ids;
}

std::vector<VertexId> match_by_order(const Communicator& communicator, const std::string& path, const Labels& labels,
                                     bool may_have_header, std::vector<Entry>& entries) {
  const VertexId vertices = communicator.sum(labels.ids().size());
  // Lines that start with # or % are names if that makes the count right, and else comments.
  const VertexId lines = communicator.sum(entries.size());
  if (lines != vertices && (!may_have_header || lines != vertices + 1)) {
    std::erase_if(entries, [](const Entry& entry) { return entry.is_marked; });
  }
  auto [first, names] = running_sum(communicator, entries.size());
  if (may_have_header && names == vertices + 1) {
    if (first == 0 && !entries.empty()) entries.erase(entries.begin());
    if (first > 0) --first;
  } else if (names != vertices) {
    throw JobError(
        fmt::format("{} has {} names, one a line, but the graph has {} vertices. To name only some, write "
                    "id,name rows",
                    path, names, vertices));
  }
  std::vector<VertexId> ids(entries.size());
  std::iota(ids.begin(), ids.end(), first);
  return ids;
}

}  // namespace

std::vector<std::string> read_vertex_names(const Communicator& communicator, const std::string& path,
                                           const Labels& labels, Account& account) {
  TextFile file(communicator, path);
  require_rows(file);
  const Sample sample = take_sample(file.head());
  const std::optional<NameColumns> columns = find_name_columns(sample);
  std::vector<Entry> entries;
  std::vector<VertexId> ids;
  if (columns) {
    // Between blanks, a name runs to the end of the line unless a header shows further columns.
    const std::size_t width = columns->first_row > 0 ? sample.rows[columns->first_row - 1].fields.size() : 2;
    const bool runs_on = sample.delimiter == kBlanks && columns->name + 1 == width;
    const std::size_t most = runs_on ? kMaxLineBytes : std::max(width, usual_width(sample.rows));
    const auto read_row = [&](const auto& fields, Entry& entry) {
      entry.label = field_at(fields, columns->id);
      if (const auto id = float_id(entry.label)) entry.label = std::to_string(*id);
      if (!is_plain_integer(entry.label)) throw RowError{fmt::format("the id {} is not a number", shown(entry.label))};
      if (!field_at(fields, most).empty()) throw RowError{"the row has too many fields. Put the name in double quotes"};
      entry.name = field_at(fields, columns->name);
      for (std::size_t i = width; runs_on && i < fields.size(); ++i) entry.name.append(" ").append(fields[i]);
      if (!entry.name.empty()) check_label(entry.name, "name");
    };
    Entries read = read_entries(file, sample.body_from(columns->first_row), read_row);
    entries = std::move(read.entries);
    pass_over(communicator, read.comments, fmt::format("of {} {}", path, kCommentRows), account);
    ids = match_by_id(communicator, path, labels, entries, account);
  } else {
    const auto read_line = [](const auto& fields, Entry& entry) {
      check_label(fields[0], "name");
      entry.name = fields[0];
    };
    entries = read_entries(file, {.delimiter = kWholeLine, .rules = {Comments::offered}}, read_line).entries;
    ids =
        match_by_order(communicator, path, labels, !sample.rows.empty() && names_vertices(sample.rows[0][0]), entries);
  }

  const IdRoute route(communicator, labels.ids(), ids.size(), [&](std::size_t i) { return ids[i]; });
  const Parcels<std::uint64_t> lines = route.send([&](std::size_t i) { return entries[i].line; });
  TextParcels parcels(communicator);
  for (std::size_t i = 0; i < entries.size(); ++i) parcels.add(route.owner(i), entries[i].name);
  const ReceivedTexts received = parcels.exchange();
  std::vector<std::string> names(labels.ids().size());
  std::string problem;
  std::size_t i = 0;
  for (; i < received.texts.size() && problem.empty(); ++i) {
    const VertexId id = route.asked().items[i];
    std::string& name = names[id - labels.ids().begin];
    if (!name.empty() && name != received.texts[i]) {
      problem = fmt::format("vertex {} is already named {}. Keep one name", labels[id], shown(name));
    }
    name = received.texts[i];
  }
  agree_on_problem(communicator, path, problem.empty() ? 0 : lines.items[i - 1], problem);
  return names;
}

}  // namespace alhena::detail
