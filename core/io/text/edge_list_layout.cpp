// Edge lists have no specification. This finds the direction and the columns, and warns where it had to guess.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/heading.hpp"
#include "alhena/core/io/text/layout.hpp"
#include "alhena/core/io/text/sample.hpp"

namespace alhena::detail {
namespace {

constexpr std::string_view kWeightLike = "value cost count distance length score strength rating amount";

class EdgeListReader {
 public:
  EdgeListReader(const TextHead& file, const ReadOptions& options)
      : file_(file), options_(options), sample_(take_sample(file.text)), rows_(sample_.rows) {}

  TextLayout layout() && {
    const Heading heading = find_heading(file_.path, sample_, options_, layout_.warnings);
    first_ = heading.rows;
    if (heading.has_names) header_ = &rows_[first_ - 1];
    if (heading.may_repeat) layout_.header = rows_[first_ - 1].fields;
    layout_.body = sample_.body_from(first_);
    read_comments();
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
    if (first_ == 0 && !options_.header && options_.columns.empty() && rows_[0].fields.size() >= 2 &&
        std::ranges::all_of(rows_[0].fields, is_plain_integer)) {
      layout_.possible_counts = rows_[0].fields;
    }
    return std::move(layout_);
  }

 private:
  void warn(std::uint64_t line, std::string_view text) {
    layout_.warnings.push_back(fmt::format("{}, line {}: {}", file_.path, line + 1, text));
  }

  // SNAP writes "# Undirected graph" and "# Nodes: 3 Edges: 2". KONECT writes "% sym unweighted" and then "% 2 3 3".
  void read_comments() {
    bool after_konect = false;
    for (const Comment& comment : leading_comments(file_.text, layout_.body.line)) {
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

  void find_width() {
    const std::span<const SampleRow> body = std::span(rows_).subspan(first_);
    const std::size_t usual = usual_width(body);
    if (header_ != nullptr) {
      names_.assign(header_->fields.begin(), header_->fields.begin() + header_->filled());
      // Between blanks, an unnamed index leaves no field in the header: R quotes the names, and pandas indents them.
      const char lead = file_.text[header_->offset];
      if (sample_.delimiter == kBlanks && usual == names_.size() + 1 && (lead == '"' || lead == ' ')) {
        names_.insert(names_.begin(), "");
      }
      layout_.width = names_.size();
      layout_.model_line = header_->line;
    } else {
      layout_.width = 0;
      for (const SampleRow& row : body) {
        if (row.fields.size() != usual || row.filled() <= layout_.width) continue;
        layout_.width = row.filled();
        layout_.model_line = row.line;
      }
    }
    if (layout_.width < 2 && !body[0].fields.empty()) {
      fail_at(file_.path, header_ != nullptr ? header_->line : body[0].line,
              "expected a source and a target, parted by tabs, spaces, commas or semicolons");
    }
    layout_.width = std::max<std::size_t>(layout_.width, 2);
  }

  void take_given_columns() {
    std::vector<std::size_t> columns;
    for (const std::string& given : options_.columns) {
      const std::uint64_t number = plain_count(given) ? *plain_count(given) : *find_column(names_, given) + 1;
      if (number == 0 || number > layout_.width) {
        fail_at(file_.path, layout_.model_line,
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
        fail_at(file_.path, header_->line,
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
    const bool is_unfamiliar = !source && !target;
    if (!(source && target)) {
      const bool may_be_row_id = names_.size() > (layout_.weight ? 3U : 2U) && !ends.empty() &&
                                 is_among(bare_name(names_[ends[0]]), "id index edge edgeid row");
      if (ends.size() < 2 || !is_end(source) || !is_end(target) || may_be_row_id) {
        fail_at(file_.path, header_->line, "cannot tell which columns are the source and the target. Give --columns");
      }
      if (source == ends[1] || target == ends[0]) std::swap(ends[0], ends[1]);
      source = ends[0];
      target = ends[1];
    }
    layout_.source = *source;
    layout_.target = *target;
    for (std::size_t column = 0; column < names_.size() && !layout_.weight && !options_.unweighted; ++column) {
      const bool is_third_number = is_unfamiliar && column == 2 && target != 2U && read_number(rows_[first_][2]);
      if (!is_third_number && !is_among(bare_name(names_[column]), kWeightLike)) continue;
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
    const auto column = find_column(names_, "type");
    if (!column || options_.directed || column == layout_.source || column == layout_.target) return;
    const std::string type = bare_name(rows_[first_][*column]);
    if (type != "directed" && type != "undirected") return;
    layout_.type = column;
    layout_.directed = type == "directed";
  }

  const TextHead& file_;
  const ReadOptions& options_;
  const Sample sample_;
  const std::vector<SampleRow>& rows_;
  std::size_t first_ = 0;  // the first row that is an edge
  const SampleRow* header_ = nullptr;
  std::vector<std::string> names_;  // of the columns, if there is a header
  TextLayout layout_;
};

}  // namespace

TextLayout edge_list_layout(const TextHead& file, const ReadOptions& options) {
  return EdgeListReader(file, options).layout();
}

}  // namespace alhena::detail
