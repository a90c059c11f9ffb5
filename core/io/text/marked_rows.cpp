#include "alhena/core/io/text/marked_rows.hpp"

#include <algorithm>
#include <utility>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/attributes.hpp"
#include "alhena/core/io/text/heading.hpp"

namespace alhena::detail {
namespace {

Sample sample_any_rows(std::string_view head, const ReadOptions& options, Comments comments) {
  // With two columns given, whatever follows them is free text.
  std::optional<Sample> sample = options.columns.size() == 2 ? std::nullopt : sample_attribute_rows(head, comments);
  return sample ? std::move(*sample) : take_sample(head, {comments});
}

bool has_marked_target(const SampleRow& row) { return !row[1].empty() && is_comment_mark(row[1][0]); }

// Whether, below what may be a header, the rows start with numbers and show no label with a mark.
bool is_numbered(const std::vector<SampleRow>& rows) {
  const auto is_plain = [](const SampleRow& row) { return read_number(row[0]) && !has_marked_target(row); };
  return !rows.empty() && std::all_of(rows.begin() + (rows.size() > 1 ? 1 : 0), rows.end(), is_plain);
}

SampleRow split_comment(const Comment& comment, char delimiter, std::size_t width) {
  RowReader reader({}, delimiter);
  reader.split(comment.text);
  SampleRow row{.line = comment.line, .is_marked = true};
  if (reader.fault() == RowFault::none) row.fields.assign(reader.fields().begin(), reader.fields().end());
  if (row.fields.size() == width + 1 && row[0].empty()) row.fields.erase(row.fields.begin());
  return row;
}

}  // namespace

EdgeListSample sample_edge_list(std::string_view head, const ReadOptions& options) {
  Sample plain = sample_any_rows(head, options, options.comments == false ? Comments::absent : Comments::skipped);
  if (options.comments || is_numbered(plain.rows)) return {std::move(plain)};

  plain.end.rules.comments = Comments::offered;
  Sample all = plain.rows.empty() ? sample_any_rows(head, options, Comments::offered)
                                  : Sample(head, plain.delimiter, plain.end.rules);
  if (all.rows.empty()) return {std::move(plain)};
  const std::size_t width = usual_width(plain.rows.size() > 1 ? plain.rows : all.rows);
  const bool has_weights = read_number((plain.rows.size() > 1 ? plain : all).rows.back()[2]).has_value();
  std::erase_if(all.rows,
                [&](const SampleRow& row) { return row.is_marked && (row.fields.size() != width || width < 2); });
  const bool takes_marked = std::ranges::any_of(all.rows, has_marked_target);
  std::erase_if(all.rows, [&](const SampleRow& row) {
    if (!row.is_marked) return !takes_marked;
    return has_weights && !read_number(row[2]) && !(takes_marked && is_no_prose(all.delimiter, row[1]));
  });
  if (takes_marked) return {std::move(all), {}, true};
  return {std::move(plain), std::move(all.rows)};
}

std::optional<SampleRow> find_commented_header(std::string_view head, const Sample& sample,
                                               const ReadOptions& options) {
  if (options.comments || options.header == false || sample.rows.empty()) return {};
  const std::size_t width = usual_width(sample.rows);
  const std::vector<Comment> comments = leading_comments(head.substr(0, sample.rows[0].offset));
  for (auto comment = comments.rbegin(); comment != comments.rend(); ++comment) {
    for (const char delimiter : {sample.delimiter, kBlanks}) {
      SampleRow row = split_comment(*comment, delimiter, width);
      const auto is_no_name = [](const std::string& field) { return read_number(field).has_value(); };
      if (row.filled() != width || width < 2 || std::ranges::any_of(row.fields, is_no_name)) continue;
      const auto is_given = [&](const std::string& column) {
        return plain_count(column) || find_column(row.fields, column);
      };
      if (!std::ranges::all_of(options.columns, is_given)) continue;

      // Words with spaces between them may be a sentence, which names the columns only by starting with the ends.
      const bool may_be_prose = delimiter == kBlanks && comment->text.starts_with(' ');
      const auto has = [&](const Role& role) {
        return std::any_of(row.fields.begin(), may_be_prose ? row.fields.begin() + 2 : row.fields.end(),
                           [&](const std::string& name) { return plays(name, role); });
      };
      // With no space after the mark, such words also name the columns by ending with the weight.
      const bool is_phrase =
          delimiter == kBlanks && comment->text.find(' ') != std::string_view::npos && !plays(row[width - 1], kWeight);
      const bool is_above_numbers =
          !may_be_prose && !is_phrase && comment == comments.rbegin() && read_number(sample.rows.back()[2]) &&
          std::ranges::none_of(row.fields, [](const std::string& name) { return name.find(' ') != std::string::npos; });
      const bool is_asked_for = !std::ranges::all_of(options.columns, is_plain_integer);
      if ((has(kSource) && has(kTarget)) || is_above_numbers || is_asked_for) return row;
    }
  }
  return {};
}

}  // namespace alhena::detail
