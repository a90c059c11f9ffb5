// Edge lists have no specification. This finds the titles, the header and the columns, and warns where it had to guess.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/label_order.hpp"
#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {
namespace {

// Column names as bare_name gives them. The likely ones are also plausible labels, or could name some other column.
struct Role {
  std::string_view sure;
  std::string_view likely;
};
constexpr Role kSource{"source src from",
                       "sourceid srcid fromid sourcenode srcnode fromnode fromnodeid srcnid sourcevertex startid "
                       "startnode node1 nodea vertex1 id1 user1 origin start sender follower parent u"};
constexpr Role kTarget{"target dst to dest destination tgt",
                       "targetid dstid toid destid targetnode dstnode tonode tonodeid dstnid targetvertex endid "
                       "endnode node2 nodeb vertex2 id2 user2 end receiver recipient followee followed child v"};
constexpr Role kWeight{"weight weights edgeweight", "wt wgt w"};
constexpr std::string_view kWeightLike = "value cost count distance length score strength rating amount";

constexpr std::size_t kMaxTitles = 8;

bool is_number(std::string_view field) { return read_number(field).has_value(); }

bool has_name(const SampleRow& row, std::string_view names) {
  return std::ranges::any_of(row.fields, [&](const std::string& field) { return is_among(bare_name(field), names); });
}

class EdgeListReader {
 public:
  EdgeListReader(const TextFile& file, const ReadOptions& options)
      : file_(file), options_(options), sample_(take_sample(file.head())), rows_(sample_.rows) {
    for (const std::string& column : options.columns) {
      if (!plain_count(column)) named_columns_.push_back(column);
    }
  }

  TextLayout layout() && {
    read_comments();
    find_first_row();
    layout_.body = sample_.body_from(first_);
    if (first_ == rows_.size()) return std::move(layout_);
    find_width();
    if (!options_.columns.empty()) {
      take_given_columns();
    } else if (header_ != nullptr) {
      take_named_columns();
    } else if (layout_.width > 2) {
      layout_.weight = 2;
    }
    if (options_.unweighted) layout_.weight.reset();
    if (layout_.weight) describe_weights(*layout_.weight);
    if (header_ != nullptr) read_type_column();
    layout_.may_start_with_counts = first_ == 0 && !options_.header && options_.columns.empty();
    return std::move(layout_);
  }

 private:
  void warn(std::uint64_t line, std::string_view text) {
    layout_.warnings.push_back(fmt::format("{}, line {}: {}", file_.path(), line + 1, text));
  }

  // SNAP writes "# Undirected graph" and "# Nodes: 3 Edges: 2". KONECT writes "% sym unweighted" and then "% 2 3 3".
  void read_comments() {
    bool after_konect = false;
    for (const Comment& comment : leading_comments(file_.head())) {
      std::vector<std::string> words = lower_words(comment.text);
      const std::size_t count = words.size();
      words.resize(4);
      const auto edges = plain_count(after_konect ? words[0] : words[2] == "edges:" ? words[3] : "");
      if (edges && (!after_konect || count == 3)) layout_.edges = {*edges, comment.line};
      after_konect = comment.mark == '%' && is_among(words[0], "sym asym bip") && count <= 3;
      if (bare_name(words[0]) == "undirected" || (after_konect && words[0] != "asym")) layout_.directed = false;
      layout_.bipartite |= after_konect && words[0] == "bip";
    }
  }

  std::span<const SampleRow> after(std::size_t row) const { return std::span(rows_).subspan(row + 1); }

  bool is_numeric_below(std::size_t row, std::size_t column) const {
    return !after(row).empty() && std::ranges::all_of(after(row), [&](const SampleRow& other) {
      return is_number(other[column]) || other.fields == rows_[row].fields;
    });
  }

  // Whether a later row uses one of this row's first two fields as a label.
  bool recurs(std::size_t row) const {
    const SampleRow& own = rows_[row];
    return std::ranges::any_of(after(row), [&](const SampleRow& other) {
      return other.fields != own.fields &&
             (other[0] == own[0] || other[1] == own[0] || other[0] == own[1] || other[1] == own[1]);
    });
  }

  std::optional<std::size_t> find_column(const SampleRow& row, const std::string& name) const {
    auto found = std::ranges::find(row.fields, name);
    if (found == row.fields.end() && !bare_name(name).empty()) {
      found = std::ranges::find(row.fields, bare_name(name), bare_name);
    }
    return found == row.fields.end() ? std::nullopt : std::optional<std::size_t>(found - row.fields.begin());
  }

