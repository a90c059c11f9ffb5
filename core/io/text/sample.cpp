#include "alhena/core/io/text/sample.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/heading.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kSampleRows = 1000;

template <class Predicate>
std::size_t count_rows(const Sample& sample, const Predicate& holds) {
  return std::ranges::count_if(sample.rows, holds);
}

// How well a delimiter fits: by the rows that agree on a width, and then by what a third column would hold.
std::tuple<std::size_t, int> fit(const Sample& sample) {
  const std::size_t width = usual_width(sample.rows);
  const std::size_t agreeing = count_rows(sample, [&](const SampleRow& row) { return row.fields.size() == width; });
  const std::size_t weights = count_rows(sample, [](const SampleRow& row) { return read_number(row[2]).has_value(); });
  return {width < 2 ? 0 : agreeing, 2 * weights >= sample.rows.size() ? 2 : width == 2 ? 1 : 0};
}

bool starts_with_integers(const SampleRow& row) { return is_plain_integer(row[0]) && is_plain_integer(row[1]); }

}  // namespace

std::size_t SampleRow::filled() const {
  std::size_t count = fields.size();
  while (count > 0 && fields[count - 1].empty()) --count;
  return count;
}

Sample::Sample(std::string_view head, char split_at, RowRules rules) : delimiter(split_at) {
  RowReader reader(head, delimiter, rules);
  while (rows.size() < kSampleRows && reader.next()) {
    rows.push_back({{}, static_cast<std::size_t>(reader.start() - head.data()), reader.line(), reader.is_marked()});
    if (reader.fault() == RowFault::none) rows.back().fields.assign(reader.fields().begin(), reader.fields().end());
  }
  end = {head.size() - reader.rest().size(), reader.lines_read(), delimiter, rules};
}

TextBody Sample::body_from(std::size_t row) const {
  return row < rows.size() ? TextBody{rows[row].offset, rows[row].line, delimiter, end.rules} : end;
}

DecimalMark Sample::decimal_mark(std::size_t row, std::size_t column) const {
  std::size_t commas = 0;
  std::size_t clear_commas = 0;  // with other than three digits after them
  for (; row < rows.size(); ++row) {
    const std::string_view field = rows[row][column];
    const std::size_t comma = field.find(',');
    if (comma == std::string_view::npos || !read_number(field)) continue;
    ++commas;
    if (field.size() != comma + 4 || field.starts_with('0')) ++clear_commas;
  }
  if (delimiter == ';') return commas > 0 ? DecimalMark::comma : DecimalMark::either;
  return clear_commas > 0 ? DecimalMark::comma : DecimalMark::point;
}

std::size_t usual_width(SampleRows rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const SampleRow& row : rows) ++counts[row.fields.size()];
  std::size_t usual = 0;
  for (const SampleRow& row : rows) {
    // A single field is a title or a mistake, wherever some row has more.
    const std::size_t width = row.fields.size();
    if (width > 0 && (usual == 0 || (width > 1 && (usual == 1 || counts[width] > counts[usual])))) usual = width;
  }
  return usual;
}

Sample take_sample(std::string_view head, RowRules rules) {
  std::optional<Sample> best;
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    Sample sample(head, delimiter, rules);
    const std::size_t split = count_rows(sample, [](const SampleRow& row) { return row.fields.size() > 1; });
    if (split > 0 && 2 * split >= sample.rows.size() && (!best || fit(sample) > fit(*best))) best = std::move(sample);
  }
  Sample blanks(head, kBlanks, rules);
  if (!best) return blanks;
  const bool has_header = plays(best->rows[0][0], kSource) && plays(best->rows[0][1], kTarget);
  if (has_header && std::get<0>(fit(*best)) == best->rows.size()) return std::move(*best);

  // Files of numbers mix spaces and tabs, line them up with several, or have a comma in some later column. And a
  // delimiter that only a title holds splits fewer rows than blanks do.
  const auto ends_in_decimal_comma = [](const SampleRow& row) {
    return row.fields.size() == 3 && row[2].find(',') != std::string_view::npos && read_number(row[2]);
  };
  const bool splits_integers = count_rows(blanks, starts_with_integers) > count_rows(*best, starts_with_integers);
  const bool mixes_blanks = best->delimiter == '\t' && std::get<0>(fit(blanks)) == blanks.rows.size() &&
                            std::get<0>(fit(*best)) < best->rows.size();
  const bool has_decimal_commas =
      best->delimiter == ',' && count_rows(blanks, ends_in_decimal_comma) >= std::get<0>(fit(*best));
  return splits_integers || mixes_blanks || has_decimal_commas ? std::move(blanks) : std::move(*best);
}

std::string_view delimiter_name(char delimiter) {
  switch (delimiter) {
    case '\t': return "tabs";
    case ';': return "semicolons";
    case ',': return "commas";
    case '|': return "bars";
    default: return "spaces";
  }
}

}  // namespace alhena::detail
