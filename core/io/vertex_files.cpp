#include "alhena/core/io/vertex_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "alhena/core/base/error.hpp"
#include "alhena/core/comm/running_sum.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/numbering/text_parcels.hpp"
#include "alhena/core/io/text/hindsight.hpp"
#include "alhena/core/io/text/respell.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena {

using namespace detail;

namespace {

struct Entry {
  std::uint64_t line;
  bool is_marked;
  std::string label;
  std::string name;
  Weight weight = 1;
};

// This rank's rows, as `read_row` makes them from the fields.
std::vector<Entry> read_entries(TextFile& file, const TextBody& body,
                                const std::function<void(const std::vector<std::string_view>&, Entry&)>& read_row) {
  struct EntryChunk final : Chunk {
    std::vector<Entry> entries;
  };
  const auto chunks = file.parse(body, [&](RowReader& rows) {
    auto chunk = std::make_unique<EntryChunk>();
    while (next_row(rows)) read_row(rows.fields(), chunk->entries.emplace_back(Entry{rows.line(), rows.is_marked()}));
    return chunk;
  });
  std::vector<Entry> entries;
  for (const auto& chunk : chunks) {
    for (Entry& entry : static_cast<EntryChunk&>(*chunk).entries) {
      entry.line += chunk->first_line;
      entries.push_back(std::move(entry));
    }
  }
  return entries;
}

std::string_view field_at(const std::vector<std::string_view>& fields, std::size_t column) {
  return column < fields.size() ? fields[column] : std::string_view();
}

std::vector<std::string> take_labels(std::vector<Entry>& entries) {
  std::vector<std::string> labels;
  labels.reserve(entries.size());
  for (Entry& entry : entries) labels.push_back(std::move(entry.label));
  return labels;
}

// Of the ranks' problems, where any has one, throws the one with the first line.
void agree_on_problem(const Communicator& communicator, const std::string& path, std::uint64_t line,
                      const std::string& problem) {
  constexpr std::uint64_t kNone = ~std::uint64_t{0};
  const HostArray<std::uint64_t> lines = communicator.all_gather(problem.empty() ? kNone : line);
  const auto* const first = std::ranges::min_element(lines);
  if (*first != kNone) fail_at(path, *first, communicator.broadcast(problem, static_cast<int>(first - lines.begin())));
}

// The sample of a file whose rows start with a label and may hold nothing else, so that "New York" could be one field
// or two. The graph settles it: the reading that finds the most of its labels wins.
struct LabelledRows {
  Sample sample;
  std::vector<std::optional<VertexId>> ids;  // of the sample's first fields
};

// Where some of the graph's labels start with # or %, a row may too.
RowRules rules_for(const Communicator& communicator, const Labels& labels) {
  bool has_mark = false;
  for (VertexId id = labels.ids().begin; !labels.is_numbered() && !has_mark && id < labels.ids().end; ++id) {
    has_mark = !labels.view(id).empty() && is_comment_mark(labels.view(id)[0]);
  }
  return {communicator.any(has_mark) ? Comments::offered : Comments::skipped};
}

LabelledRows sample_labelled_rows(const Communicator& communicator, const TextFile& file, const Labels& labels) {
  const RowRules rules = rules_for(communicator, labels);
  std::vector<Sample> readings{take_sample(file.head(), rules)};
  // Where the graph knows none of them, words after a word are part of it.
  const auto has_phrase = [](const SampleRow& row) {
    return !is_plain_integer(row[0]) && row.fields.size() > 1 && !read_number(row[1]);
  };
  const std::vector<SampleRow>& rows = readings[0].rows;
  if (readings[0].delimiter == kBlanks && !rows.empty() &&
      std::any_of(rows.begin() + (names_vertices(rows[0][0]) ? 1 : 0), rows.end(), has_phrase)) {
    readings.clear();
  }
  for (const char delimiter : {'\t', ',', ';', kBlanks}) readings.emplace_back(file.head(), delimiter, rules);

  std::vector<std::string> firsts;
  for (const Sample& reading : readings) {
    for (const SampleRow& row : reading.rows) firsts.emplace_back(row[0]);
  }
  restore_labels(communicator, labels, firsts);
  const std::vector<std::optional<VertexId>> ids = find_vertices(communicator, labels, firsts);
  std::optional<LabelledRows> best;
  const auto unknown = [](const LabelledRows& candidate) {
    return std::ranges::count(candidate.ids, std::optional<VertexId>());
  };
  auto next = ids.begin();
  for (Sample& reading : readings) {
    const auto begin = std::exchange(next, next + std::ssize(reading.rows));
    LabelledRows candidate{std::move(reading), {begin, next}};
    if (!best || std::ssize(candidate.ids) - unknown(candidate) > std::ssize(best->ids) - unknown(*best)) {
      best = std::move(candidate);
    }
  }
  return std::move(*best);
}

bool starts_with_weights(const SampleRow& header) { return bare_name(header[0]) == "weight" && header.filled() > 1; }

// The first row that is neither a title nor a header. A single word is a label, unless it is a known name for the
// column or `numbers_only` says that no label is a word.
std::size_t first_labelled_row(const LabelledRows& labelled, bool numbers_only) {
  constexpr std::size_t kMaxLeadingRows = 4;
  const std::vector<SampleRow>& rows = labelled.sample.rows;
  std::size_t first = 0;
  for (std::size_t i = 0; i < std::min(rows.size(), kMaxLeadingRows) && !labelled.ids[i]; ++i) {
    const SampleRow& row = rows[i];
    if (row.fields.empty() || read_number(row[0]) || read_number(row[1])) break;
    if (names_vertices(row[0]) || bare_name(row[1]) == "weight" || starts_with_weights(row)) return i + 1;
    const bool above_weights = !row[1].empty() && read_number(rows.back()[1]);
    const bool is_phrase = row.filled() > 1 || row[0].find(' ') != std::string_view::npos;
    const bool above_numbers = (numbers_only || is_phrase) && is_plain_integer(rows.back()[0]);
    if (above_weights || above_numbers || row[0] == "sep=") first = i + 1;
    if (first <= i && !is_phrase) break;
  }
  return first;
}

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
  for (std::size_t row = 0; row < rows.size() && !is_plain_integer(rows[row][0]); ++row) {
    const NameColumns columns{row + 1, named(rows[row], kIdNames), named(rows[row], kNameNames)};
    if (std::max(columns.id, columns.name) < rows[row].fields.size()) return columns;
  }
  const auto is_pair = [](const SampleRow& row) { return is_plain_integer(row[0]) && row.fields.size() > 1; };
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

std::vector<std::string> detail::read_vertex_list(const Communicator& communicator, const std::string& path,
                                                  const Labels& labels) {
  TextFile file(communicator, path);
  const LabelledRows rows = sample_labelled_rows(communicator, file, labels);
  const std::size_t first = first_labelled_row(rows, all_labels_are_integers(communicator, labels));
  std::vector<Entry> entries = read_entries(file, rows.sample.body_from(first), [](const auto& fields, Entry& entry) {
    check_label(fields[0], "first field");
    entry.label = fields[0];
  });
  std::vector<std::string> listed = take_labels(entries);
  restore_labels(communicator, labels, listed);
  return listed;
}

std::vector<std::string> detail::read_vertex_names(const Communicator& communicator, const std::string& path,
                                                   const Labels& labels, Account& account) {
  TextFile file(communicator, path);
  const Sample sample = take_sample(file.head());
  const std::optional<NameColumns> columns = find_name_columns(sample);
  std::vector<Entry> entries;
  std::vector<VertexId> ids;
  if (columns) {
    // Between blanks, a name runs to the end of the line unless a header shows further columns.
    const std::size_t width = columns->first_row > 0 ? sample.rows[columns->first_row - 1].fields.size() : 2;
    const bool runs_on = sample.delimiter == kBlanks && columns->name + 1 == width;
    const std::size_t most = runs_on ? kMaxLineBytes : std::max(width, usual_width(sample.rows));
    entries = read_entries(file, sample.body_from(columns->first_row), [&](const auto& fields, Entry& entry) {
      entry.label = field_at(fields, columns->id);
      if (!is_plain_integer(entry.label)) throw RowError{fmt::format("the id {} is not a number", shown(entry.label))};
      if (!field_at(fields, most).empty()) throw RowError{"the row has too many fields. Put the name in double quotes"};
      entry.name = field_at(fields, columns->name);
      for (std::size_t i = width; runs_on && i < fields.size(); ++i) entry.name.append(" ").append(fields[i]);
      if (!entry.name.empty()) check_label(entry.name, "name");
    });
    ids = match_by_id(communicator, path, labels, entries, account);
  } else {
    entries = read_entries(file, {.delimiter = kWholeLine, .rules = {Comments::offered}},
                           [](const auto& fields, Entry& entry) {
                             check_label(fields[0], "name");
                             entry.name = fields[0];
                           });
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

std::vector<VertexWeight> read_vertex_weights(const Communicator& communicator, const std::string& path,
                                              const Labels& labels) {
  TextFile file(communicator, path);
  const LabelledRows rows = sample_labelled_rows(communicator, file, labels);
  const std::size_t first = first_labelled_row(rows, false);
  std::size_t column = 1;
  std::size_t width = 2;
  if (first > 0) {
    const std::vector<std::string>& header = rows.sample.rows[first - 1].fields;
    const auto named = std::ranges::find(header, "weight", bare_name);
    if (named != header.end()) column = named - header.begin();
    width = std::max(width, header.size());
  } else {
    width = std::max(width, usual_width(rows.sample.rows));
  }
  const DecimalMark mark = rows.sample.decimal_mark(first, column);
  std::vector<Entry> entries = read_entries(file, rows.sample.body_from(first), [&](const auto& fields, Entry& entry) {
    entry.label = field_at(fields, column == 0 ? 1 : 0);
    if (!field_at(fields, width).empty()) throw RowError{"the row has more fields than the others. Check its quotes"};
    if (!field_at(fields, column).empty()) entry.weight = read_weight(fields[column], mark);
    if (entry.weight < 0) throw RowError{fmt::format("the weight {} is negative", shown(fields[column]))};
  });

  std::vector<std::string> texts = take_labels(entries);
  restore_labels(communicator, labels, texts);
  const std::vector<std::optional<VertexId>> ids = find_vertices(communicator, labels, texts);
  const auto unknown = static_cast<std::size_t>(std::ranges::find(ids, std::optional<VertexId>()) - ids.begin());
  const bool all_known = unknown == ids.size();
  agree_on_problem(communicator, path, all_known ? 0 : entries[unknown].line,
                   all_known ? "" : fmt::format("the graph has no vertex {}", shown(texts[unknown])));

  const IdRoute route(communicator, labels.ids(), ids.size(), [&](std::size_t i) { return *ids[i]; });
  const Parcels<Weight> received = route.send([&](std::size_t i) { return entries[i].weight; });
  std::map<VertexId, Weight> sums;
  for (std::size_t i = 0; i < received.items.size(); ++i) sums[route.asked().items[i]] += received.items[i];
  const Weight total = communicator.sum(std::accumulate(received.items.begin(), received.items.end(), 0.0));
  if (total == 0 || !std::isfinite(total)) {
    throw JobError(fmt::format("{}: the weights sum to {}. List some vertices, with weights above 0", path, total));
  }
  std::vector<VertexWeight> weights;
  weights.reserve(sums.size());
  for (const auto& [id, weight] : sums) weights.push_back({id, weight});
  return weights;
}

}  // namespace alhena