  bool is_known_header(std::size_t index) const {
    const SampleRow& row = rows_[index];
    if (!named_columns_.empty()) {
      return std::ranges::all_of(named_columns_, [&](const auto& name) { return find_column(row, name).has_value(); });
    }
    // "Flights from Oslo to Rome" is a title.
    if (sample_.delimiter == kBlanks && !after(index).empty() && row.fields.size() > usual_width(after(index)) &&
        !is_among(bare_name(row[0]), kSource.sure)) {
      return false;
    }
    if (has_name(row, kSource.sure) && has_name(row, kTarget.sure)) return true;
    const auto has = [&](const Role& role) { return has_name(row, role.sure) || has_name(row, role.likely); };
    if (has(kSource) && has(kTarget) && !is_number(row[2]) && !recurs(index)) return true;
    const bool has_index = row[0].empty() && row.filled() >= 3 && is_numeric_below(index, 0);
    return has_index || (has_name(row, kWeight.sure) && !is_number(row[0]) && !is_number(row[2]) && !recurs(index));
  }

  // Words above columns of numbers.
  bool is_likely_header(std::size_t index) const {
    const SampleRow& row = rows_[index];
    if (row.filled() < 2 || std::ranges::any_of(row.fields, is_number) || recurs(index)) return false;
    for (std::size_t column = 0; column < row.filled(); ++column) {
      if (is_numeric_below(index, column) &&
          (column >= 2 || is_numeric_below(index, 1 - column) || after(index).size() > 1)) {
        return true;
      }
    }
    return false;
  }

  // Words that do not fit the rows below. Above a header, any words will do.
  bool is_title(std::size_t index, bool above_header) const {
    const SampleRow& row = rows_[index];
    if (row.fields.empty() || after(index).empty() || (is_number(row[0]) && (row.filled() == 1 || is_number(row[1])))) {
      return false;
    }
    if (above_header || row.filled() == 1) return true;
    const std::size_t width = usual_width(after(index));
    const SampleRow& last = rows_.back();
    const bool above_numbers = is_number(last[0]) && is_number(last[1]) && !is_number(row[0]);
    if (row.fields.size() == width) {
      return above_numbers && index + 2 < rows_.size() && is_likely_header(index + 1);
    }
    return !recurs(index) &&
           (above_numbers || (sample_.delimiter == kBlanks && row.fields.size() > width && !is_number(row[2])));
  }

  void find_first_row() {
    std::size_t known = 0;
    const std::size_t most = options_.header == false ? 0 : std::min(kMaxTitles, rows_.size());
    while (known < most && !is_known_header(known)) known = is_title(known, true) ? known + 1 : most;
    const bool is_known = known < most;
    if (!is_known && !named_columns_.empty() && !rows_.empty()) {
      fail_at(file_.path(), rows_[0].line,
              fmt::format("--columns names '{}', but no header has those columns. The first row is {}",
                          fmt::join(named_columns_, "', '"), shown(fmt::to_string(fmt::join(rows_[0].fields, ", ")))));
    }
    for (; is_known ? first_ < known : first_ < std::min(kMaxTitles, rows_.size()) && is_title(first_, false);
         ++first_) {
      if (!is_known) warn(rows_[first_].line, "this was taken for a title and skipped. Start it with # to say so");
    }
    if (first_ == rows_.size() || !(is_known || options_.header.value_or(is_likely_header(first_)))) return;

    const SampleRow& row = rows_[first_++];
    if (row.fields.empty()) fail_at(file_.path(), row.line, "the header is not valid. Check its quotes");
    if (!is_known && !options_.header && !(is_numeric_below(first_ - 1, 0) && is_numeric_below(first_ - 1, 1))) {
      warn(row.line, "this was taken for a header. If it is an edge, give --header no");
    }
    // A row of counts, or pandas' 0,1,2, names nothing.
    if (!std::ranges::all_of(row.fields, is_number)) header_ = &row;
  }

  void find_width() {
    const std::span<const SampleRow> body = std::span(rows_).subspan(first_);
    const std::size_t usual = usual_width(body);
    if (header_ != nullptr) {
      names_.assign(header_->fields.begin(), header_->fields.begin() + header_->filled());
      // Between blanks, an unnamed index leaves no field in the header: R quotes the names, and pandas indents them.
      const char lead = file_.head()[header_->offset];
      if (sample_.delimiter == kBlanks && usual == names_.size() + 1 && (lead == '"' || lead == ' ')) {
        names_.insert(names_.begin(), "");
      }
      layout_.width = names_.size();
      layout_.model_line = header_->line;
      if (std::ranges::none_of(header_->fields, is_number) && !recurs(first_ - 1)) layout_.header = header_->fields;
    } else {
      layout_.width = 0;
      for (const SampleRow& row : body) {
        if (row.fields.size() != usual || row.filled() <= layout_.width) continue;
        layout_.width = row.filled();
        layout_.model_line = row.line;
      }
    }
    if (layout_.width < 2 && !body[0].fields.empty()) {
      fail_at(file_.path(), header_ != nullptr ? header_->line : body[0].line,
              "expected a source and a target, parted by tabs, spaces, commas or semicolons");
    }
    layout_.width = std::max<std::size_t>(layout_.width, 2);
  }

