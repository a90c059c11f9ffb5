#include "alhena/core/io/vertex_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/label_lookup.hpp"
#include "alhena/core/io/numbering/id_route.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/entries.hpp"
#include "alhena/core/io/text/hindsight.hpp"
#include "alhena/core/io/text/respell.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena {

using namespace detail;

namespace {

// The sample of a file whose rows start with a label and may hold nothing else, so that "New York" could be one field
// or two. The graph settles it: the reading that finds the most of its labels wins.
struct LabelledRows {
  Sample sample;
  std::vector<std::optional<VertexId>> ids;  // of the sample's labels
  std::size_t column = 0;                    // of the labels. If not the first, the first row is a header
  std::optional<std::size_t> rival{};        // another column that names about as many vertices
};

std::ptrdiff_t count_known(const std::vector<std::optional<VertexId>>& ids) {
  return std::ssize(ids) - std::ranges::count(ids, std::optional<VertexId>());
}

// A header may put the labels after some other column, such as the unnamed index that pandas and R write.
void choose_label_column(const Communicator& communicator, const Labels& labels, LabelledRows& labelled) {
  const std::vector<SampleRow>& rows = labelled.sample.rows;
  if (rows.empty() || labelled.ids[0]) return;
  const std::size_t column = std::ranges::find_if(rows[0].fields, names_vertices) - rows[0].fields.begin();
  if (column == 0 || column == rows[0].fields.size()) return;
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const SampleRow& row : rows) texts.emplace_back(row[column]);
  std::vector<std::optional<VertexId>> ids = find_vertices(communicator, labels, texts);
  if (ids[0]) return;
  const std::ptrdiff_t known = count_known(ids);
  const std::ptrdiff_t known_first = count_known(labelled.ids);
  const bool is_index = rows[0][0].empty() || bare_name(rows[0][0]) == "unnamed0";
  const bool is_chosen = known > known_first || (is_index && (known > 0 || known_first == 0));
  if (!is_index && ids != labelled.ids && 2 * std::min(known, known_first) >= std::max(known, known_first)) {
    labelled.rival = is_chosen ? 0 : column;
  }
  if (!is_chosen) return;
  labelled.column = column;
  labelled.ids = std::move(ids);
}

// Where some of the graph's labels start with # or %, a row may too.
RowRules rules_for(const Communicator& communicator, const Labels& labels) {
  bool has_mark = false;
  for (VertexId id = labels.ids().begin; !labels.is_numbered() && !has_mark && id < labels.ids().end; ++id) {
    has_mark = !labels.view(id).empty() && is_comment_mark(labels.view(id)[0]);
  }
  return {communicator.any(has_mark) ? Comments::offered : Comments::skipped};
}

LabelledRows sample_labelled_rows(const Communicator& communicator, const TextFile& file, const Labels& labels) {
  require_rows(file);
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
  auto next = ids.begin();
  for (Sample& reading : readings) {
    const auto begin = std::exchange(next, next + std::ssize(reading.rows));
    LabelledRows candidate{std::move(reading), {begin, next}};
    if (!best || count_known(candidate.ids) > count_known(best->ids)) best = std::move(candidate);
  }
  choose_label_column(communicator, labels, *best);
  return std::move(*best);
}

bool starts_with_weights(const SampleRow& header) { return bare_name(header[0]) == "weight" && header.filled() > 1; }

