#include "alhena/core/io/text/heading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/ends.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kMaxTitles = 8;
constexpr std::string_view kTitleWords = "graph network edges list edgelist data dataset export of the my";

bool is_number(std::string_view field) { return read_number(field).has_value(); }

bool has_name(const SampleRow& row, std::string_view names) {
  return std::ranges::any_of(row.fields, [&](const std::string& field) { return is_among(bare_name(field), names); });
}

std::string without_digits(std::string_view field) {
  std::string letters = bare_name(field);
  std::erase_if(letters, is_digit);
  return letters;
}

// What a row of the sample may be, judged by the rows below it.
class Evidence {
 public:
  Evidence(const Sample& sample, std::size_t index)
      : sample_(sample), index_(index), row_(sample.rows[index]), below_(std::span(sample.rows).subspan(index + 1)) {}

  bool is_above_numbers(std::size_t column) const {
    return !below_.empty() && std::ranges::all_of(below_, [&](const SampleRow& other) {
      return is_number(other[column]) || other.fields == row_.fields;
    });
  }

  // Whether a later row uses one of this row's first two fields as a label.
  bool recurs() const {
    return std::ranges::any_of(below_, [&](const SampleRow& other) {
      return other.fields != row_.fields &&
             (other[0] == row_[0] || other[1] == row_[0] || other[0] == row_[1] || other[1] == row_[1]);
    });
  }

  bool is_sure_header() const {
    if (is_sentence()) return false;
    const bool has_index = row_[0].empty() && row_.filled() >= 3 && is_above_numbers(0);
    return has_index || (has_name(row_, kSource.sure) && has_name(row_, kTarget.sure)) ||
           (row_.filled() >= 3 && has_name(row_, kWeight.sure) && !is_number(row_[0]) && !is_number(row_[2]) &&
            !recurs());
  }

  // Names such as node1 and node2, or from_account and to_account, unless the next row goes on with node3.
  bool has_likely_names() const {
    const auto has = [&](const Role& role) { return has_name(row_, role.sure) || has_name(row_, role.likely); };
    const bool has_ends = (has(kSource) && has(kTarget)) || !find_paired_names(row_.fields).empty();
    return has_ends && !is_sentence() && !is_number(row_[2]) && !below_.empty() && !recurs() &&
           without_digits(row_[0]) != without_digits(below_[0][0]);
  }

  // Words above columns of numbers.
  bool is_likely_header() const {
    if (row_.filled() < 2 || std::ranges::any_of(row_.fields, is_number) || recurs()) return false;
    for (std::size_t column = 0; column < row_.filled(); ++column) {
      if (is_above_numbers(column) && (column >= 2 || is_above_numbers(1 - column) || below_.size() > 1)) return true;
    }
    return false;
  }

  // Above a header, this is enough for a title.
  bool is_words() const {
    return !row_.fields.empty() && !below_.empty() &&
           !(is_number(row_[0]) && (row_.filled() == 1 || is_number(row_[1])));
  }

  bool is_like_an_edge() const { return row_.filled() == usual_width(below_) && recurs(); }

  // Words that do not fit the rows below.
  bool is_title() const {
    if (!is_words() || usual_width(below_) < 2) return false;
    if (row_.filled() == 1) return true;
    if (recurs()) return false;
    const bool above_numbers = is_number(below_.back()[0]) && is_number(below_.back()[1]) && !is_number(row_[0]);
    if (row_.fields.size() != usual_width(below_)) return above_numbers || (is_sentence() && !is_number(row_[2]));
    const bool is_phrase = sample_.delimiter == kBlanks && has_name(row_, kTitleWords);
    return (is_phrase && (above_numbers || is_likely_header())) ||
           (above_numbers && Evidence(sample_, index_ + 1).is_likely_header());
  }

 private:
  // "Flights from Oslo to Rome".
  bool is_sentence() const {
    return sample_.delimiter == kBlanks && !below_.empty() && row_.fields.size() > usual_width(below_) &&
           !is_among(bare_name(row_[0]), kSource.sure);
  }

  const Sample& sample_;
  std::size_t index_;
  const SampleRow& row_;
  std::span<const SampleRow> below_;
};

// The header that has the names from --columns, or else familiar ones, with nothing but words above it; or the number
// of rows.
std::size_t find_named_header(const Sample& sample, const std::vector<std::string>& wanted) {
  for (std::size_t index = 0; index < std::min(kMaxTitles, sample.rows.size()); ++index) {
    const Evidence row(sample, index);
    const auto is_here = [&](const std::string& name) {
      return find_column(sample.rows[index].fields, name).has_value();
    };
    if (wanted.empty() ? row.is_sure_header() || row.has_likely_names() : std::ranges::all_of(wanted, is_here)) {
      return index;
    }
    if (!row.is_words() || row.is_like_an_edge()) break;
  }
  return sample.rows.size();
}

}  // namespace

std::optional<std::size_t> find_column(const std::vector<std::string>& names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end() && !bare_name(name).empty()) found = std::ranges::find(names, bare_name(name), bare_name);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

Heading find_heading(const std::string& path, const Sample& sample, const ReadOptions& options,
                     std::vector<std::string>& warnings) {
  const std::vector<SampleRow>& rows = sample.rows;
  if (rows.empty()) return {};
  const auto warn = [&](std::size_t index, std::string_view text) {
    warnings.push_back(at_line(path, rows[index].line, text));
  };
  std::vector<std::string> wanted = options.columns;
  std::erase_if(wanted, [](const std::string& column) { return plain_count(column).has_value(); });
  const std::size_t header = options.header == false ? rows.size() : find_named_header(sample, wanted);
  const bool named = header < rows.size();
  if (!named && !wanted.empty()) {
    fail_at(path, rows[0].line,
            fmt::format("--columns names '{}', but no header has those columns. The first row is {}",
                        fmt::join(wanted, "', '"), shown(fmt::to_string(fmt::join(rows[0].fields, ", ")))));
  }

  std::size_t index = 0;
  for (; named ? index < header : index < kMaxTitles && Evidence(sample, index).is_title(); ++index) {
    const bool could_be_edge = named && rows[index].filled() == rows[header].filled();
    if (!named || could_be_edge) warn(index, "this was taken for a title and skipped. Start it with # to say so");
  }
  const Evidence row(sample, index);
  if (!named && !options.header.value_or(row.is_likely_header())) {
    return {.rows = index,
            .may_be_more = !options.header && std::ranges::none_of(rows[index].fields, is_number) && !row.recurs()};
  }

  const std::vector<std::string>& names = rows[index].fields;
  if (names.empty()) fail_at(path, rows[index].line, "the header is not valid. Check its quotes");
  const bool is_plain =
      options.header || !wanted.empty() || row.is_sure_header() || (row.is_above_numbers(0) && row.is_above_numbers(1));
  if (!is_plain) warn(index, "this was taken for a header. Give --header yes to confirm it, or --header no");
  // A row of counts, or pandas' 0,1,2, names nothing.
  return {index + 1, !std::ranges::all_of(names, is_number), std::ranges::none_of(names, is_number) && !row.recurs()};
}

}  // namespace alhena::detail