  void take_given_columns() {
    std::vector<std::size_t> columns;
    for (const std::string& given : options_.columns) {
      const std::uint64_t number = plain_count(given) ? *plain_count(given) : *find_column({names_}, given) + 1;
      if (number == 0 || number > layout_.width) {
        fail_at(file_.path(), layout_.model_line,
                fmt::format("--columns asks for column {}, but there are {}", number, layout_.width));
      }
      if (std::ranges::count(columns, number - 1) > 0) throw JobError("--columns gives the same column twice");
      columns.push_back(number - 1);
    }
    if (columns.size() < 2 || columns.size() > 3) throw JobError("--columns takes two or three columns");
    layout_.source = columns[0];
    layout_.target = columns[1];
    if (columns.size() == 3) layout_.weight = columns[2];
    if (sample_.delimiter == kBlanks) {  // what follows may be free text, as networkx writes it
      layout_.width = std::ranges::max(columns) + 1;
      layout_.allows_more = true;
    }
  }

  std::optional<std::size_t> find_role(const Role& role) const {
    for (const std::string_view names : {role.sure, role.likely}) {
      std::vector<std::size_t> found;
      for (std::size_t column = 0; column < names_.size(); ++column) {
        if (is_among(bare_name(names_[column]), names)) found.push_back(column);
      }
      if (found.size() > 1) {
        fail_at(file_.path(), header_->line,
                fmt::format("columns {} ({}) and {} ({}) could be the same thing. Choose with --columns", found[0] + 1,
                            shown(names_[found[0]]), found[1] + 1, shown(names_[found[1]])));
      }
      if (!found.empty()) return found[0];
    }
    return {};
  }

  void take_named_columns() {
    auto source = find_role(kSource);
    auto target = find_role(kTarget);
    layout_.weight = find_role(kWeight);
    std::vector<std::size_t> ends;  // the first two that are neither an index nor the weight
    for (std::size_t column = 0; column < names_.size() && ends.size() < 2; ++column) {
      if (!names_[column].empty() && bare_name(names_[column]) != "unnamed0" && column != layout_.weight) {
        ends.push_back(column);
      }
    }
    const auto is_end = [&](std::optional<std::size_t> column) {
      return !column || std::ranges::count(ends, *column) > 0;
    };
    if (!(source && target)) {
      const bool may_be_row_id = names_.size() > (layout_.weight ? 3U : 2U) && !ends.empty() &&
                                 is_among(bare_name(names_[ends[0]]), "id index edge edgeid row");
      if (ends.size() < 2 || !is_end(source) || !is_end(target) || may_be_row_id) {
        fail_at(file_.path(), header_->line, "cannot tell which columns are the source and the target. Give --columns");
      }
      if (source == ends[1] || target == ends[0]) std::swap(ends[0], ends[1]);
      source = ends[0];
      target = ends[1];
    }
    layout_.source = *source;
    layout_.target = *target;
    for (std::size_t column = 0; column < names_.size() && !layout_.weight && !options_.unweighted; ++column) {
      if (!is_among(bare_name(names_[column]), kWeightLike)) continue;
      warn(header_->line, fmt::format("column {} is not used as the weight. To use it, give --columns {},{},{}",
                                      shown(names_[column]), *source + 1, *target + 1, column + 1));
    }
  }

  void describe_weights(std::size_t column) {
    layout_.mark = sample_.decimal_mark(first_, column);
    const bool is_named = column < names_.size() && !names_[column].empty();
    layout_.weight_origin = "column " + (is_named ? shown(names_[column]) : std::to_string(column + 1));
    const auto is_time = [&](const SampleRow& row) {  // from 1985 to 2100, in seconds or milliseconds
      const double value = read_number(row[column]).value_or(0);
      return (value > 4.7e8 && value < 4.1e9) || (value > 4.7e11 && value < 4.1e12);
    };
    if (header_ == nullptr && options_.columns.empty() && std::all_of(rows_.begin() + first_, rows_.end(), is_time)) {
      warn(layout_.body.line, "column 3 is used as the weight, but looks like Unix times. If so, give --unweighted");
    }
  }

  void read_type_column() {
    const auto column = find_column({names_}, "type");
    if (!column || options_.directed || column == layout_.source || column == layout_.target) return;
    const std::string type = bare_name(rows_[first_][*column]);
    if (type != "directed" && type != "undirected") return;
    layout_.type = column;
    layout_.directed = type == "directed";
  }

  const TextFile& file_;
  const ReadOptions& options_;
  const Sample sample_;
  const std::vector<SampleRow>& rows_;
  std::vector<std::string> named_columns_;
  std::size_t first_ = 0;  // the first row that is an edge
  const SampleRow* header_ = nullptr;
  std::vector<std::string> names_;  // of the columns, if there is a header
  TextLayout layout_;
};

}  // namespace

TextLayout edge_list_layout(const TextFile& file, const ReadOptions& options) {
  return EdgeListReader(file, options).layout();
}

}  // namespace alhena::detail
