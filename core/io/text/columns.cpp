#include "alhena/core/io/text/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alhena/core/base/error.hpp"
#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/attributes.hpp"
#include "alhena/core/io/text/ends.hpp"
#include "alhena/core/io/text/heading.hpp"

namespace alhena::detail {
namespace {

bool is_weight_like(std::string_view name) {
  return is_among(bare_name(name), "value cost count distance length score strength rating amount freq frequency");
}

class ColumnChooser {
 public:
  ColumnChooser(const std::string& path, const SampledEdges& table, const ReadOptions& options, TextLayout& layout)
      : path_(path),
        table_(table),
        rows_(table.rows()),
        names_(table.names),
        options_(options),
        layout_(layout),
        width_(layout.width) {}

  void choose() {
    if (has_attributes(table_.sample)) return take_attributes();
    if (!options_.columns.empty()) {
      take_given_columns();
    } else if (table_.header != nullptr) {
      take_named_columns();
      // A comment such as "# v u" is weak ground for turning every edge round.
      if (table_.header->is_marked && layout_.source > layout_.target &&
          !is_among(bare_name(names_[layout_.source]), kSource.sure)) {
        doubt_ends(EndColumns{layout_.target, layout_.source});
      }
    } else {
      if (width_ > 2) layout_.weight = 2;
      doubt_ends(find_paired_values(rows_, ends()));
    }
    if (options_.unweighted) layout_.weight.reset();
    if (layout_.weight) describe_weights(*layout_.weight);
    read_type_column();
    give_account();
  }

 private:
  std::uint64_t line() const { return table_.header != nullptr ? table_.header->line : rows_[0].line; }
  void warn(std::string_view text) { layout_.warnings.push_back(at_line(path_, line(), text)); }
  EndColumns ends() const { return {layout_.source, layout_.target}; }
  bool is_end(std::size_t column) const { return column == layout_.source || column == layout_.target; }

  // A name that is a number would be taken for a position.
  bool has_name(std::size_t column) const {
    return column < names_.size() && !names_[column].empty() && !plain_count(names_[column]);
  }
  std::string name_of(std::size_t column) const {
    return has_name(column) ? names_[column] : std::to_string(column + 1);
  }
  std::string shown_name(std::size_t column) const {
    return has_name(column) ? shown(names_[column]) : name_of(column);
  }

  void take_given_columns() {
    std::vector<std::size_t> columns;
    for (const std::string& given : options_.columns) {
      const std::uint64_t number = plain_count(given) ? *plain_count(given) : *find_column(names_, given) + 1;
      if (number == 0 || number > width_) {
        fail_at(path_, layout_.model_line,
                fmt::format("--columns asks for column {}, but there are {}", number, width_));
      }
      if (std::ranges::count(columns, number - 1) > 0) throw JobError("--columns gives the same column twice");
      columns.push_back(number - 1);
    }
    if (columns.size() < 2 || columns.size() > 3) throw JobError("--columns takes two or three columns");
    layout_.source = columns[0];
    layout_.target = columns[1];
    if (columns.size() == 3) layout_.weight = columns[2];
    if (layout_.body.delimiter == kBlanks) {  // what follows may be free text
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
        fail_at(path_, line(),
                fmt::format("columns {} ({}) and {} ({}) could be the same thing. Choose with --columns", found[0] + 1,
                            shown(names_[found[0]]), found[1] + 1, shown(names_[found[1]])));
      }
      if (!found.empty()) return found[0];
    }
    return {};
  }

