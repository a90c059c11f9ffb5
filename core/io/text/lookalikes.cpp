#include "alhena/core/io/text/lookalikes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "alhena/core/io/numbering/label_order.hpp"
#include "alhena/core/io/text/heading.hpp"
#include "alhena/core/io/text/matrix.hpp"
#include "alhena/core/io/text/metis.hpp"
#include "alhena/core/io/text/recognise.hpp"

namespace alhena::detail {
namespace {

// "2,3" and "[2, 3]".
bool is_id_list(std::string_view field) {
  const bool is_bracketed = field.starts_with('[') && field.ends_with(']');
  return field.find_first_not_of("0123456789,; []") == std::string_view::npos &&
         (is_bracketed || field.find_first_of(",;") != std::string_view::npos);
}

// A matrix's cell, where a gap counts as 0.
std::optional<double> read_cell(std::string_view cell) {
  return cell.empty() || is_among(cell, "NA NaN nan - FALSE False") ? 0.0
         : is_among(cell, "TRUE True")                              ? 1.0
                                                                    : read_number(cell);
}

class Lookalikes {
 public:
  Lookalikes(const TextHead& file, const SampledEdges& table, TextLayout& layout)
      : file_(file),
        table_(table),
        rows_(table.rows()),
        layout_(layout),
        is_whole_(file.is_whole && table.sample.end.offset == file.text.size()) {}

  void check() {
    const auto has = [&](const Role& role) {
      return std::ranges::any_of(table_.names, [&](const std::string& name) { return plays(name, role); });
    };
    if (has(kSource) && has(kTarget)) return;
    if (metis_likeness(file_) == MetisLikeness::possible) {
      return warn(
          "the rows may be METIS's lists of neighbours, and not edges. Choose with --format metis or --format text");
    }
    check_arrows();
    if (!check_matrix()) check_lists();
  }

 private:
  void warn(std::string_view text) { layout_.warnings.push_back(at_line(file_.path, rows_[0].line, text)); }
  [[noreturn]] void refuse(std::string_view text) const { fail_at(file_.path, rows_[0].line, text); }

  // "a -> b", and Cytoscape's "a binds b".
  void check_arrows() const {
    const auto has_arrow = [](const SampleRow& row) {
      return is_among(row[1], "-> --> -- - => > <-> →") && !row[2].empty();
    };
    if (std::ranges::all_of(rows_, has_arrow) ||
        (has_ending(file_.path, "sif") && layout_.width > 2 && !read_number(rows_[0][2]))) {
      refuse(fmt::format("{} seems to stand between the source and the target. If so, give --columns 1,3",
                         shown(rows_[0][1])));
    }
  }

  // Whether the rows, from column `first` on, are numbers as an adjacency matrix has them: only 0 and 1, nothing on the
  // diagonal, or the same on both sides of it.
  bool are_cells(std::size_t first) const {
    bool is_binary = true;
    bool has_no_loops = true;
    bool is_symmetric = true;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (std::size_t column = 0; first + column < layout_.width; ++column) {
        const std::string_view cell = rows_[row][first + column];
        const std::optional<double> value = read_cell(cell);
        if (!value) return false;
        is_binary = is_binary && (*value == 0 || *value == 1);
        has_no_loops = has_no_loops && (row != column || value == 0);
        is_symmetric = is_symmetric && (column >= rows_.size() || cell == rows_[column][first + row]);
      }
    }
    return is_binary || has_no_loops || is_symmetric;
  }

  // Numbers with words above them and words to their left, under an empty corner or with many zeros.
  bool is_cross_table() const {
    if (table_.names.empty()) return false;
    std::size_t zeros = 0;
    for (const SampleRow& row : rows_) {
      if (read_number(row[0])) return false;
      for (std::size_t column = 1; column < layout_.width; ++column) {
        const std::optional<double> value = read_cell(row[column]);
        if (!value) return false;
        zeros += value == 0 ? 1 : 0;
      }
    }
    return table_.names[0].empty() || 2 * zeros >= rows_.size() * (layout_.width - 1);
  }