// The first row that is neither a title nor a header. A single word is a label, unless it is a known name for the
// column or `numbers_only` says that no label is a word.
std::size_t first_labelled_row(const LabelledRows& labelled, bool numbers_only) {
  constexpr std::size_t kMaxLeadingRows = 4;
  if (labelled.column > 0) return 1;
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

// Whether a row under a header goes on with it, as a row of types or descriptions does.
bool may_continue_header(const SampleRow& row, std::size_t label_column, SampleRows below) {
  if (is_among(row[label_column], "--- str string String text object chr <chr> int integer int64")) return true;
  for (std::size_t column = 0; column < row.filled() && !below.empty(); ++column) {
    const auto has_number = [&](const SampleRow& other) { return read_number(other[column]).has_value(); };
    const std::string word = bare_name(row[column]);
    const bool is_word = !word.empty() && !has_number(row) && !is_among(word, "na nan none null unknown");
    if (is_word && std::ranges::all_of(below, has_number)) return true;
  }
  return false;
}

// A list may name vertices that the graph lacks, so only its looks show that a row is not meant as one.
void doubt_stray_row(const std::string& path, const LabelledRows& labelled, std::size_t first,
                     std::vector<std::string>& warnings) {
  const SampleRows rows = labelled.sample.rows;
  for (std::size_t i = first; i < rows.size(); ++i) {
    if (labelled.ids[i]) continue;
    const std::string_view label = rows[i][labelled.column];
    const bool is_fence = label.starts_with("```");
    if (!is_fence && (i == 0 || i > first || !may_continue_header(rows[i], labelled.column, rows.subspan(i + 1))))
      continue;
    warnings.push_back(at_line(path, rows[i].line,
                               fmt::format("{} was read as a vertex, but looks like {}. If it is, remove the row",
                                           shown(label), is_fence ? "a Markdown fence" : "more of the header")));
    return;
  }
}

}  // namespace

std::vector<std::string> detail::read_vertex_list(const Communicator& communicator, const std::string& path,
                                                  const Labels& labels, std::vector<std::string>& warnings,
                                                  Account* account) {
  TextFile file(communicator, path);
  const LabelledRows rows = sample_labelled_rows(communicator, file, labels);
  const std::size_t first = first_labelled_row(rows, all_labels_are_integers(communicator, labels));
  if (rows.rival) {
    const SampleRow& header = rows.sample.rows[0];
    warnings.push_back(at_line(path, header.line,
                               fmt::format("column {} is taken for the labels, but {} names vertices too. To choose "
                                           "one, put it first and name it label",
                                           shown(header[rows.column]), shown(header[*rows.rival]))));
  }
  doubt_stray_row(path, rows, first, warnings);
  auto [entries, comments] = read_entries(file, rows.sample.body_from(first), [&](const auto& fields, Entry& entry) {
    entry.label = field_at(fields, rows.column);
    check_label(entry.label, rows.column == 0 ? "first field" : "label");
  });
  if (account != nullptr) pass_over(communicator, comments, fmt::format("of {} {}", path, kCommentRows), *account);
  std::vector<std::string> listed = take_labels(entries);
  restore_labels(communicator, labels, listed);
  return listed;
}

std::vector<VertexWeight> read_vertex_weights(const Communicator& communicator, const std::string& path,
                                              const Labels& labels) {
  TextFile file(communicator, path);
  const LabelledRows rows = sample_labelled_rows(communicator, file, labels);
  const std::size_t first = first_labelled_row(rows, false);
  std::size_t column = rows.column + 1;
  std::size_t width = 2;
  if (first > 0) {
    const std::vector<std::string>& header = rows.sample.rows[first - 1].fields;
    const auto named = std::ranges::find(header, "weight", bare_name);
    if (named != header.end()) column = named - header.begin();
    if (column < header.size() && is_among(bare_name(header[column]), kIdNames)) {
      fail_at(
          path, rows.sample.rows[first - 1].line,
          fmt::format("column {} holds no weights. Remove it, or name another column weight", shown(header[column])));
    }
    width = std::max(width, header.size());
  } else {
    width = std::max(width, usual_width(rows.sample.rows));
  }
  const DecimalMark mark = rows.sample.decimal_mark(first, column);
  const auto read_row = [&](const auto& fields, Entry& entry) {
    entry.label = field_at(fields, column == rows.column ? column + 1 : rows.column);
    if (!field_at(fields, width).empty()) throw RowError{"the row has more fields than the others. Check its quotes"};
    if (!field_at(fields, column).empty()) entry.weight = read_weight(fields[column], mark);
    if (entry.weight < 0) throw RowError{fmt::format("the weight {} is negative", shown(fields[column]))};
  };
  std::vector<Entry> entries = read_entries(file, rows.sample.body_from(first), read_row).entries;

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