  // The columns that are neither an index nor the weight.
  std::vector<std::size_t> possible_ends() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < names_.size(); ++column) {
      const bool is_index = names_[column].empty() || names_[column] == "#" || bare_name(names_[column]) == "unnamed0";
      if (!is_index && column != layout_.weight) columns.push_back(column);
    }
    return columns;
  }

  // Where the names do not give both ends, they are the first two possible ones.
  void guess_ends(std::optional<std::size_t> source, std::optional<std::size_t> target) {
    const std::vector<std::size_t> possible = possible_ends();
    const auto is_early = [&](std::optional<std::size_t> column) {
      return !column || column == possible[0] || column == possible[1];
    };
    const std::vector<EndColumns> pairs = find_paired_names(names_);
    const auto sure = std::ranges::find_if(pairs, [&](EndColumns pair) {
      if (source || target) return pair.source == source || pair.target == target;
      return possible.size() >= 2 && is_early(pair.source) && is_early(pair.target);
    });
    if (sure != pairs.end()) {
      layout_.source = sure->source;
      layout_.target = sure->target;
      return;
    }
    const bool may_be_row_id = names_.size() > (layout_.weight ? 3U : 2U) && !possible.empty() &&
                               is_among(bare_name(names_[possible[0]]), "id index edge edgeid row");
    if (possible.size() < 2 || !is_early(source) || !is_early(target) || may_be_row_id) {
      if (!table_.header->is_marked || layout_.weight.value_or(2) < 2) {
        fail_at(path_, line(), "cannot tell which columns are the source and the target. Give --columns");
      }
      return warn("the first two columns are taken for the source and the target. If they are not, give --columns");
    }
    const bool is_reversed = source == possible[1] || target == possible[0];
    layout_.source = possible[is_reversed ? 1 : 0];
    layout_.target = possible[is_reversed ? 0 : 1];
    if (source == possible[1] && possible.size() > 2) return doubt_ends(EndColumns{possible[1], possible[2]});
    if (!pairs.empty()) return doubt_ends(pairs[0]);
    // Whole weights share their values with small ids by chance.
    const std::optional<EndColumns> others = find_paired_values(rows_, ends());
    if (others && others->target != layout_.weight && !is_weight_like(name_of(others->target))) doubt_ends(others);
  }

  // Given only two columns, the option would drop the weights.
  std::string option_for(EndColumns pair) const {
    std::string option = fmt::format("--columns {},{}", pair.source + 1, pair.target + 1);
    if (!layout_.weight || layout_.weight == pair.source || layout_.weight == pair.target) return option;
    return fmt::format("{},{}", option, *layout_.weight + 1);
  }

  void doubt_ends(std::optional<EndColumns> others) {
    if (!others) return;
    warn(fmt::format(
        "columns {} and {} are taken for the source and the target, but {} and {} fit too. Choose with {} or {}",
        shown_name(layout_.source), shown_name(layout_.target), shown_name(others->source), shown_name(others->target),
        option_for(ends()), option_for(*others)));
    if (table_.header == nullptr && !options_.unweighted)
      layout_.suspicion = fmt::format("The ends may be --columns {},{}", others->source + 1, others->target + 1);
  }

  void take_named_columns() {
    const auto source = find_role(kSource);
    const auto target = find_role(kTarget);
    layout_.weight = find_role(kWeight);
    if (source && target) {
      layout_.source = *source;
      layout_.target = *target;
    } else {
      guess_ends(source, target);
    }
    if (!layout_.weight) read_frequency_column();
    if (layout_.weight || options_.unweighted) return;
    if (table_.header->is_marked && width_ > 2 && std::max(layout_.source, layout_.target) < 2 &&
        read_number(rows_[0][2])) {
      layout_.weight = 2;  // as under any other comment
      if (!is_weight_like(names_[2]))
        warn(fmt::format("column {} is used as the weight. If it is not one, give --unweighted or --columns",
                         shown_name(2)));
      return;
    }
    for (std::size_t column = 0; column < names_.size(); ++column) {
      const bool is_next_number =
          !source && !target && column == std::max(layout_.source, layout_.target) + 1 && read_number(rows_[0][column]);
      if (is_end(column) || (!is_next_number && !is_weight_like(names_[column]))) continue;
      warn(fmt::format("column {} is not used as the weight. To use it, give --columns {},{},{}", shown_name(column),
                       layout_.source + 1, layout_.target + 1, column + 1));
    }
  }

  // R writes a table of counts with a row for every pair, linked or not.
  void read_frequency_column() {
    const std::size_t last = names_.size() - 1;
    const auto is_zero = [&](const SampleRow& row) { return row[last] == "0"; };
    if (names_[last] == "Freq" && !is_end(last) && std::ranges::any_of(rows_, is_zero))
      layout_.weight = layout_.frequency = last;
  }

  void describe_weights(std::size_t column) {
    layout_.mark = table_.sample.decimal_mark(table_.first, column);
    layout_.weight_origin = "column " + shown_name(column);
    if (name_of(column) == "Freq") layout_.frequency = column;
    const auto is_time = [&](const SampleRow& row) {  // from 1985 to 2100, in seconds or milliseconds
      const double value = read_number(row[column]).value_or(0);
      return (value > 4.7e8 && value < 4.1e9) || (value > 4.7e11 && value < 4.1e12);
    };
    if (table_.header == nullptr && options_.columns.empty() && std::ranges::all_of(rows_, is_time)) {
      warn("column 3 is used as the weight, but looks like Unix times. If so, give --unweighted");
    }
  }

  void read_type_column() {
    const auto column = find_column(names_, "type");
    if (!column || options_.directed || is_end(*column) || *column >= layout_.width) return;
    const std::string type = bare_name(rows_[0][*column]);
    if (type != "directed" && type != "undirected") return;
    layout_.type = column;
    layout_.directed = type == "directed";
  }

  void give_account() {
    layout_.account = {name_of(layout_.source), name_of(layout_.target),
                       layout_.weight ? name_of(*layout_.weight) : ""};
    for (std::size_t column = 0; column < width_; ++column) {
      if (is_end(column) || column == layout_.weight || column == layout_.type || column == layout_.frequency) continue;
      layout_.account.unused_columns.push_back(name_of(column));
    }
  }

  // The third of --columns may name the attribute that is the weight.
  void take_attributes() {
    const std::vector<std::string>& given = options_.columns;
    const bool is_reversed = !given.empty() && given[0] == "2" && given[1] == "1";
    if (!given.empty() && !is_reversed && (given[0] != "1" || given[1] != "2")) {
      fail_at(path_, line(), "the rows end in attributes, so --columns takes 1,2 and the name of the weight");
    }
    if (is_reversed) std::swap(layout_.source, layout_.target);
    const std::string key = given.empty() || given.back() == "3" ? "weight" : given.back();
    layout_.attribute = key;
    layout_.weight_origin = "the attribute " + shown(key);
    layout_.account = {name_of(layout_.source), name_of(layout_.target)};
    if (!options_.unweighted) layout_.weight = 2;

    std::vector<std::string>& unused = layout_.account.unused_columns;
    for (const SampleRow& row : rows_) {
      if (!row[2].starts_with('{') || !row[2].ends_with('}')) continue;
      for (const std::string_view name : attribute_names(row[2])) {
        if (std::ranges::count(unused, name) == 0) unused.emplace_back(name);
      }
    }
    if (options_.unweighted || std::erase(unused, key) > 0) return;
    if (!given.empty())
      return warn(fmt::format("the first rows have no attribute {}, which --columns names", shown(key)));
    if (const auto like = std::ranges::find_if(unused, is_weight_like); like != unused.end()) {
      warn(fmt::format("the attribute {} is not used as the weight. To use it, give --columns 1,2,{}", shown(*like),
                       *like));
    }
  }

  const std::string& path_;
  const SampledEdges& table_;
  const SampleRows rows_;
  const std::vector<std::string>& names_;
  const ReadOptions& options_;
  TextLayout& layout_;
  const std::size_t width_;  // of the table, which the layout's may fall below
};

}  // namespace

void choose_columns(const std::string& path, const SampledEdges& table, const ReadOptions& options,
                    TextLayout& layout) {
  ColumnChooser(path, table, options, layout).choose();
}

}  // namespace alhena::detail