  // Three columns may well be edges, and two make the same graph either way.
  bool check_matrix() {
    constexpr std::string_view kDoubt =
        "the rows may be an adjacency matrix, and not edges. Choose with --format matrix or --format text";
    const auto is_ragged = [&](const SampleRow& row) { return row.fields.size() != rows_[0].fields.size(); };
    if (rows_.size() < 2 || std::ranges::any_of(rows_, is_ragged)) return false;
    const bool has_row_names = !read_cell(rows_.back()[0]) || (!table_.names.empty() && table_.names[0].empty());
    const std::size_t first = has_row_names ? 1 : 0;
    const std::size_t columns = layout_.width - first;
    const std::size_t rows =
        rows_.size() - (rows_.size() > columns && columns > 4 && counts_up(rows_[0].fields) ? 1 : 0);
    const bool may_be_square = is_whole_ ? rows == columns : rows <= columns;
    if (columns < 3 || (!may_be_square && columns < 4 && table_.header == nullptr)) return false;
    const auto is_bit = [](const std::string& cell) { return read_cell(cell) == 0 || read_cell(cell) == 1; };
    const bool has_only_bits = std::ranges::all_of(rows_, [&](const SampleRow& row) {
      return row.fields.size() > first && std::all_of(row.fields.begin() + first, row.fields.end(), is_bit);
    });
    const bool is_likely = has_only_bits || (may_be_square && are_cells(first)) || is_cross_table();
    if (is_likely && may_be_square && columns > 3) refuse(kDoubt);
    const auto is_numeric = [](const std::string& cell) { return read_cell(cell).has_value(); };
    const bool is_wide = may_be_square && columns > 4 && std::ranges::all_of(rows_.back().fields, is_numeric);
    if (is_likely || is_wide) warn(kDoubt);
    return is_likely || is_wide;
  }

  // Whether each field after a row's first starts another row, which lists this one in turn.
  bool are_mutual() const {
    std::set<std::pair<std::string_view, std::string_view>> arcs;
    for (const SampleRow& row : rows_) {
      for (std::size_t column = 1; column < row.filled(); ++column) {
        if (row[0] == row[column] || !arcs.emplace(row[0], row[column]).second) return false;
      }
    }
    return std::ranges::all_of(arcs, [&](const auto& arc) { return arcs.contains({arc.second, arc.first}); });
  }

  // Whether the rows are whole numbers, and start with 0, 1, 2 and so on, as a table of nearest neighbours does.
  bool are_numbered_lists() const {
    constexpr std::size_t kLeastRows = 8;  // fewer edges follow a path by chance
    if (rows_.size() < kLeastRows || layout_.width < 4 || table_.header != nullptr) return false;
    std::uint64_t next = rows_[0][0] == "0" ? 0 : 1;
    return std::ranges::all_of(rows_, [&](const SampleRow& row) {
      return plain_count(row[0]) == next++ && std::ranges::all_of(row.fields, is_plain_integer);
    });
  }

  // An adjacency list gives each vertex one row.
  void check_lists() {
    std::set<std::string_view> firsts;
    if (!std::ranges::all_of(rows_, [&](const SampleRow& row) { return firsts.insert(row[0]).second; })) return;
    const std::string message =
        fmt::format("may be {}, which Alhena does not read. {}", kAdjacencyList.what, kAdjacencyList.remedy);
    const auto has_colon = [](const SampleRow& row) { return row[0].ends_with(':') || row[1] == ":"; };
    const auto is_numbered = [](const SampleRow& row) { return is_plain_integer(row[0]); };
    const auto has_list = [](const SampleRow& row) { return is_id_list(row[1]); };
    if (std::ranges::all_of(rows_, has_colon) ||
        (std::ranges::all_of(rows_, is_numbered) && std::ranges::any_of(rows_, has_list))) {
      refuse("if these rows are edges, give --format text. But the file " + message);
    }
    const auto is_odd = [&](const SampleRow& row) { return row.filled() != layout_.width; };
    // One such row is more likely a line of counts, or a cut.
    const bool is_ragged = std::ranges::count_if(rows_, is_odd) >= std::max<std::ptrdiff_t>(2, std::ssize(rows_) / 4);
    if (is_ragged) layout_.suspicion = "The file " + message;

    const auto lists_vertices = [&](const SampleRow& row) {
      return std::ranges::all_of(row.fields,
                                 [&](const std::string& field) { return field.empty() || firsts.contains(field); });
    };
    const bool may_be_weights = layout_.width == 3 && read_number(rows_[0][2]) && !is_ragged && !are_mutual();
    if ((layout_.width > 2 && !may_be_weights && rows_.size() > 2 && std::ranges::all_of(rows_, lists_vertices)) ||
        are_numbered_lists()) {
      layout_.suspicion = "The file " + message;
      warn("only the first two columns are taken for vertices, which --format text confirms. But the file " + message);
    }
  }

  const TextHead& file_;
  const SampledEdges& table_;
  const SampleRows rows_;
  TextLayout& layout_;
  const bool is_whole_;  // whether the sample has every row
};

}  // namespace

void check_lookalikes(const TextHead& file, const SampledEdges& table, TextLayout& layout) {
  Lookalikes(file, table, layout).check();
}

}  // namespace alhena::detail
